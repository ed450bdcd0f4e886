"""Fuel, food, docking and jobs. Under d20 a square of lane takes 12 hours at class 1, so Home to Rim takes 3 days."""

from itertools import accumulate, islice

import pytest

from navicomputer.engine.actions import edit_chart, hangar
from navicomputer.engine.crew.build_view import ship_status
from navicomputer.engine.model.assessment import Odds
from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.model.ship import CrewMember
from navicomputer.engine.model.state import PLOT
from navicomputer.engine.model.supplies import Job
from navicomputer.engine.model.timetable import Spread
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.navigation.consumption import course_warning, food_left, fuel_left, quote
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.procedures.turn import Turn
from navicomputer.engine.session.autopilot import fly
from navicomputer.engine.story.refuelling import refuelling_for
from navicomputer.engine.story.running_costs import keep_count
from navicomputer.galaxy.pages import Page
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.rulesets.mm3e.plotting import odds
from navicomputer.slices import finished
from navicomputer.storage.samples import demo_world
from tests.support import assess, cli_json, crew_log, do, fly_on, jump, plan, plot, start, world_for

CALM = [1] * 40


def running(origin="Home", ports=None, sheet=None, **house):
    world = world_for("d20", origin, sheet=sheet, skill="20", house={"running_costs": True, **house})
    pages = {name: Page(port=port) for name, port in (ports or {}).items()}
    return start(world.with_state(world.state.but(dossiers=pages)), mishap=CALM)


def levels(campaign):
    return fuel_left(campaign.world), food_left(campaign.world)


def ledger(campaign):
    entries = reversed(campaign.events(LogFilter(having="credits")))
    return [(event.detail["for"], event.detail["credits"]) for _, event in entries]


def test_nothing_is_counted_unless_the_campaign_turns_it_on():
    campaign = start(world_for("d20", skill="20"), mishap=CALM)
    jump(campaign, "Rim")
    fly_on(campaign)
    assert (ledger(campaign), [each.label for each in ship_status(campaign.world).gauges]) == ([], ["Hull", "Shields"])


def test_a_trip_takes_what_it_was_quoted_and_restocking_pays_for_it():
    campaign = running()
    assert quote(campaign.world, assess(campaign.world, "Rim").timetable) == tuple(map(Spread.of, (4, 3, 430)))
    jump(campaign, "Rim")
    assert levels(campaign) == (28, 119)
    campaign.pass_time(campaign.state.now + DAY + 1)
    assert levels(campaign) == (27, 118)
    fly_on(campaign)
    assert levels(campaign) == (26, 117)
    do(campaign, "restock")
    assert levels(campaign) == (30, 120)
    bought = [("Bought 4 fuel at Rim", -400), ("Bought 3 food at Rim", -30)]
    assert ledger(campaign) == [("Docking at Rim, 1d", -40), *bought]
    campaign.undo()
    assert levels(campaign) == (26, 117)


def test_droids_do_not_eat_and_passengers_do():
    world = world_for("d20", house={"running_costs": True})
    crew = (*world.ship.crew, CrewMember(name="R2", astromech=True), CrewMember(name="Threepio", droid=True))
    campaign = start(world_for("d20", crew=crew, house={"running_costs": True}))
    do(campaign, "take_job", name="Pilgrims", destination="Rim", passengers=4, due=10 * DAY)
    assert quote(campaign.world, assess(campaign.world, "Rim").timetable).food == Spread.of(5 * 3)


def test_days_in_port_cost_docking_and_food():
    campaign = running()
    do(campaign, "wait", time=3 * DAY + HOUR)
    # Four days are begun, and the first of a campaign is paid for.
    assert (ledger(campaign), levels(campaign)) == ([("Docking at Home, 3d", -120)], (30, 117))


def test_a_wait_that_outlasts_the_jump_is_spent_in_port():
    campaign = running()
    jump(campaign, "Rim")
    do(campaign, "wait", time=5 * DAY)
    assert (sum(credits for _, credits in ledger(campaign)), levels(campaign)) == (-80, (26, 115))


def test_nothing_is_owed_for_the_time_before_the_switch():
    campaign = start(world_for("d20"))
    do(campaign, "wait", time=50 * DAY)
    do(campaign, "set_house_rules", values={"running_costs": True})
    do(campaign, "wait", time=HOUR)
    assert (ledger(campaign), levels(campaign)) == ([], (30, 120))


def test_a_ship_left_in_the_hangar_runs_up_no_bill():
    campaign = running()
    do(campaign, "wait", time=HOUR)
    campaign.do(hangar.add_ship(design=campaign.world.ship.design.but(name="Spare")))
    for ship, time in ((1, 10 * DAY), (0, HOUR)):
        do(campaign, "board_ship", id=ship)
        do(campaign, "wait", time=time)
    assert (campaign.world.ship.credits, levels(campaign)) == (50_000, (30, 120))


def test_resuming_is_a_new_jump():
    campaign = running()
    jump(campaign, "Rim")
    campaign.pass_time(campaign.state.now + 12 * HOUR)
    do(campaign, "drop_out")
    do(campaign, "jump")
    fly_on(campaign)
    assert levels(campaign) == (30 - 2 - 4, 117)


def test_running_dry_strands_the_ship_after_a_warning_until_the_gm_helps():
    campaign = running(ports={"Middle": "landing field"})
    do(campaign, "set_supplies", fuel=3, food=120)
    plot(campaign, "Rim")
    assert "run dry after 2d" in course_warning(campaign.world, campaign.world.ship.course)
    do(campaign, "jump")
    left = campaign.state.now
    fly_on(campaign)
    assert (campaign.state.now - left, campaign.world.ship.place.id, levels(campaign)[0]) == (2 * DAY, None, 0)
    with pytest.raises(Refusal, match="at least 2 units"):
        do(campaign, "jump")
    do(campaign, "call_tow")
    assert campaign.world.ship.place.id in ("Colony", "Rim")
    campaign.undo()
    do(campaign, "set_supplies", fuel=2, food=10)
    do(campaign, "jump")
    fly_on(campaign)
    assert (campaign.world.ship.place.id, levels(campaign)[0]) == ("Rim", 0)


def test_fuel_given_in_flight_saves_the_ship():
    campaign = running(fuel_capacity=3)
    jump(campaign, "Rim")
    campaign.pass_time(campaign.state.now + 30 * HOUR)
    do(campaign, "set_supplies", fuel=3, food=50)
    assert levels(campaign) == (3, 50)
    fly_on(campaign)
    assert (campaign.world.ship.place.id, levels(campaign)) == ("Rim", (2, 49))


def test_the_class_of_port_decides_what_is_sold_and_repaired():
    campaign = running(ports={"Home": "landing field"}, sheet={"hull": 60})
    do(campaign, "set_supplies", fuel=0, food=100)
    do(campaign, "restock")
    assert levels(campaign) == (0, 120)
    for refused, why in (("restock", "sells no fuel"), ("repair_hull", "can't repair a hull")):
        with pytest.raises(Refusal, match=f"The landing field here {why}"):
            do(campaign, refused)
    do(campaign, "call_tow")
    do(campaign, "restock")
    assert levels(campaign) == (30, 120)


def test_a_poor_crew_buys_what_it_can_and_owes_what_it_must():
    campaign = running()
    do(campaign, "pay_or_receive", credits=49_750, reason="A bad bet")
    do(campaign, "set_supplies", fuel=0, food=0)
    do(campaign, "restock")
    assert levels(campaign) == (2, 5)
    do(campaign, "pay_or_receive", credits=70, reason="A fine")
    do(campaign, "pay_or_receive", credits=100, reason="A tip", direction="receives")
    assert (campaign.world.ship.credits, campaign.world.ship.debt) == (30, 0)
    assert ledger(campaign)[-2:] == [("A fine", -70), ("A tip", 100)]


@pytest.mark.parametrize(("ports", "stop"), [({}, "Middle"), ({"Middle": "landing field"}, "Colony")])
def test_the_stop_is_the_farthest_port_that_sells_fuel(ports, stop):
    found = finished(refuelling_for(running(ports=ports, fuel_capacity=3).world, Trip(destination="Rim")))
    assert [each.id for each in found.stops] == [stop]
    # Each stage takes a minute to plot.
    assert (found.timetable.seconds, *found.quote) == tuple(map(Spread.of, (3 * DAY + 120, 5, 3, 530)))


def test_another_plan_forgets_the_rest_of_the_trip():
    campaign = running(fuel_capacity=3)
    plan(campaign, "Rim")
    do(campaign, "plan_refuelling", system="Middle")
    plan(campaign, "Colony")
    jump(campaign, "Middle")
    fly_on(campaign)
    assert campaign.world.ship.plan is None


def test_a_late_job_waits_for_the_gm():
    campaign = start(world_for("d20", skill="20"), mishap=CALM)
    do(campaign, "take_job", name="Fruit", destination="Rim", due=campaign.state.now + 2 * DAY, pay=900)
    jump(campaign, "Rim")
    fly_on(campaign)
    assert (ledger(campaign), crew_log(campaign)[-1].endswith("late")) == ([], True)
    do(campaign, "end_job", name="Fruit", pay=450)
    assert (ledger(campaign), campaign.world.ship.jobs) == ([("Job ended: Fruit", 450)], ())


@pytest.mark.parametrize("rules", catalogue())
def test_the_command_line_prices_a_trip_under_any_rules(capsys, rules):
    demo = ruleset_named(rules).demo
    words = ("plot", demo.origin, demo.destination, "--rules", rules)
    plain, priced = cli_json(capsys, *words), cli_json(capsys, *words, "--set", "running_costs=true")
    days = -(-priced["hours"] // 24)
    meals = 0 if rules == "foam" else days
    assert (priced["fuel"], priced["cost"]) == (1 + days, 100 * (1 + days) + 10 * meals)
    assert not {"fuel", "cost"} & set(plain)


@pytest.mark.parametrize("rules", catalogue())
def test_the_gauges_in_flight_do_not_follow_the_true_length_of_the_jump(rules):

    world = demo_world(ruleset_named(rules), seed=1)
    plan = world.ship.plan.but(adjustments={"dc": {"total": -50}})
    world = world.with_state(world.state.but(house_rules={"running_costs": True}).with_ship(plan=plan))
    turns = (Turn(world.with_state(world.state.but(seed=seed)), Script(unattended=True)) for seed in range(20))
    plotted = next(turn.world for turn in turns if not turn.start(PLOT) and turn.state.ship.course)
    seen = []
    for seconds in (HOUR, 9 * DAY, 90 * DAY):
        play = Play(plotted)
        play.do(effects.Depart(seconds=seconds))
        keep_count(plotted, play)
        seen.append((ship_status(play.world), play.events))
    assert seen[0] == seen[1] == seen[2]


def test_a_job_and_a_berth_follow_a_rename():
    campaign = running()
    do(campaign, "take_job", name="Fruit", destination="Rim", due=10 * DAY, pay=900)
    for old, new in (("Rim", "Edge"), ("Home", "Hearth")):
        facts = campaign.world.chart.find(old).model_dump(
            include=set(edit_chart.edit_system.args.model_fields) - {"square"}
        )
        campaign.do(edit_chart.edit_system(**facts | {"system": old, "name": new}))
    jump(campaign, "Edge")
    fly_on(campaign)
    assert ledger(campaign) == [("Docking at Edge, 1d", -40), ("Delivered: Fruit", 900)]


@pytest.mark.parametrize("rules", catalogue())
def test_the_ledger_adds_up_whatever_befalls_the_ship(rules):
    for seed in range(12):
        world = demo_world(ruleset_named(rules), seed=seed)
        world = world.with_state(world.state.but(house_rules={"running_costs": True, "fuel_capacity": 2 + seed}))
        job = Job(name="Crates", passengers=2, destination=world.trip.destination, due=30 * DAY, pay=700)
        turn = fly(world.with_state(world.state.with_ship(jobs=(job,)))).turn
        entries = [event.detail for event in turn.events if "credits" in event.detail]
        balances = list(accumulate((each["credits"] for each in entries), initial=world.ship.balance))
        assert balances[1:] == [each["balance"] for each in entries]
        assert balances[-1] == turn.world.ship.balance
        assert fuel_left(turn.world) <= seed or not any("departed" in event.detail for event in turn.events)


def test_an_empty_tank_does_not_change_the_estimated_odds_of_a_journey():
    def estimate(**house):
        world = world_for("mm3e", skill="12", house=house)
        trip = Trip(destination="Colony", options={"mode": "starhop"})
        return list(islice(odds.estimates(world, trip, Odds(None, None)), 200))

    assert estimate(running_costs=True, fuel_capacity=2) == estimate()


def test_any_amount_can_be_bought_that_fits_and_is_paid_for():
    campaign = running()
    do(campaign, "set_supplies", fuel=10, food=100)
    do(campaign, "pay_or_receive", credits=49_000, reason="A fine")
    for fuel, food, why in ((0, 0, "Enter some"), (0, 21, "20 more food"), (10, 1, "costs 1,010 cr")):
        with pytest.raises(Refusal, match=why):
            do(campaign, "buy_supplies", fuel=fuel, food=food)
    do(campaign, "buy_supplies", fuel=2, food=5)
    assert (levels(campaign), campaign.world.ship.credits) == ((12, 105), 1000 - 2 * 100 - 5 * 10)
