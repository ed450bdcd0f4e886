"""Reading an adventure file, and trying it on a campaign."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from navicomputer.engine.model.adventure import MOST_ENTRIES, Adventure, CalendarEntry, Mistake
from navicomputer.engine.model.incidents import Incident, SharedEffect
from navicomputer.engine.model.state import Pending
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.replay import Question, Script, replay
from navicomputer.engine.story.adventures.entries import Loaded, at_entry, at_key
from navicomputer.engine.story.adventures.loading import Loading, calendar_of, load_adventure, previewing
from navicomputer.gametime import Spans, parse_duration
from navicomputer.refusal import Refusal
from navicomputer.slices import Sliced
from navicomputer.storage.adventures.files import LARGEST_WHOLE, MEGABYTE, opened
from navicomputer.storage.adventures.spelling import hints_of, model_for, respelt, with_keys_of
from navicomputer.storage.text import toml_document

M = TypeVar("M", bound=BaseModel)
_NAMING_KEYS = ("name", "system", "lane", "region")
_SHAPES = {
    "model_type": "it should be a table, written like { key = value }",
    "tuple_type": "it should be a list, in [square brackets]",
    "string_type": 'it should be text, in "quotes"',
}
_NOT_UNICODE = "{} is not Unicode, and was read as {}. If any letters are wrong, save it as UTF-8."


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
        where += f" number {mistake.index + 1}" + (f" “{' '.join(str(name).split())[:80]}”" if name else "")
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


@dataclass
class AdventureFile:
    name: str
    text: str
    document: dict[str, Any]
    caution: str = ""
    """Names the encoding, where it is not Unicode."""
    adventure: Adventure = field(default_factory=Adventure)
    pictures: dict[str, bytes] = field(default_factory=dict)
    """By name, as they are in the file. Nobody has yet checked that they are pictures."""

    @contextmanager
    def placing_mistakes(self) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            raise Refusal(
                f"{self.name}, {placed(mistake, self.document, self.text)} {self.caution}".strip()
            ) from mistake

    def previewing(self, world: World, args: Loading) -> Iterator[Loaded]:
        with self.placing_mistakes():
            yield from previewing(world, args)

    def loaded_into(self, world: World) -> World:
        """With no campaign, and so with no log and no pictures."""
        with self.placing_mistakes():
            outcome = replay(world, Pending(call=load_adventure(adventure=self.adventure)), Script())
        assert not isinstance(outcome, Question)
        return outcome.world


def reading_adventure(path: Path, world: World) -> Sliced[AdventureFile]:
    """The world gives the calendar, where the adventure has none."""
    with opened(path) as folder:
        read = folder.text()
        text = read.text.replace("\r\n", "\n").replace("\r", "\n")
        caution = "" if read.is_unicode else _NOT_UNICODE.format(path.name, read.encoding)
        file = AdventureFile(path.name, text, _document(path.name, text), caution)
        with file.placing_mistakes():
            file.document = with_keys_of(Adventure, file.document)
            file.adventure = yield from _understanding(file.document, world)
            for table, index, name in file.adventure.pictures:
                with at_entry(table, index), at_key("picture"):
                    file.pictures[name] = file.pictures.get(name) or folder.picture(name)
                    if sum(map(len, file.pictures.values())) > LARGEST_WHOLE:
                        raise Refusal(f"The pictures are over {LARGEST_WHOLE // MEGABYTE} MB, which is the limit.")
                yield
    return file


def _document(name: str, text: str) -> dict[str, Any]:
    document = toml_document(name, text)
    if "ruleset" in document:
        raise Refusal(f"{name} names a ruleset, as house rules do. An adventure names none.")
    if not document:
        raise Refusal(f"{name} is empty.")
    return document


def _understanding(document: dict[str, Any], world: World) -> Sliced[Adventure]:
    tables = {table: document[table] for table in MOST_ENTRIES if table in document}
    for table, entries in tables.items():
        if not isinstance(entries, list):
            raise Mistake(f"Begin each with the line [[{table}]], in double brackets.", table)
        if len(entries) > MOST_ENTRIES[table]:
            raise Mistake(f"There are {len(entries):,}, and the limit is {MOST_ENTRIES[table]:,}.", table)
    rest = {key: value for key, value in document.items() if key not in tables}
    if "calendar" in rest:
        with at_entry("calendar"):
            rest["calendar"] = understood(CalendarEntry, rest["calendar"])
    adventure = understood(Adventure, rest)
    spans, read = calendar_of(world.state.calendar, adventure.calendar, world.now).spans, dict[str, list[Any]]()
    for table, entries in tables.items():
        model = get_args(Adventure.model_fields[table].annotation)[0]
        for index, entry in enumerate(entries):
            with at_entry(table, index):
                read.setdefault(table, []).append(understood(model, _with_effects(model, entry, spans)))
            yield
    return adventure.but(**read)


def _with_effects(model: type[BaseModel], entry: Any, spans: Spans) -> Any:
    """A delay is read by the calendar, and a bare number is no length of time."""
    entry = respelt(model, entry)
    for effect in _effects_in(entry) if issubclass(model, Incident) else ():
        if "time" in effect:
            with at_key("effects.time"):
                effect["time"] = parse_duration(str(effect["time"]), spans)
        if kind := model_for(SharedEffect, effect):
            understood(kind, effect, within="effects")
    return entry


def _effects_in(entry: Any) -> Iterator[dict[str, Any]]:
    """With those of its choices, and of their checks."""
    for key, value in entry.items() if isinstance(entry, dict) else ():
        listed = value if isinstance(value, list) else [value]
        if key in ("effects", "pass", "fail"):
            yield from (each for each in listed if isinstance(each, dict))
        elif key in ("choices", "check"):
            yield from (effect for each in listed for effect in _effects_in(each))
