"""A chart as one CSV file, or as JSON, that imports back the same."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import System
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.galaxy.territories import Territory
from navicomputer.slices import ITEMS_PER_SLICE, Sliced, finished
from navicomputer.storage.charts import dossiers, factions
from navicomputer.storage.charts.cells import LIST_MARKS, STOP_MARKS, as_text, listed
from navicomputer.storage.charts.headings import FLAGS, LISTS
from navicomputer.storage.writing import write_file

_FACTS = ("region", "sector", *LISTS, *FLAGS)
_PLACES = {"grid": ("square", "across", "down"), "stars": ("x", "y", "z")}


def export_chart(
    chart: Chart, path: Path, hidden: ChartSelection | None = None, territories: Sequence[Territory] = ()
) -> None:
    finished(exporting_chart(chart, path, hidden, territories))


def exporting_chart(
    chart: Chart, path: Path, hidden: ChartSelection | None = None, territories: Sequence[Territory] = ()
) -> Sliced[None]:
    text, hidden = io.StringIO(), hidden or ChartSelection()
    writer = csv.DictWriter(text, _headings(chart, territories), extrasaction="ignore")
    writer.writeheader()
    systems = (row | {"square": row["grid"], "chart id": row["chart_id"]} for row in _systems(chart, hidden))
    lanes = (row | {"name": "", "lane": row["name"], "stops": row["stop_ids"]} for row in _lanes(chart, hidden))
    for count, row in enumerate(chain(systems, lanes, factions.faction_rows(territories, chart)), 1):
        writer.writerow({key: _cell(key, value) for key, value in row.items()})
        if not count % ITEMS_PER_SLICE:
            yield
    # Without the byte order mark, Excel reads accents wrong.
    write_file(path, text.getvalue().encode("utf-8-sig"))


def _headings(chart: Chart, territories: Sequence[Territory]) -> list[str]:
    headings = ["name", *_PLACES[chart.kind], *_FACTS, "hidden", "chart id"]
    if chart.kind == "grid":
        headings += ["lane", "kind", "stops"]
    if any(system.page for system in chart.systems.values()):
        headings += dossiers.COLUMNS
    if any(system.own_region for system in chart.systems.values()):
        headings.append("own_region")
    return [*headings, *factions.HEADINGS] if territories else headings


def _cell(key: str, value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "" if key == "hidden" else "no"
    text = listed(value, STOP_MARKS if key == "stops" else LIST_MARKS) if isinstance(value, tuple) else value
    return as_text(text) if isinstance(text, str) else text


def as_json(chart: Chart, hidden: ChartSelection, territories: Sequence[Territory] = ()) -> dict[str, object]:
    held = {"factions": list(factions.faction_rows(territories, chart))} if territories else {}
    return {"systems": list(_systems(chart, hidden)), "lanes": list(_lanes(chart, hidden)), **held}


def _systems(chart: Chart, hidden: ChartSelection) -> Iterator[dict[str, object]]:
    secret = set(hidden.systems)
    for system in chart.systems.values():
        facts = {
            "name": system.name,
            "grid": system.square and str(system.square),
            **{name: getattr(system, name) for name in _FACTS},
        }
        facts |= {"own_region": system.own_region} if system.own_region else {}
        yield {
            **facts,
            "hidden": system.id in secret,
            "chart_id": system.id,
            **_position(system),
            **dossiers.cells_of(system.page),
        }


def _lanes(chart: Chart, hidden: ChartSelection) -> Iterator[dict[str, object]]:
    secret = set(hidden.lanes)
    for lane in chart.lanes:
        names = [chart.systems[stop].name for stop in lane.stops]
        yield {
            "name": lane.name,
            "kind": lane.kind,
            "stops": names,
            "stop_ids": lane.stops,
            "hidden": lane.name in secret,
        }


def _position(system: System) -> dict[str, float]:
    if not system.square:
        return dict(zip("xyz", system.point, strict=True))
    return {"across": round(system.x - system.square.column, 6), "down": round(system.y - system.square.row, 6)}
