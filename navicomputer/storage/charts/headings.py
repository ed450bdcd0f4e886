"""The words that charts are read by, and what a heading suggests that its column holds."""

import re
import tomllib
from functools import lru_cache
from typing import NamedTuple

from navicomputer.galaxy.names import fold
from navicomputer.resources import RESOURCES

_FILE = tomllib.loads((RESOURCES / "charts" / "words.toml").read_text("utf-8"))


def _word_lists(part: dict[str, object]) -> dict[str, list[str]]:
    texts = {key: text for key, text in part.items() if isinstance(text, str)}
    return {key: [fold(word) or word.strip() for word in text.split(",")] for key, text in texts.items()}


WORDS, HEADINGS, REGIONS = map(_word_lists, (_FILE, _FILE["headings"], _FILE["regions"]))
PLACING = frozenset({"square", "column", "row", "x", "y", "z"})
FLAGS = ("port", "classified", "charted", "buoys")
LISTS = ("aliases", "tags")
SECRETS = ("hidden", "classified", "visible", "status")
SECRET_WORDS = re.compile(rf"\b({'|'.join(WORDS['secret'])})\b")
"""For folded text."""
MARKS = frozenset(WORDS["secret"]) - frozenset(WORDS["ambiguous"])
_POSITION = "(?:grid|square|cell|geom|geometry|wkt|point|[ck]oord[a-w]*|pos|position|loc|location|galactic|galaxy|map|"
_POSITION += "ly|pc|px|parsecs?|lightyears?)*"
_FILLERS = {"is", "to", "by", "for", "the", "player", "players", "crew", "party", "pcs"}
_PROSE = {"note", "notes", "description", "text"}


class Meaning(NamedTuple):
    field: str = ""
    rank: int = 0
    group: str = ""
    """What the axes of one position share, such as the `point` of `point_x`."""


_MEANINGS = {
    heading.replace(" ", ""): Meaning(field, rank) for field in HEADINGS for rank, heading in enumerate(HEADINGS[field])
}


def words_of(heading: str) -> list[str]:
    return fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:100])).split()


@lru_cache(maxsize=1024)
def meaning(heading: str) -> Meaning:
    words = words_of(heading)
    gist = [] if words[-1:] in (["for"], ["by"]) else [word for word in words if word not in _FILLERS]
    return _MEANINGS.get("".join(gist)) or _MEANINGS.get("".join(words)) or _as_secret(words) or _as_axis(words)


def field_of(heading: str) -> str:
    return meaning(heading).field


def _as_secret(words: list[str]) -> Meaning | None:
    if not SECRET_WORDS.search(" ".join(words)) or _PROSE.intersection(words):
        return None
    return Meaning("visible" if {"not", "non"} & {*words} else "classified" if "classified" in words else "hidden")


def _as_axis(words: list[str]) -> Meaning:
    if not (found := re.fullmatch(f"({_POSITION})([xyz])({_POSITION})", "".join(words)[:32])):
        return Meaning()
    axis, group = found[2], found[1] + found[3]
    if re.search("grid|square|cell", group):
        return Meaning({"x": "column", "y": "row"}.get(axis, ""))
    return Meaning(axis, 1, group)


def holds_axes(heading: str) -> bool:
    """Its cells may each be a whole position, such as `625, -675`."""
    return field_of(f"{heading} x") in PLACING
