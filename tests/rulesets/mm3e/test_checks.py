from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.state import Asking
from navicomputer.gametime import DAY, HOUR, MINUTE, parse_duration
from navicomputer.rulesets.mm3e.checks import degrees
from tests.rulesets.mm3e.shorthand import OBLIVIOUS, astrogator, ship
from tests.rulesets.shorthand import member
from tests.support import gm_log, plot, start

TIMES = "6s 12s 30s 1m 2m 4m 8m 15m 30m 1h 2h 4h 8h 16h 1d 2d 4d 7d 14d"


@pytest.mark.parametrize(("rank", "time"), list(enumerate(TIMES.split())))
def test_time_ranks(rank, time):
    assert degrees.time_of(rank) == parse_duration(time)
    assert degrees.rank_of(parse_duration(time)) == rank


def test_a_time_between_rows_takes_the_higher_rank():
    assert degrees.rank_of(6 * HOUR) == 12
    assert degrees.shifted(9 * MINUTE, 1) == 30 * MINUTE
    assert degrees.shifted(16 * HOUR, 1) == DAY


@pytest.mark.parametrize(
    ("least", "most", "degree"),
    [(0, 4, 1), (5, 9, 2), (10, 14, 3), (15, 40, 4), (-5, -1, -1), (-10, -6, -2), (-15, -11, -3), (-40, -16, -4)],
)
def test_degrees(least, most, degree):
    assert {degrees.degree_of(margin) for margin in range(least, most + 1)} == {degree}


@pytest.mark.parametrize(("margin", "degree"), [(-30, -3), (-6, -1), (-5, 1), (0, 2), (20, 4)])
def test_a_natural_twenty_is_a_degree_better(margin, degree):
    assert degrees.degree_of(margin, natural_twenty=True) == degree


def test_a_natural_twenty_saves_a_plot_and_a_total_typed_by_the_gm_is_not_one():
    for answer, sound in ((Answer(value=20), True), (Answer(value=24, is_total=True), False)):
        campaign = start(ship(), asking=Asking.PLAYERS, notice=OBLIVIOUS)
        plot(campaign, "Rim", adjustments={"dc": {"total": 25}})
        campaign.answer(answer)
        assert campaign.state.ship.course.sound is sound


@pytest.mark.parametrize(("skill", "sound"), [("0", True), ("-1", False)])
def test_a_routine_check_takes_ten(skill, sound):
    campaign = start(ship(skill=skill), notice=OBLIVIOUS)
    plot(campaign, "Rim", options={"routine": True})
    assert campaign.state.ship.course.sound is sound
    assert "astrogation" not in campaign.state.ship.rolls_made


@pytest.mark.parametrize(
    ("faces", "total"),
    [([10, 9], 10), ([15, 9], 12), ([10, 10], 12), ([15, 10], 15), ([20, 9], 15), ([10, 4], 10), ([9, 9], 8)],
)
def test_a_team_check_sums_the_helpers_degrees(faces, total):
    crew = (astrogator(), member("A", helps=True), member("B", helps=True), member("Idle"))
    campaign = start(ship(crew=crew), astrogation=[10], help=faces, notice=OBLIVIOUS)
    plot(campaign, "Rim", options={"team": True})
    assert any("astrogation" in line and f"{total} against DC 10" in line for line in gm_log(campaign))


def test_the_chances_of_a_team_check_are_those_of_every_way_its_dice_can_fall():
    found = Counter()
    for own, first, second in product(range(1, 21), repeat=3):
        helped = degrees.degree_of(first + 3 - 10, first == 20) + degrees.degree_of(second - 4 - 10, second == 20)
        bonus = 5 if helped >= 3 else 2 if helped >= 1 else -2 if helped <= -2 else 0
        found[degrees.degree_of(own + bonus - 14, own == 20)] += 1
    assert degrees.chances(-14, (3, -4)) == {degree: Fraction(found[degree], 8000) for degree in degrees.DEGREES}
