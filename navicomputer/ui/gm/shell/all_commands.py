"""Every command of the GM screen. `Menu` lays out the menus; this order holds within each place."""

from functools import partial

from PySide6.QtWidgets import QDockWidget

from navicomputer.ui.gm.commands import actions
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.files import importing, safety
from navicomputer.ui.gm.files.start import files
from navicomputer.ui.gm.log import logbook
from navicomputer.ui.gm.shell.panels import PanelWindow
from navicomputer.ui.gm.story import commands as story


def commands(window: PanelWindow) -> list[Command]:
    bridge = window.bridge
    every: list[Command] = [
        Command(Menu.FILES, "New…", lambda: files.ask_for_new(window, window.open_path), "Ctrl+N"),
        Command(Menu.FILES, "Open…", lambda: files.ask_to_open(window, window.open_path), "Ctrl+O"),
        *safety.commands(bridge, window),
        actions.undo(bridge),
        actions.redo(bridge),
        Command(Menu.SETTINGS, "House rules…", partial(_edit_house_rules, window)),
        Command(Menu.RECORDS, "Print a handout…", partial(_print_a_handout, window)),
        *window.plotter.commands(),
        *actions.pace_commands(bridge),
        *window.ship.commands(),
        *logbook.commands(bridge, window),
        *story.commands(bridge, window),
        *actions.actions_in(bridge, window),
        story.calendar(bridge, window),
        window.plotter.ahead.command(),
        *actions.asking_commands(bridge),
        *window.map.commands(),
        *importing.commands(bridge, window),
        *window.cockpit.commands(),
        *(_toggle(dock) for dock in window.docks.values()),
        Command(Menu.PANELS, "Reset the panels", partial(_reset_panels, window)),
        Command(Menu.LEAVING, "Close the campaign", window.leaving.emit, "Ctrl+W"),
        Command(Menu.LEAVING, "Quit", window.close, "Ctrl+Q"),
        Command(Menu.HELP, "Find a command…", lambda: _find_command(window, every), "Ctrl+K"),
        Command(Menu.HELP, "Shortcuts", lambda: _list_shortcuts(window, every)),
        Command(Menu.HELP, "Manual", partial(files.show_manual, window), "F1"),
        Command(
            Menu.HELP, "How these rules play", lambda: files.show_manual(window, f"rules/{bridge.world.ruleset.key}")
        ),
    ]
    return every


def _toggle(dock: QDockWidget) -> Command:
    title = f"{dock.objectName()} panel"
    return Command(Menu.PANELS, title, dock.toggleViewAction().trigger, checked=dock.isVisible)


def _reset_panels(window: PanelWindow) -> None:
    window.reset_panels()
    window.strip.take_focus()


def _edit_house_rules(window: PanelWindow) -> None:
    from navicomputer.ui.gm.house.editor import HouseRulesEditor

    HouseRulesEditor(window.bridge, window).open()


def _print_a_handout(window: PanelWindow) -> None:
    from navicomputer.ui.gm.files.handouts import HandoutDialog

    HandoutDialog(window.bridge, window).open()


def _find_command(window: PanelWindow, every: list[Command]) -> None:
    from navicomputer.ui.gm.commands.palette import Palette

    Palette(window.bridge, window, every).open()


def _list_shortcuts(window: PanelWindow, every: list[Command]) -> None:
    from navicomputer.ui.gm.commands.palette import show_shortcuts

    show_shortcuts(window, every)
