"""Saying what is wrong in an adventure file, and where."""

import re
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from navicomputer.engine.model.adventure import Mistake
from navicomputer.storage.adventures.spelling import hints_of, model_for, respelt

M = TypeVar("M", bound=BaseModel)
_NAMING_KEYS = ("name", "system", "lane", "region")
_SHAPES = {
    "model_type": "it should be a table, written like { key = value }",
    "tuple_type": "it should be a list, in [square brackets]",
    "string_type": 'it should be text, in "quotes"',
}


def understood(model: type[M], values: Any, within: str = "") -> M:
    """A `Mistake` here has its key, but not yet its table."""
    try:
        return model.model_validate(respelt(model, values))
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling says more.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        keys = [part for part in first["loc"] if isinstance(part, str)]
        reason = _SHAPES.get(first["type"]) or first["msg"].removeprefix("Value error, ")
        reason = reason.replace("Input should", "it should").rstrip(".")
        if first["type"] == "extra_forbidden":
            reason = _unknown(keys[-1], _model_at(model, keys[:-1]))
        elif first["type"] == "missing":
            reason = "It is missing."
        elif isinstance(first["input"], list | dict):
            reason = f"{reason[0].upper()}{reason[1:]}."
        else:
            reason = f"It can't be {str(first['input'])[:60]!r}: {reason}."
        raise Mistake(reason, key=".".join(filter(None, (within, *keys)))) from error


def _model_at(model: type[BaseModel], path: list[str]) -> type[BaseModel]:
    for key in path:
        model = model_for(hints_of(model).get(key), {}) or model
    return model


def _unknown(key: str, model: type[BaseModel]) -> str:
    """A GM may write what a box is labelled in the windows, such as From."""
    keys = list(hints_of(model))
    labels = {field.title.lower(): field.alias or name for name, field in model.model_fields.items() if field.title}
    meant = labels | dict(zip(keys, keys, strict=True))
    near = get_close_matches(key.lower(), meant, 1)
    return "There is no such key. " + (
        f"Did you mean {meant[near[0]]}?" if near else f"The keys are: {', '.join(keys)}."
    )


def placed(mistake: Mistake, document: dict[str, Any], text: str) -> str:
    """`line 12, events number 2 “Ambush”, when: No system is called…`"""
    where, entries = mistake.table, document.get(mistake.table)
    if mistake.index is not None and isinstance(entries, list):
        entry = entries[mistake.index]
        name = next((entry[key] for key in _NAMING_KEYS if key in entry), "") if isinstance(entry, dict) else ""
        where += f" number {mistake.index + 1}" + f" “{' '.join(str(name).split())[:80]}”" * bool(name)
    line = _line(mistake, len(entries) if isinstance(entries, list) else 1, text.split("\n"))
    return f"{', '.join(filter(None, (f'line {line}' * bool(line), where, mistake.key[:80])))}: {mistake}"


def _line(mistake: Mistake, entries: int, lines: list[str]) -> int | None:
    """Of the key, or else of the heading that it is under. The TOML reader keeps no lines."""
    found = (re.match(r"""\s*\[\[?\s*["']?(\w+)["']?\s*\]\]?\s*(#|$)""", line) for line in lines)
    headings = {number: match[1].lower() for number, match in enumerate(found) if match}
    own = [number for number, table in headings.items() if table == (mistake.table or mistake.key.lower())]
    if mistake.table and len(own) != entries:
        return None
    start = own[mistake.index or 0] if own else -1
    end = next((number for number in headings if number > start), len(lines))
    for key in reversed(mistake.key.split(".")):
        pattern = re.compile(rf"""(^|[{{,.])\s*["']?{re.escape(key)}["']?\s*[=.]""", re.IGNORECASE)
        if key and (number := next((n for n in range(start + 1, end) if pattern.search(lines[n])), None)) is not None:
            return number + 1
    return start + 1 or None
