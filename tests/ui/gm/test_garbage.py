import subprocess
import sys

# In a process of its own, since it changes the collector for good.
PLAY = """
import gc, weakref
from navicomputer.ui.gm.shell import garbage

class Campaign:
    pass

garbage.keep_pauses_short()
campaign = Campaign()
campaign.systems = [[] for _ in range(200_000)]
assert len(gc.get_objects()) < 50_000, "a full collection would read the whole campaign"
left = weakref.ref(campaign)
del campaign
assert left() is None, "what is set aside is never freed"
"""


def test_a_large_campaign_is_kept_from_the_collector_and_is_still_freed():
    played = subprocess.run([sys.executable, "-c", PLAY], capture_output=True, text=True, check=False)
    assert played.returncode == 0, played.stderr
