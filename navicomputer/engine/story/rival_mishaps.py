"""A mishap for another ship, rolled under the campaign's rules on a stand-in that flies the rest of its trip."""

import math
from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.dice import chance_for
from navicomputer.engine.model.rivals import Rival
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.tracks import fix_at, track_of
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.procedures.turn import Turn
from navicomputer.engine.story.punctuality import FIRST_SEED, fly_to_the_end
from navicomputer.engine.story.rival_routes import place_of, trial_world
from navicomputer.engine.story.rival_words import next_arrival
from navicomputer.refusal import Refusal

_ALL_GOES_WELL = Script(unattended=True, pretending=True, uneventful=True)
_STAND_INS = 8


class RolledMishap(NamedTuple):
    name: str
    lost: int | None
    """How much later it arrives, repairs and new plots included. None if it can't go on by itself."""


def roll_mishap(world: World, rival: Rival, attempt: int) -> Generator[None, None, RolledMishap]:
    """It uses none of the campaign's own dice."""
    arrival = next_arrival(world, rival)
    # A pursuer may be about to halt, short of the end of its path, beside a crew that is adrift.
    goal = arrival and (arrival.system or rival.path[-1][4])
    if not goal:
        raise Refusal(f"{rival.name} is not bound for a system, so the rules have no mishap for it.")
    here, trip = place_of(world, fix_at(track_of(world, rival), world.now)), Trip(destination=goal)
    trial = trial_world(world, rival.orders.drive_class, here, whole_chart(world).find(goal).place)
    seed = FIRST_SEED + chance_for(world.state.seed, f"{rival.name} {world.now}", attempt, 0).getrandbits(32)
    # Where each failed plot makes the next harder, a stand-in may never set out, so another takes its place.
    for number in range(_STAND_INS):
        unharmed = Turn(trial.with_state(trial.state.alone().but(seed=seed + number, rivals=())), _ALL_GOES_WELL)
        flight = fly_to_the_end(unharmed, trip, math.inf)
        for _ in flight:
            if unharmed.state.ship.voyage:
                break
            yield
        if voyage := unharmed.state.ship.voyage:
            break
    else:
        raise Refusal(f"These rules give {rival.name} no jump to {trip.destination}, so they have no mishap for it.")
    struck = Turn(unharmed.world, replace(_ALL_GOES_WELL, uneventful=False))
    struck.start(_any_mishap(struck.world))
    names = dict.fromkeys(str(event.detail["mishap"]) for event in struck.events if "mishap" in event.detail)
    # It is struck as it sets out, but a jump that ends in the wrong place still takes its time.
    astray = not struck.state.ship.voyage and struck.state.ship.place.id not in (None, here.id)
    jumping, struck.script = (voyage.arrives - voyage.departed) * astray, _ALL_GOES_WELL
    yield from flight
    arrived = yield from fly_to_the_end(struck, trip, math.inf)
    lost = max(0, struck.state.now + jumping - unharmed.state.now) if arrived else None
    return RolledMishap(", ".join(names) or "A near miss", lost)


def _any_mishap(world: World) -> Call:
    """Where the GM would pick a row, each is as likely as the next."""
    cause, chance = rules_of(world).procedure("cause_mishap"), chance_for(world.state.seed, "row", 0, 0)
    return cause(**{field: chance.choice(list(rows)) for field, rows in cause.choices(world).items()})
