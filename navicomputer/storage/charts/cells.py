"""The value in one cell, as people type it and as an export writes it."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from navicomputer.galaxy.names import fold, meant
from navicomputer.galaxy.places import LANE_KINDS, Way
from navicomputer.galaxy.regions import Region, region_named

_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]+")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TEXT = re.compile(rf"[=+\-@'.(#$\d]|(true|false)$|({_MONTHS})[a-z]*[ -]?\d", re.IGNORECASE)
"""How a cell begins if a spreadsheet would take it for a formula, a number or a date."""
_QUOTED = r'"(?:[^"]|"")*"'
_FLAGS = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0", "none"), False)
_KINDS = {kind.value: kind for kind in LANE_KINDS}
LIST_MARKS = ";|"
STOP_MARKS = ">→›;|,"


def cleaned(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = unicodedata.normalize("NFC", _GAPS.sub(" ", str(value)).strip())
    return text[1:] if text[:1] == "'" and _NOT_TEXT.match(text, 1) else text


def as_text(text: str) -> str:
    """Marked, if need be, so that a spreadsheet leaves it alone. `cleaned` takes the mark off."""
    return f"'{text}" if _NOT_TEXT.match(text) else text


def items(text: str, marks: str) -> list[str]:
    """A list in one cell, split at the first of the marks that it has outside quotes."""
    bare = re.sub(_QUOTED, "", text)
    mark = re.escape(next((mark for mark in marks if mark in bare), marks[0])).replace(">", "-?>")
    parts = (part.strip() for part in re.findall(rf"(\s*{_QUOTED}\s*|.*?)(?:{mark}|$)", text))
    return [part[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, part) else part for part in parts if part]


def listed(texts: Iterable[str], marks: str) -> str:
    """What `items` reads back."""
    risky = {*marks, '"'}
    between = "; " if marks[0] == ";" else f" {marks[0]} "
    return between.join('"' + text.replace('"', '""') + '"' if risky & set(text) else text for text in texts)


def flag(text: str) -> bool | None:
    return _FLAGS.get(text.casefold())


def lane_kind(text: str) -> Way | None:
    """Reads `Major`, `minor trade route` and the like."""
    return next((_KINDS[word] for word in fold(text).split() if word in _KINDS), None)


@lru_cache(maxsize=1024)
def region(text: str) -> Region | None:
    if exact := region_named(text):
        return exact
    near = meant(text, [*Region, "Outer Rim Territories"], slips=1)
    return region_named(near) if near else None


def decimal_mark(numbers: Iterable[str]) -> str | None:
    """The mark of the first number that can be read only one way, such as 12,5 or 1,234.5."""
    for text in numbers:
        if "." in text and "," in text:
            return max(".,", key=text.rindex)
        if found := re.search(r"([.,])(?:\d{1,2}|\d{4,})(?!\d)|(?:\b0|\d{4})([.,])", text):
            return found[1] or found[2]
    return None


def number(text: str, decimal: str | None) -> float | None:
    """None too for the like of 1,500 where nothing has shown what the comma means."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace(" ", "")
    if negative := re.fullmatch(r"\((.+)\)|(.+)-", text):
        text = f"-{negative[1] or negative[2]}"
    if decimal := decimal_mark([text]) or decimal:
        text = text.replace("." if decimal == "," else ",", "").replace(",", ".")
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.fabs(value) < 1e9 else None
