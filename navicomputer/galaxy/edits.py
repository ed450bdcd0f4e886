"""The GM's changes to a chart, which are kept beside it."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from pydantic import Field

from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart, names_of
from navicomputer.galaxy.names import NameIndex
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.own_regions import OwnRegion, redivided
from navicomputer.galaxy.places import Lane, System
from navicomputer.galaxy.selection import ChartSelection, Sort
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


class ChartEdits(Frozen):
    systems: tuple[System, ...] = ()
    """Added, or in place of the chart's system of that id."""
    lanes: tuple[Lane, ...] = ()
    """Added, or in place of all the chart's lanes of that name."""
    deleted: ChartSelection = Field(default_factory=ChartSelection)
    hidden: ChartSelection = Field(default_factory=ChartSelection)
    blockades: Avoid = Field(default_factory=Avoid)
    regions: tuple[OwnRegion, ...] = ()
    """They apply to the chart underneath. The systems above say their own."""

    def applied_to(self, chart: Chart) -> Chart:
        """The chart that is played on. It is the same as if what is hidden had never been there."""
        return _applied(redivided(chart, self.regions), self.systems, self.lanes, self.deleted, self.hidden)

    def with_secrets(self, chart: Chart) -> Chart:
        """The chart with what is hidden left in, for the GM's eyes and never for a rule."""
        return _applied(redivided(chart, self.regions), self.systems, self.lanes, self.deleted)

    def with_system(self, system: System) -> "ChartEdits":
        systems = {each.id: each for each in (*self.systems, system)}
        return self.but(systems=tuple(systems.values()), deleted=self.deleted.marking("systems", system.id, False))

    def with_lanes(self, lanes: Sequence[Lane]) -> "ChartEdits":
        names = {lane.name for lane in lanes}
        return self.but(
            lanes=(*(lane for lane in self.lanes if lane.name not in names), *lanes),
            deleted=self.deleted.but(lanes=[name for name in self.deleted.lanes if name not in names]),
        )

    def without(self, sort: Sort, name: str) -> "ChartEdits":
        return self.but(
            systems=[system for system in self.systems if (sort, name) != ("systems", system.id)],
            lanes=[lane for lane in self.lanes if (sort, name) != ("lanes", lane.name)],
            deleted=self.deleted.marking(sort, name, True),
            hidden=self.hidden.marking(sort, name, False),
            blockades=self.blockades.marking(sort, name, False),
        )

    def hiding(self, sort: Sort, name: str, hidden: bool) -> "ChartEdits":
        return self.but(hidden=self.hidden.marking(sort, name, hidden))

    def blockading(self, sort: Sort, name: str, blockaded: bool) -> "ChartEdits":
        return self.but(blockades=self.blockades.marking(sort, name, blockaded))

    def renaming(self, sort: Sort, old: str, new: str) -> "ChartEdits":
        """Once it has been added under its new name."""
        return self.blockading(sort, new, self.blockades.holds(sort, old)).without(sort, old)


@lru_cache(maxsize=8)
def _applied(chart: Chart, systems: tuple[System, ...], lanes: tuple[Lane, ...], *absent: ChartSelection) -> Chart:
    gone = {system for picks in absent for system in picks.systems}
    changed = tuple(s for s in systems if s.id not in gone and s != chart.systems.get(s.id))
    added = {system.id for system in changed}
    closed = {name for picks in absent for name in picks.lanes}
    kept = []
    for lane in _replaced(chart.lanes, lanes):
        stops = [stop for stop in lane.stops if stop not in gone and (stop in chart.systems or stop in added)]
        if len(set(stops)) > 1 and lane.name not in closed:
            kept.append(lane if len(stops) == len(lane.stops) else lane.but(stops=stops))
    return _edited(chart, changed, frozenset(filter(chart.systems.__contains__, gone)), tuple(kept))


def _replaced(printed: tuple[Lane, ...], edited: tuple[Lane, ...]) -> Iterator[Lane]:
    """Each edited lane keeps its place in the order, which settles ties between routes."""
    names, waiting = {lane.name for lane in edited}, list(edited)
    for lane in printed:
        if lane.name in names:
            yield from (each for each in waiting if each.name == lane.name)
            waiting = [each for each in waiting if each.name != lane.name]
        else:
            yield lane
    yield from waiting


@lru_cache(maxsize=8)
def _edited(chart: Chart, changed: tuple[System, ...], gone: frozenset[str], lanes: tuple[Lane, ...]) -> Chart:
    """Edits that come to the same thing share one chart, and all that has been worked out from it."""
    return EditedChart(chart, changed, gone, lanes) if changed or gone or lanes != chart.lanes else chart
