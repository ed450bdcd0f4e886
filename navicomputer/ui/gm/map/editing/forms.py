"""The dialogs for editing the chart."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field
from PySide6.QtWidgets import QCheckBox, QStackedWidget

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.model.fields import Editor, Name, Seconds, SystemName
from navicomputer.engine.procedures.needs import IN_HYPERSPACE
from navicomputer.engine.procedures.procedure import Procedure
from navicomputer.frozen import Frozen
from navicomputer.galaxy.places import Lane, System
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.selection import ChartSelection, Sort
from navicomputer.galaxy.squares import COLUMNS, ROWS, square_at
from navicomputer.gametime import DAY
from navicomputer.refusal import Refusal
from navicomputer.ui.gm.map.dossier_commands import show_dossier
from navicomputer.ui.gm.map.drawing.camera import Point
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.gm.worlds import chart_facts
from navicomputer.ui.widgets.controls import Button
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.form import Form, ask
from navicomputer.ui.widgets.layout import column, row
from navicomputer.ui.widgets.search import SystemBox

_PLACE = "square", "x", "y", "z"


class _Lane(Frozen):
    name: Name
    kind: Literal["major", "minor", "local", "unverified"] = "local"
    stops: Annotated[str, Editor.PARAGRAPH] = Field(default="", title="Stops, one to a line")
    hidden: bool = Field(default=False, title="Hidden from the players")


class _Which(Frozen):
    system: SystemName


class _HowFar(Frozen):
    time: Seconds = Field(default=3 * DAY, title="Time in hyperspace", description="Such as 3d, or 36h.")


def how_far(view: MapView) -> None:
    def show(entered: _HowFar) -> None:
        if view.bridge.world.ship.voyage:
            raise Refusal(IN_HYPERSPACE)
        view.show_reach(entered.time)

    _ask(view, "How far can the ship get?", _HowFar, show, {"time": view.reach.limit or 3 * DAY})


def find_system(view: MapView) -> None:
    def show(system: System) -> None:
        view.look(view.atlas.flat(system.point), max(view.camera.scale, view.near_scale))
        view.point_at(system)
        view.setFocus()

    _choose_system(view, "Find a system", show)


def add_system(view: MapView, point: Point | None = None, hidden: bool = False) -> None:
    AddSystem(view, point, {"hidden": hidden})


def add_destination(view: MapView, name: str) -> None:
    """Charts it and heads for it. No square is suggested, so Enter can't chart a mistyped name."""
    dialog = AddSystem(view, None, {"name": name} | dict.fromkeys(_PLACE, ""))
    dialog.accepted.connect(lambda: view.bridge.head_for(dialog.added))
    dialog.focusNextChild()


class AddSystem(Dialog):
    """It asks only for a name and a place, until the GM wants more."""

    def __init__(self, view: MapView, point: Point | None, values: dict[str, Any]) -> None:
        self._view, self._point, self.added = view, point, ""
        world, (x, y, z) = view.bridge.world, _spot(view, point)
        model, square = chart_facts.model_for(world), square_at(x, y)
        on_grid = square.column in COLUMNS and square.row in ROWS
        values = {"x": x, "y": y, "z": z, "square": str(square) if on_grid else ""} | values
        first = [name for name in model.model_fields if name in ("name", *_PLACE)]
        self.first, self.rest = (
            Form(model, lambda: view.atlas.chart, values, only, choices=chart_facts.choices_for(world))
            for only in (first, [name for name in model.model_fields if name not in first])
        )
        self.more = Button("More", self._show_rest, hint="Its region, its other names, whether it is hidden, and so on")
        title = "Add a hidden system" if values.get("hidden") else "Add a system"
        super().__init__(view, title, column(self.first, self.rest), self._add, "Add", (self.more,))
        self.rest.hide()
        self.open()
        self.first.editors["name"].widget.setFocus()

    def _show_rest(self) -> None:
        self.rest.show()
        self.more.hide()

    def _add(self) -> None:
        bridge, spot = self._view.bridge, self._point[:2] if self._point else None
        facts = chart_facts.facts_from(bridge.world, self.first.values() | self.rest.values(), spot)
        _do(self._view, edit_chart.add_system, **facts)
        self.added = next((s.id for s in reversed(bridge.world.state.edits.systems) if s.name == facts["name"]), "")


def _spot(view: MapView, point: Point | None = None) -> Point:
    x, y, z = point or view.atlas.raised(view.camera.spot(view.camera.rect.center()))
    return (x, y, z) if view.atlas.gridded else (round(x, 2), round(y, 2), z)


def choose_system_to_edit(view: MapView) -> None:
    _choose_system(view, "Edit a system", lambda system: show_dossier(view, system))


def add_lane(view: MapView, stops: Sequence[str] = ()) -> None:
    _lane_form(view, "Add a lane", {"stops": "\n".join(stops)}, edit_chart.add_lane)


def choose_lane_to_edit(view: MapView) -> None:
    chart = view.atlas.chart
    lanes = sorted(chart.lanes, key=lambda lane: lane.name)
    choice = Choice({lane: f"{lane.name} ({lane.stops[0]} to {lane.stops[-1]})" for lane in lanes}, "Lane")
    Dialog(view, "Edit a lane", choice, lambda: edit_lane(view, choice.value())).open()


def edit_lane(view: MapView, lane: Lane) -> None:
    values = lane.model_dump(mode="json") | {
        "stops": "\n".join(lane.stops),
        "hidden": lane.name in view.shown.hidden.lanes,
    }
    _lane_form(view, "Edit a lane", values, edit_chart.edit_lane, lane=lane)


def _lane_form(view: MapView, title: str, values: dict[str, Any], procedure: Procedure, **args: Lane) -> None:
    def save(entered: _Lane) -> None:
        _do(view, procedure, **dict(entered) | {"stops": chart_facts.split(entered.stops, "\n")}, **args)

    _ask(view, title, _Lane, save, values)


def delete(view: MapView) -> None:
    _choose_anything(view, edit_chart.delete, "Delete")


def hide(view: MapView) -> None:
    _choose_anything(view, edit_chart.hide, "Hide")


def blockade(view: MapView, at: str = "", secret: bool = False) -> None:
    _choose_anything(view, edit_chart.blockade, "Blockade", at, secret)


def reveal(view: MapView) -> None:
    _choose_among(view, view.shown.hidden, edit_chart.reveal, "Reveal")


def lift_blockade(view: MapView) -> None:
    _choose_among(view, view.shown.blockades, edit_chart.lift_blockade, "Lift")


def _choose_anything(view: MapView, procedure: Procedure, verb: str, at: str = "", in_secret: bool = False) -> None:
    blockading = procedure is edit_chart.blockade
    box = SystemBox(lambda: view.atlas.chart, "System")
    box.setText(at or _pointed(view))
    lists: dict[Sort, list[str]] = {
        "lanes": sorted({lane.name for lane in view.atlas.chart.lanes}),
        "regions": list(Region) if blockading and view.atlas.gridded else [],
    }
    choices = {sort: Choice({n: n for n in names}, sort[:-1].capitalize()) for sort, names in lists.items() if names}
    sorts = Choice({sort: sort[:-1].capitalize() for sort in ("systems", *choices)}, "What")
    pages = QStackedWidget()
    for page in (box, *choices.values()):
        pages.addWidget(page)
    sorts.currentIndexChanged.connect(pages.setCurrentIndex)
    secret = QCheckBox("Secret: the crew flies into it")
    secret.setChecked(in_secret)

    def confirm() -> None:
        sort = sorts.value()
        chosen = edit_chart.secret_blockade if secret.isChecked() else procedure
        _do(view, chosen, sort=sort, name=choices[sort].value() if sort in choices else box.text())

    Dialog(
        view,
        procedure.title(view.bridge.world),
        row(sorts, pages, grow=pages),
        confirm,
        verb,
        (secret,) if blockading else (),
    ).open()
    box.setFocus()


def _choose_among(view: MapView, picks: ChartSelection, procedure: Procedure, verb: str) -> None:
    choice = Choice({(sort, name): f"{name} ({sort[:-1]})" for sort, names in picks for name in names}, "Which")

    def confirm() -> None:
        sort, name = choice.value()
        _do(view, procedure, sort=sort, name=name)

    Dialog(view, procedure.title(view.bridge.world), choice, confirm, verb).open()


def _choose_system(view: MapView, title: str, then: Callable[[System], None]) -> None:
    _ask(view, title, _Which, lambda entered: then(view.atlas.chart.find(entered.system)), {"system": _pointed(view)})


def _pointed(view: MapView) -> str:
    return view.pointed.id if isinstance(view.pointed, System) else ""


def _ask(view: MapView, title: str, model: type[Frozen], then: Callable[[Any], None], values: dict[str, Any]) -> None:
    ask(view, title, model, lambda: view.atlas.chart, then, values)


def _do(view: MapView, procedure: Procedure, **args: Any) -> None:
    """A refusal is left for the dialog to show."""
    with view.by_hand():
        view.bridge.do(procedure(**args))
