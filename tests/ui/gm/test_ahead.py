"""The timeline, settling beforehand, deadlines in the plotter and Flee, through the real widgets."""

from contextlib import closing

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from navicomputer.engine.actions import gm
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.state import Asking
from navicomputer.engine.model.travel import RouteChoice
from navicomputer.engine.story.ahead import Sort
from navicomputer.gametime import DAY, HOUR, ROUND
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.samples import demo_world
from navicomputer.ui.gm.helm.beforehand import BeforehandDialog
from navicomputer.ui.gm.plotter.ahead import Ahead
from navicomputer.ui.gm.plotter.costs import TripCosts
from navicomputer.ui.gm.plotter.detours import PassedBy
from navicomputer.ui.gm.plotter.in_time import InTime
from navicomputer.ui.gm.plotter.panel import Plotter
from navicomputer.ui.gm.plotter.timeline import TRACK
from navicomputer.ui.gm.story.deadlines import DeadlineEditor
from navicomputer.ui.gm.story.event_editor import EventEditor
from navicomputer.ui.gm.story.flee import FleeDialog
from tests.support import Wall, do, fly_on, jump, plan, start, world_for
from tests.ui.gm.test_plotter import finish, routes_in
from tests.ui.gm.test_story_panel import add, story_of

BLACK_HOLE, ASTEROIDS = 1, 5


def settled(window, kind):
    window.bridge.answered.emit()
    widget = window.findChild(kind)
    widget.task.finish()
    return widget


def marks(window, *sorts):
    return [mark for mark in settled(window, Ahead).timeline.marks if mark.sort in sorts]


def choose(window, mark, label):
    finish(ahead := window.findChild(Ahead))
    row = [(each.at, each.name) for each in ahead.timeline.listed].index((mark.at, mark.name))
    menu = ahead.menu_at(QPointF(100, TRACK + ahead.timeline.row * row + 5))
    next(each for each in menu.actions() if each.text() == label).trigger()


def run(window, until, step=0.1):
    table = window.bridge.table
    for _ in range(600):
        if until():
            return
        table.pace.wall.time += step
        window.bridge.tick()
    raise TimeoutError


def doomed(screen_for, path=None, asking=Asking.NONE):
    """Under d20, with asteroids to come on the second day, which the GM has chosen to see."""
    campaign = start(world_for("d20"), path, astrogation=[20], daily=[1, 20, 1, 1, 1], mishap=[ASTEROIDS])
    jump(campaign, "Loner")
    campaign.do(gm.ask_for(asking=asking))
    window = screen_for(campaign)
    assert marks(window, Sort.MISHAP) == []
    window.findChild(Ahead).foreseeing.click()
    (mishap,) = marks(window, Sort.MISHAP)
    return window, mishap


def settle(window, mishap):
    choose(window, mishap, "Settle it now…")
    return window.findChild(BeforehandDialog)


def test_the_timeline_lists_all_that_is_coming_in_order_and_plans_an_event_there(screen_for):
    campaign = start(world_for("d20"), astrogation=[20], daily=[1] * 9)
    do(campaign, "save_event", event=PlannedEvent(name="Ambush", line="Lights.", when={"passing": "Middle"}))
    do(campaign, "save_deadline", deadline=Deadline(name="Shipment", at="Rim", due=5 * DAY))
    do(campaign, "add_rival", name="Hound", origin="Spur", to="Middle", drive_class=1)
    window = screen_for(campaign)
    assert settled(window, Ahead).isHidden()
    jump(campaign, "Rim")
    listed = [mark.name for mark in marks(window, Sort.EVENT, Sort.ARRIVAL, Sort.DEADLINE)]
    assert listed == ["Ambush", "Arrive at Rim", "Shipment"]
    assert "Hound reaches Middle" in [mark.name for mark in marks(window, Sort.SHIP)]
    stale = marks(window, Sort.DATA)[0]
    assert stale.at == 18 * HOUR
    choose(window, stale, "Plan an event here…")
    assert window.findChild(EventEditor).when.value().into_jump == 18 * HOUR - campaign.state.now


@pytest.mark.parametrize("skipping", [False, True])
def test_a_settled_mishap_strikes_on_time_with_no_question(screen_for, skipping):
    window, mishap = doomed(screen_for)
    table, campaign = window.bridge.table, window.bridge.campaign
    settle(window, mishap).accept_it.click()
    assert marks(window, Sort.MISHAP)[0].detail == "accepted"
    table.pace.go_on()
    if skipping:
        table.pace.skip()
    shown = []
    run(
        window,
        lambda: shown.append(table.view().at(table.pace.wall())) or table.view().alert or campaign.question,
        0.03,
    )
    assert (campaign.question, table.view().alert.name, table.view().alert.time) == (None, mishap.name, mishap.at)
    assert shown == sorted(shown)


def test_one_that_is_changed_strikes_as_changed_and_undo_unsettles_it(screen_for):
    window, mishap = doomed(screen_for)
    campaign, dialog = window.bridge.campaign, settle(window, mishap)
    dialog.rows.set_value(BLACK_HOLE)
    dialog.rows.activated.emit(0)
    name = dialog.name.text()
    dialog.accept_it.click()
    assert marks(window, Sort.MISHAP)[0].name == name != mishap.name
    fly_on(campaign)
    assert (campaign.question, campaign.state.ship.alert.name) == (None, name)
    campaign.undo()
    campaign.undo()
    fly_on(campaign)
    assert campaign.question.alert.name == mishap.name


def test_one_that_is_waved_off_is_saved_and_never_comes(screen_for, tmp_path):
    window, mishap = doomed(screen_for, tmp_path / "a.navi")
    campaign = window.bridge.campaign
    settle(window, mishap).wave_off.click()
    with closing(open_campaign(tmp_path / "a.navi", read_only=True)) as reopened:
        assert [each.verdict for each in reopened.state.settled] == ["waved off"]
    fly_on(campaign)
    assert (campaign.question, campaign.state.ship.place.id) == (None, "Loner")


def test_one_whose_circumstances_have_changed_is_asked_again(screen_for):
    window, mishap = doomed(screen_for)
    campaign = window.bridge.campaign
    window.findChild(Ahead).accept_all.click()
    crew = [member.but(skills=member.skills | {"pilot": 17}) for member in campaign.state.ship.crew]
    do(campaign, "refit", design=campaign.state.ship.design.but(crew=crew))
    assert marks(window, Sort.MISHAP)[0].detail == "you decide when it comes"
    fly_on(campaign)
    assert campaign.question.alert.name == mishap.name


def test_the_players_still_make_their_own_rolls_once_it_has_struck(screen_for):
    window, mishap = doomed(screen_for, asking=Asking.PLAYERS)
    table, campaign, dialog = window.bridge.table, window.bridge.campaign, settle(window, mishap)
    assert not any(line.is_players_check for line in dialog.lines)
    dialog.accept_it.click()
    table.pace.go_on()
    run(window, lambda: campaign.question)
    view = table.view()
    assert (view.alert.name, view.time, view.rate, view.prompt.waiting) == (mishap.name, mishap.at, 0, True)


def test_no_mishap_is_foreseen_where_the_gm_rolls(screen_for):
    window, _ = doomed(screen_for)
    window.bridge.do(gm.ask_for(asking=Asking.ALL))
    assert marks(window, Sort.MISHAP) == []


def test_an_event_is_settled_before_the_jump_with_the_mishaps_unseen(screen_for):
    campaign = start(world_for("d20"), astrogation=[20], daily=[1] * 9)
    do(campaign, "save_event", event=PlannedEvent(name="Cards", line="A game.", when={"into_jump": "1d"}))
    plan(campaign, "Rim")
    do(campaign, "plot")
    window = screen_for(campaign)
    settle(window, marks(window, Sort.EVENT)[0]).accept_it.click()
    window.bridge.pace.wall = Wall()
    window.bridge.pace.jump_now()
    window.bridge.pace.go_on()
    run(window, lambda: not window.bridge.pace.running)
    assert (campaign.question, campaign.state.ship.alert.name) == (None, "Cards")
    assert campaign.state.now == campaign.state.ship.voyage.departed + DAY


def test_a_deadline_is_set_judges_the_routes_and_offers_the_likeliest(screen_for, monkeypatch):
    for module in ("engine.story.punctuality", "ui.gm.plotter.in_time"):
        monkeypatch.setattr(f"navicomputer.{module}.FLIGHTS", 8)
        monkeypatch.setattr(f"navicomputer.{module}.FIRST_LOOK", 4)
    window = screen_for(start(world_for("d20")))
    plan(window.bridge.campaign, "Rim", route="direct")
    assert settled(window, InTime).isHidden()
    add(story := story_of(window), "Deadline")
    editor = window.findChild(DeadlineEditor)
    QTest.keyClicks(editor.form.editors["name"].widget, "Shipment")
    editor.form.editors["due"].write(4 * DAY)
    editor.ok.click()
    in_time = settled(window, InTime)
    finish(plotter := window.plotter)
    best, direct = routes_in(plotter)
    assert (best["Time to spare"], direct["Time to spare"], direct["In time"]) == ("23h 59m", "2d late", "~0%")
    assert in_time.heading.text() == "Shipment: due by Day 5, 00:00\nArrives Day 7, 00:01"
    in_time.offer.click()
    window.bridge.answered.emit()
    assert {row["In time"] for row in routes_in(plotter)} == {"…"}
    assert window.bridge.world.trip.route is RouteChoice.BEST
    story.card.form.editors["secret"].widget.click()
    assert [each.due for each in window.bridge.table.view().deadlines] == [4 * DAY]


def test_the_plotter_offers_to_stop_where_a_job_is_at_a_waypoint(screen_for):
    window = screen_for(campaign := start(world_for("d20"), astrogation=[20], daily=[1] * 9))
    do(campaign, "take_job", name="Seed", destination="Middle", due=5 * DAY, pay=900)
    plan(campaign, "Rim", via=["Middle"])
    window.bridge.answered.emit()
    passed_by = window.findChild(PassedBy)
    assert passed_by.warning.text() == "Seed: the ship passes Middle, but won't stop there."
    passed_by.stop.click()
    window.bridge.answered.emit()
    assert passed_by.isHidden()
    do(campaign, "plot")
    do(campaign, "jump")
    fly_on(campaign)
    ship = campaign.state.ship
    assert (ship.place.id, ship.credits, ship.plan.destination, ship.plan.via) == ("Middle", 50_900, "Rim", ())


def flee(window):
    next(each for each in window.findChild(Plotter).commands() if each.text == "Flee…").run()
    dialog = window.findChild(FleeDialog)
    dialog.view.setFocus()
    QTest.keyClick(dialog.view, Qt.Key.Key_Return)


@pytest.mark.parametrize(("key", "term"), [("d20", -10), ("narrative", 1)])
def test_where_the_text_has_no_hasty_plot_it_takes_one_round_at_a_penalty(screen_for, key, term):
    window = screen_for(start(world_for(key), asking=Asking.PLAYERS, astrogation=[20 if key == "d20" else "S"]))
    flee(window)
    assert not window.bridge.table.staging.armed
    while window.bridge.campaign.question:
        window.bridge.do(lambda campaign: campaign.answer())
    window.strip.step.arm.click()
    course = window.bridge.world.ship.course
    assert (window.bridge.table.staging.armed, window.bridge.world.now) == (True, ROUND)
    assert [t.value for tally in course.tallies for t in tally.terms if t.label == "In one round"] == [term]


@pytest.mark.parametrize("key", catalogue())
def test_under_any_rules_fleeing_offers_the_lever_and_leaves_no_habit(screen_for, key):
    window = screen_for(start(demo_world(ruleset_named(key), seed=1)))
    bridge, habits = window.bridge, window.bridge.world.ship.habits
    flee(window)
    for _ in range(30):
        if bridge.campaign.question:
            bridge.do(lambda campaign: campaign.wave_off() if campaign.question.alert else campaign.answer())
        elif not bridge.world.ship.course:
            bridge.plot()
    window.strip.step.arm.click()
    while bridge.campaign.question:
        bridge.do(lambda campaign: campaign.wave_off() if campaign.question.alert else campaign.answer())
    assert bridge.table.staging.armed
    bridge.pace.jump_now()
    assert bridge.world.ship.habits == habits


def test_a_course_whose_days_are_rolled_is_judged_as_it_was_laid_in(screen_for, monkeypatch):
    for module in ("engine.story.punctuality", "ui.gm.plotter.in_time"):
        monkeypatch.setattr(f"navicomputer.{module}.FLIGHTS", 2)
        monkeypatch.setattr(f"navicomputer.{module}.FIRST_LOOK", 1)
    window = screen_for(campaign := start(world_for("saga"), astrogation=[20], days=[6]))
    do(campaign, "take_job", name="Grain", destination="Rim", due=5 * DAY + 61, pay=100)
    do(campaign, "save_deadline", deadline=Deadline(name="Vote", at="Rim", due=5 * DAY + 60))
    plan(campaign, "Rim")
    in_time = settled(window, InTime)
    assert in_time.laid_in.text() == "As the dice fall: between 1d late and 4d to spare."
    assert routes_in(window.plotter)[0]["Time to spare"] == "~1d 12h"
    do(campaign, "plot")
    assert settled(window, InTime).laid_in.text().startswith("As laid in: 1d late")
    assert window.findChild(TripCosts).jobs.text().startswith("Grain: 23h 59m late")
