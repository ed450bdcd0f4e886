import shutil
import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from navicomputer.refusal import Refusal
from navicomputer.slices import finished
from navicomputer.storage import backups
from navicomputer.storage.backup_folders import Backup, backups_folder, backups_of
from navicomputer.storage.backups import outdated
from navicomputer.storage.campaigns import restoring
from navicomputer.storage.samples import create_in_folder
from tests.storage.keeping import contents, everything, log_many, no_writing_past, note, on_disk, opened, rot, saved
from tests.support import gm_log, start, world_for


def session(path, text=None):
    with closing(opened(path)) as campaign:
        if text:
            note(campaign, text)


def test_each_session_that_changed_something_ends_with_a_backup(path):
    saved(path)
    for text in ("One", None, "Two", None):
        session(path, text)
    assert [gm_log(opened(backup.path, read_only=True))[-1] for backup in backups_of(path)] == [
        "Two",
        "One",
        "The ship is at Home",
    ]


def test_a_backup_is_made_soon_after_opening(path, monkeypatch, qtbot):
    monkeypatch.setattr(backups, "SOON", 0)
    campaign = opened(saved(path, "One"))
    qtbot.waitUntil(lambda: bool(backups_of(path)), timeout=20_000)
    assert on_disk(backups_of(path)[0].path) == everything(campaign)


def test_old_backups_rotate_out_and_other_files_stay(path):
    session(saved(path), "First")
    (mine := backups_folder(path) / "mine.navi").write_text("The GM's own")
    for number in range(12):
        session(path, f"Session {number}")
    latest = [gm_log(opened(backup.path, read_only=True))[-1] for backup in backups_of(path)]
    assert latest[:10] == [f"Session {number}" for number in range(11, 1, -1)]
    assert len(latest) <= 11  # One more if midnight passed.
    assert mine.exists()


def test_rotation_keeps_the_latest_and_the_last_of_recent_days_and_months():
    start = datetime(2030, 1, 1, 18)
    weekly = [start + timedelta(weeks=week, hours=hour) for week in range(104) for hour in range(5)]
    upgrade = Backup(0, start - timedelta(days=1), Path(), before_upgrade=True)
    every = [*(Backup(0, time, Path(), False) for time in reversed(weekly)), upgrade]
    kept = {backup.saved for backup in set(every) - set(outdated(every))}
    evenings = weekly[4::5]
    month_ends = {max(time for time in evenings if (time.year, time.month) == (2031, month)) for month in range(1, 13)}
    assert kept == {*weekly[-10:], *evenings[-10:], *month_ends, upgrade.saved}


def test_a_damaged_file_is_never_backed_up_and_is_then_written_no_more(path):
    with closing(opened(saved(path))) as campaign:
        log_many(campaign, [f"Entry {number}." for number in range(2500)])
    rot(path, b"Entry 7.", b"Entry X.")
    campaign = opened(path)
    before = contents(path.parent)
    campaign.backup_schedule.take(afresh=True)
    assert "the file is damaged" in campaign.archive.problem
    note(campaign, "Later")
    assert contents(path.parent) == before


def test_a_backup_that_the_disk_has_no_room_for_leaves_nothing_and_play_goes_on(path):
    campaign = opened(saved(path))
    before = contents(backups_folder(path))
    with no_writing_past(5000):
        campaign.backup_schedule.take(afresh=True)
    assert "disk is full" in campaign.backup_schedule.problem
    assert (campaign.archive.problem, contents(backups_folder(path))) == (None, before)


def test_a_restore_makes_a_new_file_each_time(path):
    session(saved(path), "Good")
    expected = on_disk(path)
    path.write_text("Ruined")
    before = contents(path.parent)
    restored = [finished(restoring(path, backups_of(path)[0])) for _ in range(2)]
    assert [each.name for each in restored] == [f"{path.stem} restored.navi", f"{path.stem} restored 2.navi"]
    assert [on_disk(each) for each in restored] == [expected] * 2
    assert before.items() <= contents(path.parent).items()


def test_a_damaged_backup_is_not_restored(path):
    session(saved(path), "Good note")
    rot(backups_of(path)[0].path, b"Good note", b"Good nose")
    with pytest.raises(Refusal, match="damaged"):
        finished(restoring(path, backups_of(path)[0]))
    assert list(path.parent.glob("*.navi")) == [path]


def last_entries(path):
    return [gm_log(opened(backup.path, read_only=True))[-1] for backup in backups_of(path)]


@pytest.mark.parametrize("days", [1, 400, -400])
def test_a_wrong_clock_neither_merges_nor_misorders_backups(path, monkeypatch, days):
    saved(path)
    with monkeypatch.context() as wrong:
        wrong.setattr(time, "time_ns", lambda right=time.time_ns: right() + days * 86_400 * 10**9)
        session(path, "Wrong clock")
    for number in range(5):
        session(path, f"Sitting {number}")
    assert last_entries(path)[:6] == [*(f"Sitting {number}" for number in (4, 3, 2, 1, 0)), "Wrong clock"]
    assert abs(backups_of(path)[0].saved - datetime.now()) < timedelta(hours=12)


def test_unnumbered_backups_are_still_listed_and_count_as_older(path):
    shutil.copy(saved(path, "Old"), backups_folder(path) / "2099-01-01 10.00.00.000.navi")
    session(path, "New")
    assert last_entries(path) == ["New", "Old", "Old"]


def test_a_new_campaign_is_backed_up_on_closing(path):
    assert last_entries(saved(path, "First evening")) == ["First evening"]


def test_a_new_campaign_is_backed_up_soon(path, monkeypatch, qtbot):
    monkeypatch.setattr(backups, "SOON", 0)
    start(world_for("d20"), path)
    qtbot.waitUntil(lambda: bool(backups_of(path)), timeout=20_000)


@pytest.mark.parametrize("new_name", ["games/Renamed.navi", "Moved.navi"])
def test_backups_follow_a_renamed_or_moved_campaign(path, tmp_path, new_name):
    saved(path, "Sitting 0")
    for number in range(1, 6):
        session(path, f"Sitting {number}")
    session(renamed := path.rename(tmp_path / new_name), "Sitting 6")
    assert last_entries(renamed) == [f"Sitting {number}" for number in range(6, -1, -1)]


def test_a_renamed_campaign_finds_its_backups_on_another_computer_too(path, home):
    saved(path, "One")
    shutil.rmtree(home)
    assert last_entries(path.rename(path.with_name("Renamed.navi"))) == ["One"]


def test_a_campaign_whose_folder_is_lost_is_restored_from_the_data_folder(path, home):
    expected = on_disk(saved(path, "One"))
    shutil.rmtree(path.parent)
    restored = finished(restoring(path, backups_of(path)[0]))
    assert (restored.parent, on_disk(restored)) == (home / "Campaigns", expected)


def test_playing_a_copy_leaves_the_backups_of_the_original(path, tmp_path):
    copy = Path(shutil.copy(saved(path, "Original"), tmp_path / "copy.navi"))
    for number in range(5):
        session(copy, f"Copy {number}")
    assert "Original" not in last_entries(copy)
    shutil.rmtree(path.parent)
    assert last_entries(path) == ["Original"]


def test_a_new_campaign_does_not_take_the_name_of_a_lost_one():
    (lost := create_in_folder(world_for("d20"))).unlink()
    assert create_in_folder(world_for("d20")) != lost


def test_one_folder_that_fails_is_named_and_the_other_still_gets_its_backup(path):
    backups_folder(path).touch()
    campaign = start(world_for("d20"), path)
    note(campaign, "One")
    campaign.backup_schedule.take()
    assert str(backups_folder(path)) in campaign.backup_schedule.problem
    assert last_entries(path)[0] == "One"
