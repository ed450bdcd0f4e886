"""Reads chart files between frames, shows what they would do, and applies them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QPolygonF
from PySide6.QtWidgets import QCheckBox, QProgressBar, QRadioButton, QWidget

from navicomputer.engine.session import import_chart
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import System
from navicomputer.refusal import Refusal
from navicomputer.slices import Progress, Work, each, on_a_thread
from navicomputer.storage.chart_changes import Preview, compare
from navicomputer.storage.charts import build, chart_kind, read_files
from navicomputer.storage.charts.entries import ChartFile
from navicomputer.storage.charts.problems import quoted
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.files.importing.correcting import Corrector
from navicomputer.ui.gm.files.importing.lines import PreviewTabs
from navicomputer.ui.gm.map.drawing.style import REGION_COLOURS, pen
from navicomputer.ui.widgets.controls import Label, Line
from navicomputer.ui.widgets.dialog import WIDEST, Dialog
from navicomputer.ui.widgets.layout import column, row

_SIDE, _MARGIN = 280, 18
_MOST_DOTS, _MOST_LANES, _MOST_STOPS = 2500, 250, 40


class Sketch(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_SIDE, _SIDE)
        self.setAccessibleName("A map of the result")
        self.chart: Chart | None = None
        self._fresh: set[str] = set()
        self._picture: QPixmap | None = None

    def draw(self, chart: Chart | None, fresh: set[str]) -> None:
        """The systems that the import leaves as they were are dimmed."""
        self.chart, self._fresh, self._picture = chart, fresh, None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture is None:
            self._picture = QPixmap(self.size() * self.devicePixelRatioF())
            self._picture.setDevicePixelRatio(self.devicePixelRatioF())
            self._picture.fill(QColor(theme.VOID))
            if self.chart:
                with QPainter(self._picture) as painter:
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                    self._paint(painter, self.chart)
        QPainter(self).drawPixmap(0, 0, self._picture)

    def _paint(self, painter: QPainter, chart: Chart) -> None:
        systems = list(chart.systems.values())
        systems = systems[:: len(systems) // _MOST_DOTS + 1]
        if chart.kind == "grid":
            left, top, scale, down = 0.0, 1.0, (_SIDE - _MARGIN - 4) / 26, 1
            _grid(painter, scale)
        else:
            reach = max(max(abs(system.x), abs(system.y)) for system in systems) or 1
            left, top, scale, down = -reach, -reach, (_SIDE - 2 * _MARGIN) / 2 / reach, -1

        def at(system: System) -> QPointF:
            return QPointF(_MARGIN + (system.x - left) * scale, _MARGIN + (system.y * down - top) * scale)

        painter.setPen(pen(theme.DIM, 0.45))
        for lane in chart.lanes[-_MOST_LANES:]:
            stops = (*lane.stops[:: len(lane.stops) // _MOST_STOPS + 1], lane.stops[-1])
            painter.drawPolyline(QPolygonF([at(chart.systems[stop]) for stop in stops]))
        dots: dict[tuple[bool, str], list[QPointF]] = defaultdict(list)
        for system in systems:
            dots[system.id in self._fresh, REGION_COLOURS[system.region]].append(at(system))
        size = 6 if len(self._fresh) < 100 else 2.4
        for fresh, colour in sorted(dots):
            painter.setPen(pen(colour, 1, size) if fresh else pen(colour, 0.45, 2))
            painter.drawPoints(QPolygonF(dots[fresh, colour]))


def _grid(painter: QPainter, scale: float) -> None:
    painter.setFont(theme.text_font(9))
    end = _MARGIN + 26 * scale
    for index in range(27):
        along = _MARGIN + index * scale
        painter.setPen(pen(theme.EDGE, 0.5))
        painter.drawLine(QPointF(along, _MARGIN), QPointF(along, end))
        painter.drawLine(QPointF(_MARGIN, along), QPointF(end, along))
        if index % 2 == 0 and index < 26:
            painter.setPen(QColor(theme.DIM))
            middle, centred = along + scale / 2 - _MARGIN / 2, Qt.AlignmentFlag.AlignCenter
            painter.drawText(QRectF(middle, 0, _MARGIN, _MARGIN), centred, chr(ord("A") + index))
            painter.drawText(QRectF(0, middle, _MARGIN, _MARGIN), centred, str(index + 1))


def _import_libraries() -> None:
    """The readers would import them on first use, all in one slice."""
    for name in ("bs4.dammit", "rapidfuzz.distance"):
        import_module(name)


class ImportDialog(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget, paths: Sequence[Path]) -> None:
        self._bridge, self._paths, self._world = bridge, paths, bridge.world
        self._names = ", ".join(path.name for path in paths)
        self._files: list[ChartFile] = []
        self._previews: dict[bool, Preview] = {}
        """By whether it merges."""
        self.merge = QRadioButton("&Merge into the campaign's chart, keeping its systems and lanes")
        self.replace = QRadioButton("&Replace the campaign's chart")
        self.status, self.bar, self.tabs = Line(role="dim"), QProgressBar(), PreviewTabs()
        self.consequences = Label(role="warn", wrap=True)
        self.corrector, self.sketch = Corrector(), Sketch()
        self.corrector.setFixedHeight(self.sketch.height())
        self.doubts, self.anyway = Label(role="warn", wrap=True), QCheckBox("&Import it as shown")
        ways, reading = row(self.merge, self.replace, None, spacing=24), row(self.corrector, self.sketch, spacing=10)
        pieces = Line(self._names, "title"), ways, reading, self.status, self.bar, self.tabs, self.consequences
        content = column(*pieces, self.doubts, grow=self.tabs)
        super().__init__(window, "Import chart", content, self._apply, extras=(self.anyway,))
        self.bar.setAccessibleName("Progress")
        self.bar.setTextVisible(False)
        self.fit(WIDEST, 690)
        self.finished.connect(self.task.stop)
        self.merge.setChecked(True)
        self.merge.toggled.connect(self._start)
        self.corrector.corrected.connect(self._read_again)
        self.anyway.toggled.connect(self._show_consequences)
        self.merge.setFocus()
        bridge.changed.connect(self._show_consequences)
        self._start()

    @property
    def _preview(self) -> Preview | None:
        return self._previews.get(self.merge.isChecked())

    def _read_again(self) -> None:
        self._files, self._previews = [], {}
        self.anyway.setChecked(False)
        self._start()

    def _start(self) -> None:
        self.ok.retitle("Merge" if self.merge.isChecked() else "Replace")
        self.ok.forbid("The files are still being read.")
        self.problem.say(None)
        self.consequences.say(None)
        self.doubts.say(None)
        self.anyway.hide()
        self.tabs.list(None)
        self.bar.show()
        self.task.start(self._slices(self._work(self.merge.isChecked())))

    def _work(self, merging: bool) -> Work[None]:
        if not self._files:
            yield from (Progress("Reading", 0) for _ in on_a_thread(_import_libraries))
            self._files = yield from read_files(self._paths, self.corrector.corrections, self._world.base_chart)
            self.corrector.list(self._files)
        if kind := chart_kind(self._files):
            import_chart.check_chart_kind(self._world.ruleset, kind)
        if merging not in self._previews:
            old = import_chart.merge_base(self._world) if merging else self._world.base_chart
            reading = yield from build(self._files, old if merging else None)
            # The chart keeps these, and would otherwise be asked for them all at once.
            yield from each("Finding the regions", reading.chart.squares, reading.chart.region_giver)
            for kept in ("names", "id"):
                yield Progress("Indexing the chart", 1)
                getattr(reading.chart, kept)
            self._previews[merging] = yield from compare(old, reading)

    def _slices(self, work: Work[None]) -> Iterator[None]:
        try:
            for progress in work:
                self.status.setText(f"{progress.doing}…")
                self.bar.setValue(round(progress.share * 100))
                yield
        except Refusal as refusal:
            self.status.setText("Nothing has changed.")
            self.sketch.draw(None, set())
            self._refuse(refusal)
        self.bar.hide()
        if preview := self._preview:
            chart = preview.chart
            self.status.setText(f"The chart will have {len(chart.systems):,} systems and {len(chart.lanes):,} lanes.")
            self.tabs.list(preview)
            self.sketch.draw(chart, {line.what for line in (*preview.added, *preview.changed)})
            encodings = [f"{file.name}: {file.encoding}" for file in self._files if file.encoding]
            self.doubts.say("\n".join([*self._questions(preview), *encodings][:3]))
            self.anyway.setVisible(bool(self._questions(preview)))
            self._show_consequences()

    def _questions(self, preview: Preview) -> list[str]:
        """What the GM must put right, or accept as it is."""
        questions = [f"{doubt} Check what each column is read as." for doubt in preview.doubts]
        answered = self.corrector.corrections.regions
        if unknown := [name for file in self._files for name in file.unknown_regions if name not in answered]:
            more = f", and each of {len(unknown) - 1:,} more" if unknown[1:] else ""
            questions.append(
                f"Which region is {quoted(unknown[0])}{more}? Otherwise it counts as the nearest system's."
            )
        return questions

    def _show_consequences(self) -> None:
        """The ship may fly on, and arrive, while the GM reads."""
        if not self._preview:
            return
        try:
            lines = self._consequences(self._preview)
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self.consequences.say("\n".join(lines))
            self.problem.say(None)
            unsettled = self._questions(self._preview) and not self.anyway.isChecked()
            self.ok.forbid("Correct how the files are read, or tick Import it as shown." if unsettled else None)

    def _consequences(self, preview: Preview) -> list[str]:
        world = self._bridge.world
        if (world.state.chart, world.state.edits) != (self._world.state.chart, self._world.state.edits):
            raise Refusal("The campaign's chart has changed since this preview was made. Import the files again.")
        hides_more = world.state.edits.hidden.plus(preview.hidden) != world.state.edits.hidden
        claims_more = import_chart.joined(world.state.territories, preview.territories) != world.state.territories
        if not (preview.added or preview.changed or preview.removed or hides_more or claims_more):
            raise Refusal("These files would change nothing in the campaign's chart.")
        return import_chart.consequences(self._bridge.campaign, preview.chart, preview.hidden, preview.territories)

    def _refuse(self, refusal: Refusal) -> None:
        self.problem.say(str(refusal))
        self.ok.forbid(str(refusal))

    def _apply(self) -> None:
        preview = self._preview
        assert preview
        verb = "Merged" if self.merge.isChecked() else "Replaced the chart with"
        text = f"{verb} {self._names}: {preview.summary or 'nothing added'}."
        self._bridge.do(
            lambda campaign: import_chart.rechart(campaign, preview.chart, preview.hidden, text, preview.territories)
        )
        self._bridge.told.emit(text)
