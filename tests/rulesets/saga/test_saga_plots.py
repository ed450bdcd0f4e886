"""The check, the time and the secret second check."""

from fractions import Fraction
from math import sqrt

import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.model.ship_description import Game, Points, ShipDescription
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.session.autopilot import fly
from navicomputer.gametime import DAY, HOUR
from navicomputer.rulesets import ruleset_named
from tests.rulesets.shorthand import member
from tests.support import assess, cli_json, cli_refusal, crew_log, do, gm_log, plot, start, world_for

TRIP = ("Corellia", "Ryloth", "--rules", "saga")


def bonus(world, **options):
    return assess(world, "Rim", options=options).tally("bonus").total


@pytest.mark.parametrize(
    ("age", "dc"), [(0, 10), (DAY - 1, 10), (DAY, 15), (5 * DAY, 20), (35 * DAY, 25), (368 * DAY, 30), (None, 30)]
)
def test_the_dc_goes_by_the_datas_age(age, dc):
    assert assess(world_for("saga", data_age=age), "Rim").dc == dc


@pytest.mark.parametrize(
    ("sheet", "options", "total"),
    [
        ({}, {}, 5),
        ({"navicomputer": False}, {}, -10),
        ({}, {"holonet": False}, 0),
        ({}, {"rush": True}, -5),
        ({}, {"careful": True}, 10),
        *(({"steps": steps}, {}, 5 + penalty) for steps, penalty in enumerate((0, -1, -2, -5, -10))),
    ],
)
def test_each_modifier(sheet, options, total):
    assert bonus(world_for("saga", sheet=sheet), **options) == total


def test_current_data_in_an_astromech_or_from_another_ship_stands_in_for_a_navicomputer():
    bare, droid = {"navicomputer": False}, [member(astromech=True)]
    assert bonus(world_for("saga", sheet=bare, crew=droid)) == 0
    assert bonus(world_for("saga", sheet=bare, crew=droid, data_age=DAY)) == -10
    do(campaign := start(world_for("saga", sheet=bare)), "receive_data")
    assert bonus(campaign.world) == 0
    campaign.do(gm.wait(time=DAY))
    assert bonus(campaign.world) == -10


def test_the_untrained_need_a_navicomputer():
    assert assess(world_for("saga", crew=[member()]), "Rim").obstacle is None
    assert "training" in assess(world_for("saga", crew=[member()], sheet={"navicomputer": False}), "Rim").obstacle


@pytest.mark.parametrize(("age", "options", "seconds"), [(0, {}, 60), (None, {}, HOUR), (0, {"rush": True}, 6)])
def test_the_time_to_plot(age, options, seconds):
    plot(campaign := start(world_for("saga", data_age=age, skill="20"), astrogation=[20]), "Rim", options=options)
    assert campaign.state.now == seconds


@pytest.mark.parametrize(
    ("rating", "options", "hours"),
    [
        (1, {}, (24, 48, 72, 96, 120, 144)),
        (2, {"careful": True}, (96, 192, 288, 384, 480, 576)),
        (1, {"cut": 1}, (12, 24, 48, 72, 96, 120)),
        (2, {"cut": 3}, (6, 24, 72, 120, 168, 216)),
        (0.5, {"cut": 1}, (6, 12, 18, 24, 36, 48)),
        (1, {"cut": 6}, (1, 1, 1.5, 3, 6, 12)),
    ],
)
def test_the_trip_takes_a_die_of_days_and_the_plotter_shows_their_mean(rating, options, hours):
    world = world_for("saga", sheet={"hyperdrive": rating}, skill="40")
    planned = assess(world, "Rim", options=options)
    assert planned.time.total == sum(hours) * HOUR / 6
    assert planned.time_range == (hours[0] * HOUR, hours[-1] * HOUR)
    assert planned.dc == 10 + 5 * options.get("cut", 0)
    for face, each in enumerate(hours, start=1):
        plot(campaign := start(world, days=[face]), "Neighbour", options=options)
        assert campaign.state.ship.course.seconds == each * HOUR


def test_a_time_that_the_gm_sets_is_not_rolled():
    plot(campaign := start(world_for("saga", skill="9")), "Rim", adjustments={"time": {"total": 5 * HOUR}})
    assert campaign.state.ship.course.seconds == 5 * HOUR
    assert "days" not in campaign.state.ship.rolls_made


def test_a_caught_error_costs_the_minute_and_leaves_no_course():
    plot(campaign := start(world_for("saga"), astrogation=[4], notice=[5]), "Rim")
    assert (campaign.state.ship.course, campaign.state.now) == (None, 60)
    assert "caught" in crew_log(campaign)[-1]


def test_the_crew_hears_nothing_of_a_second_failure():
    sound, bad = (start(world_for("saga"), astrogation=[4], notice=[1]) for _ in range(2))
    plot(sound, "Rim", adjustments={"dc": {"total": 9}})
    plot(bad, "Rim")
    assert (sound.state.ship.course.sound, bad.state.ship.course.sound) == (True, False)
    assert crew_log(bad) == crew_log(sound)
    assert "Secret second check: 1 + 5 = 6 against DC 10, failed by 4" in gm_log(bad)


def test_the_stated_odds_agree_with_seeded_flights():
    world, flights = world_for("saga", data_age=5 * DAY), 400
    odds = assess(world, "Rim").odds
    assert (odds.success, odds.mishap) == (Fraction(6, 20), Fraction(14, 20) ** 2)
    planned = world.state.with_ship(plan=Trip(destination="Rim"))
    flown = [fly(world.with_state(planned.but(seed=seed))) for seed in range(flights)]
    clean, struck = sum(each.arrived and not each.mishaps for each in flown), sum(bool(each.mishaps) for each in flown)
    for count, chance in ((clean, odds.success), (struck, odds.mishap)):
        assert abs(count / flights - chance) < 3 * sqrt(chance * (1 - chance) / flights)


def test_the_command_line(capsys):
    plotted = cli_json(capsys, "plot", *TRIP, "--class", 2, "--set", "cut=1", "--set", "holonet=false")
    assert (plotted["hours"], plotted["dc"], plotted["chance_of_success"]) == (144, 15, 0.3)
    assert "careful" in cli_refusal(capsys, "plot", *TRIP, "--set", "cut=1", "--set", "careful=true")


@pytest.mark.parametrize("game", Game)
def test_only_a_saga_ship_brings_its_points(game):
    points = {"hull": Points(left=90, most=150), "shields": Points(left=10, most=25)}
    sheet = ruleset_named("saga").sheet_for(ShipDescription(name="A", game=game, size="colossal", **points))
    own = {"hull": 90, "hull_most": 150, "shields": 10, "shields_most": 25, "size": "Colossal"}
    assert {name: sheet[name] for name in own if name in sheet} == (own if game is Game.SAGA else {})


def test_the_days_stand_for_a_pair_of_systems_until_the_ship_has_jumped():
    campaign = start(world_for("saga"), astrogation=[1, 20, 20, 20, 20], notice=[20], days=[6, 2, 1])
    plot(campaign, "Rim")
    assert campaign.state.ship.course is None
    plot(campaign, "Spur")
    assert campaign.state.ship.course.seconds == 2 * DAY
    quoted = assess(campaign.world, "Rim")
    assert (quoted.time.total, quoted.time_range) == (6 * DAY, None)
    plot(campaign, "Rim", options={"cut": 1})
    assert campaign.state.ship.course.seconds == 5 * DAY
    do(campaign, "jump")
    campaign.do(gm.move_ship(system="Home"))
    plot(campaign, "Rim")
    assert campaign.state.ship.course.seconds == DAY


def test_the_crew_is_told_the_same_of_a_sound_plot_and_of_one_that_failed_twice():
    sound, failed = (start(world_for("saga"), astrogation=[face], notice=[1], days=[3]) for face in (20, 1))
    plot(sound, "Rim")
    plot(failed, "Rim")
    assert crew_log(sound) == crew_log(failed)
