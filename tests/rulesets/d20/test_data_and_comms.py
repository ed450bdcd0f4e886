"""Where data comes from, and whom the ship can reach."""

import pytest

from navicomputer.gametime import DAY
from navicomputer.refusal import Refusal
from tests.rulesets.d20.shorthand import CALM, ship, suffer
from tests.rulesets.shorthand import member, sheet_of
from tests.support import assess, crew_log, do, fly_on, jump, plan, start, world_for

PURSE = 50_000


def without_data(origin="Home", house=None, faces=None, **sheet):
    return start(world_for("d20", origin, data_age=None, sheet=sheet, house=house), **faces or {})


def age_and_dc(campaign, destination, **trip):
    assessment = assess(campaign.world, destination, **trip)
    return None if assessment.data_dated is None else campaign.state.now - assessment.data_dated, assessment.dc


def spent(campaign):
    return PURSE - campaign.state.ship.credits


def channel(campaign, label):
    return next(fact.value for fact in campaign.world.ruleset.channels(campaign.world) if fact.label == label)


@pytest.mark.parametrize(
    ("origin", "destination", "route", "age", "dc"),
    [
        ("Home", "Rim", "best", 0, 10),
        ("Home", "Neighbour", "best", 0, 10),
        ("Home", "Loner", "best", DAY, 15),
        ("Middle", "Spur", "best", DAY, 15),
        ("Home", "Rim", "direct", 5 * DAY, 20),
        ("Backwater", "Home", "best", 5 * DAY, 20),
        ("Home", "Hutt", "best", 5 * DAY, 20),
        ("Home", "Depths", "best", None, 30),
        ("Home", "Wilds", "best", None, 30),
        ("Home", "Beyond", "best", None, 30),
        ("Home", "Base", "best", None, 30),
        ("Home", "Portless", "best", None, 30),
    ],
)
def test_ministry_data_by_route(origin, destination, route, age, dc):
    campaign = without_data(origin)
    do(campaign, "buy_ministry_data")
    assert (*age_and_dc(campaign, destination, route=route), spent(campaign)) == (age, dc, 150)


@pytest.mark.parametrize(
    ("destination", "age", "dc"),
    [("Rim", DAY, 15), ("Base", DAY, 15), ("Depths", 5 * DAY, 20), ("Wilds", 5 * DAY, 20), ("Beyond", 35 * DAY, 25)],
)
def test_guild_data_is_for_one_pair_of_systems(destination, age, dc):
    campaign = without_data()
    plan(campaign, destination)
    do(campaign, "buy_guild_data")
    if destination == "Beyond":
        campaign.answer()
    assert (*age_and_dc(campaign, destination), spent(campaign)) == (age, dc, 500)
    assert age_and_dc(campaign, "Colony") == (None, 30)


@pytest.mark.parametrize("source", ["buy_ministry_data", "buy_guild_data"])
def test_bought_data_is_in_the_band_it_was_sold_as_under_either_table(source):
    campaign = without_data(house={"edge_is_fresher": True})
    plan(campaign, "Loner")
    do(campaign, source)
    assert assess(campaign.world, "Loner").dc == 15


@pytest.mark.parametrize("source", ["buy_ministry_data", "bribe_for_data", "slice_for_data"])
def test_the_ministrys_data_is_not_sold_for_a_trip_that_it_lacks(source):
    campaign = without_data()
    plan(campaign, "Depths")
    with pytest.raises(Refusal, match="no data for Depths"):
        do(campaign, source)


@pytest.mark.parametrize("licence", ["captains_licence", "operating_licence"])
def test_the_ministry_wants_both_licences(licence):
    campaign = without_data(**{licence: False})
    with pytest.raises(Refusal, match="licence"):
        do(campaign, "buy_ministry_data")
    do(campaign, "renew_licences")
    do(campaign, "buy_ministry_data")
    assert (spent(campaign), sheet_of(campaign).spacers_manual) == (25 + 150, True)


@pytest.mark.parametrize(
    ("era", "gear", "sold"),
    [
        ("old-republic", "hypertransceiver", True),
        ("old-republic", "subspace radio", False),
        ("clone-wars", "HoloNet transceiver", False),
        ("empire", "HoloNet transceiver", False),
        ("new-republic", "HoloNet transceiver", False),
    ],
)
def test_away_from_a_port_the_ministry_sells_by_holonet_before_the_clone_wars(era, gear, sold):
    campaign = without_data("Portless", house={"era": era}, comms=gear)
    assert (campaign.objection(campaign.world.ruleset.procedure("buy_ministry_data")()) is None) == sold


@pytest.mark.parametrize(
    ("source", "faces", "dc", "price"),
    [
        ("bribe_for_data", {"bribe": [10]}, 10, 300),
        ("bribe_for_data", {"bribe": [9]}, 30, 0),
        ("slice_for_data", {"slice": [20]}, 10, 0),
        ("slice_for_data", {"slice": [19]}, 30, 0),
    ],
)
def test_a_bribe_or_a_slice_needs_no_licence(source, faces, dc, price):
    campaign = without_data(faces=faces, captains_licence=False)
    do(campaign, source)
    assert (assess(campaign.world, "Rim").dc, spent(campaign)) == (dc, price)


def test_data_that_the_crew_cant_afford_is_refused():
    campaign = without_data(house={"ministry_price": PURSE + 1})
    with pytest.raises(Refusal, match="50,001 credits"):
        do(campaign, "buy_ministry_data")
    assert campaign.state.ship.data == ()


def test_the_ships_own_data_dates_from_its_arrival_and_serves_for_the_way_back():
    campaign = without_data(faces={"daily": CALM})
    jump(campaign, "Rim")
    fly_on(campaign)
    do(campaign, "wait", time="2d")
    assert age_and_dc(campaign, "Home") == (2 * DAY, 15)
    assert age_and_dc(campaign, "Colony") == (None, 30)


def test_the_freshest_record_that_covers_the_route_is_used():
    campaign = start(world_for("d20", data_age=3 * DAY))
    do(campaign, "buy_ministry_data")
    assert [age_and_dc(campaign, to)[0] for to in ("Rim", "Loner", "Backwater")] == [0, DAY, 3 * DAY]


def test_a_stranded_ship_plots_with_the_aborted_courses_data():
    campaign = suffer(18, pilot=[20])
    assert assess(campaign.world, "Portless").data_dated == campaign.state.ship.course.data_dated


@pytest.mark.parametrize(
    ("era", "gear", "military", "holonet"),
    [
        ("old-republic", "basic radio", False, "It takes"),
        ("old-republic", "subspace radio", False, "It takes"),
        ("old-republic", "hypertransceiver", False, "Open"),
        ("new-republic", "HoloNet transceiver", False, "Open"),
        ("clone-wars", "HoloNet transceiver", False, "Military only"),
        ("empire", "hypertransceiver", False, "Military only"),
        ("empire", "hypertransceiver", True, "Open"),
    ],
)
def test_gear_and_era_decide_who_reaches_the_holonet(era, gear, military, holonet):
    assert channel(without_data(house={"era": era}, comms=gear, military=military), "HoloNet").startswith(holonet)


@pytest.mark.parametrize(("action", "label"), [("slice_holonet", "HoloNet"), ("slice_planet", "Planet's channel")])
def test_a_slice_is_dc_20_and_lasts_until_the_next_jump(action, label):
    slicer = member(computer_use=5, computer_use_trained=True)
    campaign = start(world_for("d20", sheet={"comms": "hypertransceiver"}, crew=(slicer,)), slice=[14, 15], daily=CALM)
    do(campaign, action)
    assert channel(campaign, label) != "Sliced"
    do(campaign, action)
    assert channel(campaign, label) == "Sliced"
    for destination in ("Twin", "Home"):
        jump(campaign, destination)
        assert channel(campaign, label) == "No signal reaches hyperspace."
        fly_on(campaign)
    assert channel(campaign, label) != "Sliced"


def test_a_sliced_holonet_reaches_the_guild():
    campaign = without_data("Portless", faces={"slice": [20]}, comms="hypertransceiver")
    plan(campaign, "Home")
    with pytest.raises(Refusal, match="spaceport"):
        do(campaign, "buy_guild_data")
    do(campaign, "slice_holonet")
    do(campaign, "buy_guild_data")
    assert assess(campaign.world, "Home").dc == 15


def test_a_planets_channel_can_be_searched_where_there_is_one():
    campaign = start(ship(), search=[15])
    do(campaign, "search_planet", dc=15)
    assert crew_log(campaign)[-1] == "The information channel at Home had the answer"
    with pytest.raises(Refusal, match="Nothing here"):
        do(without_data("Portless"), "search_planet")


def test_the_gms_message_to_spacers_is_heard_on_arrival_and_not_before():
    campaign = start(ship(), daily=CALM)
    do(campaign, "write_message", system="Rim", text="Blockade in force.")
    jump(campaign, "Rim")
    assert not any("Blockade" in line for line in crew_log(campaign))
    fly_on(campaign)
    assert crew_log(campaign)[-1] == "Message to spacers: Blockade in force."
