"""Backups stay within their room, and outlast a program that holds a file for a moment."""

import errno
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from navicomputer.refusal import Refusal
from navicomputer.storage import backups, writing
from navicomputer.storage.backup_folders import backup_name, backups_folder, backups_in, identity_of, second_folder
from tests.storage.keeping import saved

MEGABYTE = 10**6


def fill(folder, size):
    """Two backups a day for 400 days, in sparse files."""
    for number in range(800):
        when = datetime(2020, 1, 1, 9) + timedelta(hours=12 * number)
        if number > 770 or when.day > 27:
            with (folder / backup_name(number + 2, int(when.timestamp() * 1e9))).open("wb") as file:
                file.truncate(size)


@pytest.mark.parametrize(("megabytes", "beside", "second"), [(80, 7, 4), (600, 3, 3)])
def test_large_backups_are_thinned_and_still_reach_back(path, megabytes, beside, second):
    folders = backups_folder(saved(path)), second_folder(path, identity_of(path))
    for folder in folders:
        fill(folder, megabytes * MEGABYTE)
    backups.back_up(path, afresh=True)
    kept = backups_in(folders[0])
    assert [len(backups_in(folder)) for folder in folders] == [beside, second]
    assert [each.number for each in kept[:2]] == [802, 801]
    assert kept[-1].saved < kept[1].saved - timedelta(hours=1)


def held(monkeypatch, method, times):
    """As Windows refuses a file that a virus scanner has open. Python raises this for its errors 5 and 32."""
    real, left = getattr(Path, method), iter(range(times))

    def refusing(*arguments, **how):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(*arguments, **how)

    monkeypatch.setattr(Path, method, refusing)


def test_a_rename_is_tried_again_for_a_while(tmp_path, monkeypatch):
    monkeypatch.setattr(writing.time, "sleep", lambda seconds: None)
    held(monkeypatch, "replace", 3)
    writing.write_file(path := tmp_path / "log.txt", b"First")
    held(monkeypatch, "replace", 1000)
    with pytest.raises(Refusal, match="access is denied"):
        writing.write_file(path, b"Second")
    assert path.read_bytes() == b"First"


def test_failing_to_tidy_is_no_failed_backup(path, monkeypatch):
    fill(folder := backups_folder(saved(path)), 1)
    (folder / f".backup{writing.UNFINISHED}").touch()
    held(monkeypatch, "unlink", 1000)
    assert backups.back_up(path, afresh=True) is None
    assert backups_in(folder)[0].number == 802
