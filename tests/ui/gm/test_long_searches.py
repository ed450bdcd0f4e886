"""The windows while a route is being searched for. Here every search counts as too long to wait for."""

import random
import traceback
from functools import partial

import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.model.state import Asking
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.navigation.surveying import survey
from navicomputer.galaxy import pacing
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import System
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.rulesets.d20 import routing
from navicomputer.slices import finished
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.charts import shipped_chart
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.gm.shell.screenshot import settle
from tests.support import assess, start, world_for
from tests.ui.hands import cells, click, press, type_in

TOUR = Trip(destination="Ilum", via=("Ponemah", "Naboo"), route="safest")


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(pacing, "PROMPT_SECONDS", 0)


@pytest.fixture
def steps_taken(monkeypatch):
    """The searches that were run to their end on the spot, and those that were begun."""
    blocked, begun, result, begin = [], [], pacing.Search.result, pacing.Search.__init__

    def watched_result(search):
        if not search.is_over and pacing._asking.get() is None:
            blocked.append("".join(traceback.format_stack(limit=14)))
        return result(search)

    monkeypatch.setattr(pacing.Search, "result", watched_result)
    monkeypatch.setattr(pacing.Search, "__init__", lambda search, work: begun.append(work) or begin(search, work))
    return blocked, begun


def unsearched(rules):
    """A world on a chart of its own, so that no earlier test has found its routes; and where to go."""
    if ruleset_named(rules).chart_kind == "grid":
        galaxy = shipped_chart()
        return world_for(rules, "Kegan", Chart("grid", galaxy.systems.values(), galaxy.lanes)), "Naboo"
    dice = random.Random(1)
    stars = [System(id=f"S{n}", name=f"S{n}", x=3 * n, y=dice.uniform(0, 4)) for n in range(30)]
    return world_for(rules, "S0", Chart("stars", stars)), "S29"


@pytest.mark.parametrize("rules", catalogue())
def test_the_window_never_waits_for_a_search_and_a_note_starts_none(screen_for, steps_taken, rules):
    (blocked, begun), (world, goal) = steps_taken, unsearched(rules)
    window = screen_for(start(world))
    bridge = window.bridge
    bridge.table.stage(showing_odds=True)
    bridge.plan(Trip(destination=goal, route="safest"))
    assert bridge.searching
    settle(window)
    assert not blocked, blocked[0]
    assert not window.plotter.progress.isVisible()
    assert bridge.planned().route == assess(unsearched(rules)[0], goal, route="safest").route
    begun.clear()
    bridge.do(gm.note(text="Nothing to do with the route"))
    settle(window)
    assert not begun


def test_a_search_shows_and_can_be_cancelled(screen_for):
    window = screen_for(start(unsearched("d20")[0]))
    window.bridge.plan(TOUR)
    window.bridge.answered.emit()
    assert window.plotter.progress.isVisible()
    click(window.plotter.progress, "Cancel")
    settle(window)
    assert window.bridge.world.ship.plan is None
    assert not window.plotter.progress.isVisible()


def test_enter_during_a_search_plots_the_route_that_the_whole_search_finds(screen_for, monkeypatch):
    window = screen_for(start(unsearched("d20")[0]))
    held_up, run = [True], pacing.Search.run

    def slowly(search):
        while held_up:
            yield
        yield from run(search)

    monkeypatch.setattr(pacing.Search, "run", slowly)
    type_in("Ilum", window.plotter.search)
    press("Return")
    press("Return")
    assert window.bridge.world.ship.course is None
    held_up.clear()
    settle(window)
    assert window.bridge.world.ship.course.route == assess(unsearched("d20")[0], "Ilum").route


def test_a_plot_that_waits_is_dropped_with_its_trip(screen_for):
    window = screen_for(start(unsearched("d20")[0]))
    window.bridge.plan(TOUR)
    window.bridge.plot()
    window.bridge.head_for("Ryloth")
    settle(window)
    assert window.bridge.world.ship.course is None
    assert window.bridge.campaign.question is None


def test_a_route_that_may_not_be_the_safest_says_so(screen_for, monkeypatch):
    monkeypatch.setattr(routing, "PATIENCE", 3)
    window = screen_for(start(unsearched("d20")[0]))
    window.bridge.plan(TOUR)
    settle(window)
    assert "safest route found so far" in window.plotter.notes.text()
    assert any(row[0].startswith("Safest*") for row in cells(window.plotter.routes.table))


def test_the_card_of_a_far_star_follows_its_search(screen_for, steps_taken, qtbot):
    world, goal = unsearched("foam")
    window = screen_for(start(world))
    view = window.findChild(MapView)
    view.point_at(world.chart.find(goal))
    qtbot.waitUntil(lambda: view.preview is not None)
    assert view.preview.destination.id == goal
    assert not steps_taken[0]


def test_a_search_that_another_task_finishes_is_still_shown(screen_for):
    window = screen_for(start(unsearched("d20")[0]))
    bridge = window.bridge
    bridge.head_for("Ilum")
    bridge.answered.emit()
    finished(pacing.in_steps(partial(survey, bridge.world, bridge.world.trip)))
    heard = []
    bridge.changed.connect(lambda: heard.append(bridge.planned()))
    assert bridge.planned()
    bridge.searches.task.finish()
    assert heard[-1].route.destination.id == "Ilum"


def test_an_open_plot_replays_to_the_same_route_after_a_reopening(tmp_path, screen_for):
    path = tmp_path / "campaign.navi"
    window = screen_for(start(unsearched("d20")[0], path, asking=Asking.PLAYERS))
    window.bridge.plan(TOUR)
    window.bridge.plot()
    settle(window)
    shown = window.bridge.planned().route
    window.bridge.close()
    reopened = open_campaign(path)
    reopened.answer()
    assert reopened.state.ship.course.route == shown
    reopened.close()
