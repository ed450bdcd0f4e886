"""The kinds of route, side by side. Those that come to the same route share a row."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent

from navicomputer.engine.model.assessment import SAFEST_SO_FAR, Assessment, Odds
from navicomputer.engine.model.timetable import Spread
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import costs_apply, fuel_left, quote
from navicomputer.engine.navigation.surveying import survey
from navicomputer.engine.story.arrival import to_spare
from navicomputer.galaxy.pacing import in_steps
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.plotter.in_time import about, next_due
from navicomputer.ui.gm.searches import SEARCHING
from navicomputer.ui.widgets.rows import ROW_HEIGHT, Row, RowsModel, RowsView
from navicomputer.ui.widgets.task import Task

_HEADINGS = (
    *("Route", "Time", "Time\nto spare", "In\ntime", "Fuel", "Price", "Difficulty"),
    *("Plot\nsucceeds", "Mishap on\nthe way"),
)
_TIME, _SPARE, _IN_TIME, _FUEL, _PRICE, _DIFFICULTY, _SUCCESS, _MISHAP = range(1, 9)
_BY_IMPORTANCE = (_TIME, _MISHAP, _SPARE, _SUCCESS, _IN_TIME, _PRICE, _FUEL, _DIFFICULTY)
_LEAST_FOR_A_NAME, _PADDING = 46, 8


@dataclass(frozen=True)
class _Found:
    """What one kind of route came to."""

    route: Route | None
    figures: Mapping[int, str]
    hint: str
    colour: str | None = theme.DIM
    unproven: bool = False


_WAITING = _Found(None, {_TIME: "…"}, SEARCHING)


def _difficulty(assessment: Assessment) -> str:
    if assessment.dc is not None:
        # The column is headed Difficulty already.
        return f"{assessment.dc_name} {assessment.dc}".removeprefix("Difficulty ")
    return assessment.tallies[0].text if assessment.tallies else "–"


def _at_most(figure: Spread) -> str:
    return f"{figure.most:,}" if figure.is_exact else f"≤{figure.most:,}"


def _found(world: World, assessment: Assessment, odds: Odds) -> _Found:
    timetable, (success, mishap) = assessment.timetable, odds.percents
    figures = {_TIME: assessment.time_text, _DIFFICULTY: _difficulty(assessment), _SUCCESS: success, _MISHAP: mishap}
    hints = [assessment.route.summary, str(assessment.pool or figures[_DIFFICULTY]), assessment.obstacle]
    hints.append(f"Arrives in {timetable.seconds.text(duration)}, with the plotting")
    colour = None
    if assessment.unproven:
        hints.append(SAFEST_SO_FAR)
    if costs_apply(world):
        needed = quote(world, timetable)
        figures |= {_FUEL: _at_most(needed.fuel), _PRICE: _at_most(needed.credits)}
        hints.append(f"{needed.fuel.text()} fuel and {needed.food.text()} food, {needed.credits.text()} cr")
        colour = theme.WARN if needed.fuel.most > fuel_left(world) else None
    if assessment.timed and (due := next_due(world, assessment)):
        spare = to_spare(world, due.time, timetable)
        usual = duration(spare.usual) if spare.usual >= 0 else f"{duration(-spare.usual)} late"
        figures[_SPARE] = usual if spare.is_exact else f"~{usual}"
        colour = theme.BAD if spare.most < 0 else colour
    colour = theme.DIM if assessment.obstacle else colour
    return _Found(assessment.route, figures, "\n".join(filter(None, hints)), colour, assessment.unproven)


class Routes(RowsView):
    """The chosen route is worked out at once; the others, and any estimates, follow between frames."""

    estimated = Signal(object)
    """Better odds for the chosen route."""

    def __init__(self, bridge: Bridge) -> None:
        self.table = RowsModel(_HEADINGS, figures_from=1)
        super().__init__(self.table, "Routes", widths=[0] * len(_HEADINGS))
        self._bridge, self._task, self._following = bridge, Task(self), False
        self._trip: Trip | None = None
        self._found: dict[RouteChoice, _Found] = {}
        self._chances: Mapping[RouteChoice, float | None] = {}
        self._rows_are: list[list[RouteChoice]] = []
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().currentRowChanged.connect(self._choose)

    def compare(self, world: World, trip: Trip | None) -> None:
        self._task.stop()
        self.setVisible(trip is not None)
        last, self._trip = self._trip, trip
        if trip is None:
            return
        # The last figures for this destination stand in, so that the rows don't jump at each change of an option.
        kept = self._found if last and last.destination == trip.destination else {}
        kinds = [
            each for each in RouteChoice if world.chart.lanes or each is not RouteChoice.LANES or each is trip.route
        ]
        self._found = {each: kept.get(each, _WAITING) for each in kinds}
        if self._bridge.searches.look("routes", partial(self._work_out, world, trip), SEARCHING) is SEARCHING:
            self._found[trip.route] = _WAITING
            self._show()
        self._task.start(self._the_rest(world, trip))

    def show_chances(self, chances: Mapping[RouteChoice, float | None]) -> None:
        """Of being in time. None is for one that is still to be estimated."""
        if chances != self._chances:
            self._chances = chances
            self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._show()
        super().resizeEvent(event)

    def _work_out(self, world: World, trip: Trip) -> Assessment | None:
        assessment = None
        try:
            assessment = survey(world, trip)
        except Refusal as refusal:
            self._found[trip.route] = _Found(None, {_TIME: "no route"}, str(refusal))
        else:
            self._found[trip.route] = _found(world, assessment, assessment.odds)
            self._head_columns(assessment.odds.step)
        self._show()
        return assessment

    def _head_columns(self, step: str) -> None:
        headings = (*_HEADINGS[:_SUCCESS], f"Next {step}\nsucceeds", _HEADINGS[_MISHAP]) if step else _HEADINGS
        if headings != self.table.headings:
            self.table.headings = headings
            self.table.headerDataChanged.emit(Qt.Orientation.Horizontal, _SUCCESS, _SUCCESS)

    def _the_rest(self, world: World, trip: Trip) -> Iterator[None]:
        by_route: dict[Route, Assessment] = {}
        # The chosen route comes first, unless the others would have to wait for its search.
        waits = self._found[trip.route] is _WAITING
        for choice in sorted(self._found, key=lambda choice: (choice is trip.route) == waits):
            if assessment := (yield from in_steps(partial(self._work_out, world, trip.but(route=choice)))):
                by_route.setdefault(assessment.route, assessment)
            yield
        for route, assessment in by_route.items():
            for odds in assessment.estimate() if assessment.estimate else ():
                figures = _found(world, assessment, odds).figures
                self._found |= {c: replace(f, figures=figures) for c, f in self._found.items() if f.route == route}
                self._show()
                if self._found[trip.route].route == route:
                    self.estimated.emit(odds)
                yield

    def _show(self) -> None:
        if self._trip is None:
            return
        groups: dict[Route | str, list[RouteChoice]] = {}
        for choice, found in self._found.items():
            groups.setdefault(found.route or found.hint, []).append(choice)
        chosen = self._trip.route
        self._rows_are = [sorted(group, key=lambda each: each is not chosen) for group in groups.values()]
        rows = [self._row(group) for group in self._rows_are]
        widths = self._widths(rows)
        room = self.viewport().width() - sum(widths.values()) - _PADDING
        for index, row in enumerate(rows):
            if self.fontMetrics().horizontalAdvance(row.cells[0]) > room:
                rows[index] = replace(row, cells=(row.cells[0].split(",")[0], *row.cells[1:]))
        self._following = True
        self.table.show(rows)
        for column in _BY_IMPORTANCE:
            self.setColumnHidden(column, column not in widths)
            if column in widths:
                self.setColumnWidth(column, widths[column])
        row_chosen = next(index for index, group in enumerate(self._rows_are) if chosen in group)
        self.setCurrentIndex(self.table.index(row_chosen, 0))
        self._following = False
        self.setFixedHeight(ROW_HEIGHT * len(rows) + self.horizontalHeader().sizeHint().height() + 3)

    def _row(self, group: Sequence[RouteChoice]) -> Row:
        first, found = group[0], self._found[group[0]]
        name = ", ".join(f"{each}*" if self._found[each].unproven else each for each in group).capitalize()
        figures = {**found.figures, _IN_TIME: about(self._chances[first]) if first in self._chances else ""}
        cells = (name, *(figures.get(column, "") for column in range(1, len(_HEADINGS))))
        return Row(cells, f"{name}: {found.hint}", found.colour)

    def _widths(self, rows: Sequence[Row]) -> dict[int, int]:
        """Of the columns that have something to say, as many as fit. The rows' tooltips have the rest."""
        cell, heading = self.fontMetrics().horizontalAdvance, QFontMetrics(theme.text_font(11)).horizontalAdvance
        widths: dict[int, int] = {}
        for column in _BY_IMPORTANCE:
            figures = {row.cells[column] for row in rows} - {"", "–"}
            # A difficulty that all routes share is in the terms.
            if len(figures) < (2 if column == _DIFFICULTY else 1):
                continue
            width = max(*map(cell, figures), *map(heading, self.table.headings[column].split("\n"))) + _PADDING
            if sum(widths.values()) + width + _LEAST_FOR_A_NAME <= self.viewport().width():
                widths[column] = width
        return widths

    def _choose(self, index: QModelIndex) -> None:
        trip = self._bridge.planning.ship.plan
        if trip and index.isValid() and not self._following:
            chosen = trip.but(route=self._rows_are[index.row()][0])
            if not self._bridge.attempt(self._bridge.plan, chosen):
                self._show()
