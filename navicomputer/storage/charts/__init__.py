"""Reads chart files, in three steps with a folder each. `read_files` runs the first two, and `build` the third.

1. `opening`: bytes become tables, whatever the format.
2. `reading`: a table's columns are guessed, each guess is tried on a sample, and the first sound one turns the rows
   into entries of systems and lanes. All that one file says is a `ChartFile`.
3. `joining`: the entries of all the files become one chart, alone or on top of another.

The other modules here are what the steps share. Long work is sliced, so that a window can run it between frames.
Writing a chart is `storage.chart_export`, and what an import would change is `storage.chart_changes`.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from navicomputer.galaxy.chart import Chart
from navicomputer.refusal import Refusal
from navicomputer.resources import RESOURCES
from navicomputer.slices import Work, finished
from navicomputer.storage.charts.entries import ChartFile
from navicomputer.storage.charts.files import read_files
from navicomputer.storage.charts.joining.assembling import ChartReading, assemble, chart_kind
from navicomputer.storage.charts.table import Corrections


@cache
def shipped_chart(name: str = "galaxy") -> Chart:
    files = finished(read_files(shipped_files(name)))
    return finished(assemble(files, None, shipped_chart)).chart


def shipped_files(name: str) -> list[Path]:
    return sorted((RESOURCES / "charts" / name).glob("*.csv"))


__all__ = ["ChartReading", "Corrections", "build", "chart_kind", "read_chart", "read_files", "shipped_chart"]


def build(files: Sequence[ChartFile], under: Chart | None = None) -> Work[ChartReading]:
    """The files as one chart, alone or on top of another."""
    return assemble(files, under, shipped_chart)


def read_chart(paths: Sequence[Path], corrections: Corrections | None = None) -> ChartReading:
    """All three steps without a pause. Lanes that come with no systems are laid on the shipped galaxy's."""
    files = finished(read_files(paths, corrections, shipped_chart()))
    under = None if any(file.systems for file in files) else Chart("grid", shipped_chart().systems.values())
    reading = finished(build(files, under))
    if reading.doubts:
        advice = "Say which column is which with --column FIELD=HEADING: the field may be name, square, column or x."
        raise Refusal(f"{reading.doubts[0]} {advice}")
    if corrections and corrections.unit and reading.chart.kind != "stars":
        raise Refusal("--unit is for a field of stars, and this is a grid of squares.")
    return reading
