"""The plotter by itself, in the column that a 1366×768 screen leaves it."""

import re

import pytest
from PySide6.QtWidgets import QCheckBox, QScrollArea

from navicomputer.dates.ready import ready_calendars
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.gametime import DAY, HOUR
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_opening, demo_world
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.plotter.panel import Plotter
from navicomputer.ui.gm.plotter.terms import Adjust
from navicomputer.ui.style import application
from navicomputer.ui.widgets.task import Task
from tests.support import Wall, do, jump, plan, start, world_for
from tests.ui.hands import cells, click


def routes_in(plotter):
    """Each row's cells that are in sight, by heading."""
    view = plotter.routes
    shown = [(n, title.replace("\n", " ")) for n, title in enumerate(view.table.headings) if not view.isColumnHidden(n)]
    return [{title: row[n] for n, title in shown} for row in cells(view.table)]


def finish(plotter):
    for _ in range(3):
        application().processEvents()
        for task in plotter.findChildren(Task):
            task.finish()
    application().processEvents()


@pytest.fixture
def plotter_for(qtbot, monkeypatch):
    for module in ("engine.story.punctuality", "ui.gm.plotter.in_time"):
        monkeypatch.setattr(f"navicomputer.{module}.FLIGHTS", 2)
        monkeypatch.setattr(f"navicomputer.{module}.FIRST_LOOK", 1)

    def show(campaign):
        plotter = Plotter(bridge := Bridge(campaign, wall=Wall()))
        bridge.setParent(plotter)
        qtbot.addWidget(plotter)
        plotter.resize(340, 660)
        plotter.show()
        for _ in range(3):
            bridge.searches.task.finish()
            finish(plotter)
        return plotter

    return show


def prepare(campaign, name, **when):
    do(campaign, "save_event", event=PlannedEvent(name=name, line="Lights.", when=when))


def play_until(campaign, done):
    """Plots, and then jumps, with every mishap waved off."""
    for _ in range(60):
        if campaign.question:
            campaign.wave_off() if campaign.question.alert else campaign.answer()
        elif done(campaign.state.ship):
            return
        else:
            do(campaign, "jump" if campaign.state.ship.course else "plot")
    raise TimeoutError


def busy_demo(key, moment, running_costs=False):
    """The demo with its story, and a job, a deadline, a pursuer and an ambush besides."""
    world = demo_world(ruleset_named(key), seed=1)
    house = world.state.house_rules | {"running_costs": running_costs}
    campaign = start(world.with_state(world.state.but(house_rules=house)))
    if opening := demo_opening(world):
        campaign.do(opening)
    here, goal = world.ship.place.id, world.ship.plan.destination
    do(campaign, "take_job", name="Grain", destination=goal, due=world.now + 7 * DAY, pay=2000)
    do(campaign, "save_deadline", deadline=Deadline(name="The auction", at=goal, due=world.now + 8 * DAY))
    do(campaign, "add_rival", name="Hound", origin=here, to=goal, after=HOUR)
    prepare(campaign, "Ambush", arriving=goal)
    plan(campaign, goal)
    if moment != "choosing":
        play_until(campaign, lambda ship: ship.course if moment == "laid in" else ship.voyage)
    if moment == "diverting":
        campaign.pass_time(campaign.state.now + 60)
        plan(campaign, here)
    return campaign


@pytest.mark.parametrize("moment", ["choosing", "laid in", "tunnel", "diverting"])
@pytest.mark.parametrize("running_costs", [False, True])
@pytest.mark.parametrize("key", catalogue())
def test_nothing_scrolls_with_a_job_a_deadline_and_a_pursuer(plotter_for, key, running_costs, moment):
    plotter = plotter_for(busy_demo(key, moment, running_costs))
    area = plotter.findChild(QScrollArea)
    assert area.widget().size() == area.viewport().size()
    assert plotter.ahead.isVisible() == (moment != "choosing")
    if moment == "choosing":
        assert {"Time", "Time to spare", "Plot succeeds"} <= set(routes_in(plotter)[0])
        assert "Ambush" in plotter.meets.text() and plotter.race.isVisible() and plotter.terms.isVisible()


def test_a_course_that_is_laid_in_shows_what_is_ahead_until_it_is_to_be_changed(plotter_for):
    plotter = plotter_for(busy_demo("foam", "laid in"))
    choosing = plotter.routes, plotter.terms, plotter.options
    assert not any(each.isVisible() for each in choosing)
    click(plotter, "Change the course")
    finish(plotter)
    assert all(each.isVisible() for each in choosing) and not plotter.ahead.isVisible()
    assert plotter.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    click(plotter, "Show what is ahead")
    finish(plotter)
    assert plotter.ahead.isVisible() and not plotter.routes.isVisible()


def test_a_long_list_keeps_the_soonest_and_the_arrival_and_unfolds(plotter_for):
    campaign = start(world_for("d20"), astrogation=[20], daily=[1] * 9)
    for hour in range(1, 31):
        prepare(campaign, f"Hour {hour}", into_jump=hour * HOUR)
    jump(campaign, "Rim")
    plotter = plotter_for(campaign)
    line = plotter.ahead.timeline
    names = [mark.name for mark in line.listed]
    assert names == [*(f"Hour {hour}" for hour in range(1, len(names))), "Arrive at Rim"] and len(names) > 8
    click(plotter, f"Show {len(line.marks) - len(names)} more")
    finish(plotter)
    assert line.listed == line.marks
    click(plotter, "Show fewer")
    finish(plotter)
    assert [mark.name for mark in line.listed] == names


def test_it_names_the_events_on_the_route_in_order_and_no_others(plotter_for):
    campaign = start(world_for("d20"))
    prepare(campaign, "Customs", arriving="Rim")
    prepare(campaign, "Ambush", passing="Middle")
    prepare(campaign, "Farewell", leaving="Home")
    prepare(campaign, "Elsewhere", arriving="Loner")
    prepare(campaign, "Fourth day", into_jump="4d")
    prepare(campaign, "Festival", date=20 * DAY)
    plan(campaign, "Rim")
    before = campaign.state
    # The lane takes three days.
    assert plotter_for(campaign).meets.text() == "Meets: Farewell, Ambush, Customs"
    assert campaign.state == before


def test_it_says_when_the_route_misses_them_all(plotter_for):
    prepare(campaign := start(world_for("d20")), "Elsewhere", arriving="Loner")
    plan(campaign, "Rim")
    assert plotter_for(campaign).meets.text() == "Meets none of your events."


def test_the_dc_is_adjusted_while_what_is_ahead_hides_the_terms(plotter_for):
    plotter = plotter_for(campaign := busy_demo("d20", "laid in"))
    assert plotter.ahead.isVisible() and not plotter.terms.isVisible()
    click(plotter, "Adjust")
    dialog = plotter.findChild(Adjust)
    dialog.total.setText("30")
    dialog.ok.click()
    assert campaign.state.ship.plan.adjustments["dc"].total == 30


def test_a_diversion_is_quoted_as_it_is_then_plotted(plotter_for):
    campaign = start(world_for("d20"), astrogation=[20], daily=[1] * 9)
    jump(campaign, "Rim")
    campaign.pass_time(campaign.state.now + DAY)
    assert not plotter_for(campaign).routes.isVisible()
    plan(campaign, "Home")
    before, plotter = campaign.state, plotter_for(campaign)
    quoted = routes_in(plotter)
    # A day out is two squares, which take two days in open space.
    assert (quoted[-1]["Time"], quoted[-1]["Plot succeeds"][-1], campaign.state) == ("2d", "%", before)
    click(plotter, "Drop out here")
    finish(plotter)
    assert (campaign.state.ship.voyage, plotter.diverting.isVisible(), routes_in(plotter)) == (None, False, quoted)


@pytest.mark.parametrize("key", catalogue())
def test_under_any_rules_the_tunnel_offers_a_diversion(plotter_for, key):
    campaign = start(demo_world(ruleset_named(key), seed=1))
    home = campaign.state.ship.place.id
    for _ in range(40):
        if campaign.question:
            campaign.wave_off() if campaign.question.alert else campaign.answer()
        elif not campaign.state.ship.voyage:
            do(campaign, "jump" if campaign.state.ship.course else "plot")
    campaign.pass_time(campaign.state.now + 60)
    plan(campaign, home)
    plotter = plotter_for(campaign)
    assert plotter.diverting.isVisible() and all(row["Time"] != "…" for row in routes_in(plotter))


def test_an_encounter_is_drawn_aboard(plotter_for):
    jump(campaign := start(world_for("d20"), astrogation=[20], daily=[1] * 9), "Rim")
    click(plotter_for(campaign), "Draw an encounter")
    assert campaign.state.pending.call.procedure == "draw_encounter"


def test_the_histogram_and_the_times_terms_fold_away(plotter_for):
    plotter = plotter_for(start(demo_world(ruleset_named("d20"), seed=1)))
    in_sight = str([list(row.values()) for row in routes_in(plotter)] + cells(plotter.terms.table))
    assert (len(re.findall(r"\d[\d.]*", in_sight)), plotter.odds.isVisible()) == (11, False)
    click(plotter, "Details")
    assert plotter.odds.isVisible() and ("Class 2 drive", "+3d") in cells(plotter.terms.table)


def test_a_rare_option_is_folded_away_until_it_is_used(plotter_for):
    plan(campaign := start(world_for("narrative")), "Rim")
    plotter = plotter_for(campaign)
    (box,) = [each for each in plotter.options.findChildren(QCheckBox) if each.text() == "Corrupt data"]
    assert not box.isVisible()
    next(each for each in plotter.commands() if each.text == "Corrupt data").run()
    finish(plotter)
    assert box.isVisible() and box.isChecked()


def test_a_long_date_gets_a_second_line_in_the_timeline(plotter_for):
    world = world_for("d20")
    usual = ready_calendars()["Year of 12 months"]
    longest = usual.but(months=[usual.months[0].but(name="Month of the Long Harvest Moon"), *usual.months[1:]])
    campaign = start(world.with_state(world.state.but(calendar=longest)), astrogation=[20], daily=[1] * 9)
    prepare(campaign, "Ambush", passing="Middle")
    jump(campaign, "Rim")
    plotter = plotter_for(campaign)
    timeline = plotter.ahead.timeline
    narrow_row = timeline.row
    plotter.resize(900, 690)
    finish(plotter)
    assert narrow_row > timeline.row
