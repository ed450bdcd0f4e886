"""Import time and memory grow no faster than the file: each is measured on a file and on one ten times as long."""

import csv
import gc
import json
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import Figure
from navicomputer.galaxy.regions import Region
from navicomputer.slices import finished
from navicomputer.storage.chart_changes import compare
from navicomputer.storage.charts import build, read_files, shipped_chart
from navicomputer.storage.charts.limits import MOST_LANES, MOST_STOPS

SMALL = 6_757
LARGE = 10 * SMALL
# Linear growth is a ratio of 1, and quadratic 10. The margin is for the processor's caches, which the small file fits.
MOST = 1.5
_LANE_STOPS = 20


class _World(NamedTuple):
    name: str
    square: str
    region: str
    sector: str
    x: float
    y: float


def _worlds(count: int) -> list[_World]:
    chance, worlds = random.Random(count), []
    for number in range(count):
        column, row = chance.randrange(2, 23), chance.randrange(1, 22)
        x, y = (round(100 * (at + chance.uniform(0.01, 0.99)), 2) for at in (column - 11, 9 - row))
        region = chance.choice(list(Region))
        worlds.append(_World(f"World {number:06}", f"{chr(65 + column)}-{row}", region, f"Sector {column}", x, y))
    return worlds


def _lanes(worlds: list[_World]) -> dict[str, list[_World]]:
    """A fifth of the worlds are stops."""
    starts = range(0, len(worlds), 5 * _LANE_STOPS)
    return {f"Lane {start:06}": worlds[start : start + _LANE_STOPS] for start in starts}


def _csv(worlds: list[_World], path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerows([(*_World._fields, "stops"), *worlds])
        for name, stops in _lanes(worlds).items():
            writer.writerow((name, *[""] * 5, " > ".join(stop.name for stop in stops)))


def _xlsx(worlds: list[_World], path: Path) -> None:
    import openpyxl  # type: ignore[import-untyped, unused-ignore]

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (_World._fields, *worlds):
        sheet.append(row)
    book.save(path)


def _geojson(worlds: list[_World], path: Path) -> None:
    points = [
        {"geometry": {"type": "Point", "coordinates": world[-2:]}, "properties": world._asdict()} for world in worlds
    ]
    lines = [
        {"geometry": {"type": "LineString", "coordinates": [stop[-2:] for stop in stops]}, "properties": {"name": name}}
        for name, stops in _lanes(worlds).items()
    ]
    path.write_text(json.dumps({"features": points + lines}))


def _merge(path: Path) -> None:
    galaxy = shipped_chart()
    preview = finished(compare(galaxy, finished(build(finished(read_files([path])), galaxy))))
    assert len(preview.added) >= SMALL and not preview.skipped


def _milliseconds(path: Path) -> float:
    gc.collect()
    start = time.process_time()
    _merge(path)
    return (time.process_time() - start) * 1000


def _peak_megabytes(path: Path) -> float:
    """Python's own allocations, which leave out the spreadsheet reader's."""
    tracemalloc.start()
    _merge(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _figures(folder: Path, suffix: str, write: Callable[[list[_World], Path], None]) -> Iterator[Figure]:
    small, large = (folder / f"{count}.{suffix}" for count in (SMALL, LARGE))
    write(_worlds(SMALL), small)
    write(_worlds(LARGE), large)
    _merge(small)
    growth = large.stat().st_size / small.stat().st_size
    what, against = f"Merging {LARGE:,} systems from {suffix}", f"{SMALL:,} systems × the file's growth"
    usual = sorted(_milliseconds(small) for _ in range(3))[1]
    yield Figure(f"{what}, time", _milliseconds(large), against, usual * growth, MOST)
    yield Figure(f"{what}, memory", _peak_megabytes(large), against, _peak_megabytes(small) * growth, 1.1, "MB")


def _lanes_figure(folder: Path) -> Figure:
    worlds, times = _worlds(SMALL), []
    most, length = MOST_LANES - len(shipped_chart().lanes), MOST_STOPS // MOST_LANES - 1
    for count in (most // 10, most):
        rows = [f"{world.name},{world.square}," for world in worlds]
        rows += [f"Lane {n},,{' > '.join(world.name for world in worlds[n : n + length])}" for n in range(count)]
        (path := folder / "lanes.csv").write_text("\n".join(["name,square,stops", *rows]))
        times.append(_milliseconds(path))
    return Figure(f"Merging {SMALL:,} systems with {most:,} lanes", times[1], "a tenth of the lanes", times[0], 3)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for suffix, write in (("csv", _csv), ("xlsx", _xlsx), ("geojson", _geojson)):
            yield from _figures(Path(folder), suffix, write)
        yield _lanes_figure(Path(folder))
