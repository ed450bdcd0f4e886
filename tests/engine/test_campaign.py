"""Undo, redo, merging and reopening."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navicomputer.engine.actions import gm
from navicomputer.engine.model.log import Event, Kind, LogFilter
from navicomputer.engine.model.state import Asking, Call, Pending
from navicomputer.engine.model.world import World
from navicomputer.galaxy.chart import Chart
from navicomputer.gametime import HOUR
from navicomputer.refusal import Refusal
from navicomputer.storage import schema
from tests.storage.keeping import everything, log_many, note, on_disk, opened
from tests.support import CHART, gm_log, jump, plan, plot, start, world_for


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.navi"


@pytest.fixture
def campaign(path):
    return start(world_for("d20"), path, astrogation=[20], daily=[1] * 9)


def reopened(campaign):
    campaign.close()
    return opened(campaign.archive.path)


def test_undo_and_redo_name_their_actions_and_outlast_a_restart(campaign):
    campaign.do(gm.wait(time=HOUR))
    note(campaign, "Later")
    campaign.undo()
    campaign = reopened(campaign)
    assert (campaign.undoes, campaign.redoes, gm_log(campaign)[-1]) == ("Let time pass", "Add a note", "Waiting for 1h")
    campaign.undo()
    assert (campaign.state.now, campaign.undoes) == (0, None)
    with pytest.raises(Refusal, match="nothing to undo"):
        campaign.undo()
    campaign.redo()
    campaign.redo()
    assert (campaign.state.now, gm_log(campaign)[-1]) == (HOUR, "Later")
    with pytest.raises(Refusal, match="nothing to redo"):
        campaign.redo()


@given(st.lists(st.sampled_from(["note", "undo", "redo"]), max_size=25))
def test_the_log_is_always_the_notes_not_undone(moves):
    campaign, done, undone = start(world_for("d20")), [], []
    for number, move in enumerate(moves):
        if move == "note":
            note(campaign, str(number))
            done, undone = [*done, str(number)], []
        elif move == "undo" and done:
            campaign.undo()
            undone.append(done.pop())
        elif move == "redo" and undone:
            campaign.redo()
            done.append(undone.pop())
        assert gm_log(campaign)[1:] == done
        assert (campaign.redoes is None) == (not undone)
        assert len(campaign.events(LogFilter(), before=99)) == len(done) + 1


def test_undo_reaches_200_actions_and_the_log_keeps_everything(path):
    campaign = start(world_for("d20"))
    for number in range(205):
        note(campaign, str(number))
    campaign.save_as(path)
    note(campaign, "One more")
    campaign = reopened(campaign)
    assert len(gm_log(campaign)) == 207
    assert [step.number for step in campaign.archive.history()[0]] == list(range(6, 207))


def test_an_undone_roll_comes_out_the_same_again():
    campaign = start(world_for("d20"))
    plot(campaign, "Rim")
    first = campaign.state, gm_log(campaign)
    campaign.undo()
    plot(campaign, "Rim")
    assert (campaign.state, gm_log(campaign)) == first


def test_changes_of_plan_are_one_step_until_something_comes_between(campaign):
    for destination in ("Rim", "Spur", "Middle"):
        plan(campaign, destination)
    note(campaign, "Between")
    plan(campaign, "Colony")
    campaign, plans = reopened(campaign), []
    while campaign.undoes:
        campaign.undo()
        plans.append(campaign.state.ship.plan and campaign.state.ship.plan.destination)
    assert plans == ["Middle", "Middle", None]


def test_time_in_flight_is_one_step(campaign):
    jump(campaign, "Rim")
    departed = campaign.state
    for minutes in (1, 2, 3):
        campaign.pass_time(departed.now + 60 * minutes)
    campaign = reopened(campaign)
    assert campaign.state.now == departed.now + 180
    campaign.undo()
    assert campaign.state == departed


def test_an_action_that_changes_nothing_is_no_step_and_keeps_the_redo(campaign):
    note(campaign, "Undone")
    campaign.undo()
    campaign.do(gm.plan(trip=None))
    assert (campaign.undoes, campaign.redoes) == (None, "Add a note")


def test_an_open_question_is_still_open_after_a_restart(path):
    campaign = start(world_for("d20"), path, Asking.ALL)
    plot(campaign, "Rim")
    question = campaign.question
    assert question
    assert reopened(campaign).question == question


@pytest.mark.parametrize("procedure", ["scrap_course", "wait", "since_removed"])
def test_a_question_that_the_rules_no_longer_ask_does_not_lock_the_campaign(path, procedure):
    world = world_for("d20")
    name = getattr(getattr(gm, procedure, None), "name", procedure)
    campaign = reopened(start(world.with_state(world.state.but(pending=Pending(call=Call(procedure=name)))), path))
    assert (campaign.question, campaign.state.now) == (None, 0)
    campaign.do(gm.wait(time=HOUR))
    assert campaign.state.now == HOUR


@pytest.mark.parametrize("where", [(type(world_for("d20").ruleset), "reconcile"), (schema, "log_row")])
def test_an_action_that_dies_leaves_the_campaign_as_it_was(campaign, path, monkeypatch, where):
    note(campaign, "Undone")
    campaign.undo()
    before = everything(campaign)
    with monkeypatch.context() as patch:
        patch.setattr(*where, lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            campaign.do(gm.wait(time=HOUR))
    assert everything(campaign) == on_disk(path) == before
    campaign.redo()
    assert gm_log(campaign)[1:] == ["Undone"]
    assert on_disk(path) == everything(campaign)


def test_a_chart_is_kept_for_just_as_long_as_a_step_names_it(campaign, path):
    other = Chart("grid", list(CHART.systems.values())[:3])

    def swap():
        turn = campaign.turn()
        turn.world = World(turn.state.but(chart=other.id), other, turn.world.ruleset)
        campaign.commit("Swap", turn)

    def stored():
        with closing(sqlite3.connect(path)) as database:
            return {key for (key,) in database.execute("SELECT id FROM charts")}

    swap()
    campaign.undo()
    assert stored() == {CHART.id, other.id}
    note(campaign, "The swap can't be redone now")
    assert stored() == {CHART.id}
    swap()
    campaign = reopened(campaign)
    assert len(campaign.world.chart.systems) == 3
    campaign.undo()
    assert campaign.world.chart.systems == CHART.systems


@pytest.mark.parametrize(
    ("wanted", "numbers"),
    [
        (LogFilter(words="ZEPHYR"), [2]),
        (LogFilter(words="owes zéph"), [2]),
        (LogFilter(words="100%"), [3]),
        (LogFilter(words="_"), []),
        (LogFilter(words="' OR 1=1 --"), []),
        (LogFilter(words="-5 ship's"), [4]),
        (LogFilter(words="rattle"), [4]),
        (LogFilter(words="\0"), []),
        (LogFilter(kind=Kind.MISHAP), [4]),
        (LogFilter(secret=True), [3, 2]),
        (LogFilter(secret=False), [4, 1]),
        (LogFilter(having="roll"), [4]),
        (LogFilter(ship=0, kind=Kind.NOTE), [3, 2]),
        (LogFilter(ship=1), []),
    ],
)
def test_searching_the_log(wanted, numbers):
    campaign = start(world_for("d20"))
    mishap = Event(time=0, kind=Kind.MISHAP, text="The ship’s hull −5", public="A rattle", detail={"roll": 3})
    log_many(campaign, ["Zéphyr owes 100 credits", "100% sure [roll]", mishap])
    assert [number for number, _ in campaign.events(wanted)] == numbers
    assert list(campaign.entries(wanted)) == [event for _, event in reversed(campaign.events(wanted))]


def test_paging_and_streaming_miss_nothing():
    campaign, texts = start(world_for("d20")), [f"Entry {number}" for number in range(450)]
    log_many(campaign, texts)
    assert [event.text for event in campaign.entries(LogFilter())][1:] == texts
    assert [number for number, _ in campaign.events(LogFilter(), most=3, before=202)] == [201, 200, 199]
