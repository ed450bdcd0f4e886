"""Reading an adventure file, and trying it on a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel

from navicomputer.engine.model.adventure import MOST_ENTRIES, Adventure, CalendarEntry, Mistake
from navicomputer.engine.model.incidents import Incident, SharedEffect
from navicomputer.engine.model.state import Pending
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.replay import Question, Script, replay
from navicomputer.engine.story.adventures.entries import Loaded, at_entry, at_key
from navicomputer.engine.story.adventures.loading import Loading, calendar_of, load_adventure, loading
from navicomputer.gametime import Spans, parse_duration
from navicomputer.refusal import Refusal
from navicomputer.storage.adventures.files import LARGEST_WHOLE, MEGABYTE, opened
from navicomputer.storage.adventures.mistakes import placed, understood
from navicomputer.storage.adventures.spelling import model_for, respelt, with_keys_of
from navicomputer.storage.slices import Sliced
from navicomputer.storage.text import toml_document

_NOT_UNICODE = "{} is not Unicode, and was read as {}. If any letters are wrong, save it as UTF-8."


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
            yield from loading(Play(world.for_crew), args)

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
    if not (issubclass(model, Incident) and isinstance(entry, dict) and isinstance(entry.get("effects"), list)):
        return entry
    for effect in (each for each in entry["effects"] if isinstance(each, dict)):
        if "time" in effect:
            with at_key("effects.time"):
                effect["time"] = parse_duration(str(effect["time"]), spans)
        if kind := model_for(SharedEffect, effect):
            understood(kind, effect, within="effects")
    return entry
