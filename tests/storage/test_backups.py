from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from navicomputer.refusal import Refusal
from navicomputer.storage import backups
from navicomputer.storage.backups import Backup, backups_folder, backups_of, outdated
from navicomputer.storage.campaigns import restore
from tests.storage.keeping import contents, everything, log_many, no_writing_past, note, on_disk, opened, rot, saved
from tests.support import gm_log


def session(path, text=None):
    with closing(opened(path)) as campaign:
        if text:
            note(campaign, text)


def test_each_session_that_changed_something_ends_with_a_backup(path):
    saved(path)
    for text in ("One", None, "Two", None):
        session(path, text)
    assert [gm_log(opened(backup.path, read_only=True))[-1] for backup in backups_of(path)] == ["Two", "One"]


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
    upgrade = Backup(start - timedelta(days=1), Path(), before_upgrade=True)
    every = [*(Backup(time, Path(), False) for time in reversed(weekly)), upgrade]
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
    campaign.rota.take(afresh=True)
    assert "the file is damaged" in campaign.archive.problem
    note(campaign, "Later")
    assert contents(path.parent) == before


def test_a_backup_that_the_disk_has_no_room_for_leaves_nothing_and_play_goes_on(path):
    campaign = opened(saved(path))
    with no_writing_past(5000):
        campaign.rota.take(afresh=True)
    assert "disk is full" in campaign.rota.problem
    assert (campaign.archive.problem, contents(backups_folder(path))) == (None, {})


def test_a_restore_makes_a_new_file_each_time(path):
    session(saved(path), "Good")
    expected = on_disk(path)
    path.write_text("Ruined")
    before = contents(path.parent)
    restored = [restore(path, backups_of(path)[0]) for _ in range(2)]
    assert [each.name for each in restored] == [f"{path.stem} restored.navi", f"{path.stem} restored 2.navi"]
    assert [on_disk(each) for each in restored] == [expected] * 2
    assert before.items() <= contents(path.parent).items()


def test_a_damaged_backup_is_not_restored(path):
    session(saved(path), "Good note")
    rot(backups_of(path)[0].path, b"Good note", b"Good nose")
    with pytest.raises(Refusal, match="damaged"):
        restore(path, backups_of(path)[0])
    assert list(path.parent.glob("*.navi")) == [path]
