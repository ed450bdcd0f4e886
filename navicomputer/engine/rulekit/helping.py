"""Another of the crew helps with the plot, by the parent game's rule. The help lasts until the ship jumps."""

from pydantic import Field

from navicomputer.engine.model.called_checks import CalledCheck
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import CrewMember
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import checks
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal


class Helper(Frozen):
    who: str = Field(max_length=200, title="Who helps")


def _could_help(world: World) -> list[CrewMember]:
    astrogator = world.ruleset.astrogator(world)
    return [each for each in checks.able(world) if each != astrogator and each.id not in world.ship.helpers]


@procedure(
    "help_plot",
    "Help with the plot",
    Group.TRAVEL,
    needs=requires(_could_help, "Nobody else aboard is free to help."),
    choices=lambda world: {"who": {each.name: each.name for each in _could_help(world)}},
)
def help_plot(play: Play, args: Helper) -> Steps[None]:
    """Where help takes a check, each who passes counts. Otherwise only one does, and takes the place of the last."""
    rules = rules_of(play.world)
    if not (member := next((each for each in _could_help(play.world) if each.name == args.who), None)):
        raise Refusal(f"Nobody aboard who is free to help is called {args.who}.")
    if rules.help_dc is None:
        play.set_ship(helpers=(member.id,))
    elif (
        yield from rules.called_check(play, CalledCheck(member, rules.plot_skill, "Help with the plot", rules.help_dc))
    ):
        play.set_ship(helpers=(*play.ship.helpers, member.id))
    play.announce(
        Kind.TRAVEL, f"{member.name} {'helps' if member.id in play.ship.helpers else 'is no help'} with the plot"
    )


def end_help(before: World, play: Play) -> None:
    if play.ship.helpers:
        play.set_ship(helpers=())
