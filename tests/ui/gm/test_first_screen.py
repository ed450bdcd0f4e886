"""What a GM meets first, on a laptop, in every ruleset."""

import pytest

from navicomputer.engine.actions import gm
from navicomputer.gametime import DAY
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.campaigns import create_campaign
from navicomputer.storage.samples import demo_world
from navicomputer.table.pace import WAIT_LENGTH
from navicomputer.ui.gm.helm.steps import Countdown
from navicomputer.ui.gm.shell.screenshot import settle
from tests.support import start, world_for
from tests.ui.hands import let_pass, named, press, type_in


def at_rest(key):
    """With dice that make the plot."""
    world = demo_world(ruleset_named(key), seed=2 if key == "5e" else 1)
    return create_campaign(None, world.with_state(world.state.with_ship(plan=None)))


@pytest.mark.parametrize("key", catalogue())
def test_the_countdown_is_the_name_and_three_keys_away(screen_for, key):
    window = screen_for(at_rest(key))
    type_in(ruleset_named(key).demo.destination)
    # Narrative dice take one more, to spend the symbols.
    for _ in range(4 if key == "narrative" else 3):
        assert not isinstance(window.strip.step, Countdown)
        press("Return")
        settle(window)
    assert isinstance(window.strip.step, Countdown), window.strip.step.detail.text()


@pytest.mark.parametrize("text", ["A short note", "A note that runs on and on. " * 9])
def test_the_log_shows_eight_entries(screen_for, text):
    window = screen_for(start(world_for("d20")))
    for _ in range(12):
        window.bridge.do(gm.note(text=text))
    settle(window)
    view = window.log.view
    assert window.size().toTuple() == (1366, 768)
    assert view.rowViewportPosition(7) + view.rowHeight(7) <= view.viewport().height()


def test_the_log_gives_the_time_today_and_the_date_before(screen_for):
    window = screen_for(start(world_for("d20")))
    window.bridge.do(gm.wait(time=2 * DAY + 90 * 60))
    let_pass(window, WAIT_LENGTH)
    window.bridge.do(gm.note(text="Later"))
    settle(window)
    model = window.log.model
    assert (model.when(0), model.when(len(model.rows) - 1)) == ("01:30", "Day 1")
    assert model.rows[0].hint.startswith("Day 3, 01:30\n")


def test_rounds_to_spare_steps_from_none_through_zero(screen_for):
    window = screen_for(start(demo_world(ruleset_named("sw5e"))))
    named(window.plotter, "Rounds to spare").setFocus()
    chosen = []
    for key in ("Up", "Up", "Down", "Down"):
        press(key)
        chosen.append(window.bridge.world.trip.options.get("rounds"))
    assert chosen == [0, 1, 0, None]


def test_d6_says_difficulty(screen_for):
    window = screen_for(create_campaign(None, demo_world(ruleset_named("d6"))))
    assert "against difficulty 11" in window.strip.step.detail.text()
