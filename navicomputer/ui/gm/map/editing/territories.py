"""The window that lists territories and the GM's own regions, and their forms."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, TypeVar

from pydantic import Field
from PySide6.QtWidgets import QTabWidget, QWidget

from navicomputer.engine.model.fields import Editor, Name
from navicomputer.engine.story import territories
from navicomputer.frozen import Frozen
from navicomputer.galaxy.own_regions import OwnRegion
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.territories import COLOURS, Territory
from navicomputer.ui.gm.list_page import ListPage
from navicomputer.ui.gm.map.brush import Brush
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.widgets.controls import swatch
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.form import ask
from navicomputer.ui.widgets.rows import Row

T = TypeVar("T", Territory, OwnRegion)
_COLOUR_NAMES = ("Red", "Blue", "Gold", "Green", "Violet", "Pink", "Teal", "Orange", "Grey")


class _Territory(Frozen):
    name: Name
    colour: str = COLOURS[0]
    secret: bool = Field(default=False, title="Secret from the players")
    systems: Annotated[str, Editor.PARAGRAPH] = Field(
        default="", title="Single systems", description="One to a line. They can be picked on the map too."
    )


class _Region(Frozen):
    name: Name
    counts_as: Region = Field(default=Region.OUTER_RIM, title="In the rules, counts as")


class _Page(ListPage[T]):
    def __init__(self, view: MapView) -> None:
        self.map = view
        super().__init__(view.bridge)

    def paint(self, name: str, picks_systems: bool = False) -> None:
        _paint(self.map, self, name, picks_systems)


def _paint(view: MapView, asker: QWidget, name: str, picks_systems: bool = False) -> None:
    if asker.window() is not view.window():
        asker.window().close()
    view.paint_with(Brush(name, picks_systems or not view.atlas.gridded))


class TerritoriesPage(_Page[Territory]):
    title = "Territories"
    headings = ("Name", "Squares", "Single systems", "The players")
    when_empty = "A territory is the space that a faction holds. Add one, and then paint it on the map."

    def things(self) -> Sequence[Territory]:
        return self.bridge.world.state.territories

    def row_for(self, thing: Territory) -> Row:
        cells = thing.name, str(len(thing.squares)), str(len(thing.systems)), "Don't know" if thing.secret else "Know"
        return Row(cells, colour=thing.colour)

    def actions_on_one(self) -> dict[str, Callable[[Territory], object]]:
        actions: dict[str, Callable[[Territory], object]] = {
            "Edit…": partial(territory_form, self.map, self),
            "Paint squares": lambda it: self.paint(it.name),
            "Pick systems": lambda it: self.paint(it.name, picks_systems=True),
            "Delete": lambda it: self.bridge.do(territories.delete_territory(name=it.name)),
        }
        return {name: act for name, act in actions.items() if self.map.atlas.gridded or name != "Paint squares"}

    def add(self) -> None:
        territory_form(self.map, self, None)


def territory_form(view: MapView, parent: QWidget, old: Territory | None) -> None:
    def save(entered: _Territory) -> None:
        typed = [name.strip() for name in entered.systems.splitlines() if name.strip()]
        facts = dict(entered) | {"systems": typed, "was": old.name if old else ""}
        view.bridge.do(territories.write_territory(**facts))
        if not (old or typed):
            dialog.accepted.connect(lambda: _paint(view, parent, entered.name))

    chart, colours = view.atlas.chart, dict(zip(COLOURS, _COLOUR_NAMES, strict=True))
    values: dict[str, object] = {"colour": COLOURS[len(view.bridge.world.state.territories) % len(COLOURS)]}
    if old:
        colours.setdefault(old.colour, old.colour)
        values = dict(old) | {"systems": "\n".join(filter(chart.systems.__contains__, old.systems))}
    title = "Edit a territory" if old else "Add a territory"
    dialog = ask(parent, title, _Territory, lambda: chart, save, values, {"colour": colours})
    choice = dialog.findChild(Choice)
    assert choice
    for index, colour in enumerate(colours):
        choice.setItemIcon(index, swatch(colour))


class RegionsPage(_Page[OwnRegion]):
    title = "Your own regions"
    headings = ("Name", "Counts as", "Squares")
    when_empty = "A region of your own goes by its own name and counts as a standard one, as Hutt Space does."

    def things(self) -> Sequence[OwnRegion]:
        return list(territories.regions_of(self.bridge.world).values())

    def row_for(self, thing: OwnRegion) -> Row:
        return Row((thing.name, thing.counts_as or "None", str(len(thing.squares))))

    def actions_on_one(self) -> dict[str, Callable[[OwnRegion], object]]:
        return {
            "Edit…": self._form,
            "Paint squares": lambda it: self.paint(it.name),
            "Delete": lambda it: self.bridge.do(territories.delete_region(name=it.name)),
        }

    def add(self) -> None:
        self._form(None)

    def _form(self, old: OwnRegion | None) -> None:
        def save(entered: _Region) -> None:
            self.bridge.do(territories.write_region(**dict(entered), was=old.name if old else ""))
            if not old:
                dialog.accepted.connect(lambda: self.paint(entered.name))

        title = "Edit a region" if old else "Add a region"
        dialog = ask(self, title, _Region, lambda: self.map.atlas.chart, save, dict(old or {}))


class TerritoriesWindow(Dialog):
    def __init__(self, view: MapView) -> None:
        self.territories, tabs = TerritoriesPage(view), QTabWidget()
        tabs.addTab(self.territories, self.territories.title)
        if view.atlas.gridded:
            self.regions = RegionsPage(view)
            tabs.addTab(self.regions, self.regions.title)
        super().__init__(view, "Territories and regions", tabs)
        view.bridge.refused.connect(self.problem.say)
        self.fit(620, 380)
