"""The one way that a file is written: whole or not at all, and never in place of a campaign."""

import os
import secrets
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from navicomputer.refusal import Refusal
from navicomputer.storage.database import journal_of, real, reason
from navicomputer.storage.integrity import is_database

SUFFIX = ".navi"
UNFINISHED = ".unfinished"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
"""Seconds between tries at a file that another program holds."""


def write_file(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty draft to fill and close. It takes the place of what is at that path, unless that is a campaign."""
    with _refusing(path):
        target = real(path)
        if any(each.suffix.lower() in (SUFFIX, f"{SUFFIX}-journal") for each in (path, target)) or is_database(target):
            raise Refusal(f"{path.name} is a campaign's name, and a campaign is never overwritten.")
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise Refusal(f"Can't write {path}: it is {'read-only' if target.is_file() else 'not a file'}.")
        with draft_in(target.parent, target.name) as draft:
            yield draft
            with suppress(OSError):
                shutil.copymode(target, draft)
            publish(draft, target)


@contextmanager
def creating(path: Path) -> Iterator[Path]:
    """An empty draft to fill and close. It takes that name, which nothing may have yet."""
    with _refusing(path):
        _require_free(path)
    with _refusing(path, "create"), draft_in(path.parent, path.name) as draft, _refusing(path):
        yield draft
        _require_free(path)
        # SQLite would apply a journal that an earlier file of this name left behind.
        journal_of(path).unlink(missing_ok=True)
        publish(draft, path)


@contextmanager
def draft_in(folder: Path, name: str) -> Iterator[Path]:
    """A hidden, empty file, which is removed afterwards unless it has been published."""
    draft = folder / f".{name[:40]}.{secrets.token_hex(4)}{UNFINISHED}"
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        for each in (draft, journal_of(draft)):
            with suppress(OSError):
                each.unlink()


def publish(draft: Path, path: Path) -> None:
    """The content reaches the disk before the name does, so a power cut leaves the old file or the new."""
    for pause in _PAUSES:
        # On Windows a virus scanner or a sync service holds a new file for a moment: errors 5 and 32.
        with suppress(PermissionError):
            return _publish(draft, path)
        time.sleep(pause)
    return _publish(draft, path)


def _publish(draft: Path, path: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def _require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} exists already, and won't be overwritten.")


@contextmanager
def _refusing(path: Path, verb: str = "write") -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.DatabaseError) as error:
        raise Refusal(f"Can't {verb} {path}: {reason(error)}.") from error
