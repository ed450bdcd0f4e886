"""Voyages, put together from the jumps in the log, and the best time on each route."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from navicomputer.engine.records.jumps import Jump
from navicomputer.words import counted


@dataclass
class Passage:
    """From one system until the next, with any stops in deep space on the way."""

    jumps: list[Jump]

    @property
    def first(self) -> Jump:
        return self.jumps[0]

    @property
    def last(self) -> Jump:
        return self.jumps[-1]

    @property
    def seconds(self) -> int:
        """Stops included."""
        return self.last.ended - self.first.departed

    @property
    def outcome(self) -> str:
        if not self.last.arrived:
            return f"Ended at {self.last.end.name}" if self.last.end.known else "Lost in deep space"
        stops = len(self.jumps) - 1
        return f"Arrived after {counted(stops, 'stop')}" if stops else "Arrived"

    def goes_on_with(self, jump: Jump) -> bool:
        end = self.last.end
        return end.system is None and end.name == jump.origin.name and jump.bound_for == self.last.bound_for


@dataclass
class Record:
    """The quickest run between two systems, either way. The first to set a time keeps it."""

    best: Passage
    runs: int = 0


@dataclass
class Voyages:
    passages: list[Passage] = field(default_factory=list)
    _latest: dict[int, Passage] = field(default_factory=dict)

    def add(self, ship: int, jump: Jump) -> None:
        """Oldest first."""
        if ship in self._latest and self._latest[ship].goes_on_with(jump):
            self._latest[ship].jumps.append(jump)
        else:
            self._latest[ship] = Passage([jump])
            self.passages.append(self._latest[ship])

    @property
    def jumps(self) -> Iterable[Jump]:
        return (jump for passage in self.passages for jump in passage.jumps)

    def records(self) -> list[Record]:
        """The most flown first. Only a whole run counts: from a system, to another that it set out for."""
        records: dict[frozenset[str | None], Record] = {}
        for passage in self.passages:
            if passage.last.arrived and passage.first.origin.system not in (None, passage.last.end.system):
                route = frozenset((passage.first.origin.system, passage.last.end.system))
                record = records.setdefault(route, Record(passage))
                record.runs += 1
                record.best = min(record.best, passage, key=lambda each: each.seconds)
        return sorted(records.values(), key=lambda record: -record.runs)
