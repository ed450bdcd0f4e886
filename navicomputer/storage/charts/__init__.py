"""Chart files: the shipped charts, and the GM's own.

`files` reads each file into a draft, `building` makes one chart of the drafts, alone or on top of another chart, and
`comparing` says what that changes. Each is a generator of short slices, so that a window can run it between frames.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from navicomputer.galaxy.chart import Chart
from navicomputer.resources import RESOURCES
from navicomputer.storage.charts.building import ChartReading, build
from navicomputer.storage.charts.files import read_files
from navicomputer.storage.charts.progress import finished
from navicomputer.storage.charts.sheets import read_separated

__all__ = ["ChartReading", "read_chart", "shipped_chart"]


@cache
def shipped_chart(name: str = "galaxy") -> Chart:
    paths = sorted((RESOURCES / "charts" / name).glob("*.csv"))
    return finished(build([finished(read_separated(path.name, path.read_text("utf-8"))) for path in paths])).chart


def read_chart(paths: Sequence[Path]) -> ChartReading:
    """The files as one chart. Lanes that come with no systems are laid on the shipped galaxy's."""
    drafts = finished(read_files(paths))
    under = None if any(draft.systems for draft in drafts) else Chart("grid", shipped_chart().systems.values())
    return finished(build(drafts, under))
