"""Pairs of campaigns that differ only in a secret must look the same to the crew."""

import pytest

from navicomputer.engine.crew.build_view import player_view
from navicomputer.engine.crew.view import Clock, Staging
from navicomputer.engine.model.log import LogFilter
from navicomputer.gametime import HOUR
from navicomputer.table.table import Table
from tests.rulesets.mm3e.shorthand import BLIND, HOP, OBLIVIOUS, answer, astrogator, hop, hopper, meet, set_out, ship
from tests.rulesets.shorthand import member
from tests.support import Wall, crew_log, do, fly_on, plot, start


def seen(table):
    return table.view(), [event.as_told() for _, event in table.campaign.events(LogFilter(secret=False))]


def decide(table, step):
    """The crew sees nothing of it while the GM is asked."""
    before = seen(table)
    step()
    while question := table.campaign.question:
        assert seen(table) == before
        table.pace.do(lambda campaign: campaign.accept() if question.alert else campaign.answer())


def watch_the_jump(campaign):
    table = Table(campaign, Wall())
    views = [seen(table)]
    for step in (table.pace.start_countdown, table.pace.jump_now, table.pace.go_on, table.pace.skip):
        decide(table, step)
        views.append(seen(table))
    return views


@pytest.mark.parametrize("options", [{}, {"team": True}, {"shortcut": True}])
def test_an_unnoticed_failure_looks_like_a_good_course(options):
    def flown(face):
        crew = (astrogator(), member(helps=True))
        campaign = start(ship(crew=crew), astrogation=[face], help=[face], notice=OBLIVIOUS)
        plot(campaign, "Rim", options=options)
        assert campaign.state.ship.course.sound is (face == 20)
        return watch_the_jump(campaign)

    assert flown(20) == flown(1)


def test_the_crew_sees_nothing_of_a_mishap_until_it_strikes():
    def flown(face):
        campaign, wall = start(ship(), astrogation=[face], notice=OBLIVIOUS), Wall()
        plot(campaign, "Rim")
        table = Table(campaign, wall)
        decide(table, table.pace.jump_now)
        decide(table, table.pace.go_on)
        wall.time = 0.01
        table.pace.tick()
        assert bool(campaign.state.settled) is (face == 1)
        return seen(table)

    assert flown(19) == flown(1)


@pytest.mark.parametrize("options", [HOP, BLIND])
def test_neither_a_failure_nor_the_true_time_nor_the_number_of_jumps_shows(options):
    def flown(face, rank, jumps):
        campaign = start(hopper("12" if options is BLIND else "-5"), astrogation=[face], rank=[rank], notice=OBLIVIOUS)
        set_out(campaign, "Rim", jumps, options)
        return watch_the_jump(campaign)

    assert flown(1, 7, 11) in [flown(success, 1, 2) for success in (19, 20)]


@pytest.mark.parametrize("options", [HOP, BLIND])
@pytest.mark.parametrize("route", ["best", "lanes"])
def test_nothing_between_jumps_tells_how_many_are_left(options, route):
    def flown(jumps):
        campaign, views = start(hopper()), []
        set_out(campaign, "Hutt", jumps, options, route=route)
        for _ in range(4):
            views += watch_the_jump(campaign)
            fly_on(campaign)
            if campaign.question:
                answer(campaign, HOUR)
            views.append(seen(Table(campaign)))
            do(campaign, "plot")
        return views

    assert flown(5) == flown(19)


def test_nor_does_a_full_stop_or_the_gm_changing_the_number():
    def flown(jumps):
        campaign = start(hopper())
        set_out(campaign, "Rim", 6)
        hop(campaign)
        do(campaign, "set_jumps_to_go", count=jumps)
        hop(campaign)
        do(campaign, "full_stop")
        return seen(Table(campaign))

    assert flown(2) == flown(30)


@pytest.mark.parametrize("options", [HOP, BLIND])
def test_nor_do_the_odds_when_the_gm_shows_them(options):
    def shown(jumps):
        campaign = start(hopper("25"), astrogation=[19])
        set_out(campaign, "Rim", jumps, options)
        # The secret number outlasts the course, and with none laid in the odds can be shown.
        do(campaign, "scrap_course")
        odds = player_view(campaign.world, Clock(time=0), None, (), Staging(showing_odds=True)).odds
        assert odds
        return odds

    assert shown(2) == shown(12)


def test_the_true_arrival_stays_secret_after_radiation():
    def flown(face):
        campaign = meet(15, radiation=[face])
        campaign.accept()
        return seen(Table(campaign))

    assert flown(1) == flown(2)


def test_the_crew_learns_that_they_are_off_course_only_on_coming_out():
    astray, spared = meet(17), meet(17)
    astray.accept()
    spared.wave_off()
    assert seen(Table(astray)) == seen(Table(spared))
    fly_on(astray)
    assert [line.split(".")[0] for line in crew_log(astray)[-3:-1]] == ["Off course", "Arrived at Middle"]


def test_where_the_ship_is_off_course_for_stays_secret():
    def flown(system):
        campaign = meet(17)
        campaign.accept()
        do(campaign, "send_off_course", system=system)
        return seen(Table(campaign))

    assert flown("Spur") == flown("Wilds")
