"""The commands that play the game: the ruleset's actions, the helm, and undo."""

from functools import partial

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions import gm
from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.state import JUMP, Asking
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.procedure import Group, Listing, NoArgs, Procedure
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
        return (words or procedure.title(world.with_state(world.state.with_ship(plan=None)))) + "…" * has_form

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
            bridge.perform(procedure())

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
        lambda args: bridge.perform(procedure(**dict(args))),
        procedure.suggests(bridge.world),
        procedure.choices(bridge.world),
    )


def _show(bridge: Bridge, window: QWidget, procedure: Procedure, listing: Listing) -> None:
    title, model = procedure.title(bridge.world), RowsModel(listing.columns)
    model.show([Row(cells) for cells in listing.rows])

    def copy_to_log() -> None:
        if dialog.attempt(partial(bridge.helm.do, procedure())):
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
        bridge.helm.undo,
        "Ctrl+Z",
        lambda: None if bridge.campaign.undoes else "There is nothing to undo.",
    )


def redo(bridge: Bridge) -> Command:
    return Command(
        Menu.UNDO,
        lambda: f"Redo: {bridge.campaign.redoes}" if bridge.campaign.redoes else "Redo",
        bridge.helm.redo,
        "Ctrl+Shift+Z; Ctrl+Y",
        lambda: None if bridge.campaign.redoes else "There is nothing to redo.",
    )


def helm_commands(bridge: Bridge) -> list[Command]:
    helm, campaign = bridge.helm, bridge.campaign

    def not_flying() -> str | None:
        return None if campaign.state.crews_ship.voyage else "The ship is not in hyperspace."

    def no_countdown() -> str | None:
        return "No countdown is running." if helm.countdown_left is None else None

    no_jump = partial(campaign.objection, JUMP)
    return [
        Command(Menu.JUMP, "Plot the course", bridge.plot, "Ctrl+Return", bridge.why_no_plot),
        Command(Menu.JUMP, "Start the countdown", helm.start_countdown, "Ctrl+J", no_jump),
        Command(Menu.JUMP, "Jump at once", helm.jump_now, "Ctrl+Shift+J", no_jump),
        Command(Menu.JUMP, "Abort the countdown", helm.halt, "", no_countdown),
        Command(
            Menu.FLIGHT,
            lambda: "Pause the clock" if helm.running else "Run the clock",
            lambda: helm.halt() if helm.running else helm.resume(),
            "Ctrl+P",
            not_flying,
        ),
        Command(Menu.FLIGHT, "Skip to the next event", helm.skip, "Ctrl+Right", not_flying),
    ]


def asking_commands(bridge: Bridge) -> list[Command]:
    def command(asking: Asking, title: str) -> Command:
        return Command(
            Menu.DICE,
            title,
            lambda: bridge.helm.do(gm.ask_for(asking=asking)),
            checked=lambda: bridge.world.state.asking is asking,
        )

    return [command(asking, title) for asking, title in _ASKING.items()]
