"""Chart files: the shipped charts, and the GM's own.

`files` reads each file into a draft, `building` makes one chart of the drafts, alone or on top of another chart, and
`comparing` says what that changes. Each is a generator of short slices, so that a window can run it between frames.
"""

from collections.abc import Sequence
from pathlib import Path

from navicomputer.galaxy.chart import Chart
from navicomputer.storage.charts.building import ChartReading, build, shipped_chart
from navicomputer.storage.charts.files import read_files
from navicomputer.storage.charts.progress import finished

__all__ = ["ChartReading", "read_chart", "shipped_chart"]


def read_chart(paths: Sequence[Path]) -> ChartReading:
    """The files as one chart. Lanes that come with no systems are laid on the shipped galaxy's."""
    drafts = finished(read_files(paths))
    under = None if any(draft.systems for draft in drafts) else Chart("grid", shipped_chart().systems.values())
    return finished(build(drafts, under))
