import pytest

from navicomputer.engine.actions import repairs
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.status import Condition
from navicomputer.galaxy.squares import square_named, squares_between
from navicomputer.gametime import DAY, HOUR, MINUTE
from navicomputer.table.table import Table
from tests.support import assess, do, fly_on, plot, start, world_for


def checked(*faces, options=None, minutes=(3, 3), **changes):
    """Home to Rim is DC 20 and 6 days."""
    campaign = start(world_for("5e", **changes), astrogation=faces, minutes=minutes, wait=[4])
    plot(campaign, "Rim", options=options or {})
    return campaign


def ruled(choice):
    campaign = checked(5)
    campaign.answer(Answer(value=choice))
    return campaign


def fly(campaign):
    do(campaign, "jump")
    fly_on(campaign)
    return campaign


@pytest.mark.parametrize(
    ("options", "face", "seconds"),
    [
        ({}, 6, 8 * MINUTE),
        ({"pace": "rushed"}, 6, 30),
        ({"pace": "careful"}, 30, 60 * MINUTE),
        ({"holonet": True}, 1, HOUR + 3 * MINUTE),
    ],
)
def test_plotting_time(options, face, seconds):
    campaign = checked(20, options=options, minutes=[face], skill="5")
    assert campaign.state.now == seconds
    assert (fly(campaign).state.ship.place.id, campaign.state.now) == ("Rim", seconds + 6 * DAY)


@pytest.mark.parametrize("face", [19, 11])
def test_a_near_miss_is_no_jump_and_a_wait(face):
    campaign = checked(face, 20)
    assert (campaign.question, campaign.state.ship.course, campaign.state.ship.faults) == (None, None, ())
    do(campaign, "plot")
    assert campaign.state.now == (5 + 4 + 5) * MINUTE


def test_time_spent_otherwise_counts_toward_the_wait():
    campaign = checked(19, 20)
    do(campaign, "wait", time=3 * MINUTE)
    do(campaign, "plot")
    assert campaign.state.now == (5 + 4 + 5) * MINUTE


@pytest.mark.parametrize("face", [10, 6])
def test_a_miss_by_ten_leaves_the_drive_dead_until_repaired(face):
    campaign = checked(face)
    campaign.accept()
    assert campaign.state.ship.condition("hyperdrive") is Condition.DAMAGED
    assert assess(campaign.world, "Rim").obstacle == "The ship has no working hyperdrive."
    campaign.do(repairs.repair(id=campaign.state.ship.faults[0].id))
    assert (assess(campaign.world, "Rim").obstacle, campaign.state.now) == (None, 5 * MINUTE + 8 * HOUR)


def test_the_backup_takes_over_at_its_own_class():
    campaign = checked(10, sheet={"backup_hyperdrive": 10})
    campaign.accept()
    assert assess(campaign.world, "Rim").time.total == 60 * DAY


@pytest.mark.parametrize(
    ("face", "changes", "lesser"),
    [
        (5, {}, "Hyperdrive damaged"),
        (20, {"options": {"pace": "rushed"}}, "No jump"),
        (20, {"data_age": None}, "No jump"),
        (15, {"data_age": None}, "Hyperdrive damaged"),
    ],
)
def test_the_gm_chooses_after_a_miss_by_fifteen_or_on_a_risky_jump(face, changes, lesser):
    options = checked(face, **changes).question.exchanges[-1].request.options
    worse = ["Hyperdrive destroyed", "Far off course", "Far off course, hyperdrive destroyed"]
    assert list(options.values()) == [lesser, *worse]


def test_a_rushed_jump_may_be_ruled_no_riskier():
    assert checked(20, options={"pace": "rushed"}, house={"rushed_is_risky": False}).question is None


def test_a_destroyed_drive_goes_nowhere():
    campaign = ruled("hyperdrive destroyed")
    campaign.accept()
    ship = campaign.state.ship
    assert (ship.place.id, ship.course, ship.condition("hyperdrive")) == ("Home", None, Condition.DESTROYED)


@pytest.mark.parametrize(
    ("choice", "drive"),
    [("far off course", Condition.OK), ("far off course, hyperdrive destroyed", Condition.DESTROYED)],
)
def test_far_off_course(choice, drive):
    campaign = fly(ruled(choice))
    campaign.accept()
    ship = campaign.state.ship
    assert squares_between(ship.place.square, square_named("I-5")) >= 4
    assert (ship.voyage, ship.course, ship.condition("hyperdrive")) == (None, None, drive)


def test_a_mishap_that_is_waved_off_never_happened():
    astray, damaged = fly(ruled("far off course")), checked(10)
    astray.wave_off()
    damaged.wave_off()
    assert (astray.state.ship.place.id, damaged.state.ship.faults, damaged.state.ship.course) == ("Rim", (), None)


def test_the_crew_cannot_tell_a_course_that_will_go_astray():
    def same_total(dc):
        campaign = start(world_for("5e"), astrogation=[5], minutes=[3])
        plot(campaign, "Rim", adjustments={"dc": {"total": dc}})
        return campaign

    sound, doomed = same_total(5), same_total(20)
    doomed.answer(Answer(value="far off course, hyperdrive destroyed"))
    assert Table(sound).view() == Table(doomed).view()
    for campaign in (sound, doomed):
        do(campaign, "jump")
        campaign.pass_time(6 * DAY)
    assert Table(sound).view() == Table(doomed).view()


def test_the_gm_may_cause_a_mishap_in_flight():
    campaign = checked(20)
    do(campaign, "jump")
    campaign.pass_time(3 * DAY)
    do(campaign, "cause_mishap")
    campaign.accept()
    ship = campaign.state.ship
    assert (ship.voyage, ship.place.id, ship.condition("hyperdrive")) == (None, None, Condition.DAMAGED)


def test_setting_the_date_changes_neither_the_wait_nor_a_plots_age():
    campaign = checked(19)
    do(campaign, "add_plot", origin="Home", destination="Rim", age=DAY)
    do(campaign, "set_date", date=499 * DAY)
    assessment = assess(campaign.world, "Rim")
    assert "The next try starts in 4m." in assessment.notes and campaign.state.now - assessment.data_dated == DAY
