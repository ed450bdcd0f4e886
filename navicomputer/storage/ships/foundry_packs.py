"""The documents in a file from Foundry: one export, a list of them, or a compendium with one on each line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from navicomputer.refusal import Refusal

Document = dict[str, Any]

_DECODER = json.JSONDecoder(strict=False)
_NEXT_VALUE = re.compile(r"\S")
_DEEPEST_WRAPPING = 4
_FOLDER = "#[CF_tempEntity]"
"""The name of the dummy actors in which the Compendium Folders module keeps its folders."""


def records(text: str) -> Iterator[tuple[object, Iterator[Document]]]:
    """Each line's documents, with a key. A compendium is only added to, so a line replaces any with the same key."""
    at = 0
    while start := _NEXT_VALUE.search(text, at):
        try:
            value, at = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise Refusal(f"its JSON is broken ({error})") from error
        key = under(value, "_id")
        yield key if key and isinstance(key, str) else at, _documents(value, _DEEPEST_WRAPPING)


def _documents(value: Any, depth: int) -> Iterator[Document]:
    """Exporting modules and adventures each wrap their actors in their own way."""
    if isinstance(under(value, "type"), str) and value["type"] != "Actor" and not {"entries", "actors"} & set(value):
        if value.get("name") != _FOLDER and not value.get("$$deleted"):
            yield value
    elif depth and isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _documents(each, depth - 1)


def under(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def system_of(document: Document) -> Document:
    """It was called `data` until Foundry 10."""
    return next((each for each in map(document.get, ("system", "data")) if each and isinstance(each, dict)), {})


def objects_in(value: Any) -> list[Document]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
