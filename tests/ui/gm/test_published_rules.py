"""Saga Edition and SW5e, played through the real widgets."""

from navicomputer.engine.model.state import Asking
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.samples import demo_world
from tests.support import start
from tests.ui.hands import named, press, type_in


def roll(window, typed):
    type_in(typed)
    press("Return")


def under_fire(screen_for, rounds):
    campaign = start(demo_world(ruleset_named("sw5e"), 1), asking=Asking.PLAYERS)
    window = screen_for(campaign)
    window.bridge.plan(campaign.state.ship.plan.but(options={"rounds": rounds}))
    return window


def test_sw5e_takes_both_dice_and_fills_in_the_equations_round_by_round(screen_for):
    window = under_fire(screen_for, 3)
    table = window.bridge.table
    # With advantage and +5: 21 solves three, and 10 solves one.
    roll(window, "16 4")
    assert (table.view().prompt.progress.done, table.view().prompt.progress.of) == (3, 10)
    assert named(window, "Jump now: 80% mishap")
    assert table.view().prompt.decision.question == "Go on, or jump?"
    assert "%" not in table.view().prompt.model_dump_json()
    press("Return")
    assert table.view().prompt.called.written == "higher of 2d20 +5"
    roll(window, "2 5")
    assert table.view().prompt.progress.done == 4
    named(window, "Jump now: 75% mishap").click()
    press("Return")
    assert window.bridge.world.ship.course.risk == 0.75


def test_saga_shows_the_range_of_days_until_they_are_rolled(screen_for):
    window = screen_for(start(demo_world(ruleset_named("saga"), 1), asking=Asking.PLAYERS, days=[2], notice=[1]))
    assert named(window, "Routes").table.rows[0].cells[1] == "2d–12d"
    roll(window, "1")
    assert not window.bridge.world.ship.course.sound
    assert window.bridge.table.view().course.seconds == 4 * 24 * 3600
