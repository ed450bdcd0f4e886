"""The GM's changes to a chart, which are kept beside it."""

from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart


class ChartEdits(Frozen):
    def applied_to(self, chart: Chart) -> Chart:
        return chart
