"""Creating and opening campaigns. Nothing here overwrites a file, or makes one from a mistyped path."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pydantic import ValidationError

from navicomputer.engine.campaign import Campaign
from navicomputer.engine.replay import Script
from navicomputer.engine.world import World
from navicomputer.refusal import Refusal
from navicomputer.rulesets import ruleset_named
from navicomputer.storage import schema
from navicomputer.storage.archive import CampaignFile, connect

SUFFIX = ".navi"


class SavedCampaign(Campaign):
    archive: CampaignFile

    def close(self) -> None:
        self.archive.close()

    def save_as(self, path: Path) -> None:
        """Play goes on in the new file, and the old one stays as it is."""
        with _new_file(path):
            self.archive.move_into(path)


def create_campaign(path: Path | None, world: World, script: Script | None = None) -> SavedCampaign:
    """With no path, it lives in memory."""
    with ExitStack() as on_failure:
        if path:
            on_failure.enter_context(_new_file(path))
        archive = CampaignFile.blank(path)
        Campaign.begin(archive, world)
        if archive.problem:
            archive.close()
            raise Refusal(f"Can't write {path}: {archive.problem}.")
    return SavedCampaign(archive, ruleset_named, script)


def open_campaign(path: Path, *, read_only: bool = False) -> SavedCampaign:
    if not path.is_file():
        raise Refusal(f"There is no campaign at {path}.")
    try:
        with ExitStack() as on_failure:
            database = connect(path, read_only=read_only)
            on_failure.callback(database.close)
            _check_format(database, path)
            campaign = SavedCampaign(CampaignFile(database, path), ruleset_named)
            on_failure.pop_all()
    except sqlite3.OperationalError as error:
        raise Refusal(f"Can't open {path}: {error}.") from error
    except (sqlite3.DatabaseError, ValidationError, LookupError, TypeError) as error:
        raise Refusal(f"{path.name} is damaged, or is not a Navicomputer campaign.") from error
    return campaign


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        raise Refusal(f"{path.name} is not a Navicomputer campaign.")
    if database.execute("PRAGMA user_version").fetchone()[0] > schema.FORMAT_VERSION:
        raise Refusal(f"{path.name} was saved by a newer Navicomputer. Update the program to open it.")


@contextmanager
def _new_file(path: Path) -> Iterator[None]:
    """Claims the name, and gives it up again if what follows fails."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError as error:
        raise Refusal(f"{path} exists already, and won't be overwritten.") from error
    except OSError as error:
        raise Refusal(f"Can't create {path}: {error.strerror}.") from error
    try:
        yield
    except BaseException as error:
        path.unlink()
        if isinstance(error, sqlite3.DatabaseError):
            raise Refusal(f"Can't write {path}: {error}.") from error
        raise
