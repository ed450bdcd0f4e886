"""The map with its mouse, keys and commands."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.pictures import Underlay
from navicomputer.engine.model.state import Call
from navicomputer.engine.story import worlds
from navicomputer.galaxy.pages import Page
from navicomputer.galaxy.places import System
from navicomputer.refusal import Refusal
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command
from navicomputer.ui.gm.map import dossier_commands, menus
from navicomputer.ui.gm.map.controls import Controls
from navicomputer.ui.gm.map.dossier_commands import line_up
from navicomputer.ui.gm.map.drawing.ground import LaidMap
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.gm.worlds.image_files import PORTRAIT, SCENE
from navicomputer.ui.gm.worlds.picture_box import take_picture
from navicomputer.ui.widgets.task import FileTask


class OwnMap(QObject):
    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        self._wanted: Underlay | None = None
        self._laid: LaidMap | None = None
        view.bridge.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        view = self._view
        if (underlay := view.bridge.world.state.underlay) != self._wanted:
            self._wanted, self._laid = underlay, None
            if underlay and (image := view.bridge.campaign.archive.picture(underlay.picture)):
                from navicomputer.ui.gm.worlds.image_files import halvings, off_thread

                work = off_thread(lambda: LaidMap(underlay, halvings(image)), self._lay)
                FileTask(self, work, view.bridge.attempt)
        if view.ground.laid is not self._laid:
            view.ground.lay(self._laid)
            view.redraw()

    def _lay(self, laid: LaidMap) -> None:
        if laid.underlay == self._wanted:
            self._laid = laid
            self._follow()


class MapPanel(MapView):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.controls = Controls(self)
        self.own_map = OwnMap(self)

    def commands(self) -> list[Command]:
        return [*menus.commands(self), *dossier_commands.commands(self)]


def drop_picture(view: MapPanel, ship_panel: QWidget, path: Path, at: QPointF) -> None:
    """`at` is in the window. On a system or the ship it becomes their picture; elsewhere on the map, the GM's map."""
    bridge, window = view.bridge, view.window()

    def is_on(panel: QWidget) -> bool:
        return panel.isVisible() and QRectF(panel.rect()).contains(panel.mapFrom(window, at))

    def keep(call: Call, name: str, ship: int | None = None) -> None:
        bridge.do(lambda campaign: campaign.do(call, ship))
        bridge.told.emit(f"{path.name} is now the picture of {name}.")

    if ship_panel.window() is window and is_on(ship_panel):
        ship = bridge.world.ship
        take_picture(bridge, view, path, PORTRAIT, lambda it: keep(worlds.picture_ship(picture=it), ship.name, ship.id))
    elif not is_on(view):
        raise Refusal("Drop a picture on a system, on the ship's panel, or on empty space in the map.")
    elif isinstance(system := view.controls.thing_at(view.mapFrom(window, at)), System):
        writing = partial(worlds.write_dossier, system=system.id)
        take_picture(bridge, view, path, SCENE, lambda it: keep(writing(page=Page(picture=it)), system.name))
    else:
        line_up(view, path)
