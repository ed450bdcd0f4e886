"""The dialogs for editing the chart."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field
from PySide6.QtWidgets import QCheckBox, QStackedWidget

from navicomputer.engine.actions import edit_chart, gm
from navicomputer.engine.model.fields import Editor, Name, Seconds, SystemName
from navicomputer.engine.procedures.needs import IN_HYPERSPACE
from navicomputer.engine.procedures.procedure import Procedure
from navicomputer.engine.story.territories import regions_of
from navicomputer.frozen import Frozen
from navicomputer.galaxy.places import Lane, System
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.selection import ChartSelection, Sort
from navicomputer.galaxy.squares import COLUMNS, ROWS, spot_for, square_at, square_named
from navicomputer.gametime import DAY
from navicomputer.refusal import Refusal
from navicomputer.ui.gm.map.drawing.camera import Point
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.form import ask
from navicomputer.ui.widgets.layout import row
from navicomputer.ui.widgets.search import SystemBox

_HIDDEN = Field(default=False, title="Hidden from the players")


class _Named(Frozen):
    name: Name


class _OnGrid(_Named):
    square: str
    region: str | None = Field(default=None, description="With none, it takes that of its square.")
    sector: str = ""


class _InSpace(_Named):
    x: float = Field(title="X, in light years")
    y: float = Field(title="Y, in light years")
    z: float = Field(title="Z, in light years")


class _Facts(Frozen):
    aliases: str = Field(default="", title="Other names", description="With semicolons between them.")
    tags: str = Field(default="", description="With semicolons between them, such as Western Regions.")
    port: bool = Field(default=True, title="Has a port")
    charted: bool = True
    buoys: bool = Field(default=True, title="On the buoy network")
    classified: bool = False
    hidden: bool = _HIDDEN


class _GridSystem(_Facts, _OnGrid):
    pass


class _Star(_Facts, _InSpace):
    pass


class _Lane(_Named):
    kind: Literal["major", "minor", "local", "unverified"] = "local"
    stops: Annotated[str, Editor.PARAGRAPH] = Field(default="", title="Stops, one to a line")
    hidden: bool = _HIDDEN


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


def write_message(view: MapView, system: System) -> None:
    values = {"system": system.id, "text": view.bridge.world.state.messages.get(system.id, "")}
    _ask(view, "Message to spacers", gm.Message, lambda entered: _do(view, gm.write_message, **dict(entered)), values)


def add_system(view: MapView, point: Point | None = None) -> None:
    _system_form(view, "Add a system", _spot(view, point), {}, edit_chart.add_system, anywhere=point is None)


def add_destination(view: MapView, name: str) -> None:
    """Charts it and heads for it. No square is suggested, so Enter can't chart a mistyped name."""

    def head_for(entered: str) -> None:
        view.bridge.head_for(edit_chart.whole_chart(view.bridge.world).find(entered).id)

    values = {"name": name} | dict.fromkeys(("square", "x", "y", "z"), "")
    dialog = _system_form(view, "Add a system", _spot(view), values, edit_chart.add_system, True, head_for)
    dialog.focusNextChild()


def _spot(view: MapView, point: Point | None = None) -> Point:
    x, y, z = point or view.atlas.raised(view.camera.spot(view.camera.rect.center()))
    return (x, y, z) if view.atlas.gridded else (round(x, 2), round(y, 2), z)


def choose_system_to_edit(view: MapView) -> None:
    _choose_system(view, "Edit a system", lambda system: edit_system(view, system))


def edit_system(view: MapView, system: System) -> None:
    values = system.model_dump(mode="json", exclude={"square"}) | {
        "region": system.region_name or None,
        "standard": system.region,
        "aliases": "; ".join(system.aliases),
        "tags": "; ".join(system.tags),
        "hidden": system.id in view.shown.hidden.systems,
    }
    _system_form(view, "Edit a system", system.point, values, edit_chart.edit_system, system=system.id)


def _system_form(
    view: MapView,
    title: str,
    point: Point,
    values: dict[str, Any],
    procedure: Procedure,
    anywhere: bool = False,
    then: Callable[[str], None] | None = None,
    **args: str,
) -> Dialog:
    """With `anywhere`, the point only suggests a square. `then` is given the name once it is on the chart."""
    x, y, z = point
    began = square_at(x, y)

    def save(entered: _Facts) -> None:
        facts = dict(entered) | {name: _split(getattr(entered, name), ";") for name in ("aliases", "tags")}
        if isinstance(entered, _OnGrid):
            square = square_named(facts.pop("square"))
            if square is None:
                raise Refusal(f"{entered.square!r} is not a square. Write it like R-16.")
            if own := regions_of(view.bridge.world).get(entered.region or ""):
                same = own.name == values.get("own_region")
                facts |= {"region": values.get("standard") if same else own.counts_as, "own_region": own.name}
            stays = square == began and not anywhere
            facts["x"], facts["y"] = (x, y) if stays else spot_for(entered.name, square)
        _do(view, procedure, **facts, **args)
        if then:
            then(str(facts["name"]))

    on_grid = began.column in COLUMNS and began.row in ROWS
    values = {"x": x, "y": y, "z": z, "square": str(began) if on_grid else ""} | values
    regions = {str(name): str(name) for name in (*Region, *regions_of(view.bridge.world))}
    model = _GridSystem if view.atlas.gridded else _Star
    return ask(view, title, model, lambda: view.atlas.chart, save, values, {"region": regions})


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
        _do(view, procedure, **dict(entered) | {"stops": _split(entered.stops, "\n")}, **args)

    _ask(view, title, _Lane, save, values)


def delete(view: MapView) -> None:
    _choose_anything(view, edit_chart.delete, "Delete")


def hide(view: MapView) -> None:
    _choose_anything(view, edit_chart.hide, "Hide")


def blockade(view: MapView) -> None:
    _choose_anything(view, edit_chart.blockade, "Blockade", view.atlas.gridded, edit_chart.secret_blockade)


def reveal(view: MapView) -> None:
    _choose_among(view, view.shown.hidden, edit_chart.reveal, "Reveal")


def lift_blockade(view: MapView) -> None:
    _choose_among(view, view.shown.blockades, edit_chart.lift_blockade, "Lift")


def _choose_anything(
    view: MapView, procedure: Procedure, verb: str, regions: bool = False, secretly: Procedure | None = None
) -> None:
    box = SystemBox(lambda: view.atlas.chart, "System")
    box.setText(_pointed(view))
    lists: dict[Sort, list[str]] = {
        "lanes": sorted({lane.name for lane in view.atlas.chart.lanes}),
        "regions": list(Region) if regions else [],
    }
    choices = {sort: Choice({n: n for n in names}, sort[:-1].capitalize()) for sort, names in lists.items() if names}
    sorts = Choice({sort: sort[:-1].capitalize() for sort in ("systems", *choices)}, "What")
    pages = QStackedWidget()
    for page in (box, *choices.values()):
        pages.addWidget(page)
    sorts.currentIndexChanged.connect(pages.setCurrentIndex)
    secret = QCheckBox("Secret: the crew flies into it")

    def confirm() -> None:
        sort = sorts.value()
        chosen = secretly if secretly and secret.isChecked() else procedure
        _do(view, chosen, sort=sort, name=choices[sort].value() if sort in choices else box.text())

    Dialog(
        view,
        procedure.title(view.bridge.world),
        row(sorts, pages, grow=pages),
        confirm,
        verb,
        (secret,) if secretly else (),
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


def _split(text: str, separator: str) -> list[str]:
    return [part.strip() for part in text.split(separator) if part.strip()]
