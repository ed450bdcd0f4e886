import pytest

from navicomputer.galaxy.chart import Chart
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from tests.rulesets.mm3e.shorthand import ship
from tests.support import CHART, assess, crew_log, do, plan, start, system

PURGED = Chart("grid", [*CHART.systems.values(), system("Lost", "K-5", charted=False)], CHART.lanes)


def without_data(era="empire", sheet=None, origin="Home", **faces):
    return start(ship(origin=origin, chart=PURGED, data_age=None, house={"era": era}, sheet=sheet), **faces)


def age(campaign):
    dated = campaign.world.ruleset.dial(campaign.world, None).dated
    return None if dated is None else (campaign.state.now - dated) / HOUR


@pytest.mark.parametrize("era", ["republic", "new-republic"])
@pytest.mark.parametrize(("face", "hours"), [(1, 6), (121, 8)])
def test_reputable_data_is_six_to_eight_hours_old(era, face, hours):
    campaign = without_data(era, {"licence": False}, data_age=[face])
    do(campaign, "buy_data")
    assert (age(campaign), campaign.state.now, assess(campaign.world, "Rim").dc) == (hours, 0, 10)


@pytest.mark.parametrize(("wait", "dc"), [(1, 10), (9, 12), (18, 15), (19, 30)])
def test_under_the_empire_it_ages_while_the_ship_waits_for_approval(wait, dc):
    campaign = without_data(data_age=[1], approval=[wait])
    do(campaign, "buy_data")
    assert (age(campaign), campaign.state.now, assess(campaign.world, "Rim").dc) == (6 + wait, wait * HOUR, dc)


def test_under_the_empire_it_takes_a_licence():
    campaign = without_data(sheet={"licence": False})
    with pytest.raises(Refusal, match="licensed"):
        do(campaign, "buy_data")
    do(campaign, "buy_licence")
    assert campaign.state.now == 3 * DAY
    do(campaign, "buy_data")
    assert campaign.state.ship.credits == 50_000 - 1000 - 100


def test_the_free_holonet_is_six_hours_old_and_closed_under_the_empire():
    campaign = without_data("new-republic", origin="Portless")
    do(campaign, "use_holonet")
    assert (age(campaign), campaign.state.ship.credits) == (6, 50_000)
    with pytest.raises(Refusal, match="closed"):
        do(without_data(), "use_holonet")


@pytest.mark.parametrize(
    ("source", "faces", "hours", "price"),
    [
        ("buy_stolen_data", {"stolen": [5]}, 11, 500),
        ("slice_for_data", {"slice": [20]}, 2.5, 0),
        ("slice_for_data", {"slice": [19]}, None, 0),
        ("bribe_for_data", {"bribe": [15], "data_age": [1]}, 6, 300),
        ("bribe_for_data", {"bribe": [14]}, None, 300),
        ("call_the_rebels", {}, 8, 0),
    ],
)
def test_the_ways_round_the_empire(source, faces, hours, price):
    campaign = without_data(sheet={"licence": False, "rebel_channel": True}, **faces)
    do(campaign, source)
    assert (age(campaign), campaign.state.ship.credits) == (hours, 50_000 - price)


@pytest.mark.parametrize(
    ("era", "origin", "source", "reason"),
    [
        ("empire", "Home", "call_the_rebels", "doesn't know"),
        ("republic", "Home", "call_the_rebels", "Imperial era"),
        ("republic", "Home", "bribe_for_data", "Imperial era"),
        ("empire", "Portless", "buy_data", "spaceport"),
        ("empire", "Portless", "buy_stolen_data", "spaceport"),
    ],
)
def test_a_source_that_is_out_of_reach_says_why(era, origin, source, reason):
    with pytest.raises(Refusal, match=reason):
        do(without_data(era, origin=origin), source)


def test_only_illicit_data_covers_a_restricted_world_and_an_inspector_finds_it():
    campaign = without_data("new-republic", stolen=[1])
    do(campaign, "use_holonet")
    assert assess(campaign.world, "Base").dc == 30
    plan(campaign, "Base")
    with pytest.raises(Refusal, match="Base is restricted"):
        do(campaign, "buy_data")
    do(campaign, "buy_stolen_data")
    assert assess(campaign.world, "Base").dc == 10
    do(campaign, "inspect")
    campaign.answer()
    assert any("illicit data" in line for line in crew_log(campaign))


def test_a_purged_world_is_blind_until_its_coordinates_are_recovered():
    campaign = without_data(stolen=[1])
    do(campaign, "buy_stolen_data")
    assert assess(campaign.world, "Lost").dc == 30
    do(campaign, "recover_coordinates", system="Lost", age=0)
    assert [assess(campaign.world, name).dc for name in ("Lost", "Rim")] == [5, 10]
