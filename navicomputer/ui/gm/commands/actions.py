"""The commands that play the game: the ruleset's actions, the pace, and undo."""

from functools import partial

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions import gm
from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.state import JUMP, Asking
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.procedure import Group, Listing, NoArgs, Procedure
from navicomputer.engine.procedures.turn import must_go_on
from navicomputer.refusal import Refusal
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.widgets.controls import Button
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.form import ask
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView

_SHORTCUTS = {"wait": "Ctrl+T", "move_ship": "Ctrl+M", "note": "Ctrl+L"}
_MENUS = {
    Group.DATA: Menu.DATA,
    Group.SHIP: Menu.UPKEEP,
    Group.TRAVEL: Menu.MOVES,
    Group.COMMS: Menu.COMMS,
    Group.STORY: Menu.STORY,
    Group.GM: Menu.GM,
}
# The actions of every ruleset that belong elsewhere than with the rest of their group.
_OWN_MENUS = {
    "note": Menu.RECORDS,
    "wait": Menu.TIME,
    "set_date": Menu.TIME,
    "rename_campaign": Menu.SETTINGS,
    "scrap_course": Menu.JUMP,
    "drop_out": Menu.FLIGHT,
    "dock": Menu.MOVING,
    "deliver": Menu.MONEY,
    "post_job": Menu.BOARD,
    "move_ship": Menu.MOVING,
    "set_data_age": Menu.DATA,
    "cause_mishap": Menu.TROUBLE,
    "interrupt": Menu.TROUBLE,
    "let_through": Menu.TROUBLE,
}
_ASKING = {
    Asking.PLAYERS: "Wait for the players' rolls",
    Asking.ALL: "Wait for every roll",
    Asking.NONE: "Roll everything for me",
}


def action(bridge: Bridge, window: QWidget, procedure: Procedure) -> Command:
    has_form = procedure.args is not NoArgs

    def title() -> str:
        """Some say what they would do for the planned route."""
        world = bridge.world
        words = bridge.searches.look(procedure.id, partial(procedure.title, world), None)
        return (words or procedure.title(world.with_state(world.state.with_ship(plan=None)))) + (
            "…" if has_form else ""
        )

    def objection() -> str | None:
        if not has_form and not procedure.listing:
            return bridge.objection(procedure())
        try:
            procedure.needs(bridge.world)
        except Refusal as refusal:
            return str(refusal)
        return None

    def run() -> None:
        if procedure.listing:
            _show(bridge, window, procedure, procedure.listing(bridge.world))
        elif has_form:
            _fill_in(bridge, window, procedure)
        else:
            bridge.do(procedure())

    return Command(
        _OWN_MENUS.get(procedure.id) or _MENUS[procedure.group or Group.GM],
        title,
        run,
        _SHORTCUTS.get(procedure.id, ""),
        objection,
    )


def _fill_in(bridge: Bridge, window: QWidget, procedure: Procedure) -> None:
    ask(
        window,
        procedure.title(bridge.world),
        procedure.args,
        lambda: whole_chart(bridge.world),
        lambda args: bridge.do(procedure(**dict(args))),
        procedure.suggests(bridge.world),
        procedure.choices(bridge.world),
    )


def _show(bridge: Bridge, window: QWidget, procedure: Procedure, listing: Listing) -> None:
    title, model = procedure.title(bridge.world), RowsModel(listing.columns)
    model.show([Row(cells) for cells in listing.rows])

    def copy_to_log() -> None:
        if dialog.attempt(partial(bridge.do, procedure())):
            dialog.accept()

    dialog = Dialog(window, title, RowsView(model, title), extras=(Button("Copy to my log", copy_to_log),))
    dialog.fit(860, 420)
    dialog.open()


def actions_in(bridge: Bridge, window: QWidget, group: Group | None = None) -> list[Command]:
    return [action(bridge, window, each) for each in rules_of(bridge.world).actions if group in (None, each.group)]


def undo(bridge: Bridge) -> Command:
    return Command(
        Menu.UNDO,
        lambda: f"Undo: {bridge.campaign.undoes}" if bridge.campaign.undoes else "Undo",
        bridge.pace.undo,
        "Ctrl+Z",
        lambda: None if bridge.campaign.undoes else "There is nothing to undo.",
    )


def redo(bridge: Bridge) -> Command:
    return Command(
        Menu.UNDO,
        lambda: f"Redo: {bridge.campaign.redoes}" if bridge.campaign.redoes else "Redo",
        bridge.pace.redo,
        "Ctrl+Shift+Z; Ctrl+Y",
        lambda: None if bridge.campaign.redoes else "There is nothing to redo.",
    )


def pace_commands(bridge: Bridge) -> list[Command]:
    pace = bridge.pace

    def nothing_to_go_on_to() -> str | None:
        state = bridge.world.state
        under_way = state.crews_ship.voyage or state.wait_ends or state.scenes or must_go_on(bridge.world)
        return None if under_way else "The ship is at rest, and no scene is on the cockpit."

    def no_countdown() -> str | None:
        return "No countdown is running." if pace.countdown_left is None else None

    no_jump = partial(bridge.objection, JUMP)
    return [
        Command(Menu.JUMP, "Plot the course", bridge.plot, "Ctrl+Return", bridge.why_no_plot),
        Command(Menu.JUMP, "Start the countdown", pace.start_countdown, "Ctrl+J", no_jump),
        Command(Menu.JUMP, "Jump at once", pace.jump_now, "Ctrl+Shift+J", no_jump),
        Command(Menu.JUMP, "Abort the countdown", pace.abort, "", no_countdown),
        Command(
            Menu.FLIGHT,
            lambda: "Pause the clock" if pace.running else "Go on: end the scene, and run the clock",
            lambda: pace.hold() if pace.running else pace.go_on(),
            "Ctrl+P",
            nothing_to_go_on_to,
        ),
        Command(Menu.FLIGHT, "Skip to the next scene", pace.skip, "Ctrl+Right", nothing_to_go_on_to),
    ]


def asking_commands(bridge: Bridge) -> list[Command]:
    def command(asking: Asking, title: str) -> Command:
        return Command(
            Menu.DICE,
            title,
            lambda: bridge.do(gm.ask_for(asking=asking)),
            checked=lambda: bridge.world.state.asking is asking,
        )

    return [command(asking, title) for asking, title in _ASKING.items()]
