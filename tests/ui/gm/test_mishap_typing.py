"""Rolls that are typed into a mishap's dialog."""

import pytest

from tests.rulesets.d20.shorthand import meet, ship
from tests.support import do, start
from tests.ui.hands import click, focused, press, type_in


@pytest.fixture
def nebula(screen_for):
    """Its one check, Pilot against DC 20, has failed."""
    return screen_for(meet(12, pilot=[2]))


def enter(*rolls):
    for roll in rolls:
        type_in(roll)
        press("Return")


def checks(window):
    return [each.answer.value for each in window.bridge.campaign.question.reviewed if each.request.name == "pilot"]


def test_enter_moves_on_to_the_next_players_check(screen_for):
    window = screen_for(meet(5, minutes=[3], pilot=[1, 1, 1]))
    enter("20", "3", "19")
    assert checks(window) == [20, 3, 19] and focused() is window.strip.dialog.accept_it


def test_a_second_roll_corrects_the_only_check(nebula):
    enter("5", "20")
    assert checks(nebula) == [20]
    press("Return")
    assert nebula.strip.dialog is None and nebula.bridge.world.ship.faults == ()


def test_a_refused_roll_keeps_the_cursor_and_bars_accepting(nebula):
    enter("25", "", "")
    click(nebula.strip.dialog.accept_it)
    assert checks(nebula) == [2] and focused().text() == "25" and nebula.strip.dialog.problem.isVisible()
    enter("15")
    assert checks(nebula) == [15]


def test_accept_counts_a_roll_that_was_typed_without_enter(nebula):
    type_in("20")
    nebula.strip.dialog.accept_it.click()
    assert nebula.strip.dialog is None and nebula.bridge.world.ship.faults == ()


def test_a_half_typed_roll_outlasts_a_change_elsewhere(nebula):
    type_in("1")
    nebula.bridge.table.black_out(True)
    enter("7")
    assert checks(nebula) == [17]


def test_digits_typed_at_the_list_of_rows_go_to_the_check(nebula):
    nebula.strip.dialog.rows.setFocus()
    enter("18")
    assert (nebula.strip.dialog.name.text(), checks(nebula)) == ("Gas nebula", [18])


def test_a_roll_with_nowhere_to_go_accepts_nothing(screen_for):
    campaign = start(ship())
    do(campaign, "take_hit", damage=5)
    window = screen_for(campaign)
    enter("12")
    assert campaign.question and window.strip.dialog.problem.text() == "This mishap has no roll to type."
