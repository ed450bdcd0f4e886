"""Chart files: the shipped charts, and the GM's own."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import Lane, System, Way
from navicomputer.galaxy.regions import region_named
from navicomputer.galaxy.squares import square_named
from navicomputer.refusal import Refusal
from navicomputer.resources import RESOURCES


@dataclass(frozen=True)
class ChartReading:
    chart: Chart
    problems: tuple[str, ...]


@cache
def shipped_chart(name: str = "galaxy") -> Chart:
    return read_chart(sorted((RESOURCES / "charts" / name).glob("*.csv"))).chart


def read_chart(paths: Sequence[Path]) -> ChartReading:
    systems: list[System] = []
    lanes: list[Lane] = []
    problems: list[str] = []
    for path in paths:
        try:
            rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines(), restval=""))
        except (OSError, UnicodeError, csv.Error) as error:
            raise Refusal(f"{path.name} can't be read: {error}") from error
        for number, row in enumerate(rows, 2):
            try:
                if "stops" in row:
                    lanes.append(Lane(name=row["lane"], kind=Way(row["kind"]), stops=tuple(row["stops"].split(" > "))))
                else:
                    systems.append(_system(row))
            except (KeyError, ValueError):
                problems.append(f"{path.name}, row {number}: it needs a name and a square.")
    if not systems:
        raise Refusal("No systems were found: a chart needs a name and a square for each.")
    return ChartReading(Chart("grid" if systems[0].square else "stars", systems, lanes), tuple(problems))


def _system(row: dict[str, str]) -> System:
    name = row["name"]
    if "z" in row:
        return System(id=name, name=name, x=float(row["x"]), y=float(row["y"]), z=float(row["z"]))
    square = square_named(row.get("square") or row["grid"])
    if not square:
        raise ValueError
    x, y = square.column + float(row.get("across", 0.5)), square.row + float(row.get("down", 0.5))
    region = region_named(row.get("region", ""))
    facts: dict[str, Any] = {key: row[key].split("; ") for key in ("aliases", "tags") if row.get(key)}
    facts |= {key: row[key] for key in ("sector", "port", "classified") if row.get(key)}
    return System(id=name, name=name, x=x, y=y, square=square, region=region, **facts)
