"""Saving goes on by itself once the disk is mended, and a disk that doesn't answer holds nothing up."""

import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from navicomputer.storage import archive, inspection
from navicomputer.storage.backup_folders import backups_of
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.database import transaction
from tests.storage.fixtures import FOLDER
from tests.storage.keeping import everything, no_writing_past, note, on_disk, opened, read_only, saved
from tests.storage.test_failures import half_written
from tests.support import gm_log, start, world_for


def assert_all_saved(campaign, path):
    assert (campaign.archive.problem, campaign.archive.unsaved) == (None, False)
    assert on_disk(path) == everything(campaign)


def watch_until_saved(campaign, qtbot):
    qtbot.waitUntil(lambda: campaign.archive.watch() or not campaign.archive.problem, timeout=30_000)


FILES = {
    "today's": lambda path: saved(path, "Before"),
    "format 1": lambda path: shutil.copyfile(FOLDER / "format-1" / "d20.navi", path),
    "format 2": lambda path: shutil.copyfile(FOLDER / "format-2" / "d20.navi", path),
    "half written": lambda path: half_written(saved(path, "Before")),
}
# With no room anywhere, a half-written action can't be taken back even in a copy, and the file is refused.
TROUBLES = [(kind, "read-only") for kind in FILES] + [(kind, "full") for kind in FILES if kind != "half written"]


@pytest.mark.parametrize("by_itself", [False, True])
@pytest.mark.parametrize(("kind", "trouble"), TROUBLES)
def test_a_disk_that_failed_at_opening_is_written_once_it_is_mended(public_folder, qtbot, kind, trouble, by_itself):
    path = FILES[kind](public_folder / "game.navi")
    on_disk(path)
    with no_writing_past(100) if trouble == "full" else read_only(public_folder):
        campaign = open_campaign(path)
        note(campaign, "Meanwhile")
        problem = campaign.archive.problem
    with closing(campaign):
        assert problem
        watch_until_saved(campaign, qtbot) if by_itself else note(campaign, "After")
        assert_all_saved(campaign, path)
        assert "Meanwhile" in gm_log(campaign)
        assert sum(each.before_upgrade for each in backups_of(path)) == kind.startswith("format")


def test_an_upgrade_that_keeps_failing_is_backed_up_once(path):
    shutil.copyfile(FOLDER / "format-2" / "d20.navi", path)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        campaign = opened(path)
        note(campaign, "One")
        note(campaign, "Two")
        assert campaign.archive.problem == "another program is using the file"
    campaign.archive.flush()
    assert_all_saved(campaign, path)
    assert sum(each.before_upgrade for each in backups_of(path)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="finds the handle in /proc")
@pytest.mark.parametrize("mode", [os.O_RDONLY, os.O_WRONLY, os.O_RDWR])
def test_a_dead_handle_is_replaced(path, tmp_path, qtbot, mode):
    campaign = opened(saved(path, "Before"))
    (tmp_path / "nothing").touch()
    dead = os.open(tmp_path / "nothing", mode)
    for handle in list(Path("/proc/self/fd").iterdir()):
        if handle.resolve() == path.resolve():
            os.dup2(dead, int(handle.name))
    os.close(dead)
    note(campaign, "Meanwhile")
    assert campaign.archive.unsaved
    watch_until_saved(campaign, qtbot)
    assert_all_saved(campaign, path)


def test_a_save_that_landed_as_the_handle_died_is_known_for_ours(path, monkeypatch):
    @contextmanager
    def dying(database):
        with transaction(database):
            yield
        error = sqlite3.OperationalError()
        error.sqlite_errorname = "SQLITE_IOERR_FSYNC"
        raise error

    campaign = opened(saved(path))
    with monkeypatch.context() as patch:
        patch.setattr(archive, "transaction", dying)
        note(campaign, "Landed")
    note(campaign, "After")
    assert_all_saved(campaign, path)


@pytest.mark.parametrize("elsewhere", [False, True])
@pytest.mark.parametrize("new", [False, True])
def test_play_goes_on_while_the_disk_does_not_answer(path, tmp_path, monkeypatch, qtbot, new, elsewhere):
    campaign = start(world_for("d20"), path) if new else opened(saved(path))
    note(campaign, "Before")
    before, back, stat = path.read_bytes(), threading.Event(), Path.stat

    def hanging(self, **how):
        if self == path:
            assert threading.current_thread() is not threading.main_thread()
            back.wait()
        return stat(self, **how)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", hanging)
        patch.setattr(inspection, "PATIENCE", 0.01)
        try:
            qtbot.waitUntil(lambda: campaign.archive.watch() or bool(campaign.archive.problem))
            note(campaign, "Meanwhile")
            assert campaign.archive.problem == "its disk isn't answering"
            assert gm_log(campaign)[1:] == ["Before", "Meanwhile"]
            if elsewhere:
                campaign.save_as(tmp_path / "elsewhere.navi")
            assert path.read_bytes() == before
        finally:
            back.set()
    watch_until_saved(campaign, qtbot)
    assert_all_saved(campaign, tmp_path / "elsewhere.navi" if elsewhere else path)
