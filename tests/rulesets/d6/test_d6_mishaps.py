"""Every row of the mishap table, and what later rules make of it."""

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.story.fleeing import refuges
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from tests.support import assess, crew_log, do, fly_on, jump, plot, start, world_for

TRIP = 72 * HOUR


def struck(row, accept=True, **faces):
    """After a miss by 3, a tenth of the way along."""
    world = world_for("d6", sheet={"backup_hyperdrive": 10})
    campaign = start(world, astrogation=[8, 60], mishap=[row], strike=[100_000], **faces)
    jump(campaign, "Rim")
    fly_on(campaign)
    if accept:
        campaign.accept()
    return campaign


def time_flown(campaign):
    voyage = campaign.state.ship.voyage
    return voyage.arrives - voyage.departed


def repair(campaign, label):
    do(campaign, "repair", id=next(each.id for each in campaign.state.ship.faults if each.label == label))


def test_2_damages_the_drive_until_a_repair_at_15():
    campaign = struck(2, repair=[14, 15])
    assert (campaign.state.ship.voyage, campaign.state.ship.course) == (None, None)
    for rating in (10, 10):
        assert campaign.world.ruleset.drive(campaign.world).rating == rating
        repair(campaign, "Hyperdrive damaged")
    assert campaign.world.ruleset.drive(campaign.world).rating == 1


@pytest.mark.parametrize("row", [3, 4])
@pytest.mark.parametrize(("longer", "hours"), [(3, -18), (4, 18)])
def test_3_and_4_change_the_trip_by_a_die_of_hours_for_each_point_missed(row, longer, hours):
    campaign = struck(row, accept=False, hours=[18], longer=[longer])
    assert [str(each.request.dice) for each in campaign.question.exchanges] == ["2d6", "3d6", "d6"]
    campaign.accept()
    assert time_flown(campaign) == TRIP + hours * HOUR
    fly_on(campaign)
    assert campaign.state.ship.place.name == "Rim"


def test_radiation_brings_the_ship_in_no_sooner_than_at_once():
    campaign = start(world_for("d6"), astrogation=[8], mishap=[3], strike=[999_000], hours=[18], longer=[1])
    jump(campaign, "Rim")
    fly_on(campaign)
    campaign.accept()
    assert campaign.state.ship.voyage.arrives == campaign.state.now + 1


@pytest.mark.parametrize("row", [5, 6])
def test_5_and_6_cut_out_and_the_crew_plots_again(row):
    ship = struck(row).state.ship
    assert (ship.voyage, ship.course, ship.place.id, ship.faults) == (None, None, None, ())


@pytest.mark.parametrize("row", [7, 8])
def test_7_and_8_take_the_whole_time_and_end_in_another_system_where_a_plot_takes_a_day(row):
    campaign = struck(row)
    departed = campaign.state.ship.voyage.departed
    assert not campaign.state.ship.alert and "Off course" not in " ".join(crew_log(campaign))
    fly_on(campaign)
    assert campaign.state.now - departed == TRIP and "Off course" in " ".join(crew_log(campaign))
    place, then = campaign.state.ship.place, campaign.state.now
    assert place == campaign.world.chart.systems[place.id].place
    assert place.id not in (None, "Rim") and not campaign.state.ship.position_known
    assert f"came out at {place.name}" not in " ".join(crew_log(campaign))
    plot(campaign, "Rim")
    assert campaign.state.now - then == DAY and campaign.state.ship.position_known


def test_a_lost_crew_can_neither_rush_a_plot_nor_flee():
    fly_on(campaign := struck(7))
    with pytest.raises(Refusal, match="lost"):
        plot(campaign, "Rim", options={"rush": True})
    with pytest.raises(Refusal, match="lost"):
        list(refuges(campaign.world))


def test_9_adds_a_die_of_days():
    assert time_flown(struck(9, days=[4])) == TRIP + 4 * DAY


@pytest.mark.parametrize(("system", "difficulty"), [("sensors", 16), ("navicomputer", 46)])
def test_10_damages_another_system(system, difficulty):
    campaign = struck(10, accept=False)
    campaign.answer(Answer(value=system), "damaged#0")
    campaign.accept()
    fly_on(campaign)
    assert campaign.state.ship.place.name == "Rim" and not campaign.world.works(system)
    assert assess(campaign.world, "Home").dc == difficulty


@pytest.mark.parametrize("row", [11, 12])
def test_11_and_12_do_heavy_damage_and_open_a_breach(row):
    campaign = struck(row)
    assert "breach" in assess(campaign.world, "Rim").obstacle
    repair(campaign, "Hull breach")
    planned = assess(campaign.world, "Rim", route="direct")
    assert (planned.obstacle, planned.dc) == (None, 35)
    repair(campaign, "Heavy damage")
    assert assess(campaign.world, "Rim", route="direct").dc == 25
