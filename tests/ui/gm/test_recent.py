"""Starting when a recent campaign can't be read."""

import shutil

import pytest

from navicomputer.ui.gm.files.safety import RestoreDialog
from navicomputer.ui.gm.files.start import recent
from navicomputer.ui.gm.files.start.welcome import Welcome
from navicomputer.ui.gm.shell.launch import WindowSwitcher
from navicomputer.ui.settings import settings
from tests.storage.keeping import saved
from tests.support import gm_log


@pytest.fixture
def switcher(qapp):
    yield (switcher := WindowSwitcher())
    switcher.window.close()
    switcher.window.deleteLater()


@pytest.mark.parametrize("last", [False, True])
@pytest.mark.parametrize("trouble", ["name too long", "link to itself", "not a campaign"])
def test_an_unreadable_recent_campaign_does_not_stop_the_start(switcher, tmp_path, trouble, last):
    good, bad = saved(tmp_path / "good.navi"), tmp_path / f"{'x' * (300 if trouble == 'name too long' else 1)}.navi"
    if trouble == "link to itself":
        bad.symlink_to(bad)
    elif trouble == "not a campaign":
        bad.write_text("Shopping list")
    settings().setValue("campaigns/recent", [str(bad), str(good)])
    settings().setValue("campaigns/open", str(bad) if last else "")
    switcher.start(None)
    assert isinstance(switcher.window, Welcome)
    assert good in recent.recent_campaigns()
    switcher.open_path(good)
    assert switcher.window.bridge.campaign.archive.path == good


def test_a_campaign_lost_with_its_folder_is_listed_and_can_be_restored(switcher, tmp_path):
    (tmp_path / "games").mkdir()
    recent.remember(saved(tmp_path / "games" / "Ryloth.navi", "Kept"))
    shutil.rmtree(tmp_path / "games")
    switcher.start(None)
    assert switcher.window.recent.item(0).text() == "Ryloth (missing: restore a backup)"
    switcher.window.findChild(RestoreDialog).ok.click()
    assert gm_log(switcher.window.bridge.campaign)[-1] == "Kept"


def test_an_unexpected_error_in_the_last_campaign_leads_to_the_welcome_screen(switcher, tmp_path, monkeypatch):
    recent.remember(saved(tmp_path / "game.navi"))
    reported = []
    monkeypatch.setattr("navicomputer.ui.gm.shell.launch.opening_campaign", lambda path: 1 / 0)
    monkeypatch.setattr("sys.excepthook", lambda kind, *_: reported.append(kind))
    switcher.start(None)
    assert (type(switcher.window), reported) == (Welcome, [ZeroDivisionError])
