"""What the instruments say under each kind of rules."""

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from benchmarks._scenes import Scene, journey, paint
from navicomputer.engine.actions import gm
from navicomputer.engine.model.state import PLOT
from navicomputer.engine.model.status import Alert, Gauge, HazardLook
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from navicomputer.ui import theme
from navicomputer.ui.cockpit.drawing.canvas import Canvas
from navicomputer.ui.cockpit.drawing.themes import THEMES
from navicomputer.ui.cockpit.picture import Picture
from navicomputer.ui.gm.ship.panel import Figures
from tests.support import do, start

pytestmark = pytest.mark.usefixtures("qapp")


def screen(view):
    return paint(Picture(), QImage(960, 540, QImage.Format.Format_RGB32), Scene(view, view, 5).moment())


@pytest.fixture
def words_on(monkeypatch):
    def read(view):
        written = []
        for writer in ("words", "prose"):
            monkeypatch.setattr(Canvas, writer, lambda self, area, text, *args, **named: written.append(text.lower()))
        screen(view)
        return written

    return read


def pixels_like(image, colour):
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, 2::-1].astype(int)
    return int((np.abs(pixels - QColor(colour).getRgb()[:3]).max(axis=1) < 40).sum())


@pytest.mark.parametrize(("value", "alarming"), [(100, False), (21, False), (20, True), (0, True)])
def test_a_gauge_in_its_last_fifth_is_red_on_both_screens(qtbot, value, alarming):
    view = next(journey("d20"))
    full, shown = (
        view.but(ship=view.ship.but(gauges=[Gauge(label="Hull", value=left, most=100)])) for left in (100, value)
    )
    red = THEMES["Azure"].ink.bad
    assert (pixels_like(screen(shown), red) > pixels_like(screen(full), red) + 50) == alarming
    qtbot.addWidget(figures := Figures())
    figures.show_status(shown.ship)
    assert (pixels_like(figures.grab().toImage(), theme.BAD) > 5) == alarming


@pytest.mark.parametrize(("rules", "matters"), [("d20", True), ("narrative", True), ("5e", False), ("foam", False)])
def test_the_dial_gives_way_to_the_ships_figures_where_the_datas_age_changes_nothing(words_on, rules, matters):
    written = words_on(next(journey(rules)))
    assert ("data age" in written, "ship" in written) == (matters, not matters)


def test_counterfeit_charts_dont_take_the_dial_away():
    campaign = start(demo_world(ruleset_named("narrative")))
    do(campaign, "update_charts", counterfeit=True)
    assert Table(campaign).view().data_matters


def test_a_plots_window_is_shown_until_it_has_expired(words_on):
    campaign = start(demo_world(ruleset_named("foam")))
    campaign.do(PLOT)
    view = Table(campaign).view().but(prompt=None)
    assert view.plot_window.opens <= view.time < view.plot_window.closes
    assert "plot window" in words_on(view)
    campaign.do(gm.wait(time=view.plot_window.closes - view.time - 1))
    assert not Table(campaign).view().hindrance
    campaign.do(gm.wait(time=1))
    written = words_on(Table(campaign).view().but(prompt=None))
    assert "plot expired" in written
    assert "standing by" not in written


def test_the_log_doesnt_repeat_what_is_on_the_glass(words_on):
    alert = Alert(name="Pirates", line="Three ships close in.", family=HazardLook.PIRATES)
    log = ("Pirates. Three ships close in.", "Message to spacers: Bay 4 is free.")
    written = words_on(next(journey("d20")).but(alert=alert, message="Bay 4 is free.", log=log))
    assert "pirates" in written
    assert not {line.lower() for line in log} & set(written)


def test_nothing_on_a_foam_cockpit_speaks_as_star_wars_does(words_on):
    written = {line for view in journey("foam") for line in words_on(view)}
    assert {"jump", "jumping", "jumped for sirius"} <= written
    assert any(line.startswith("standard orbit") for line in written)
    borrowed = ("hyperspace", "punch it", "spacers", "navicomputer", "astrogation", "imperial", "data age")
    assert not [line for line in written if any(word in line for word in borrowed)]


@pytest.mark.parametrize(("trauma", "alarming"), [(0, False), (15, False), (16, True), (23, True)])
def test_a_gauge_that_counts_up_is_red_near_its_threshold(trauma, alarming):
    view, red = next(journey("narrative")), THEMES["Azure"].ink.bad
    gauges = (Gauge(label="Hull trauma", value=taken, most=20, counts_up=True) for taken in (0, trauma))
    sound, shown = (screen(view.but(ship=view.ship.but(gauges=[gauge]))) for gauge in gauges)
    assert (pixels_like(shown, red) > pixels_like(sound, red) + 50) == alarming
