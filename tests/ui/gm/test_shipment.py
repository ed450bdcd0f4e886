"""A shipment leaves Ryloth in nine days, a hunter follows, and an interdictor waits half-way: prepared, then flown."""

import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from navicomputer.engine.model.rivals import Order
from navicomputer.gametime import DAY, HOUR
from navicomputer.ui.gm.helm.steps import Countdown
from navicomputer.ui.gm.shell.screenshot import settle
from tests.storage.test_adventures import fresh
from tests.support import crew_log, start
from tests.ui import hands
from tests.ui.hands import let_pass, type_in


class Counted:
    """Every click and key but the words typed."""

    def __init__(self, window):
        self.window, self.count = window, 0

    def press(self, *keys):
        self.count += len(keys)
        for key in keys:
            hands.press(key)
        (QApplication.activeModalWidget() or self.window).activateWindow()

    def click(self, target):
        self.count += 1
        hands.click(target)

    def from_menu(self, name, words):
        self.count += 2
        hands.from_menu(self.window, name, words)

    def from_map(self, system, words):
        self.count += 2
        view = self.window.map
        at = view.pixel_of(self.window.bridge.world.chart.find(system).point).toPoint()
        QApplication.sendEvent(view.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
        hands.choose(QApplication.activePopupWidget(), words)


def prepare(window):
    gm = Counted(window)
    gm.press("Ctrl+F")
    type_in("Ryloth")
    gm.press("Return")

    gm.from_menu("Story", "Set a deadline")
    type_in("The shipment leaves")
    gm.press("Tab", "Tab")
    type_in("in 9 days")
    gm.press("Return")

    gm.from_menu("Story", "Add another ship")
    type_in("Hound")
    gm.press("Tab")
    type_in("2")
    gm.press("Tab", "Tab", "Down", "Tab")
    type_in("12h")
    gm.press("Return")

    settle(window)
    gm.from_map("Gamor", "Plan an event at Gamor")
    type_in("Interdictor")
    gm.press("Tab")
    type_in("interdictor")
    gm.press("Return")
    return gm.count


def press_enter_until(window, done):
    for _ in range(200):
        if done():
            return
        (window.strip.dialog or window).activateWindow()
        if not (window.bridge.pace.running or isinstance(window.strip.step, Countdown)):
            hands.press("Return")
        let_pass(window, 3)
    pytest.fail("Enter did not get there.")


@pytest.mark.parametrize(("rules", "days"), [("d20", 6), ("narrative", 5)])
def test_it_is_prepared_in_under_25_clicks_and_keys_and_then_flown(screen_for, rules, days):
    world = fresh(rules)
    at_corellia = world.state.with_ship(place=world.chart.find("Corellia").place, last_system="Corellia", plan=None)
    window = screen_for(start(world.with_state(at_corellia), astrogation=[20] * 2 * (rules == "d20"), daily=[1] * 9))
    window.resize(1366, 700)
    bridge = window.bridge
    assert prepare(window) < 25
    state = bridge.world.state
    (deadline,), (hound,), (event,) = state.deadlines, state.rivals, state.planned.events
    assert (deadline.at, deadline.due, deadline.secret) == ("Ryloth", 9 * DAY, True)
    assert (hound.orders.order, hound.orders.drive_class, hound.departs) == (Order.FOLLOW, 2, 12 * HOUR)
    assert (event.when.passing, event.look) == ("Gamor", "interdictor")
    assert bridge.planned().time.total == days * DAY

    window.strip.take_focus()
    press_enter_until(window, lambda: bridge.world.state.planned.events[0].done)
    assert not bridge.world.ship.voyage and bridge.world.ship.place.square == world.chart.find("Gamor").square
    press_enter_until(window, lambda: bridge.world.ship.place.id == "Ryloth")
    assert bridge.world.state.deadlines[0].reached < 9 * DAY
    told = " ".join(crew_log(bridge.campaign))
    assert "Interdictor" in told and "Hound" not in told and "shipment" not in told
