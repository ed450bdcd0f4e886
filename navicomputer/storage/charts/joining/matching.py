"""Works out which entries, of all the files and the chart underneath, speak of the same system."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from navicomputer.galaxy.names import fold
from navicomputer.galaxy.places import System
from navicomputer.galaxy.squares import Square, spot_for, squares_between
from navicomputer.slices import Work, each
from navicomputer.storage.charts.entries import ChartFile, SystemEntry
from navicomputer.storage.charts.problems import Problems, Where
from navicomputer.storage.charts.reading.positions import NEAR
from navicomputer.storage.charts.scales import Point, held_in

_BETWEEN_NAMES = re.compile(" [&/] | and (?=[A-Z])|(?<=[a-z]{2})/(?=[A-Z][a-z])")


@dataclass(slots=True, eq=False)
class JoinedSystem:
    """All that has been said of one system. The first file's word beats a later one's, and any beats the chart's."""

    name: str
    square: Square | None
    id: str = ""
    old: System | None = None
    """As the chart underneath has it."""
    facts: dict[str, Any] = field(default_factory=dict)
    where: Where | None = None
    """The first row that spoke of it."""
    last_file: ChartFile | None = None
    """Only one row of a file may speak of it."""
    hidden: bool = False
    spot: Point | None = None
    """Where a file draws it, even if that is outside its square."""

    def take(self, entry: SystemEntry, file: ChartFile, problems: Problems) -> None:
        if self.where is None:
            self._take_first(entry)
        self.last_file = file
        self.keep_secrets(entry)
        if not entry.id:
            spelling = () if entry.name == self.name else (entry.name,)
            self._extend("aliases", (*entry.facts.get("aliases", ()), *other_names(entry.name), *spelling))
            self._extend("tags", entry.facts.get("tags", ()))
        self.facts = entry.facts | self._position(entry, file, problems) | self.facts

    def _take_first(self, entry: SystemEntry) -> None:
        self.where = entry.where
        if entry.id and entry.id == self.id:
            self.name = entry.name
        if entry.square and entry.square != self.square:
            self.square, self.spot = entry.square, None

    def _position(self, entry: SystemEntry, file: ChartFile, problems: Problems) -> dict[str, float]:
        name, square = entry.name, entry.square
        if square and square != self.square:
            problems.note(entry.where, f"{name} is in {square} here; {self.square} is kept, from {self.where}.")
        elif square and entry.spot:
            if file.is_geojson or "x" not in self.facts:
                self.spot = entry.spot
            if held := held_in(square, entry.spot):
                return {"x": held[0], "y": held[1]}
            problems.note(entry.where, f"the position of {name} is outside {square}, so it is ignored.", "x")
        return {}

    def _extend(self, fact: str, more: tuple[str, ...]) -> None:
        """Lists add up."""
        if more:
            had = self.facts.get(fact) or getattr(self.old, fact, ())
            seen = set(map(_key, (self.name, *had)))
            self.facts[fact] = (*had, *(text for text in dict.fromkeys(more) if _key(text) not in seen))

    def keep_secrets(self, entry: SystemEntry) -> None:
        """Any row's mark counts, whatever the others say."""
        self.hidden |= entry.hidden
        if entry.facts.get("classified"):
            self.facts["classified"] = True

    def system(self) -> System:
        if self.old and not self.where:
            return self.old
        facts = {**dict(self.old or {}), "id": self.id, "name": self.name, "square": self.square}
        if self.square and not (self.old and self.old.square == self.square):
            facts["x"], facts["y"] = spot_for(self.name, self.square)
        system = System(**facts | self.facts)
        old_page = self.old and self.old.page
        return system.but(page=system.page.over(old_page)) if old_page and system.page else system


class Matcher:
    def __init__(self, problems: Problems) -> None:
        self.systems: list[JoinedSystem] = []
        self._problems = problems
        self._by_id: dict[str, JoinedSystem] = {}
        self._by_name: dict[str, list[JoinedSystem]] = defaultdict(list)
        self._by_alias: dict[str, dict[JoinedSystem, None]] = defaultdict(dict)

    def called(self, name: str) -> list[JoinedSystem]:
        if name in self._by_id:
            return [self._by_id[name]]
        found = self._by_name.get(_key(name)) or list(self._by_alias.get(_key(name), ()))
        return [system for system in found if system.name == name] or found

    def add_old(self, old: System) -> None:
        system = self._added(JoinedSystem(old.name, old.square, old.id, old, spot=(old.x, old.y)))
        self._index(system, old.aliases)

    def add_file(self, file: ChartFile) -> Work[None]:
        """Sure matches are made first, so that a doubtful one can't take their systems."""
        doubtful: list[SystemEntry] = []
        namesakes = Counter[str]()

        def match_surely(entry: SystemEntry) -> None:
            key = _key(entry.name)
            system = self._by_id.get(entry.id) if entry.id else next(self._at(key, entry.square), None)
            if system and system.last_file is not file:
                self._join(system, entry, file)
            else:
                doubtful.append(entry)
                namesakes[key] += 1

        yield from each(f"Matching {file.name}", file.systems, match_surely)
        doubtful.sort(key=lambda entry: not entry.has_place)
        yield from each(f"Placing {file.name}", doubtful, lambda entry: self._match(entry, file, namesakes))

    def _match(self, entry: SystemEntry, file: ChartFile, namesakes: Counter[str]) -> None:
        key = _key(entry.name)
        new_id = "" if entry.id in self._by_id else entry.id
        if not new_id and (twin := self._twin(entry, key, file)):
            why = f"is listed twice in {entry.square}" if entry.square else "is listed twice"
            self._skip(entry, why, "name", [twin])
        elif system := self._in_same_square(entry, key, file) or (
            namesakes[key] == 1 and self._elsewhere(entry, key, file)
        ):
            self._join(system, entry, file)
        elif entry.has_place:
            self._join(self._added(JoinedSystem(entry.name, entry.square, new_id)), entry, file)
        else:
            why, column = ("lies off the grid", "x") if entry.point else ("has no square", "square")
            self._skip(entry, why, column, self._by_name.get(key, ()))

    def _at(self, key: str, square: Square | None) -> Iterator[JoinedSystem]:
        return (system for system in self._by_name.get(key, ()) if system.square == square)

    def _twin(self, entry: SystemEntry, key: str, file: ChartFile) -> JoinedSystem | None:
        for system in self._at(key, entry.square):
            if system.last_file is file and system.name.casefold() == entry.name.casefold():
                return system
        return None

    def _in_same_square(self, entry: SystemEntry, key: str, file: ChartFile) -> JoinedSystem | None:
        """One that goes by any of the entry's names."""
        keys = [key, *map(_key, other_names(entry.name))]
        for index in (self._by_name, self._by_alias):
            for system in (system for name in keys for system in index.get(name, ())):
                if system.last_file is not file and entry.square and system.square == entry.square:
                    return system
        return None

    def _elsewhere(self, entry: SystemEntry, key: str, file: ChartFile) -> JoinedSystem | None:
        """The only one of that name."""
        free = [system for system in self._by_name.get(key, ()) if system.last_file is not file]
        return free[0] if len(free) == 1 and not _is_another_world(free[0], entry) else None

    def _join(self, system: JoinedSystem, entry: SystemEntry, file: ChartFile) -> None:
        system.take(entry, file, self._problems)
        self._index(system, entry.facts.get("aliases", ()) if entry.id else system.facts.get("aliases", ()))

    def _skip(self, entry: SystemEntry, why: str, column: str, might_be: Iterable[JoinedSystem]) -> None:
        self._problems.skip(entry.where, f"{entry.name} {why}.", column)
        for system in might_be:
            system.keep_secrets(entry)

    def _added(self, system: JoinedSystem) -> JoinedSystem:
        self.systems.append(system)
        self._by_name[_key(system.name)].append(system)
        if system.id:
            self._by_id[system.id] = system
        return system

    def _index(self, system: JoinedSystem, aliases: Iterable[str]) -> None:
        for key in map(_key, aliases):
            self._by_alias[key][system] = None

    def give_ids(self) -> Work[None]:
        """Its name or, where two worlds share one, its name and its square."""
        shared = Counter(system.name.casefold() for system in self.systems)

        def give(system: JoinedSystem) -> None:
            alone = shared[system.name.casefold()] == 1 or not system.square
            wanted, copy = system.name if alone else f"{system.name} ({system.square})", 1
            system.id = wanted
            while system.id in self._by_id:
                copy += 1
                system.id = f"{wanted} ({copy})"
            self._by_id[system.id] = system

        yield from each("Naming systems", [system for system in self.systems if not system.id], give)


def other_names(name: str) -> tuple[str, ...]:
    """`Wheel, The` is also The Wheel, and `Onderon & Dxun` is each of the two."""
    if name.endswith(", The"):
        return (f"The {name.removesuffix(', The')}",)
    parts = _BETWEEN_NAMES.split(name)
    return tuple(parts) if len(parts) > 1 else ()


def _key(name: str) -> str:
    return fold(name) or name


def _is_another_world(system: JoinedSystem, entry: SystemEntry) -> bool:
    """Namesakes far apart in two files, unless the later says too little to be more than a list of details."""
    if not (system.where and system.square and entry.square) or squares_between(system.square, entry.square) <= NEAR:
        return False
    return "region" in entry.facts or "region" not in system.facts
