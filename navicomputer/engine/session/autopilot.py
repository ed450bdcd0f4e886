"""One plot and one jump with nobody at the table."""

import math
from dataclasses import dataclass

from navicomputer.engine.model.log import Event
from navicomputer.engine.model.state import JUMP, PLOT
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.rehearsal import Policy, rehearse
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.procedures.turn import Turn
from navicomputer.engine.records import jumps


@dataclass(frozen=True)
class Flight:
    turn: Turn
    arrived: bool
    seconds: int
    """Spent in hyperspace."""

    @property
    def mishaps(self) -> list[Event]:
        return [event for event in self.turn.events if "mishap" in event.detail]


def fly(world: World, script: Script | None = None, longest: int | None = None) -> Flight:
    """Plots the world's plan and jumps whatever the check. Ends when the ship leaves hyperspace, or after `longest`."""
    trip = world.trip
    turn = Turn(world, Script(script.faces, script.choices, unattended=True) if script else Script(unattended=True))
    turn.start(PLOT)
    if turn.state.ship.course and not turn.state.ship.voyage and not world.ruleset.grounded(turn.world):
        turn.start(JUMP)
    if not any("departed" in event.detail for event in turn.events):
        return Flight(turn, arrived=False, seconds=0)
    for _ in rehearse(turn, _AtMost(math.inf if longest is None else longest)):
        pass
    arrived = not turn.state.ship.voyage and turn.state.ship.place.id == trip.destination
    return Flight(turn, arrived, _flown(turn))


@dataclass
class _AtMost(Policy):
    seconds: float

    def until(self, turn: Turn) -> float:
        return turn.state.now + self.seconds - _flown(turn)


def _flown(turn: Turn) -> int:
    """One jump may lead straight into another, with a pause between that doesn't count."""
    ended = (jumps.Jump.of(event) for event in turn.events if jumps.JUMP in event.detail)
    voyage = turn.state.ship.voyage
    return sum(jump.ended - jump.departed for jump in ended) + (turn.state.now - voyage.departed if voyage else 0)
