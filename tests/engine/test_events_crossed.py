"""Events crossed with hidden systems, blockades, other ships and journeys of many jumps."""

import pytest

from navicomputer.engine.actions import edit_chart, gm
from navicomputer.engine.crew.known_map import crews_map
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.state import JUMP
from navicomputer.engine.story.event_times import is_with_crew
from navicomputer.gametime import DAY, HOUR
from tests.engine.test_planned_events import fly_through, game, names, prepare
from tests.rulesets.mm3e.test_starhop import HOP, go, hopper, set_out
from tests.support import crew_log, do, fly_on, gm_log, jump, plot, start, world_for

DELAY = [{"kind": "delay", "time": "30d"}]


def accept_all(campaign):
    count = 0
    while campaign.question:
        campaign.accept()
        count += 1
        assert count < 20
    return count


def test_somewhere_else_comes_out_at_a_hidden_system_and_reveals_it():
    campaign = game()
    campaign.do(edit_chart.hide(sort="systems", name="Spur"))
    prepare(campaign, {"into_jump": "1m"}, effects=[{"kind": "somewhere else", "system": "Spur"}])
    jump(campaign, "Rim")
    fly_through(campaign)
    assert campaign.state.ship.place.id == "Spur"
    assert "Spur" in crews_map(campaign.world).names


def test_somewhere_else_sets_off_a_meeting_once():
    campaign = game()
    do(campaign, "add_rival", name="Hound", origin="Spur")
    prepare(campaign, {"into_jump": "1m"}, effects=[{"kind": "somewhere else", "system": "Spur"}])
    prepare(campaign, {"meeting": "Hound"}, "Caught", every_time=True)
    jump(campaign, "Rim")
    assert names(fly_through(campaign)) == ["Ambush", "Caught"]
    campaign.do(gm.move_ship(system="Spur"))
    assert not campaign.question


def blockaded(rules="d20", sort="systems", name="Rim"):
    campaign = start(world_for(rules, skill=60))
    campaign.do(edit_chart.secret_blockade(sort=sort, name=name))
    jump(campaign, "Rim")
    fly_on(campaign)
    return campaign


@pytest.mark.parametrize("rules", ["d20", "mm3e"])
@pytest.mark.parametrize(("sort", "name"), [("systems", "Rim"), ("lanes", "High Road"), ("regions", "Outer Rim")])
def test_a_blockade_can_let_them_through_just_once(rules, sort, name):
    campaign = blockaded(rules, sort, name)
    assert not any("can be resumed" in line for line in campaign.question.changes)
    (choice,) = campaign.question.reviewed
    campaign.answer(Answer(value="through"), choice.key)
    assert any("can be resumed" in line for line in campaign.question.changes) == (rules == "d20")
    campaign.accept()
    if not campaign.state.ship.course:
        plot(campaign, "Rim")
    assert fly_through(campaign) == []
    assert campaign.state.ship.place.id == "Rim"
    assert campaign.world.blockades.holds(sort, name)


def test_they_can_be_let_through_after_talking_their_way_past():
    campaign = blockaded()
    campaign.accept()
    assert "blockade of Rim" in campaign.objection(JUMP)
    do(campaign, "let_through", blockade="Rim")
    fly_through(campaign)
    assert campaign.state.ship.place.id == "Rim"


def test_a_blockade_is_still_asked_about_when_its_system_is_renamed():
    campaign = blockaded()
    rim = campaign.world.chart.find("Rim")
    campaign.do(edit_chart.edit_system(system="Rim", name="Edge", x=rim.x, y=rim.y))
    assert campaign.question.alert.name == "Blockade of Edge"
    campaign.accept()
    assert campaign.state.edits.blockades.systems == ("Edge",)


def test_a_pursuer_sets_off_when_the_blockade_is_lifted():
    campaign = game()
    campaign.do(edit_chart.blockade(sort="systems", name="Home"))
    do(campaign, "add_rival", name="Hound", origin="Rim", order="follow the crew")
    campaign.do(gm.wait(time="100d"))
    campaign.do(edit_chart.lift_blockade(sort="systems", name="Home"))
    assert not is_with_crew(campaign.world, campaign.state.rivals[0])
    campaign.do(gm.wait(time="100d"))
    assert is_with_crew(campaign.world, campaign.state.rivals[0])


def test_a_patrol_that_calls_during_its_own_delay_does_not_add_another():
    campaign = game()
    do(campaign, "add_rival", name="Hound", origin="Colony", to="Home", order="patrol")
    prepare(campaign, {"meeting": "Hound"}, every_time=True, effects=DELAY)
    campaign.do(gm.wait(time="5d"))
    assert accept_all(campaign) == 1
    campaign.do(gm.wait(time="5d"))
    assert accept_all(campaign) == 1


@pytest.mark.parametrize("delay", ["1h", "7h 1s", "3d"])
@pytest.mark.parametrize(("origin", "to", "drive_class"), [("Rim", "Home", 1.3), ("Colony", "Rim", 3)])
def test_a_ship_that_is_passed_in_flight_does_not_delay_the_crew_for_ever(delay, origin, to, drive_class):
    campaign = game()
    plot(campaign, "Rim")
    do(campaign, "add_rival", name="Hound", origin=origin, to=to, drive_class=drive_class)
    prepare(campaign, {"meeting": "Hound"}, every_time=True, effects=[{"kind": "delay", "time": delay}])
    assert 1 <= len(fly_through(campaign)) <= 2


def test_a_repeating_date_does_not_come_again_within_its_own_delay():
    campaign = game()
    prepare(campaign, {"date": HOUR}, every="1d", effects=DELAY)
    campaign.do(gm.wait(time="2h"))
    assert accept_all(campaign) == 1
    assert campaign.state.planned.events[0].when.date == HOUR + 31 * DAY


def test_setting_the_date_says_that_dated_plans_move_with_it():
    campaign = game()
    prepare(campaign, {"date": 5 * DAY})
    do(campaign, "set_date", date=10 * DAY)
    assert campaign.state.planned.events[0].when.date == 15 * DAY
    assert "Dated events, deadlines and jobs moved with it" in gm_log(campaign)[-1]


@pytest.mark.parametrize("by_editing", [False, True])
def test_the_crew_is_told_where_a_revealed_system_is_and_has_it_on_a_blank_map(by_editing):
    campaign = game()
    spur = campaign.world.chart.find("Spur")
    campaign.do(edit_chart.hide(sort="systems", name="Spur"))
    do(campaign, "blank_crew_chart")
    jump(campaign, "Colony")
    if by_editing:
        campaign.do(edit_chart.edit_system(system="Spur", name="Spur", x=spur.x, y=spur.y, region=spur.region))
    else:
        campaign.do(edit_chart.reveal(sort="systems", name="Spur"))
    assert crew_log(campaign)[-1] == f"New on the chart: Spur ({spur.address})"
    assert "Spur" in crews_map(campaign.world).names


@pytest.mark.parametrize(
    ("effect", "goes_on"), [({"kind": "reveal", "name": "Hound"}, True), ({"kind": "damage", "points": 1}, False)]
)
def test_only_an_event_that_does_harm_ends_hop_nonstop(effect, goes_on):
    campaign = start(hopper("0"), astrogation=[20] * 4)
    do(campaign, "add_rival", name="Hound", origin="Spur")
    prepare(campaign, {"leaving": ""}, effects=[effect])
    set_out(campaign, "Rim", 4, HOP | {"nonstop": True})
    go(campaign)
    campaign.accept()
    fly_on(campaign)
    assert (campaign.state.ship.course is not None) == goes_on


def test_a_collision_that_is_played_out_says_that_an_mm3e_course_is_lost():
    campaign = start(world_for("mm3e", skill=60))
    jump(campaign, "Rim")
    do(campaign, "cause_mishap")
    (table,) = campaign.question.tables
    row = next(row for row in table.request.table.rows if "collision" in row.outcomes)
    campaign.answer(Answer(value=row.low, is_total=True), table.key)
    campaign.play_out()
    assert campaign.question.playing
    assert "The course is lost" in campaign.question.changes


def test_the_datas_age_can_be_set_to_none():
    campaign = game()
    campaign.do(gm.set_data_age(age=None))
    assert campaign.state.ship.data == ()
    assert crew_log(campaign)[-1] == "The ship has no astrogation data"
