"""Files dropped on the GM screen. What a file holds says which importer gets it, and its name only breaks a tie."""

import re
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum, auto
from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtGui import QImageReader

from navicomputer.engine.model.adventure import Adventure
from navicomputer.storage.integrity import is_database
from navicomputer.storage.text import decoded
from navicomputer.storage.writing import SUFFIX
from navicomputer.ui.gm.files.importing import import_files
from navicomputer.ui.gm.house.editor import HouseRulesEditor
from navicomputer.ui.gm.map.panel import drop_picture
from navicomputer.ui.gm.shell.panels import PanelWindow
from navicomputer.ui.gm.ship.hangar import import_ship
from navicomputer.ui.gm.story.commands import import_adventure
from navicomputer.words import first_few


class Holds(IntEnum):
    """Of files that are dropped together, the first of these is taken."""

    CAMPAIGN = auto()
    ADVENTURE = auto()
    HOUSE_RULES = auto()
    SHIP = auto()
    CHART = auto()
    PICTURE = auto()


_BYTES_READ = 500_000
_PARTS = "|".join(Adventure.model_fields)
_FOUNDRY_FIELD = r'"(_stats|prototypeToken|exportSource|legacyStarshipActor)"\s*:\s*\{'
_FOUNDRY_VEHICLE = r'"type"\s*:\s*"(npc-vehicle|vehicle|starship)"'
_SIGNS = (
    (Holds.SHIP, r"\A\s*<"),
    (Holds.ADVENTURE, rf"(?im)^[ \t]*+(\[\[ *({_PARTS}) *\]\]|\[(calendar|map)\])"),
    (Holds.HOUSE_RULES, r"(?m)^[ \t]*+(ruleset\s*=|\[rules\]|\[\[tables\.)"),
    (Holds.ADVENTURE, rf"""(?im)^[ \t]*+({_PARTS})\s*=\s*["'\[]"""),
    (Holds.SHIP, f"{_FOUNDRY_FIELD}|{_FOUNDRY_VEHICLE}"),
)
"""Looked for in turn. Parsing would be slow, and would hide a broken file from the importer that can explain it."""
_SUFFIXES = {
    Holds.CAMPAIGN: (SUFFIX,),
    Holds.ADVENTURE: (".toml", ".zip"),
    Holds.SHIP: (".xml", ".db", ".ldb"),
    Holds.PICTURE: (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".webp", ".heic", ".avif", ".tif", ".tiff"),
}


def take_files(window: PanelWindow, paths: Sequence[Path], at: QPointF) -> None:
    """Charts are read together. Of anything else, one file is taken."""
    bridge, held = window.bridge, {path: holds(path) for path in paths}
    first = min(held, key=held.__getitem__)
    taken = [path for path in held if held[path] is Holds.CHART] if held[first] is Holds.CHART else [first]
    # An adventure fetches the pictures that lie beside it.
    fetched = Holds.PICTURE if held[first] is Holds.ADVENTURE else None
    if left := [path.name for path in held if path not in taken and held[path] is not fetched]:
        bridge.told.emit(f"Left out {first_few(left, 1)}. Only charts can be dropped together.")
    match held[first]:
        case Holds.CAMPAIGN:
            window.open_path(first)
        case Holds.ADVENTURE:
            import_adventure(bridge, window, first)
        case Holds.HOUSE_RULES:
            editor = HouseRulesEditor(bridge, window)
            editor.open()
            editor.import_from(first)
        case Holds.SHIP:
            import_ship(bridge, window, first)
        case Holds.CHART:
            import_files(bridge, window, taken)
        case Holds.PICTURE:
            drop_picture(window.map, window.ship, first, at)


def holds(path: Path) -> Holds:
    """A file that can't be read goes by its name, and its importer says what is wrong."""
    with suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        if path.is_file() and (shown := _by_content(path)):
            return shown
    return next((kind for kind, suffixes in _SUFFIXES.items() if path.suffix.lower() in suffixes), Holds.CHART)


def _by_content(path: Path) -> Holds | None:
    if is_database(path):
        return Holds.CAMPAIGN
    picture = QImageReader(str(path))
    picture.setDecideFormatFromContent(True)
    if picture.size().isValid():
        return Holds.PICTURE
    with path.open("rb") as file:
        start = file.read(_BYTES_READ)
    if start.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(path) as archive:
            is_workbook = {"[Content_Types].xml", "mimetype"} & set(archive.namelist())
        return Holds.CHART if is_workbook else Holds.ADVENTURE
    text = decoded(start).text
    return next((kind for kind, sign in _SIGNS if re.search(sign, text)), None)
