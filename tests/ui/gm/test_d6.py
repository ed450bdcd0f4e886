"""D6, played through the real widgets."""

from navicomputer.engine.model.state import Asking
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.samples import demo_world
from navicomputer.ui.gm.files.start.new import RulesChoice
from tests.support import crew_log, start
from tests.ui.hands import named, press, type_in


def demo(screen_for):
    return screen_for(start(demo_world(ruleset_named("d6"), 1), asking=Asking.PLAYERS))


def test_the_cockpit_draws_the_wild_die_and_the_gm_chooses_on_a_one(screen_for):
    window = demo(screen_for)
    named(window, "Ask the players").click()
    called = window.bridge.table.view().prompt.called
    assert (called.written, [die.name for die in called.dice]) == ("4D +1", ["wild", "", "", ""])
    type_in("1 3 6 2")
    press("Return")
    named(window, "Drop it and the highest die: 6, missed by 5, a mishap").click()
    press("Return")
    assert not window.bridge.world.ship.course.sound
    assert window.bridge.table.view().prompt.result.total == 13


def test_a_six_on_the_wild_die_needs_its_next_roll(screen_for):
    window = demo(screen_for)
    for typed, plotted in (("6 3 5 2", False), ("6 4 3 5 2", True)):
        type_in(typed)
        press("Return")
        assert bool(window.bridge.world.ship.course) == plotted
    assert "Astrogation check: 21" in crew_log(window.bridge.campaign)


def test_the_odds_follow_the_hours(screen_for):
    window = demo(screen_for)
    before = window.bridge.planned()
    named(window, "Hours saved (− to add)").stepBy(3)
    after = window.bridge.planned()
    assert (after.dc - before.dc, before.time.total - after.time.total) == (3, 3 * 3600)
    assert after.odds.success < before.odds.success


def test_the_published_rules_are_listed_first_and_each_says_which_it_is(qtbot):
    qtbot.addWidget(choice := RulesChoice("Rules"))
    found = []
    for row in range(choice.count()):
        choice.setCurrentIndex(row)
        found.append((choice.value(), choice.description.split(".")[0]))
    assert set(found[:3]) == {(key, "Published rules") for key in ("saga", "sw5e", "d6")}
    assert {origin for _, origin in found[3:]} == {"Fan rules"}
