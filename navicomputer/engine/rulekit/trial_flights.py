"""Estimating the chance of a mishap by flying the trip, where it can't be worked out exactly."""

from collections.abc import Iterator
from dataclasses import replace

from navicomputer.engine.model.assessment import Odds
from navicomputer.engine.model.state import JUMP, PLOT, GameState
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.rehearsal import Policy, rehearse
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.procedures.turn import Turn

FLIGHTS = 200
FEWEST_SHOWN = 20
ENOUGH_JUMPS = 800
"""Long flights make do with fewer of them."""


def estimates(world: World, state: GameState, odds: Odds) -> Iterator[Odds]:
    """Of that state's plan. Yields between steps, so that the caller is never kept for more than a few milliseconds."""
    mishaps = jumps = 0
    for flights in range(1, FLIGHTS + 1):
        turn = Turn(world.with_state(state.but(seed=flights)), Script(unattended=True))
        policy = _WhileSound()
        yield from (odds for _ in rehearse(turn, policy))
        mishaps += policy.failed
        jumps += sum("departed" in event.detail for event in turn.events)
        if flights >= FEWEST_SHOWN:
            odds = replace(odds, mishap=mishaps / flights, flights=flights)
            if jumps >= ENOUGH_JUMPS:
                break
    yield odds


class _WhileSound(Policy):
    """Plots and jumps until the ship is there, or a plot fails."""

    failed = False

    def act(self, turn: Turn) -> bool:
        if not turn.state.ship.plan:
            return False
        turn.start(PLOT)
        course = turn.state.ship.course
        self.failed = not (course and course.sound)
        if not self.failed:
            turn.start(JUMP)
        return not self.failed
