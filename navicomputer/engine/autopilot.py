"""One plot and one jump with nobody at the table."""

from dataclasses import dataclass

from navicomputer.engine.helm import JUMP
from navicomputer.engine.log import Event
from navicomputer.engine.replay import Script
from navicomputer.engine.state import Call
from navicomputer.engine.turn import Turn
from navicomputer.engine.world import World
from navicomputer.refusal import Refusal

PLOT = Call(procedure="plot")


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
    trip = world.state.plan
    if trip is None:
        raise Refusal("Choose a destination first.")
    turn = Turn(world, Script(script.faces if script else {}, unattended=True))
    turn.start(PLOT)
    if turn.state.ship.course and not turn.state.ship.voyage and not world.ruleset.grounded(turn.world):
        turn.start(JUMP)
    entered = next((event.time for event in turn.events if "departed" in event.detail), None)
    if entered is None:
        return Flight(turn, arrived=False, seconds=0)
    seconds = turn.state.now - entered
    while turn.state.ship.voyage and (longest is None or seconds < longest):
        step = turn.state.agenda[0].at - turn.state.now
        step = step if longest is None else min(step, longest - seconds)
        turn.fly_until(turn.state.now + step)
        seconds += step
    arrived = not turn.state.ship.voyage and turn.state.ship.place.id == trip.destination
    return Flight(turn, arrived, seconds)
