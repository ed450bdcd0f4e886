"""What an import would do to a chart, line by line."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import Lane, System
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.galaxy.territories import Territory
from navicomputer.slices import Work, each
from navicomputer.storage.charts import ChartReading
from navicomputer.storage.charts.headings import FLAGS, LISTS


class Line(NamedTuple):
    what: str
    detail: str


@dataclass
class Preview:
    chart: Chart
    hidden: ChartSelection
    doubts: tuple[str, ...]
    territories: tuple[Territory, ...] = ()
    added: list[Line] = field(default_factory=list)
    changed: list[Line] = field(default_factory=list)
    removed: list[Line] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)
    """Rows that come in, but not whole."""

    @property
    def summary(self) -> str:
        counts = {"added": self.added, "changed": self.changed, "removed": self.removed, "skipped": self.skipped}
        return ", ".join(f"{len(lines):,} {word}" for word, lines in counts.items() if lines)


def compare(old: Chart, reading: ChartReading) -> Work[Preview]:
    # The map labels systems in the chart's order, and a file's own order is seldom that of fame.
    theirs = reading.chart.systems
    kept = (theirs[name] for name in old.systems if name in theirs)
    new = Chart(reading.chart.kind, chain(kept, theirs.values()), reading.chart.lanes)
    preview = Preview(new, reading.hidden, reading.doubts, reading.territories)
    for problem in reading.remarks:
        (preview.skipped if problem.skipped else preview.notes).append(Line(str(problem.where), problem.text))
    _compare_lanes(_by_name(old), _by_name(new), preview)

    def look_at(system: System) -> None:
        was = old.systems.get(system.id)
        if was is None:
            preview.added.append(Line(system.id, _address(system)))
        elif was is not system and (changes := "; ".join(_changes(was, system))):
            preview.changed.append(Line(system.id, changes))

    yield from each("Comparing", new.systems.values(), look_at)
    gone = [system for system in old.systems.values() if system.id not in new.systems]
    preview.removed += yield from each("Comparing", gone, lambda system: Line(system.id, _address(system)))
    return preview


def _compare_lanes(before: dict[str, list[Lane]], after: dict[str, list[Lane]], preview: Preview) -> None:
    for name, lanes in after.items():
        if name not in before:
            preview.added.append(Line(name, _described(lanes)))
        elif lanes != before[name]:
            was, now = _described(before[name]), _described(lanes)
            preview.changed.append(Line(name, "other stops" if was == now else f"{was} → {now}"))
    preview.removed += [Line(name, _described(lanes)) for name, lanes in before.items() if name not in after]


def _by_name(chart: Chart) -> dict[str, list[Lane]]:
    lanes: dict[str, list[Lane]] = {}
    for lane in chart.lanes:
        lanes.setdefault(lane.name, []).append(lane)
    return lanes


def _described(lanes: list[Lane]) -> str:
    return f"{lanes[0].kind} lane, {len({stop for lane in lanes for stop in lane.stops}):,} stops"


def _address(system: System) -> str:
    if not system.square:
        return ", ".join(f"{axis:g}" for axis in system.point)
    return " · ".join(filter(None, (system.address, system.sector)))


def _changes(old: System, new: System) -> Iterator[str]:
    for name in ("name", "square", "region", "own_region", "sector", *LISTS, *FLAGS):
        if getattr(old, name) != getattr(new, name):
            yield f"{name.replace('_', ' ')}: {_written(getattr(old, name))} → {_written(getattr(new, name))}"
    if old.page != new.page:
        yield "its dossier"
    if old.square == new.square and old.distance_to(new) > 1e-5:
        yield "moved inside its square" if new.square else f"moved to {_address(new)}"


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (", ".join(value) if type(value) is tuple else str(value or "")) or "none"
