"""From a path to a checked file in today's format."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from navicomputer.slices import Sliced
from navicomputer.storage import integrity, schema
from navicomputer.storage.archive import CampaignFile
from navicomputer.storage.backups import back_up_before_upgrade
from navicomputer.storage.database import connect, in_memory, is_damage, journal_of, reason, transaction
from navicomputer.storage.upgrade import MIGRATIONS

READ_ONLY = "it was opened only to be read"


def opening_file(path: Path, read_only: bool) -> Sliced[CampaignFile]:
    """What can't or mayn't be put right on disk is put right in a copy in memory, until the file can be written."""
    integrity.check_header(path)
    failure = READ_ONLY if read_only else None
    with ExitStack() as on_failure:
        database = on_failure.enter_context(closing(connect(path, read_only=read_only)))
        try:
            integrity.check_layout(database)
        except sqlite3.OperationalError as error:
            if is_damage(error) or not journal_of(path).exists():
                raise
            database.close()
            database, failure = on_failure.enter_context(closing(_recovered(path))), failure or reason(error)
        if schema.version(database) == schema.FORMAT_VERSION:
            yield from integrity.checking_unless_trusted(database, path)
        elif schema.version(database) not in MIGRATIONS:
            raise schema.Damage(f"there has never been a format {schema.version(database)}")
        else:
            yield from integrity.checking_whole(database)
            if failure := failure or _try_upgrade_on_disk(database, path):
                with closing(database) as original:
                    database = on_failure.enter_context(closing(in_memory(original)))
                _upgrade(database)
        archive = on_failure.enter_context(closing(CampaignFile(database, path, _upgrade_on_disk)))
        archive.barred = READ_ONLY if read_only else None
        archive.load(failure)
        yield from archive.reading_chart()
        on_failure.pop_all()
    return archive


def _recovered(path: Path) -> sqlite3.Connection:
    """A crash left an action half written, and SQLite has to write to take it back."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "campaign")
        shutil.copyfile(journal_of(path), journal_of(copy))
        shutil.copyfile(path, copy)
        with closing(connect(copy)) as database:
            integrity.check_layout(database)
            return in_memory(database)


def _upgrade_on_disk(database: sqlite3.Connection, path: Path) -> None:
    if schema.version(database) in MIGRATIONS:
        back_up_before_upgrade(path, database)
        _upgrade(database)
        # Text that an upgrade strips from pictures would otherwise linger in the file's unused space.
        database.execute("VACUUM")


def _try_upgrade_on_disk(database: sqlite3.Connection, path: Path) -> str | None:
    """Says why not, if the disk won't have it."""
    try:
        _upgrade_on_disk(database, path)
    except (sqlite3.OperationalError, OSError) as error:
        if is_damage(error):
            raise
        return reason(error)
    return None


def _upgrade(database: sqlite3.Connection) -> None:
    with transaction(database):
        for version in range(schema.version(database), schema.FORMAT_VERSION):
            MIGRATIONS[version](database)
        database.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
        integrity.check_whole(database)
