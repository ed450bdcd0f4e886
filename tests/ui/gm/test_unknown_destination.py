import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from navicomputer.rulesets import ruleset_named
from navicomputer.storage.samples import demo_world
from tests.support import start, world_for
from tests.ui.hands import click, dialog_of


@pytest.fixture
def window(screen_for):
    return screen_for(start(world_for("d20")))


def typed(window, text):
    box = window.plotter.search
    window.plotter.begin_search()
    QTest.keyClicks(box, text)
    return [box.matches.item(row).text() for row in range(box.matches.count())]


def test_an_unknown_name_is_charted_and_becomes_the_destination(window):
    assert typed(window, "Zuzax") == ["Put “Zuzax” on the chart…"]
    QTest.keyClick(window.plotter.search, Qt.Key.Key_Return)
    dialog = dialog_of(window)
    QTest.keyClicks(dialog.focusWidget(), "n12")
    click(dialog.ok)
    world = window.bridge.world
    assert (str(world.chart.find("Zuzax").square), world.ship.plan.destination) == ("N-12", "Zuzax")
    assert window.plotter.search.text() == "Zuzax"


def test_a_likely_match_comes_before_the_offer_and_a_known_name_has_none(window):
    assert typed(window, "Rimm") == ["Rim", "Put “Rimm” on the chart…"]
    assert typed(window, "rim") == ["Rim"]


@pytest.mark.parametrize("rules", ["d20", "foam"])
def test_nothing_is_charted_until_it_has_a_place(screen_for, rules):
    window = screen_for(start(demo_world(ruleset_named(rules))))
    typed(window, "Zuzax")
    QTest.keyClick(window.plotter.search, Qt.Key.Key_Return)
    QTest.keyClick(dialog_of(window).focusWidget(), Qt.Key.Key_Return)
    assert "Zuzax" not in window.bridge.world.chart.systems
    for text in ["N-12"] if rules == "d20" else ["1", "2", "3"]:
        QTest.keyClicks(dialog_of(window).focusWidget(), text)
        dialog_of(window).focusNextChild()
    click(dialog_of(window).ok)
    assert window.bridge.world.ship.plan.destination == "Zuzax"
