import pytest

from navicomputer.engine.actions import repairs
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.ship import CrewMember
from navicomputer.engine.model.state import JUMP
from navicomputer.galaxy.squares import square_named, squares_between
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.table.table import Table
from tests.rulesets.narrative.table import bought, buy, dice, fly, menu, rolled, sheet, strains, world
from tests.support import assess, do, fly_on, gm_log, plan, plot, start

TO_RIM = 120 * HOUR
WEARY = (CrewMember(name="A", station="astrogator", skills={"strain": 5}), CrewMember(name="B", skills={"strain": 1}))


@pytest.mark.parametrize(
    ("face", "tier", "keys"),
    [
        ("SS", "advanced", "quicker, precise"),
        ("SA", "advanced", "boost, stopover"),
        ("SAA", "advanced", "boost, stopover, smooth"),
        ("SAAA", "intermediate", "boost, stopover, smooth, efficient"),
        ("R", "advanced", "quickest, insight, shortcut, boost/R, smooth/R, efficient/R"),
        ("ST", "advanced", "surge, setback, stray"),
        ("STT", "advanced", "surge, setback, stray, mynocks, rough, debris"),
        ("STTT", "advanced", "surge, setback, stray, mynocks, rough, debris, inefficient, emergency abort"),
        ("SSD", "advanced", "surge/D, setback/D, mynocks/D, rough/D, debris/D, inefficient/D, emergency abort/D, "
         "hyperdrive damage"),
        ("AAA", "advanced", "boost"),
        ("TT", "advanced", "surge, setback, mynocks"),
        ("TTT", "advanced", "off course, emergency abort"),
        ("DD", "advanced", "off course/D, emergency abort/D, hyperdrive damage, gravity shadow collision"),
        ("SAAA", "basic", "faster, stopover"),
        ("R", "basic", "quickest, insight, halve"),
        ("STTT", "basic", "stray, slower/T"),
        ("SSD", "basic", "off course, emergency abort, hyperdrive damage, gravity shadow collision"),
    ],
)  # fmt: skip
def test_the_menu_has_just_what_the_symbols_can_buy(face, tier, keys):
    assert set(menu(rolled(face, tier))) == set(keys.split(", "))


def test_with_nothing_to_spend_there_is_no_menu_and_nothing_is_spent_unasked():
    assert rolled("SAT").question is None
    assert bought("SSAAAR").state.ship.course.seconds == TO_RIM


@pytest.mark.parametrize("keys", [("smooth", "boost", "boost"), ("efficient", "efficient/R"), ("rough",)])
def test_what_cannot_be_bought_is_refused(keys):
    with pytest.raises(Refusal):
        buy(rolled("SAAAR"), *keys)


def test_automatic_symbols_join_the_roll():
    campaign = start(world(), astrogation=["ST"])
    plot(campaign, "Rim", options={"recent_run": True})
    assert campaign.question.exchanges[-1].request.purse == "A"


@pytest.mark.parametrize(
    ("face", "keys", "route", "seconds"),
    [
        ("SS", (), "lanes", 120),
        ("SS", (), "direct", 600),
        ("SSS", ("quicker",) * 2, "direct", 450),
        ("S" * 9, ("quicker",) * 6, "lanes", 30),
        ("R", ("quickest",), "direct", 150),
    ],
)
def test_plotting_time(face, keys, route, seconds):
    assert bought(face, *keys, route=route).state.now == seconds


@pytest.mark.parametrize(
    ("face", "keys", "changes", "percent"),
    [
        ("SAAA", ["efficient"], {}, 75),
        ("R", ["efficient/R"], {}, 75),
        ("STTT", ["inefficient"], {}, 125),
        ("SSD", ["inefficient/D"], {}, 125),
        ("SAAA", ["faster"] * 3, {"tier": "basic"}, 85),
        ("STT", ["slower/T"] * 2, {"tier": "basic"}, 110),
        ("STT", ["faster/T"] * 2, {"tier": "basic", "house": {"threat_slows": False}}, 90),
        ("R", ["halve"], {"tier": "basic"}, 50),
        ("SAAA", ["piloting up"] * 2, {"route": "direct"}, 90),
        ("STTTT", ["piloting down"] * 3, {"route": "direct"}, 115),
    ],
)
def test_travel_time(face, keys, changes, percent):
    campaign = bought(face, *keys, **changes)
    do(campaign, "jump")
    assert campaign.state.ship.voyage.arrives - campaign.state.now == TO_RIM * percent // 100


@pytest.mark.parametrize(
    ("symbols", "piloting"), [("TTTT", 0), ("TTT", 0), ("TT", 1), ("T", 2), ("S", 3), ("A", 4), ("AA", 5), ("AAA", 5)]
)
def test_the_websites_piloting_input(symbols, piloting):
    assert f"Hyper speed 15, piloting {piloting}" in gm_log(bought("S" + symbols, route="direct"))


def test_the_gm_may_type_in_any_time():
    campaign = rolled("S", route="direct")
    do(campaign, "set_travel_time", time="7h")
    do(campaign, "jump")
    assert campaign.state.ship.voyage.arrives - campaign.state.now == 7 * HOUR


@pytest.mark.parametrize(
    ("face", "keys", "minutes"), [("SS", [], 60), ("SSS", ["precise"] * 2, 15), ("ST", ["stray"], 120)]
)
def test_the_exit_point_sets_the_sublight_run(face, keys, minutes):
    assert fly(bought(face, *keys)).state.now == 120 + TO_RIM + minutes * 60


@pytest.mark.parametrize(("face", "key", "after"), [("SAA", "smooth", [3, 0]), ("STT", "rough", [7, 3])])
def test_everyone_aboard_feels_the_trip(face, key, after):
    assert strains(fly(bought(face, key, crew=WEARY))) == after


def test_a_surge_strains_the_ship_at_once_and_debris_strikes_at_the_end():
    campaign = bought("STTT", "surge", "debris")
    assert (sheet(campaign).system_strain, sheet(campaign).hull_trauma) == (1, 0)
    assert sheet(fly(campaign)).hull_trauma == 1


def test_mynocks_feed_until_they_are_dealt_with():
    campaign = fly(bought("STT", "mynocks", later=["S", "S"]))
    assert sheet(campaign).system_strain == 3
    plot(campaign, "Middle")
    assert sheet(fly(campaign)).system_strain == 4
    campaign.do(repairs.repair(id=campaign.state.ship.faults[0].id))
    plot(campaign, "Colony")
    assert sheet(fly(campaign)).system_strain == 4


def test_a_ship_strained_past_its_threshold_cannot_jump_until_mended():
    campaign = bought("ST", "surge", sheet={"system_strain": 15})
    assert "System strain is past its threshold" in campaign.objection(JUMP)
    do(campaign, "mend", strain=1)
    assert campaign.objection(JUMP) is None


def test_a_boost_or_setback_waits_for_the_next_check_on_that_route_either_way():
    campaign = fly(bought("SSAAD", "boost", "boost", "setback/D", later=["STT"]))
    assert dice(campaign.world, "Home") == {"ability": 2, "boost": 2, "difficulty": 1, "setback": 2}
    assert "boost" not in dice(campaign.world, "Colony")
    plot(campaign, "Home")
    assert dice(campaign.world, "Home") == {"ability": 2, "difficulty": 1, "setback": 1}


def test_a_shortcut_lasts_and_can_be_sold_once():
    campaign = fly(bought("R", "shortcut", later=["STT"]))
    plot(campaign, "Home")
    do(campaign, "sell_shortcut", price=700)
    campaign.answer()
    assert (dice(campaign.world, "Home")["boost"], campaign.state.ship.credits) == (1, 50_700)
    with pytest.raises(Refusal, match="no shortcut"):
        do(campaign, "sell_shortcut")


def test_the_gm_may_set_what_is_remembered():
    campaign = start(world())
    do(campaign, "set_route_dice", origin="Colony", destination="Home", boosts=1, setbacks=2, shortcuts=2)
    assert dice(campaign.world, "Colony") == {"ability": 2, "boost": 3, "difficulty": 1, "setback": 2}


def test_a_route_that_the_astrogator_ran_recently_gives_two_advantage():
    campaign = fly(rolled("S"))
    assert [assess(campaign.world, name).pool.added for name in ("Home", "Colony")] == ["AA", ""]
    stranger = campaign.world.with_state(campaign.state.but(ship=campaign.state.ship.but(crew=WEARY)))
    assert assess(stranger, "Home").pool.added == ""
    do(campaign, "wait", time=35 * DAY)
    assert assess(campaign.world, "Home").pool.added == ""


def test_a_triumphs_insight_makes_the_routes_data_current():
    campaign = fly(bought("R", "insight", data_age=None))
    assert [dice(campaign.world, name)["difficulty"] for name in ("Home", "Colony")] == [1, 2]


def test_each_failure_leaves_no_course_and_adds_a_setback_until_one_is_found():
    campaign, setbacks = rolled("F", to="Colony", later=["-", "S"]), []
    assert (campaign.state.ship.course, campaign.state.now) == (None, 120)
    for _ in range(2):
        setbacks.append(dice(campaign.world, "Colony")["setback"])
        do(campaign, "plot")
    assert setbacks == [1, 2] and campaign.state.ship.course and "setback" not in dice(campaign.world, "Colony")


def test_the_ship_may_put_in_at_a_stopover_and_go_on_with_no_new_check():
    campaign = bought("SA", "stopover")
    campaign.answer(Answer(value="Middle"))
    fly(campaign).answer(Answer(value="in"))
    assert campaign.world.at_port and campaign.state.ship.place.id == "Middle"
    assert campaign.state.ship.course.seconds == pytest.approx(TO_RIM / 3, rel=0.02)
    assert fly(campaign).state.ship.place.id == "Rim"
    assert assess(campaign.world, "Home").pool.added == "AA"


def test_flying_past_a_stopover_costs_no_time():
    campaign = bought("SA", "stopover")
    campaign.answer()
    fly(campaign).answer()
    fly_on(campaign)
    assert (campaign.state.ship.place.id, campaign.state.now) == ("Rim", 120 + TO_RIM + HOUR)


@pytest.mark.parametrize("face", ["STTT", "TTT"])
def test_an_abort_strands_the_ship_to_plot_again(face):
    campaign = fly(bought(face, "emergency abort"))
    ship = campaign.state.ship
    assert (ship.place.id, ship.course, ship.voyage, ship.faults) == (None, None, None, ())
    assert campaign.state.now < 120 + TO_RIM and assess(campaign.world, "Rim").obstacle is None


def test_after_a_failure_the_rest_of_the_symbols_may_go_on_the_trip():
    campaign = rolled("TTTTT", crew=WEARY)
    buy(campaign, "emergency abort")
    assert "inefficient" not in menu(campaign)
    buy(campaign, "rough")
    assert strains(fly(campaign)) == [7, 3]


def test_off_course_ends_far_from_the_destination_or_in_deep_space():
    campaign = bought("TTT", "off course")
    do(campaign, "jump")
    fly_on(campaign)
    [where] = campaign.question.reviewed
    campaign.answer(Answer(value=list(where.request.options)[-1]), where.key)
    campaign.accept()
    place = campaign.state.ship.place
    assert place.id is None and squares_between(place.square, square_named("I-5")) >= 4


def test_drive_damage_leaves_the_backup_or_nothing_until_repaired():
    campaign = fly(bought("SSD", "hyperdrive damage"))
    assert assess(campaign.world, "Rim").obstacle == "The ship has no working hyperdrive."
    campaign.do(repairs.repair(id=campaign.state.ship.faults[0].id))
    assert assess(campaign.world, "Rim").obstacle is None
    spare = fly(bought("SSD", "hyperdrive damage", sheet={"backup_hyperdrive": 12}))
    assert assess(spare.world, "Home").time.terms[-1].label == "Class 12 backup drive"


def test_a_collision_is_a_critical_hit_at_thirty_more():
    campaign = fly(bought("DD", "gravity shadow collision", mishap=[61]))
    assert [fault.label for fault in campaign.state.ship.faults] == ["Critical hit: Engine damage"]
    assert campaign.state.ship.place.id is None and campaign.state.ship.alert.name == "Gravity shadow collision"


@pytest.mark.parametrize("key", ["off course/D", "emergency abort/D", "hyperdrive damage", "gravity shadow collision"])
def test_a_mishap_that_is_waved_off_never_happened(key):
    campaign = bought("DD", key)
    do(campaign, "jump")
    fly_on(campaign)
    campaign.wave_off()
    fly_on(campaign)
    ship = campaign.state.ship
    assert (ship.place.id, ship.faults, campaign.state.now) == ("Rim", (), 120 + TO_RIM + HOUR)


@pytest.mark.parametrize(
    ("face", "key"),
    [("SSSDD", key) for key in ("emergency abort/D", "hyperdrive damage", "gravity shadow collision", "debris/D")],
)
def test_the_crew_sees_nothing_of_what_is_to_come(face, key):
    doomed, spared = bought(face, key), bought(face)
    assert Table(doomed).view() == Table(spared).view()
    for campaign in (doomed, spared):
        do(campaign, "jump")
    until = doomed.state.agenda[0].at - 1
    for campaign in (doomed, spared):
        campaign.pass_time(until)
    assert Table(doomed).view() == Table(spared).view()


def test_the_crew_cannot_tell_being_off_course_from_an_abort_to_come():
    assert Table(bought("TTT", "off course")).view() == Table(bought("TTT", "emergency abort")).view()


def test_counterfeit_charts_look_like_any_others():
    honest, cheated = start(world()), start(world())
    do(honest, "update_charts")
    do(cheated, "update_charts", counterfeit=True)
    plan(cheated, "Rim")
    assert Table(honest).view() == Table(cheated).view()
    assert dice(cheated.world, "Rim")["difficulty"] == 2


def test_a_run_is_as_recent_after_the_date_is_set():
    campaign = fly(rolled("S"))
    do(campaign, "set_date", date=499 * DAY)
    assert assess(campaign.world, "Home").pool.added == "AA"


def test_the_gms_forms_start_from_how_things_stand():
    campaign = bought("SSAAD", "boost", "boost", "surge/D", sheet={"hull_trauma": 3})
    suggested = {each.id: each.suggests(campaign.world) for each in campaign.world.ruleset.actions}
    assert suggested["mend"] == {"hull": 3, "strain": 1, "time": 24 * 3600, "price": 1000}
    assert suggested["set_travel_time"] == {"time": TO_RIM}
    assert (suggested["set_route_dice"]["destination"], suggested["set_route_dice"]["boosts"]) == ("Rim", 2)
