"""Opening dossiers and bringing in pictures. Each dialog is imported only when it is asked for."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage

from navicomputer.engine.story import worlds
from navicomputer.galaxy.places import System
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.gm.worlds.image_files import KINDS, MAP, decoded, fitted, off_thread
from navicomputer.ui.widgets.dialog import pick_file
from navicomputer.ui.widgets.task import FileTask


def commands(view: MapView) -> list[Command]:
    def own_map() -> None:
        if view.bridge.world.state.underlay:
            view.bridge.attempt(view.bridge.do, worlds.lay_map(underlay=None))
        else:
            pick_file(view.window(), "Choose your map", KINDS, partial(line_up, view))

    def title() -> str:
        return (
            "Remove your map from under the chart"
            if view.bridge.world.state.underlay
            else "Lay your map under the chart…"
        )

    return [
        Command(Menu.MAP, "Dossiers…", partial(show_dossier, view), "Ctrl+I"),
        Command(Menu.CHART_FILES, title, own_map),
    ]


def show_dossier(view: MapView, system: System | None = None) -> None:
    """By default of the system that is pointed at, or that the ship is in or bound for."""
    from navicomputer.ui.gm.worlds.dossier_window import DossierWindow

    charted, pointed = view.atlas.chart.systems, view.pointed if isinstance(view.pointed, System) else None
    likely = (system, pointed, view.bridge.world.system, view.shown.destination)
    key = next((each.id for each in likely if each and each.id and each.id in charted), next(iter(charted)))
    dialog = DossierWindow(view.bridge, view.window(), key)
    dialog.open()
    (dialog.description if system else dialog.search).setFocus()


def line_up(view: MapView, path: Path) -> None:
    from navicomputer.ui.gm.map.lining_up import LiningUp

    def read() -> tuple[bytes, QImage]:
        image_file = fitted(path, MAP)
        return image_file, decoded(image_file)

    def ask(picture: tuple[bytes, QImage]) -> None:
        LiningUp(view, view.bridge.campaign.archive.add_picture(picture[0]), picture[1]).open()

    FileTask(view, off_thread(read, ask), view.bridge.attempt)
