"""Making and rotating backups. A copy counts as a backup only once it has been checked."""

import os
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path

from navicomputer.refusal import Refusal
from navicomputer.slices import finished
from navicomputer.storage import integrity, schema
from navicomputer.storage.archive import CampaignFile
from navicomputer.storage.backup_folders import (
    ORIGIN,
    Backup,
    backup_name,
    backups_folder,
    backups_in,
    backups_of,
    identity_of,
    second_folder,
)
from navicomputer.storage.database import FAILURES, connect, copy_into, is_damage, real, reason
from navicomputer.storage.writing import UNFINISHED, draft_in, publish

SOON, EVERY = 3.0, 600.0
"""Seconds from opening to the first backup, and from each to the next."""
LATEST, DAYS, MONTHS = 10, 10, 12
SECOND_LATEST, SECOND_DAYS = 3, 3
"""What the user's data folder keeps."""
ROOM, SECOND_ROOM = 500 * 10**6, 250 * 10**6
"""Bytes for a folder's rotating backups. Each is a whole campaign, pictures and all, so that it opens on its own."""
FEWEST = 3
"""However large they are."""


class _NotOurs(Exception):
    """Another file has taken the campaign's place."""


def back_up(
    campaign: Path, afresh: bool = False, old_format: int | None = None, is_ours: Callable[[int], bool] | None = None
) -> str | None:
    """Into each folder that lacks the last save, or all of them afresh. Says why if one fails, and raises if all do."""
    identity, newest = identity_of(campaign), backups_of(campaign)[:1]
    folders = [backups_folder(campaign), *([second_folder(campaign, identity)] if identity else [])]
    # One made before an upgrade is never replaced, and never stands in for an ordinary one.
    last = newest[0].path if newest and not newest[0].before_upgrade and old_format is None else None
    made: Path | None = None
    failures = []
    with closing(connect(campaign, read_only=True)) as source:
        if is_ours and not _is_ours(source, is_ours):
            raise _NotOurs

        def fill(draft: Path) -> str:
            copy_into(source, draft)
            with closing(connect(draft, read_only=True)) as copy:
                integrity.check_whole(copy)
                saved = integrity.saved_at(copy) if old_format is None else campaign.stat().st_mtime_ns
            if is_ours and not is_ours(saved):
                raise _NotOurs
            os.utime(draft, ns=(saved, saved))
            if last and _holds(last, saved):
                return last.name
            return backup_name(_next_number(newest), saved, old_format)

        for folder in folders:
            if not afresh and last and _holds(folder / last.name, integrity.saved_at(source)):
                continue
            try:
                made = _add(campaign, folder, partial(_copy, made) if made else fill)
            except FAILURES as error:
                failures.append(f"{folder} can't be written: {reason(error)}")
                if is_damage(error) or len(failures) == len(folders):
                    raise
    return failures[0] if failures else None


def back_up_before_upgrade(campaign: Path, database: sqlite3.Connection) -> None:
    """Once for each save, however often the upgrade is tried, since these never rotate out."""
    version, saved = schema.version(database), integrity.saved_at(database)
    earlier = (each.path for each in backups_of(campaign) if each.path.stem.endswith(f" format {version}"))
    if not any(_holds(each, saved) for each in earlier):
        back_up(campaign, afresh=True, old_format=version)


def _is_ours(source: sqlite3.Connection, is_ours: Callable[[int], bool]) -> bool:
    """A file too ruined to tell isn't ours to judge: the campaign finds that out for itself."""
    try:
        return is_ours(integrity.saved_at(source))
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def _copy(backup: Path, draft: Path) -> str:
    shutil.copy2(backup, draft)
    return backup.name


def _next_number(newest_first: list[Backup]) -> int:
    return newest_first[0].number + 1 if newest_first else 1


def _holds(backup: Path, saved: int) -> bool:
    with suppress(*FAILURES), closing(connect(backup, read_only=True)) as database:
        return integrity.saved_at(database) == saved
    return False


def _add(campaign: Path, folder: Path, fill: Callable[[Path], str]) -> Path:
    """`fill` writes the draft, and gives its name."""
    beside = folder == backups_folder(campaign)
    folder.mkdir(parents=not beside, exist_ok=True)
    _tidy_away(folder.glob(f".*{UNFINISHED}*"))
    with draft_in(folder, "backup") as draft:
        publish(draft, made := folder / fill(draft))
    if not beside and not (folder / ORIGIN).exists():
        with draft_in(folder, ORIGIN) as draft:
            draft.write_bytes(os.fsencode(real(campaign)))
            publish(draft, folder / ORIGIN)
    every = backups_in(folder)
    old = outdated(every) if beside else outdated(every, SECOND_LATEST, SECOND_DAYS, months=0, room=SECOND_ROOM)
    _tidy_away(backup.path for backup in old)
    return made


def _tidy_away(paths: Iterable[Path]) -> None:
    """What another program holds is left for next time."""
    for path in paths:
        with suppress(OSError):
            path.unlink()


def outdated(
    newest_first: list[Backup], latest: int = LATEST, days: int = DAYS, months: int = MONTHS, room: int = ROOM
) -> list[Backup]:
    """All but the latest, the last of each recent day and month of play, and those made before an upgrade."""
    rotating = [backup for backup in newest_first if not backup.before_upgrade]
    kinds = [rotating[:latest]]
    for period, count in (("%Y-%m-%d", days), ("%Y-%m", months)):
        last_of: dict[str, Backup] = {}
        for backup in rotating:
            last_of.setdefault(backup.saved.strftime(period), backup)
        kinds.append(list(last_of.values())[:count])
    # The kinds take turns at the room, so that even a few backups reach some way back.
    kept = set(_fitting(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*kinds)))), room))
    return [backup for backup in rotating if backup not in kept]


def _fitting(backups: Iterable[Backup], room: int) -> Iterator[Backup]:
    for number, backup in enumerate(backups):
        size = 0
        with suppress(OSError):
            size = backup.path.stat().st_size
        if number < FEWEST or size <= room:
            room -= size
            yield backup


class BackupSchedule:
    """Backs an open campaign up now and then, on a thread that spends its time in SQLite, and on closing."""

    def __init__(self, campaign: Path, archive: CampaignFile) -> None:
        self.problem: str | None = None
        """Why the last backup wasn't made, or not in both folders."""
        self._campaign, self._archive, self._identity = campaign, archive, identity_of(campaign)
        self._stopping, self._taking = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        # The first is made even if nothing has changed, since making it checks the whole file.
        first = True
        while not self._stopping.wait(SOON if first else EVERY):
            self.take(afresh=first)
            first = False

    def _in_use(self) -> bool:
        return self._archive.path == self._campaign and not self._archive.gone

    def take(self, afresh: bool = False) -> None:
        try:
            with self._taking, suppress(_NotOurs):
                if self._in_use():
                    self.problem = back_up(self._campaign, afresh, is_ours=self._archive.saves_from_now())
        except FAILURES as error:
            self.problem = reason(error)
            if is_damage(error) and self._in_use():
                self._archive.found_damaged(self.problem)

    def take_from_memory(self) -> None:
        """A last resort for what never reached the campaign's file."""

        def fill(draft: Path) -> str:
            return backup_name(_next_number(backups_of(self._campaign)), finished(self._archive.writing_into(draft)))

        if self._identity:
            with self._taking, suppress(Refusal, *FAILURES):
                made = _add(self._campaign, second_folder(self._campaign, self._identity), fill)
                _add(self._campaign, backups_folder(self._campaign), partial(_copy, made))

    def stop(self) -> None:
        if not self._stopping.is_set():
            self._stopping.set()
            self._thread.join()
            self.take()
