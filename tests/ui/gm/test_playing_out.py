"""A mishap taken a step at a time, a GM's own interruptions, and calling for a roll, through the real widgets."""

import pytest

from navicomputer.engine.actions import incidents
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.incidents import Elsewhere, Incident
from navicomputer.engine.model.state import Asking
from navicomputer.engine.procedures.play import Play
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from tests.rulesets.d20.shorthand import meet
from tests.support import do, start
from tests.ui.hands import click, focused, press, type_in


@pytest.fixture
def rocks(screen_for):
    """Three minutes among asteroids, in which the dice would pass every check."""
    window = screen_for(meet(5, minutes=[3], pilot=[20, 20, 20], damage=[4, 4, 4]))
    click(window.strip.dialog.play)
    return window


def seen(window):
    return window.bridge.table.view()


def enter(*rolls):
    for roll in rolls:
        type_in(roll)
        press("Return")


def points(window):
    return sum(gauge.value for gauge in seen(window).ship.gauges)


def test_each_check_is_called_for_in_turn_and_each_hit_shows_as_it_lands(rocks):
    whole = points(rocks)
    assert seen(rocks).in_hazard and seen(rocks).alert.family == "asteroids"
    press("Return")
    assert seen(rocks).prompt.called.label == "Pilot check, minute 1"
    enter("1")
    assert seen(rocks).prompt.called is None and points(rocks) == whole
    enter("5")
    assert points(rocks) == whole - 10 and seen(rocks).prompt.called.label == "Pilot check, minute 2"
    enter("", "")
    assert rocks.strip.dialog is None and not seen(rocks).in_hazard and points(rocks) == whole - 10


def test_an_earlier_step_can_be_overruled(rocks):
    whole = points(rocks)
    enter("", "1", "5")
    next(line for line in rocks.strip.dialog.lines if line.is_players_check).box.setFocus()
    focused().selectAll()
    enter("20")
    assert points(rocks) == whole and seen(rocks).prompt.called.label == "Pilot check, minute 2"


@pytest.mark.parametrize("how", ["button", "undo", "undo after the end"])
def test_the_whole_is_taken_back_at_once(rocks, how):
    whole = points(rocks)
    enter("", "1", "5")
    if how == "undo after the end":
        click(rocks.strip.dialog.accept_it)
        assert rocks.strip.dialog is None and points(rocks) == whole - 10
    if how == "button":
        click(rocks.strip.dialog.take_back)
    else:
        rocks.bridge.pace.undo()
    assert seen(rocks).alert is None and points(rocks) == whole
    assert rocks.strip.dialog.play.text() == "Play it out" and focused() is rocks.strip.dialog.accept_it


def test_a_refused_roll_takes_no_step(rocks):
    enter("", "25", "")
    assert seen(rocks).prompt.called.label == "Pilot check, minute 1"


def test_any_world_can_be_named_for_where_the_ship_comes_out(screen_for):
    campaign = start(demo_world(ruleset_named("d20")), pilot=[1], mishap=[1])
    do(campaign, "cause_mishap")
    box = (window := screen_for(campaign)).strip.dialog.lines[-1].box
    box.other.setFocus()
    enter("Nowhere at all")
    assert window.strip.dialog.problem.text() == "There is no world called 'Nowhere at all'."
    type_in("hoth")
    box.other.completer().popup().hide()
    window.strip.dialog.accept_it.click()
    assert campaign.state.ship.place.name == "Hoth"


@pytest.mark.parametrize("key", catalogue())
def test_somewhere_else_may_be_the_farthest_world_under_any_rules(key):
    world = demo_world(ruleset_named(key))
    farthest = max(world.chart.systems.values(), key=world.ship.place.distance_to)
    steps = incidents.apply(play := Play(world), Incident(name="Astray", effects=(Elsewhere(),)))
    next(steps)
    assert steps.send(Answer(value=1)).objection(Answer(value=farthest.id)) is None
    with pytest.raises(StopIteration):
        steps.send(Answer(value=farthest.id))
    assert play.ship.place.id == farthest.id


@pytest.mark.parametrize("key", catalogue())
def test_an_interruption_has_its_own_name_and_look(screen_for, key):
    campaign = start(demo_world(ruleset_named(key)))
    do(campaign, "interrupt", by="pirates", name="The Red Knives")
    window = screen_for(campaign)
    assert seen(window).alert is None and not window.strip.dialog.play.isVisible()
    press("Return")
    assert (seen(window).alert.name, seen(window).alert.family) == ("The Red Knives", "pirates")


def test_the_plots_roll_is_called_for_and_the_gm_is_told_of_a_secret_die(screen_for):
    campaign = start(demo_world(ruleset_named("narrative")), asking=Asking.PLAYERS)
    do(campaign, "mark_data")
    window = screen_for(campaign)
    assert seen(window).prompt is None
    click(window.strip.step.call)
    assert len(seen(window).prompt.called.dice) == len(campaign.question.exchanges[-1].request.dice.shown) - 1
    assert "not on the cockpit: 1 difficulty" in window.strip.step.detail.text()
