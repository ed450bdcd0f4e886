"""A chart that differs a little from another, and borrows what has been worked out from that one."""

import hashlib
from functools import cached_property

from navicomputer.galaxy.chart import Chart, names_of
from navicomputer.galaxy.names import NameIndex
from navicomputer.galaxy.places import Lane, System
from navicomputer.galaxy.squares import Square


class EditedChart(Chart):
    def __init__(self, base: Chart, changed: tuple[System, ...], gone: frozenset[str], lanes: tuple[Lane, ...]) -> None:
        super().__init__(base.kind, (), lanes)
        self.systems = base.systems | {system.id: system for system in changed}
        for system in gone:
            del self.systems[system]
        self._base, self._changed = base, changed
        self._outdated = gone | {system.id for system in changed if system.id in base.systems}

    @cached_property
    def id(self) -> str:
        difference = self._base.id, sorted(self._outdated), self._changed, self.lanes
        return hashlib.sha256(repr(difference).encode()).hexdigest()[:16]

    @cached_property
    def names(self) -> NameIndex[str]:
        return _EditedNames(self._base, self._outdated, self._changed)

    @cached_property
    def by_square(self) -> dict[Square, list[System]]:
        squares = dict(self._base.by_square)
        for square in {
            system.square for system in (*self._changed, *map(self._base.systems.__getitem__, self._outdated))
        }:
            if square:
                kept = [system for system in squares.pop(square, ()) if system.id not in self._outdated]
                if held := kept + [system for system in self._changed if system.square == square]:
                    squares[square] = held
        return squares

    def _region_candidates(self, square: Square) -> list[System]:
        before = self._base.region_giver(square)
        if before is None or before.id in self._outdated:
            return super()._region_candidates(square)
        placed = [before, *(system for system in self._changed if system.region)]
        return [system for system in placed if system.square == square] or placed


class _EditedNames(NameIndex[str]):
    """Indexing every name again would take most of a second on a large chart."""

    def __init__(self, base: Chart, outdated: frozenset[str], changed: tuple[System, ...]) -> None:
        super().__init__(names_of(changed))
        self._base, self._outdated, self._changed = base, outdated, changed

    def exact(self, text: str) -> list[str]:
        return [system for system in self._base.names.exact(text) if system not in self._outdated] + super().exact(text)

    def like(self, text: str, most: int = 8) -> list[str]:
        found = self._base.names.like(text, most + len(self._outdated))
        kept = [self._base.systems[system] for system in found if system not in self._outdated]
        return NameIndex(names_of([*kept, *self._changed])).like(text, most)
