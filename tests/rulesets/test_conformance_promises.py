"""Under any rules and plot options, a trip with no mishap takes the time, fuel and money that the plotter quoted."""

import random
from typing import NamedTuple

import pytest

from navicomputer.engine.model.state import JUMP, PLOT
from navicomputer.engine.model.talents import TalentEffect
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.navigation.consumption import figures, food_left, fuel_left, quote
from navicomputer.engine.navigation.flight import ready_to_plot
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.procedures.turn import Turn
from navicomputer.engine.story import race
from navicomputer.engine.story.arrival import as_it_stands, to_spare
from navicomputer.engine.story.rival_words import next_arrival
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.charts import shipped_chart
from tests.rulesets.arbitrary import arbitrary_values
from tests.support import CHART, world_for

TRIPS, MOST_TRIES, MOST_STEPS = 20, 600, 300
ROOMY = {"running_costs": True, "fuel_capacity": 9000, "food_capacity": 9000}
DUE = 4000 * DAY


class Promise(NamedTuple):
    """Each figure's least, usual and most, with the world in which they were quoted."""

    world: object
    figures: dict


def act(turn, procedure, **args):
    turn.start(turn.world.ruleset.procedure(procedure)(**args))


def arbitrary_trip(key, seed):
    chance, ruleset = random.Random(seed), ruleset_named(key)
    chart = CHART if ruleset.chart_kind == "grid" else shipped_chart(ruleset.chart)
    origin, via, goal, elsewhere = chance.sample(sorted(chart.systems), 4)
    sheet = ruleset.trial_ship(chance.choice([1, 2, 3]), None).sheet
    age = chance.choice([0, 6 * HOUR, 23 * HOUR, None])
    world = world_for(key, origin, chart, sheet=sheet, data_age=age, house=ROOMY, seed=seed)
    if chance.random() < 0.3:
        talent = {"name": "Quick", "effect": TalentEffect.TIME}
        world = world.with_state(world.state.with_ship(crew=[world.ship.crew[0].but(talents=[talent])]))
    turn = Turn(world, Script(unattended=True, uneventful=True))
    act(turn, "save_deadline", deadline={"name": "Due", "at": goal, "due": DUE})
    act(turn, "add_rival", name="Racer", origin=elsewhere, to=goal)
    act(turn, "wait", time=chance.choice([1, HOUR // 2, DAY - 30]))
    for action in ruleset.landing if chance.random() < 0.3 else ():
        act(turn, action.id, **arbitrary_values(chance, action.args, turn.world))
    if chance.random() < 0.2:
        turn.do(effects.Relocate(place=turn.world.ship.place, position_known=False))
    trip = Trip(
        destination=goal,
        route=chance.choice([RouteChoice.BEST, *RouteChoice]),
        via=[via] if chance.random() < 0.3 else [],
        options=arbitrary_values(chance, ruleset.options, turn.world, share=0.4),
        adjustments={"bonus": {"total": 40}},
    )
    turn.do(effects.SetShip(changes={"plan": trip}))
    if chance.random() < 0.25:
        break_the_journey(turn, chance)
    return turn


def break_the_journey(turn, chance):
    turn.start(PLOT)
    turn.start(JUMP)
    if voyage := turn.state.ship.voyage:
        turn.pass_time(chance.randrange(voyage.departed, voyage.arrives))
    act(turn, "drop_out")
    if chance.random() < 0.5:
        turn.do(effects.LayCourse(course=None))


def promised(world):
    _, planned = ready_to_plot(world)
    _, timetable = as_it_stands(world, planned)
    found = {"time": timetable.seconds, "spare": to_spare(world, DUE, timetable), **quote(world, timetable)._asdict()}
    if track := race.crews_trip(world, planned):
        lead = race.standing(world, world.state.rivals[0], track).lead
        found["lead"] = race.leeway(world, planned).through(lambda later: lead + later)
    return Promise(world, found)


def kept(start, end, racer_arrives):
    arrived, prices = end.state.deadlines[0].reached, figures(start)
    fuel, food = fuel_left(start) - fuel_left(end), food_left(start) - food_left(end)
    return {
        "time": arrived - start.now,
        "spare": DUE - arrived,
        "fuel": fuel,
        "food": food,
        "credits": fuel * prices.fuel_price + food * prices.food_price,
        "lead": arrived - racer_arrives,
    }


def fly_it(turn):
    """The promises made before each plot and each jump. None if a plot fails, or the ship isn't placed to jump."""
    promises = []
    for _ in range(MOST_STEPS):
        ship = turn.state.ship
        if turn.state.deadlines[0].reached is not None:
            return promises
        if ship.course and not ship.course.sound:
            return None
        if ship.voyage:
            turn.pass_time(turn.state.agenda[0].at)
            continue
        if len(promises) < 4:
            promises.append(promised(turn.world))
        turn.start(JUMP if ship.course else PLOT)
        if not (turn.state.ship.voyage if ship.course else turn.state.ship.course):
            return None
    pytest.fail(f"It never arrives: {turn.state.ship.plan}")


@pytest.mark.parametrize("key", catalogue())
def test_with_no_mishap_the_flight_is_as_quoted(key):
    flown = 0
    for seed in range(MOST_TRIES):
        try:
            turn = arbitrary_trip(key, seed)
            promised(turn.world)
        except Refusal:
            continue
        racer = next_arrival(turn.world, turn.state.rivals[0])
        if racer is None or not (promises := fly_it(turn)):
            continue
        for number, (world, quoted) in enumerate(promises):
            facts = kept(world, turn.world, round(racer.time))
            if racer.time <= world.now:
                quoted.pop("lead", None)
            for name, (least, _, most) in quoted.items():
                assert least <= facts[name] <= most, (name, seed, number, world.ship.plan)
        if (flown := flown + 1) == TRIPS:
            return
    pytest.fail(f"Only {flown} trips could be flown.")
