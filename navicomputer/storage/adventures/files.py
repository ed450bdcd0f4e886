"""Getting an adventure's text and pictures out of a folder or a zip, within limits."""

import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from navicomputer.refusal import Refusal
from navicomputer.storage.text import Decoded, decoded, read_decoded

MEGABYTE = 10**6
LARGEST_TEXT, LARGEST_PICTURE, LARGEST_WHOLE = 5 * MEGABYTE, 50 * MEGABYTE, 200 * MEGABYTE
MOST_FILES = 2_500
_NAMED_IN_UTF8 = 0x800


class Folder:
    """A TOML file, with its pictures beside it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def text(self) -> Decoded:
        return read_decoded(self.path, LARGEST_TEXT)

    def picture(self, name: str) -> bytes:
        path = self.path.parent
        try:
            for part in _inside(name).parts:
                alike = (each for each in path.glob("*") if _alike(each.name) == _alike(part))
                path = path / part if (path / part).exists() else next(alike, path / part)
            if not path.is_file():
                raise Refusal(f"There is no picture {name} beside {self.path.name}.")
            _limit(name, path.stat().st_size, LARGEST_PICTURE)
            return path.read_bytes()
        except OSError as error:
            raise Refusal(f"Can't read {name}: {error.strerror}.") from error


class Zip(Folder):
    """The adventure may be in a folder inside it. Nothing is unpacked to disk."""

    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        super().__init__(path)
        members = archive.infolist()
        if len(members) > MOST_FILES:
            raise Refusal(f"{path.name} holds {len(members):,} files, and the limit is {MOST_FILES:,}.")
        _limit(f"Unpacked, {path.name}", sum(each.file_size for each in members), LARGEST_WHOLE)
        # A Mac adds a hidden twin of each file.
        members = [each for each in members if not PurePosixPath(_alike(each.filename)).name.startswith(".")]
        self._archive = archive
        self._members = {PurePosixPath(name): each for each in members for name in _names_of(each)}
        found = [each for each in members if each.filename.lower().endswith(".toml")]
        if len(found) != 1:
            raise Refusal(f"{path.name} should hold one .toml file, and it holds {len(found) or 'none'}.")
        self._main = found[0]

    def text(self) -> Decoded:
        return decoded(self._read(self._main, LARGEST_TEXT))

    def picture(self, name: str) -> bytes:
        for main in _names_of(self._main):
            if member := self._members.get(PurePosixPath(main).parent / _inside(_alike(name))):
                return self._read(member, LARGEST_PICTURE)
        raise Refusal(f"There is no picture {name} in {self.path.name}.")

    def _read(self, member: zipfile.ZipInfo, largest: int) -> bytes:
        _limit(member.filename, member.file_size, largest)
        if member.flag_bits & 1:
            raise Refusal(f"{self.path.name} has a password. Unpack it, and import the .toml file.")
        with _unzipping(self.path), self._archive.open(member) as file:
            return file.read(member.file_size + 1)


@contextmanager
def opened(path: Path) -> Iterator[Folder]:
    if path.suffix.lower() != ".zip" and not zipfile.is_zipfile(path):
        yield Folder(path)
        return
    with _unzipping(path):
        _limit(path.name, path.stat().st_size, LARGEST_WHOLE)
        archive = zipfile.ZipFile(path)
    with archive:
        yield Zip(path, archive)


@contextmanager
def _unzipping(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
        raise Refusal(f"{path.name} is damaged, or is not a zip that can be read: {error}.") from error


def _alike(name: str) -> str:
    """A Mac writes é as two characters, and neither it nor Windows minds the case."""
    return unicodedata.normalize("NFC", name.replace("\\", "/").casefold())


def _names_of(member: zipfile.ZipInfo) -> list[str]:
    """An unmarked name is in the old DOS encoding by the standard, but a Mac and `zip` write UTF-8 there."""
    names = [member.filename]
    if not member.flag_bits & _NAMED_IN_UTF8:
        names.append(member.filename.encode("cp437", "replace").decode("utf-8", "replace"))
    return list(map(_alike, names))


def _inside(name: str) -> PurePosixPath:
    """A file from a stranger must not bring in, and later pass on, a picture from elsewhere on the disk."""
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or set(name) & set(":\0"):
        raise Refusal("A picture must be beside the adventure, or in a folder there.")
    return path


def _limit(name: str, size: int, largest: int) -> None:
    if size > largest:
        raise Refusal(f"{name} is over {largest // MEGABYTE} MB, which is the limit.")
