"""Creating, opening and copying campaigns. Nothing here overwrites a file, or makes one from a mistyped path."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from navicomputer.engine.model.log import Event, LogFilter
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.session.campaign import Campaign
from navicomputer.refusal import Refusal, explain
from navicomputer.resources import campaigns_folder
from navicomputer.rulesets import ruleset_named
from navicomputer.slices import Sliced, finished
from navicomputer.storage import integrity
from navicomputer.storage.archive import SILENT, CampaignFile
from navicomputer.storage.backup_folders import Backup, backups_folder
from navicomputer.storage.backups import BackupSchedule
from navicomputer.storage.database import FAILURES, connect, is_damage, real, reason
from navicomputer.storage.opening import opening_file
from navicomputer.storage.writing import SUFFIX, creating


class InUse(Refusal):
    pass


@contextmanager
def locked(campaign: Path) -> Iterator[None]:
    """The lock is the operating system's, so it ends with its program. The file that it is held on means nothing."""
    target = real(campaign)
    path = target.with_name(f".{target.name}.lock")
    lock = FileLock(path, blocking=False, thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise InUse(f"{campaign.name} is already open in Navicomputer. Close it there first.") from error
    except (OSError, NotImplementedError):
        pass  # A read-only folder, or a disk without locks. Each write still makes sure that no one else has written.
    try:
        yield
    finally:
        if lock.is_locked:
            with suppress(OSError):
                path.unlink()
            lock.release()


class SavedCampaign(Campaign):
    archive: CampaignFile

    def __init__(self, archive: CampaignFile, script: Script | None = None) -> None:
        super().__init__(archive, ruleset_named, script)
        self.backup_schedule: BackupSchedule | None = None
        self._held = ExitStack()

    def entries(self, wanted: LogFilter) -> Iterator[Event]:
        """Oldest first, without holding them all in memory."""
        return chain.from_iterable(self.pages(wanted))

    def pages(self, wanted: LogFilter) -> Iterator[list[Event]]:
        """Each is quick to read, even where entries that match are far apart, so some are empty."""
        return self.archive.pages(self.log_length, self._as_reworded(wanted))

    def close(self) -> None:
        self.archive.check()
        if self.archive.unsaved:
            self.archive.flush()
        if backup_schedule := self.backup_schedule:
            self.backup_schedule = None
            backup_schedule.stop()
            if self.archive.unsaved and not self.archive.damaged:
                backup_schedule.take_from_memory()
        self.archive.close()
        self._held.close()

    def save_as(self, path: Path) -> None:
        finished(self.saving_as(path))

    def saving_as(self, path: Path) -> Sliced[None]:
        """Play goes on in the new file, and the old one stays as it is."""
        silent = self.archive.gone == SILENT
        # If its own file has been deleted, it still has the lock and the backup schedule.
        held = not silent and self.backup_schedule and self.archive.path and real(self.archive.path) == real(path)
        with ExitStack() as lock:
            with creating(path) as draft:
                if not held:
                    lock.enter_context(locked(path))
                saved_at = yield from self.archive.writing_into(draft)
            try:
                self.archive.move_into(self.archive.path if held and self.archive.path else path, saved_at)
            except (sqlite3.DatabaseError, OSError) as error:
                raise Refusal(f"Can't open {path}: {reason(error)}.") from error
            if silent:
                # Giving up the old file's lock waits for its disk.
                threading.Thread(target=self._held.pop_all().close, daemon=True).start()
            if not held:
                self._hold(path, lock.pop_all())

    def save_copy(self, path: Path) -> None:
        finished(self.saving_copy(path))

    def saving_copy(self, path: Path) -> Sliced[None]:
        """Play goes on in the old file."""
        with creating(path) as draft:
            yield from self.archive.writing_into(draft)

    def _hold(self, path: Path, lock: ExitStack) -> None:
        """Keeps the lock, and makes backups, for as long as play goes on in that file."""
        self._held.close()
        self._held, self.backup_schedule = lock, BackupSchedule(path, self.archive)
        lock.callback(self.backup_schedule.stop)


def create_campaign(path: Path | None, world: World, script: Script | None = None) -> SavedCampaign:
    """With no path, it lives in memory."""
    with ExitStack() as on_failure:
        archive = on_failure.enter_context(closing(CampaignFile(connect(None), None)))
        Campaign.begin(archive, world)
        campaign = SavedCampaign(archive, script)
        if path:
            campaign.save_as(path)
        on_failure.pop_all()
    return campaign


def open_campaign(path: Path, *, read_only: bool = False) -> SavedCampaign:
    return finished(opening_campaign(path, read_only=read_only))


def opening_campaign(path: Path, *, read_only: bool = False) -> Sliced[SavedCampaign]:
    """Read-only, it takes no lock and never changes the file."""
    try:
        if not path.is_file():
            raise Refusal(f"There is no campaign at {path}.")
        with ExitStack() as lock, ExitStack() as on_failure:
            if not read_only:
                lock.enter_context(locked(path))
            archive = on_failure.enter_context(closing((yield from opening_file(path, read_only))))
            yield
            campaign = SavedCampaign(archive)
            campaign.archive.flush()
            on_failure.pop_all()
            if not read_only:
                campaign._hold(path, lock.pop_all())
    except FAILURES as error:
        if is_damage(error):
            raise integrity.damaged(path, reason(error)) from error
        raise Refusal(f"Can't open {path}: {reason(error)}.") from error
    except ValidationError as error:
        raise Refusal(f"This version of Navicomputer can't read {path.name}. {explain(error)}") from error
    return campaign


def restoring(campaign: Path, backup: Backup) -> Sliced[Path]:
    """Copies the backup to a new file beside the campaign, or with the new campaigns if that folder is lost."""
    folder = campaign.parent if os.access(campaign.parent, os.W_OK) else made_campaigns_folder()
    path = unused_path(folder, f"{campaign.stem} restored")
    with closing((yield from opening_campaign(backup.path, read_only=True))) as earlier:
        yield from earlier.saving_copy(path)
    return path


def made_campaigns_folder() -> Path:
    folder = campaigns_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Can't make the folder {folder}: {error.strerror}.") from error
    return folder


def unused_path(folder: Path, stem: str) -> Path:
    """Not that of a lost campaign either, whose backups the new one would push out."""
    paths = (folder / f"{stem}{f' {number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not (os.path.lexists(path) or os.path.lexists(backups_folder(path))))
