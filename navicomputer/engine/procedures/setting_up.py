"""Until a new campaign's first jump, the GM is setting it up, and the crew's log has none of that."""

from navicomputer.engine.model.state import GameState
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.effects import Effect
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, Procedure

SETTING_UP = {
    "refit", "inflict", "clear_fault", "clear_loss", "add_ship", "board_ship", "remove_ship", "set_house_rules",
    "blockade", "lift_blockade", "add_system", "edit_system", "move_system", "add_lane", "edit_lane",
    "hide", "delete",
}  # fmt: skip
"""Besides the actions of `Group.GM`."""


class _EndSetUp(Effect):
    def on(self, world: World) -> GameState:
        return world.state.but(setting_up=False)


def keep_set_up_from_crew(procedure: Procedure, play: Play) -> None:
    if not play.world.state.setting_up:
        return
    if play.world.state.crews_ship.voyage:
        play.do(_EndSetUp())
    elif procedure.id in SETTING_UP or (procedure.group is Group.GM and procedure.id != "note" and not play.alert):
        play.events = [event.but(public=None) for event in play.events]
