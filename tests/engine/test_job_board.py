"""A port's jobs. On the test chart, d20's Home to Rim is six squares of lane, or three days."""

import pytest

from navicomputer.engine.model.adventure import Adventure
from navicomputer.engine.story.adventures.gathering import adventure_of, as_prepared
from navicomputer.gametime import DAY
from navicomputer.refusal import Refusal
from navicomputer.table.table import Table
from tests.support import CHART, Wall, crew_log, do, plot, run, start, world_for

PILGRIMS = {"name": "Pilgrims", "to": "Rim", "after": "9d", "pay": 900, "offered_at": "Home"}


def offering(**changes):
    campaign = start(world_for("d20", skill=60), daily=[1] * 20)
    do(campaign, "load_adventure", adventure={"jobs": [PILGRIMS | changes]})
    return campaign


def test_the_crew_sees_a_job_only_at_its_port_and_has_not_taken_it():
    here, elsewhere = offering(), offering(offered_at="Middle")
    assert Table(here).view().board.rows == (("Pilgrims", "Rim", "3d", "9d", "900 cr"),)
    assert here.state.ship.jobs == () and Table(elsewhere).view().board is None
    with pytest.raises(Refusal, match="on the board here"):
        do(elsewhere, "take_posted_job", name="Pilgrims", pay=900)


def test_its_time_counts_from_when_it_is_taken_at_the_pay_agreed():
    campaign = offering()
    do(campaign, "wait", time=30 * DAY)
    do(campaign, "take_posted_job", name="Pilgrims", pay=1100)
    (job,) = campaign.state.ship.jobs
    assert (job.due, job.pay, Table(campaign).view().board) == (39 * DAY, 1100, None)
    campaign.undo()
    assert Table(campaign).view().board.rows[0][-1] == "900 cr"


def test_a_job_for_a_hidden_system_is_off_the_board():
    campaign = offering()
    do(campaign, "hide", sort="systems", name="Rim")
    assert Table(campaign).view().board is None


def test_it_is_exported_as_it_was_offered_however_it_was_played():
    campaign = offering()
    do(campaign, "wait", time=2 * DAY)
    do(campaign, "take_posted_job", name="Pilgrims", pay=1100)
    assert adventure_of(as_prepared(campaign.world), CHART).jobs == Adventure(jobs=[PILGRIMS]).jobs
    (rest,) = adventure_of(campaign.world, CHART).jobs
    assert (rest.offered_at, rest.pay) == (None, 1100)


def test_part_of_a_delivery_leaves_the_rest_aboard():
    campaign = offering()
    do(campaign, "take_posted_job", name="Pilgrims", pay=900)
    plot(campaign, "Rim")
    table, credits = Table(campaign, Wall()), campaign.state.ship.credits
    table.pace.jump_now()
    table.pace.go_on()
    run(table, 31)
    do(campaign, "deliver", name="Pilgrims", pay=300, in_part=True)
    assert (campaign.state.ship.jobs[0].pay, campaign.state.ship.credits) == (600, credits + 300)
    assert crew_log(campaign)[-1].startswith("Delivered in part: Pilgrims")
