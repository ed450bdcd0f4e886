"""The chance of arriving in time, estimated by flying the trip many times under the real rules."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from navicomputer.engine.actions import repairs
from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.state import JUMP, PLOT, Call
from navicomputer.engine.model.timetable import Timetable
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.surveying import survey
from navicomputer.engine.procedures.rehearsal import Policy, rehearse
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.procedures.turn import Turn
from navicomputer.galaxy.pacing import in_steps
from navicomputer.refusal import Refusal

FLIGHTS, FIRST_LOOK = 200, 40
FINALISTS = 2
WORTH_OFFERING = 0.05
MOST_TRIES = 40
"""Plots, jumps and repairs in one flight."""
FIRST_SEED = 1 << 60
"""Past any campaign's own, so that no flight shows the dice to come."""


def flight(world: World, trip: Trip, number: int, by: int) -> Generator[None, None, bool]:
    """Whether the ship gets there by then. The crew jumps whatever the check, and after a mishap mends what it must.

    The GM's own events and other ships are left out.
    """
    state = world.state.alone().but(seed=FIRST_SEED + number, rivals=()).with_ship(plan=trip, course=None, jobs=())
    return (yield from fly_to_the_end(Turn(world.with_state(state), Script(unattended=True)), trip, by))


def fly_to_the_end(turn: Turn, trip: Trip, by: float) -> Generator[None, None, bool]:
    """Plots, jumps and repairs until the ship is there. False if it can't go on, or that time has passed."""
    policy = _WhateverItTakes(trip, by)
    with suppress(Refusal):
        yield from rehearse(turn, policy)
    return policy.arrived


@dataclass
class _WhateverItTakes(Policy):
    trip: Trip
    by: float
    tries: int = 0
    arrived: bool = False

    def until(self, turn: Turn) -> float:
        return self.by + 1

    def act(self, turn: Turn) -> bool:
        ship = turn.state.ship
        if turn.state.now > self.by or self.tries >= MOST_TRIES:
            return False
        if ship.place.id == turn.world.chart.find(self.trip.destination).id:
            self.arrived = True
            return False
        if ship.plan is None:
            turn.set(ship=ship.but(plan=self.trip.but(via=())))
        for call in _ways_on(turn.world):
            with suppress(Refusal):
                turn.attempt(partial(Turn.start, call=call))
                self.tries += 1
                return True
        return False


def _ways_on(world: World) -> Iterator[Call]:
    if not world.ruleset.grounded(world):
        yield from (JUMP, PLOT) if world.ship.course else (PLOT,)
    drive = next((row.key for row in world.ruleset.system_rows if not world.works(row.key)), None)
    yield from (job.mend for job in sorted(repairs.damage(world), key=lambda job: drive not in job.systems))


@dataclass
class Trial:
    """One way of making the trip, and how its flights have gone so far."""

    trip: Trip
    timetable: Timetable
    timed: bool
    in_time: list[bool] = field(default_factory=list)

    @property
    def chance(self) -> float | None:
        return sum(self.in_time) / len(self.in_time) if self.in_time else None


class Trials:
    """The ways of getting to one place by one time. What has been flown is kept while the GM tries other options."""

    def __init__(self, world: World, by: int) -> None:
        self._world, self._by = world, by
        self._flown: dict[str, Trial] = {}

    def of(self, trip: Trip) -> Trial | None:
        """None if it can't be plotted. Kinds of route that come to the same route share their flights."""
        try:
            assessment = survey(self._world, trip)
        except Refusal:
            return None
        if assessment.obstacle:
            return None
        key = trip.model_dump_json(exclude={"route"}) + assessment.route.model_dump_json()
        trial = Trial(trip, assessment.timetable, assessment.timed)
        return self._flown.setdefault(key, trial)

    def fly(self, trial: Trial, flights: int) -> Iterator[None]:
        """Until it has had that many. Every trial gets the same seeds, which makes them fairer to compare."""
        while len(trial.in_time) < flights:
            trial.in_time.append((yield from flight(self._world, trial.trip, len(trial.in_time), self._by)))

    def likeliest(self, trip: Trip) -> Generator[None, None, Trial | None]:
        """The route and options most likely to be in time, if they are clearly better than the trip's own."""
        own = yield from in_steps(partial(self.of, trip))
        others: list[Trial] = []
        if own:
            yield from self.fly(own, FLIGHTS)
        to_beat = (own.chance or 0 if own else 0) + WORTH_OFFERING
        for options in _options_to_try(self._world, trip) if to_beat <= 1 else ():
            for choice in RouteChoice:
                trial = yield from in_steps(partial(self.of, trip.but(route=choice, options=options)))
                yield
                if trial and trial is not own and all(trial is not each for each in others):
                    others.append(trial)
                    yield from self.fly(trial, FIRST_LOOK)
        finalists = sorted(others, key=lambda each: (-sum(each.in_time[:FIRST_LOOK]), each.timetable.usual.seconds))[
            :FINALISTS
        ]
        for trial in finalists:
            yield from self.fly(trial, FLIGHTS if trial.chance else 0)
        best = max(finalists, key=lambda each: each.chance or 0, default=None)
        return best if best and (best.chance or 0) >= to_beat else None


def _options_to_try(world: World, trip: Trip) -> Iterator[Values]:
    """The trip's own; then without any that trade time against risk; then with each such choice."""
    choices = world.ruleset.time_choices
    plain = {name: value for name, value in trip.options.items() if all(name not in each for each in choices)}
    yield from (trip.options, plain, *(plain | each for each in choices))
