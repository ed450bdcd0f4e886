"""On the small chart under d20, Home to Rim is 72 hours, and Home to Loner is four squares of open space."""

import pytest

from navicomputer.commands.plot import deadlines_on_the_trip
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.story.punctuality import Trials
from navicomputer.gametime import DAY, HOUR, MINUTE
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.slices import finished
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from tests.support import assess, crew_log, do, fly_on, gm_log, jump, plan, start, world_for


@pytest.fixture
def campaign():
    return start(world_for("d20"), astrogation=[20] * 9, daily=[1] * 40)


@pytest.fixture(autouse=True)
def few_flights(monkeypatch):
    monkeypatch.setattr("navicomputer.engine.story.punctuality.FLIGHTS", 10)
    monkeypatch.setattr("navicomputer.engine.story.punctuality.FIRST_LOOK", 5)


def set_deadline(campaign, due, name="Shipment", at="rim", **fields):
    do(campaign, "save_deadline", deadline=Deadline(name=name, at=at, due=due, **fields))


def chance(world, destination, by, flights=60):
    trials = Trials(world, by)
    trial = trials.of(Trip(destination=destination))
    finished(trials.fly(trial, flights))
    return trial.chance


@pytest.mark.parametrize("secret", [True, False])
def test_arriving_meets_it_and_only_an_open_one_is_told_or_counted_down(campaign, secret):
    set_deadline(campaign, 4 * DAY + MINUTE, secret=secret)
    assert [each.name for each in Table(campaign).view().deadlines] == ["Shipment"] * (not secret)
    jump(campaign, "Rim")
    fly_on(campaign)
    assert "In time for “Shipment”: 1d to spare" in gm_log(campaign)
    assert any("Shipment" in line for line in crew_log(campaign)) is not secret
    assert Table(campaign).view().deadlines == ()
    campaign.undo()
    assert campaign.state.deadlines[0].reached is None


def test_one_that_is_missed_is_logged_as_it_passes_and_on_arrival(campaign):
    set_deadline(campaign, 2 * DAY + MINUTE)
    jump(campaign, "Rim")
    fly_on(campaign)
    assert [line for line in gm_log(campaign)[2:] if "Shipment" in line] == [
        "Time is up: Shipment",
        "Too late for “Shipment”: 1d late",
    ]


def test_a_past_date_or_an_unknown_place_is_refused(campaign):
    with pytest.raises(Refusal, match="not in the future"):
        set_deadline(campaign, -HOUR)
    with pytest.raises(Refusal, match="Nowhere"):
        set_deadline(campaign, DAY, at="Nowhere")
    assert campaign.state.deadlines == ()


def test_plot_reports_those_at_the_destination_with_the_jobs(campaign):
    set_deadline(campaign, 2 * DAY)
    set_deadline(campaign, 9 * DAY, "Elsewhere", "Spur")
    do(campaign, "take_job", name="Spice", destination="Rim", due=5 * DAY)
    plan(campaign, "Rim")
    found = deadlines_on_the_trip(campaign.world, assess(campaign.world, "Rim")).data["deadlines"]
    # The plot takes a minute.
    assert [(each["name"], round(each["spare_hours"] * 60)) for each in found] == [("Shipment", -1441), ("Spice", 2879)]


def test_with_no_time_to_spare_the_chance_is_about_that_of_no_mishap_and_replots_raise_it():
    world = world_for("d20")
    clean = 1 - assess(world, "Loner").odds.mishap
    exactly = assess(world, "Loner").time.total + MINUTE
    assert chance(world, "Loner", exactly - DAY) == 0
    assert chance(world, "Loner", exactly) >= clean - 0.12
    assert chance(world, "Loner", exactly) < chance(world, "Loner", exactly + 30 * DAY) <= 1


def test_the_estimate_owes_nothing_to_the_campaigns_dice():
    assert len({chance(world_for("d20", seed=seed), "Loner", 5 * DAY, 20) for seed in (1, 2)}) == 1


def test_the_likeliest_way_takes_an_option_where_nothing_else_is_in_time():
    """Under mm3e a standard jump is six hours, and three by a shortcut."""
    world = world_for("mm3e", data_age=0)
    best = finished(Trials(world, 4 * HOUR).likeliest(Trip(destination="Rim")))
    assert best.trip.options["shortcut"]


def test_nothing_is_offered_over_the_best_route_and_it_is_offered_over_a_slow_one():
    trials = Trials(world_for("d20"), 4 * DAY)
    assert finished(trials.likeliest(Trip(destination="Rim"))) is None
    assert finished(trials.likeliest(Trip(destination="Rim", route="direct"))).trip.route is RouteChoice.BEST


@pytest.mark.parametrize("key", catalogue())
def test_under_any_rules_some_flights_arrive_and_every_choice_is_an_option(key):
    world = demo_world(ruleset := ruleset_named(key), seed=1)
    trials = Trials(world, world.now + 300 * DAY)
    trial = trials.of(world.trip)
    finished(trials.fly(trial, 8))
    assert trial.chance > 0
    for options in (*ruleset.time_choices, ruleset.haste(world)):
        assert ruleset.options.model_validate(options) != ruleset.options()
