"""The chart, the drive, the three methods and the secret check."""

import pytest

from navicomputer.engine.model.fields import asked_first
from navicomputer.engine.model.terms import Adjustment
from navicomputer.gametime import HOUR, MINUTE
from navicomputer.refusal import Refusal
from navicomputer.storage.charts import shipped_chart
from navicomputer.table.table import Table
from tests.rulesets.foam.shorthand import TEN_LIGHT_YEARS, berth, flown, ship
from tests.support import assess, crew_log, do, fly_on, jump, plot, start


@pytest.mark.parametrize(
    ("one", "other", "light_years"),
    [
        ("Sol", "Proxima Centauri", 4.25),
        ("Sol", "Barnard's Star", 5.96),
        ("Sol", "Sirius", 8.6),
        ("Sol", "Tau Ceti", 11.9),
        ("Alpha Centauri", "Proxima Centauri", 0.21),
        ("Sirius", "Procyon", 5.24),
        ("Tau Ceti", "YZ Ceti", 1.6),
    ],
)
def test_the_stars_are_as_far_apart_as_they_really_are(one, other, light_years):
    chart = shipped_chart("nearby-stars")
    assert chart.find(one).distance_to(chart.find(other)) == pytest.approx(light_years, abs=0.05)


@pytest.mark.parametrize(
    ("drive", "destination", "hours"),
    [("10000c/10ly", "Edge", 8.766), ("10000c/10ly", "Near", 4.383), (" 1,000 C / 18.5 LY", "Far", 157.788)],
)
def test_the_clock_moves_by_distance_over_speed(drive, destination, hours):
    assessment = assess(ship(sheet={"drive": drive}), destination)
    assert (assessment.time.total, assessment.obstacle) == (pytest.approx(hours * HOUR, abs=1), None)


@pytest.mark.parametrize("drive", ["", "10000c", "10ly/10000c", "0c/10ly", "10000c/0ly", "-5c/1ly", "1,0c/1ly"])
def test_a_nonsensical_drive_is_refused(drive):
    with pytest.raises(Refusal, match="Hyperdrive"):
        ship(sheet={"drive": drive})


@pytest.mark.parametrize(
    ("method", "precise", "dc", "seconds"),
    [
        ("hand", False, 5, 10 * MINUTE),
        ("hand", True, 8, 50 * MINUTE),
        ("eyeball", False, 10, 6),
        ("eyeball", True, 13, 30),
        ("calculator", False, None, 6),
    ],
)
def test_each_methods_dc_and_time(method, precise, dc, seconds):
    options, campaign = {"method": method, "precise": precise}, start(ship())
    plot(campaign, "Edge", options=options)
    assert (assess(ship(), "Edge", options=options).dc, campaign.state.now) == (dc, seconds)


@pytest.mark.parametrize(
    ("world", "options", "cause"),
    [
        ({}, {"method": "calculator", "precise": True}, "can't make a precise plot"),
        ({"sheet": {"navicomputer": False}}, {"method": "calculator"}, "no working jump calculator"),
        ({"crew": ()}, {}, "Nobody is aboard"),
    ],
)
def test_what_cant_be_plotted(world, options, cause):
    with pytest.raises(Refusal, match=cause):
        plot(start(ship(**world)), "Edge", options=options)


@pytest.mark.parametrize(
    ("options", "face", "scatter"),
    [
        ({}, 2, None),
        ({}, 3, 14),
        ({}, 20, 14),
        ({"method": "eyeball"}, 7, None),
        ({"method": "eyeball"}, 8, 14),
        ({"precise": True}, 2, None),
        ({"precise": True}, 3, 14),
        ({"precise": True}, 5, 14),
        ({"precise": True}, 6, 0),
        ({"method": "eyeball", "precise": True}, 10, 14),
        ({"method": "eyeball", "precise": True}, 11, 0),
        ({"method": "calculator"}, 1, 14),
    ],
)
def test_one_roll_with_items_2_is_held_against_both_dcs(options, face, scatter):
    campaign = flown("Edge", ship(skill="2"), options, astrogation=[face], scatter=[14])
    off = berth(campaign).position.minus(berth(start(ship())).position).length
    assert (round(off, 3) if campaign.state.ship.place.id else None) == scatter


def test_the_gms_dc_moves_both_of_a_precise_plots():
    odds = assess(ship(), "Edge", options={"precise": True}, adjustments={"dc": Adjustment(total=14)}).odds
    assert (float(odds.success), float(odds.mishap)) == (7 / 20, 10 / 20)


def test_the_check_die_is_asked_for_first():
    assert asked_first(ship().ruleset.rules) == ["running_costs", "check_die"]


def figures(campaign):
    return Table(campaign).view().course.figures


def test_the_twenty_numbers_change_with_position_momentum_coordinate_and_window():
    def plotted(destination="Edge", first=None, **options):
        campaign = start(ship())
        if first:
            do(campaign, first[0], **first[1])
        plot(campaign, destination, options=options)
        return figures(campaign)

    variants = [plotted(), plotted(first=("thrust", {"up": 1})), plotted(first=("brake", {})), plotted("Near")]
    assert len({*variants, plotted(later="2h")}) == 5
    assert len(plotted()) == 20
    assert plotted() == plotted(method="eyeball", later="10m")


@pytest.mark.parametrize("options", [{}, {"precise": True}])
def test_the_crew_sees_the_same_whatever_the_check(options):
    def seen(face):
        campaign = start(ship(), astrogation=[face], distance=[1_000_000])
        plot(campaign, "Near", options=options)
        views = [Table(campaign).view()]
        do(campaign, "jump")
        views.append(Table(campaign).view())
        campaign.pass_time(campaign.state.ship.voyage.arrives - 1)
        return [*views, Table(campaign).view()], crew_log(campaign)

    assert seen(1) == seen(5) == seen(20)


def test_a_sound_jump_arrives_on_time():
    campaign = start(ship(), astrogation=[5])
    jump(campaign, "Edge")
    fly_on(campaign)
    assert (campaign.state.ship.place.id, campaign.state.now) == ("Edge", 10 * MINUTE + TEN_LIGHT_YEARS)
