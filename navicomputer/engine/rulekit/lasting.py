"""Faults that have no repair of their own, and all end together when some other work is done.

The ruleset's `remedy` names that work.
"""

from navicomputer.engine.model.ship import Fault
from navicomputer.engine.model.status import Condition
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play

KIND = "lasting"


def fault(label: str, system: str, effect: str, modifiers: dict[str, int]) -> Fault:
    """`Rulebook.remedy` says what ends it."""
    return Fault(
        kind=KIND, label=label, systems=(system,), condition=Condition.IMPAIRED, effect=effect, modifiers=modifiers
    )


def held(world: World) -> list[Fault]:
    return [each for each in world.ship.faults if each.kind == KIND]


def end_all(play: Play) -> None:
    play.do(*(effects.ClearFault(id=each.id) for each in held(play.world)))
