"""The four kinds of route, side by side."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QResizeEvent

from navicomputer.engine.model.assessment import SAFEST_SO_FAR, Assessment, Odds, percent
from navicomputer.engine.model.timetable import Spread
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import costs_apply, fuel_left, quote
from navicomputer.engine.navigation.surveying import survey
from navicomputer.galaxy.pacing import in_steps
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.searches import SEARCHING
from navicomputer.ui.widgets.rows import ROW_HEIGHT, Row, RowsModel, RowsView
from navicomputer.ui.widgets.task import Task

_CHOICES = list(RouteChoice)
_HEADINGS = ("Route", "Time", "Difficulty", "Success", "Mishap", "Fuel", "Price")
_TIME, _DIFFICULTY, _SUCCESS, _MISHAP, _FUEL, _PRICE = range(1, 7)
_WIDTHS = (0, 68, 60, 62, 54, 34, 54)
_ROOM_FOR_ALL = sum(_WIDTHS) + 60
_NAMES = {choice: choice.capitalize() for choice in _CHOICES}


def _difficulty(assessment: Assessment) -> str:
    if assessment.dc is not None:
        # The column is headed Difficulty already.
        return f"{assessment.dc_name} {assessment.dc}".removeprefix("Difficulty ")
    return assessment.tallies[0].text if assessment.tallies else "–"


def _blank(choice: RouteChoice, time: str = "") -> tuple[str, ...]:
    return (_NAMES[choice], time, *[""] * (len(_HEADINGS) - 2))


def _at_most(figure: Spread) -> str:
    return f"{figure.most:,}" if figure.is_exact else f"≤{figure.most:,}"


def _row(world: World, choice: RouteChoice, assessment: Assessment, odds: Odds) -> Row:
    needed = quote(world, assessment.timetable) if costs_apply(world) else None
    costs = (_at_most(needed.fuel), _at_most(needed.credits)) if needed else ("", "")
    cells = (
        _NAMES[choice] + ("*" if assessment.unproven else ""),
        assessment.time_text,
        _difficulty(assessment),
        *odds.percents,
        *costs,
    )
    scope = odds.step and f"The chance of success is for the next {odds.step}, and of a mishap for the whole journey."
    hint = "\n".join(filter(None, (assessment.route.summary, str(assessment.pool or ""), scope, assessment.obstacle)))
    hint += f"\n{SAFEST_SO_FAR}" if assessment.unproven else ""
    hint += f"\nArrives in {assessment.timetable.seconds.text(duration)}, with the plotting"
    hint += f"\n{_difficulty(assessment)}; {needed.fuel.text()} fuel and {needed.food.text()} food" if needed else ""
    too_far = needed and needed.fuel.most > fuel_left(world)
    return Row(cells, hint, theme.DIM if assessment.obstacle else theme.WARN if too_far else None)


class Routes(RowsView):
    """The chosen route is worked out at once; the others, and any estimates, follow between frames."""

    estimated = Signal(object)
    """Better odds for the chosen route."""

    def __init__(self, bridge: Bridge) -> None:
        self.table = RowsModel(_HEADINGS, figures_from=1)
        super().__init__(self.table, "Routes", widths=_WIDTHS)
        for place, column in enumerate((_FUEL, _PRICE), start=_TIME + 1):
            self.horizontalHeader().moveSection(column, place)
        self._bridge, self._task, self._following = bridge, Task(self), False
        self._trip: Trip | None = None
        self._priced = False
        self.setFixedHeight(ROW_HEIGHT * len(_CHOICES) + self.horizontalHeader().sizeHint().height() + 3)
        self.selectionModel().currentRowChanged.connect(self._choose)

    def compare(self, trip: Trip | None) -> None:
        self._task.stop()
        if trip is None:
            return
        self._following, world = True, self._bridge.planning
        if not self._trip or self._trip.destination != trip.destination:
            self.table.show([Row(_blank(choice)) for choice in _CHOICES])
        self._trip = trip
        self._priced = costs_apply(world)
        self._choose_columns()
        self.setRowHidden(
            _CHOICES.index(RouteChoice.LANES), not world.chart.lanes and trip.route is not RouteChoice.LANES
        )
        if not self._bridge.searches.look("routes", partial(self._show_route, world, trip), False):
            self._put(trip.route, Row(_blank(trip.route, "…"), SEARCHING, theme.DIM))
        self.selectRow(_CHOICES.index(trip.route))
        self._following = False
        self._task.start(self._the_rest(world, trip))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._choose_columns()
        super().resizeEvent(event)

    def _choose_columns(self) -> None:
        """In a narrow panel the difficulty gives way to the costs. The chosen route's is in its terms."""
        self.setColumnHidden(_DIFFICULTY, self._priced and self.width() < _ROOM_FOR_ALL)
        for column in (_FUEL, _PRICE):
            self.setColumnHidden(column, not self._priced)

    def _show_route(self, world: World, trip: Trip) -> bool:
        self._work_out(world, trip)
        return True

    def _work_out(self, world: World, trip: Trip) -> Assessment | None:
        try:
            assessment = survey(world, trip)
        except Refusal as refusal:
            self._put(trip.route, Row(_blank(trip.route, "no route"), str(refusal), theme.DIM))
            return None
        self._put(trip.route, _row(world, trip.route, assessment, assessment.odds))
        self._head_columns(assessment.odds.step)
        self.setColumnHidden(_MISHAP, not any(row.cells[_MISHAP] not in ("", percent(None)) for row in self.table.rows))
        return assessment

    def _head_columns(self, step: str) -> None:
        headings = (*_HEADINGS[:_SUCCESS], f"Next {step}" if step else "Success", *_HEADINGS[_MISHAP:])
        if headings != self.table.headings:
            self.table.headings = headings
            self.table.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, _MISHAP)

    def _the_rest(self, world: World, trip: Trip) -> Iterator[None]:
        by_route: dict[Route, tuple[Assessment, list[RouteChoice]]] = {}
        # The chosen route comes first, unless the others would have to wait for its search.
        waits = self._bridge.searching
        for choice in sorted(_CHOICES, key=lambda choice: (choice is trip.route) == waits):
            if assessment := (yield from in_steps(partial(self._work_out, world, trip.but(route=choice)))):
                by_route.setdefault(assessment.route, (assessment, []))[1].append(choice)
            yield
        for assessment, choices in by_route.values():
            for odds in assessment.estimate() if assessment.estimate else ():
                for choice in choices:
                    self._put(choice, _row(world, choice, assessment, odds))
                if trip.route in choices:
                    self.estimated.emit(odds)
                yield

    def _put(self, choice: RouteChoice, row: Row) -> None:
        self.table.show([row if each is choice else old for each, old in zip(_CHOICES, self.table.rows, strict=True)])

    def _choose(self, index: QModelIndex) -> None:
        trip = self._bridge.planning.ship.plan
        if (
            trip
            and index.isValid()
            and not self._following
            and not self._bridge.attempt(self._bridge.plan, trip.but(route=_CHOICES[index.row()]))
        ):
            self.compare(trip)
