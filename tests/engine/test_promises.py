"""What is quoted for a trip, worked by hand from the rules. Under d20, Home is three days from Rim at class 1."""

from navicomputer.cli import main
from navicomputer.engine.model.state import JUMP
from navicomputer.engine.navigation.consumption import fuel_left, quote, shortages
from navicomputer.engine.procedures import effects
from navicomputer.engine.story import race
from navicomputer.engine.story.ahead import Sort, marks_ahead, span
from navicomputer.engine.story.arrival import flown_past
from navicomputer.engine.story.rival_words import next_arrival
from navicomputer.gametime import DAY, HOUR, MINUTE
from navicomputer.slices import finished
from tests.rulesets.foam.shorthand import with_a_planet
from tests.support import assess, cli_json, do, fly_on, jump, plan, plot, start, world_for

COSTS = {"running_costs": True}
HOPPING = {"mode": "starhop", "nonstop": True}


def plotted(capsys, tmp_path, adventure, *words):
    (tmp_path / "story.toml").write_text(adventure)
    assert main(["plot", "Corellia", "Ryloth", "--adventure", str(tmp_path / "story.toml"), *words]) == 0
    return capsys.readouterr().out


def ahead(campaign, sort):
    marks = finished(marks_ahead(campaign.world, campaign.script))
    return [(mark.name, mark.detail, mark.at - campaign.state.now) for mark in marks if mark.sort is sort]


def test_the_holonets_hour_and_the_plots_minutes_come_off_the_time_to_spare(capsys, tmp_path):
    adventure = '[[deadlines]]\nname = "Auction"\nat = "Ryloth"\nafter = "6d 30m"'
    said = plotted(capsys, tmp_path, adventure, "--rules", "5e", "--set", "holonet=true")
    assert "Auction: 33m to 38m late" in said


def test_a_lost_ships_day_of_plotting_loses_it_the_race():
    campaign = start(world_for("d6"))
    do(campaign, "add_rival", name="Hound", origin="Home", to="Rim", after="2h")
    world = effects.apply(campaign.world, effects.Relocate(place=campaign.world.ship.place, position_known=False))
    trip = race.crews_trip(world, assess(world, "Rim"))
    assert race.standing(world, world.state.rivals[0], trip).lead == 22 * HOUR


def test_a_pursuer_sets_out_when_the_crew_jumps():
    campaign = start(world_for("d20"), astrogation=[20], daily=[1] * 9)
    do(campaign, "add_rival", name="Hound", origin="Home", drive_class=2, order="follow the crew")
    trip = race.crews_trip(campaign.world, assess(campaign.world, "Rim"))
    quoted = race.standing(campaign.world, campaign.state.rivals[0], trip).arrival.time
    jump(campaign, "Rim")
    assert quoted == next_arrival(campaign.world, campaign.state.rivals[0]).time == MINUTE + 6 * DAY


def test_a_rest_stop_costs_the_fuel_of_a_new_jump(capsys):
    words = ("--class", 3, "--set", "rest=true", "--set", "running_costs=true")
    assert cli_json(capsys, "plot", "Coruscant", "Ryloth", *words)["fuel"] == 14


def test_the_warning_of_running_dry_counts_the_rest_stops():
    world = world_for("d20", sheet={"hyperdrive": 5}, house=COSTS | {"fuel_capacity": 14})
    (warning,) = shortages(world, assess(world, "Rim", options={"rest": True}).timetable)
    assert warning == "This takes 17 fuel, and the ship has 14. It would run dry after 12d."


def hopper(origin="Home", **house):
    world = world_for("mm3e", origin, skill="60", sheet={"safety": "removed"}, house=COSTS | house)
    return start(world, jumps=[4])


def hop(campaign):
    do(campaign, "plot")
    while campaign.question:
        campaign.answer()
    campaign.do(JUMP)
    fly_on(campaign)


def test_a_run_of_starhops_is_one_jump_even_on_the_last_of_the_fuel():
    campaign = hopper(fuel_capacity=2)
    plan(campaign, "Rim", options={"mode": "starhop"})
    assert quote(campaign.world, assess(campaign.world, "Rim", options=HOPPING).timetable).fuel == (2, 2, 2)
    while campaign.state.ship.place.id != "Rim":
        hop(campaign)
    assert fuel_left(campaign.world) == 0


def test_a_full_stop_ends_the_run():
    campaign = hopper()
    plan(campaign, "Rim", options={"mode": "starhop"})
    hop(campaign)
    do(campaign, "full_stop")
    hop(campaign)
    assert fuel_left(campaign.world) == 30 - 2 - 2


def test_a_runs_days_are_counted_over_all_its_hops():
    campaign = hopper()
    plan(campaign, "Rim", options={"mode": "starhop"}, adjustments={"time": {"total": 10 * HOUR}})
    burnt = []
    for _ in range(5):
        hop(campaign)
        burnt.append(30 - fuel_left(campaign.world))
    assert burnt == [2, 2, 3, 3, 4]


def test_a_blind_journey_that_may_empty_the_tank_is_warned_of():
    world = world_for("mm3e", "Rim", data_age=None, house=COSTS)
    # To the Core it is 10 to 13 jumps, of 2 hours to 4 days each.
    assert "This takes 20 to 65 fuel, and the ship has 30." in shortages(world, assess(world, "Home").timetable)


def test_the_command_line_says_what_is_due_at_a_waypoint(capsys, tmp_path):
    adventure = (
        '[[deadlines]]\nname = "Keys"\nat = "Denon"\nafter = "2d"\n[[jobs]]\nname = "Seed"\nto = "Denon"\nafter = "5d"'
    )
    said = plotted(capsys, tmp_path, adventure, "--via", "Denon")
    assert all(f"{name}: the ship passes Denon, but won't stop there" in said for name in ("Keys", "Seed"))


def test_a_stop_for_fuel_before_a_jobs_waypoint_doesnt_lose_it():
    campaign = start(world_for("d20"), astrogation=[20], daily=[1] * 9)
    do(campaign, "take_job", name="Seed", destination="Middle", due=9 * DAY)
    plan(campaign, "Rim", via=["Middle"])
    for stop in ("Middle", "Colony"):
        do(campaign, "plan_refuelling", system=stop)
    do(campaign, "plot")
    do(campaign, "jump")
    fly_on(campaign)
    assert [due.name for due in flown_past(campaign.world, campaign.world.trip)] == ["Seed"]


def test_ahead_says_that_the_ship_wont_stop_at_a_waypoint():
    campaign = start(world_for("d20"), astrogation=[20], daily=[1] * 9)
    do(campaign, "take_job", name="Seed", destination="Middle", due=9 * DAY)
    jump(campaign, "Rim", via=["Middle"])
    assert ahead(campaign, Sort.DEADLINE)[0][:2] == ("Seed", "no stop at Middle")


def test_ahead_names_where_a_ship_that_is_off_course_comes_out():
    campaign = start(world_for("mm3e"), astrogation=[20])
    do(campaign, "save_deadline", deadline={"name": "Auction", "at": "Rim", "due": DAY})
    jump(campaign, "Rim")
    do(campaign, "send_off_course", system="Spur")
    assert ahead(campaign, Sort.ARRIVAL) == [("Come out at Spur", "not at Rim", 6 * HOUR)]
    assert ahead(campaign, Sort.DEADLINE)[0][:2] == ("Auction", "at Rim")


def test_ahead_times_a_jump_to_where_a_moved_anchor_is():
    campaign = with_a_planet()
    plot(campaign, "Edge", options={"coordinate": "Dock"})
    do(campaign, "move_body", body="Planet", system="Near")
    quoted, ((_, _, listed),) = span(campaign.world), ahead(campaign, Sort.ARRIVAL)
    promised = campaign.state.ship.course.seconds
    campaign.do(JUMP)
    voyage = campaign.state.ship.voyage
    assert quoted == (voyage.departed, voyage.arrives) and listed == voyage.arrives - voyage.departed != promised
