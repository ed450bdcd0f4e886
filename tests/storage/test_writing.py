"""Every export is written whole or not at all, and never over a campaign."""

import sys

import pytest

from navicomputer.engine.actions.house_changes import NewRules
from navicomputer.refusal import Refusal
from navicomputer.slices import finished
from navicomputer.storage.chart_export import export_chart
from navicomputer.storage.house_rules import write_house_rules
from navicomputer.storage.logbook import FORMATS, export
from navicomputer.storage.logbook.edition import Edition
from navicomputer.storage.writing import write_file
from tests.storage.keeping import contents, log_many, no_writing_past, note, on_disk, opened, saved
from tests.support import gm_log, start, world_for

EXPORTS = {
    "chart": lambda path: export_chart(world_for("d20").base_chart, path),
    "house rules": lambda path: write_house_rules(path, world_for("d20"), NewRules(values={}, tables={})),
    "logbook": lambda path: list(export(Edition(start(world_for("d20")), False), FORMATS["html"], path)),
}


@pytest.mark.parametrize("what", EXPORTS)
@pytest.mark.parametrize("name", ["game.navi", "GAME.NAVI", "renamed.csv"])
def test_no_export_replaces_a_campaign(path, what, name):
    campaign = saved(path).rename(path.with_name(name))
    before = contents(path.parent)
    with pytest.raises(Refusal, match="never overwritten"):
        EXPORTS[what](campaign)
    assert contents(path.parent) == before


@pytest.mark.parametrize("what", EXPORTS)
def test_a_failed_export_leaves_the_previous_one(path, what):
    (previous := path.with_name("export.txt")).write_text("The previous export")
    with no_writing_past(10), pytest.raises(Refusal, match="Can't write"):
        EXPORTS[what](previous)
    assert contents(path.parent) == {previous: b"The previous export"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and POSIX permissions")
def test_a_link_is_followed_and_a_private_file_stays_private(path):
    (private := path.with_name("private.md")).touch(mode=0o600)
    (link := path.with_name("link.md")).symlink_to(private)
    write_file(link, b"Secrets")
    assert (link.is_symlink(), private.read_bytes(), private.stat().st_mode & 0o777) == (True, b"Secrets", 0o600)


def test_a_folder_is_not_replaced(path):
    with pytest.raises(Refusal, match="not a file"):
        write_file(path.parent, b"")


def test_a_copy_has_no_name_until_it_is_whole(path):
    campaign, copy = opened(saved(path, "One")), path.with_name("copy.navi")
    log_many(campaign, ["Filler"] * 1000)
    assert {copy.exists() for _ in campaign.saving_copy(copy)} == {False}
    assert on_disk(copy) == on_disk(path)


@pytest.mark.parametrize("pauses", [1, 2, 4])
def test_what_is_played_while_saving_elsewhere_is_in_the_new_file(path, pauses):
    campaign, elsewhere = opened(saved(path, "One")), path.with_name("elsewhere.navi")
    log_many(campaign, ["Filler"] * 1000)
    saving = campaign.saving_as(elsewhere)
    for _ in range(pauses):
        next(saving)
    campaign.undo()
    note(campaign, "Meanwhile")
    finished(saving)
    note(campaign, "After")
    assert gm_log(opened(elsewhere, read_only=True))[1:] == ["One", "Meanwhile", "After"]


def test_a_dropped_copy_leaves_no_file(path):
    log_many(campaign := opened(saved(path)), ["Filler"] * 1000)
    next(saving := campaign.saving_copy(path.with_name("copy.navi")))
    saving.close()
    assert not list(path.parent.glob("*copy*"))
