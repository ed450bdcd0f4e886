"""Rotating backups, in a folder beside the campaign. A copy counts as a backup only once it has been checked."""

import os
import re
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from navicomputer.storage import soundness
from navicomputer.storage.database import connect, copy_into, is_damage, journal_of, reason

SOON, EVERY = 3.0, 600.0
"""Seconds from opening to the first backup, and from each to the next."""
LATEST, DAYS, MONTHS = 10, 10, 12

_TIME = "%Y-%m-%d %H.%M.%S.%f"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d\.\d{3})( format \d+)?\.navi")


class Backup(NamedTuple):
    saved: datetime
    path: Path
    before_upgrade: bool


def backups_folder(campaign: Path) -> Path:
    real = campaign.resolve()
    return real.with_name(f"{real.name} backups")


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in backups_folder(campaign).iterdir():
            if match := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(Backup(datetime.strptime(match[1], _TIME), path, bool(match[2])))
    return sorted(found, reverse=True)


def back_up(campaign: Path, afresh: bool = False, old_format: int | None = None) -> None:
    """Unless it has been done since the last save, and isn't wanted afresh."""
    folder = backups_folder(campaign)
    with closing(connect(campaign, read_only=True)) as source:
        if not afresh and (folder / _name(soundness.saved_at(source))).exists():
            return
        folder.mkdir(exist_ok=True)
        draft = folder / "unfinished"
        try:
            journal_of(draft).unlink(missing_ok=True)
            draft.write_bytes(b"")
            copy_into(source, draft)
            with closing(connect(draft, read_only=True)) as copy:
                soundness.check_whole(copy)
                saved = soundness.saved_at(copy) if old_format is None else campaign.stat().st_mtime_ns
            os.utime(draft, ns=(saved, saved))
            made = draft.replace(folder / _name(saved, old_format))
        finally:
            draft.unlink(missing_ok=True)
            journal_of(draft).unlink(missing_ok=True)
    for backup in outdated(backups_of(campaign)):
        # With the computer's clock set back, the one just made looks old.
        if backup.path != made:
            backup.path.unlink()


def _name(saved: int, old_format: int | None = None) -> str:
    when = datetime.fromtimestamp(saved / 1e9).strftime(_TIME)[:-3]
    return f"{when}{'' if old_format is None else f' format {old_format}'}.navi"


def outdated(newest_first: list[Backup]) -> list[Backup]:
    """All but the latest, the last of each recent day and month of play, and those made before an upgrade."""
    rotating = [backup for backup in newest_first if not backup.before_upgrade]
    kept = set(rotating[:LATEST])
    for period, count in (("%Y-%m-%d", DAYS), ("%Y-%m", MONTHS)):
        last_of = {backup.saved.strftime(period): backup for backup in reversed(rotating)}
        kept.update(list(last_of.values())[-count:])
    return [backup for backup in rotating if backup not in kept]


class Rota:
    """Backs an open campaign up now and then, on a thread that spends its time in SQLite, and on closing."""

    def __init__(self, campaign: Path, on_damage: Callable[[str], None], new: bool) -> None:
        self.problem: str | None = None
        """Why the last backup wasn't made."""
        self._campaign, self._on_damage, self._new = campaign, on_damage, new
        self._stopping, self._taking = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        # The first is made even if nothing has changed, since making it checks the whole file.
        first = True
        while not self._stopping.wait(SOON if first and not self._new else EVERY):
            self.take(afresh=first)
            first = self._new = False

    def take(self, afresh: bool = False) -> None:
        try:
            with self._taking:
                back_up(self._campaign, afresh)
        except (sqlite3.DatabaseError, UnicodeDecodeError, OSError) as error:
            self.problem = reason(error)
            if is_damage(error):
                self._on_damage(self.problem)
        else:
            self.problem = None

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        if not self._new:
            self.take()
