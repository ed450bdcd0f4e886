"""Campaigns saved by earlier builds must go on opening. A change that fails these needs a migration."""

import shutil

import pytest

from navicomputer.rulesets import catalogue
from navicomputer.storage.logbook import FORMATS
from navicomputer.storage.logbook.edition import Edition
from navicomputer.table.table import Table
from tests.storage.fixtures import FOLDER, SECRET, UNDONE, settle, write
from tests.storage.keeping import everything, on_disk, opened
from tests.support import gm_log


@pytest.mark.parametrize("key", catalogue())
def test_a_campaign_in_today_s_format_opens_whole_and_plays_on(key, tmp_path):
    opens_whole_and_plays_on(write(key, tmp_path))


@pytest.mark.parametrize("kept", sorted(FOLDER.glob("*/*.navi")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_kept_campaign_opens_whole_and_plays_on(kept, path):
    opens_whole_and_plays_on(shutil.copy(kept, path))


def opens_whole_and_plays_on(path):
    campaign = opened(path)
    assert campaign.state.ship.voyage
    assert SECRET in gm_log(campaign)
    assert "Best times" in "".join(FORMATS["html"].write(Edition(campaign, players=False)))
    while campaign.undoes:
        campaign.undo()
        Table(campaign).view()
    assert (campaign.state.now, campaign.log_length) == (0, 1)
    while campaign.redoes:
        campaign.redo()
    assert UNDONE in gm_log(campaign)
    while voyage := campaign.state.ship.voyage:
        campaign.pass_time(voyage.arrives)
        settle(campaign)
    assert on_disk(path) == everything(campaign)
