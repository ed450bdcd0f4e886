"""What a GM meets first, on a laptop, in every ruleset."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetrics, QKeySequence

from navicomputer.dates.calendar import Calendar, Era, Month
from navicomputer.engine.actions import gm
from navicomputer.engine.story.encounters import draw_encounter
from navicomputer.gametime import DAY
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.campaigns import create_campaign
from navicomputer.storage.samples import demo_world
from navicomputer.table.pace import WAIT_LENGTH
from navicomputer.ui.gm.commands.palette import Palette
from navicomputer.ui.gm.helm.steps import Countdown
from navicomputer.ui.gm.shell.screenshot import settle
from navicomputer.ui.settings import settings
from navicomputer.ui.theme import text_font
from navicomputer.ui.widgets.search import DETAIL
from tests.support import start, world_for
from tests.ui.hands import choose, click, click_system, dialog_of, let_pass, named, press, type_in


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


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
@pytest.mark.parametrize("key", catalogue())
def test_the_map_has_two_fifths_of_the_window(screen_for, key, size):
    window = screen_for(create_campaign(None, demo_world(ruleset_named(key))))
    window.resize(*size)
    window.reset_panels()
    settle(window)
    assert window.size().toTuple() == size
    assert window.map.width() * window.map.height() >= 0.4 * size[0] * size[1]


def test_the_schematic_is_small_until_something_is_damaged(screen_for):
    window = screen_for(start(world_for("d20")))
    assert not window.ship.schematic.isVisible()
    menu = click_system(window, "sensors")
    click(window.ship.small)
    choose(menu, "Sensors")
    settle(window)
    assert window.ship.schematic.isVisible()
    assert window.size().toTuple() == (1366, 768)
    press("Ctrl+Z")
    settle(window)
    assert not window.ship.schematic.isVisible()


@pytest.mark.parametrize(("key", "age_matters"), [("d20", True), ("sw5e", True), ("d6", False), ("5e", False)])
def test_the_dial_shows_only_where_age_changes_something(screen_for, key, age_matters):
    data = screen_for(at_rest(key)).data
    assert (data.face.isVisible(), data.ages.isVisible(), data.get_data.isVisible()) == (age_matters, age_matters, True)


def test_the_ladder_of_ages_unfolds(screen_for):
    ladder = screen_for(start(world_for("d20"))).data.ladder
    ladder.aboutToShow.emit()
    assert [item.text().split("\t")[1] for item in ladder.actions()] == [f"DC {dc}" for dc in (10, 15, 20, 25, 30)]
    assert ladder.defaultAction() is ladder.actions()[0]


@pytest.mark.parametrize("across", [0.1, 0.5, 0.9])
def test_a_question_opens_clear_of_the_ship(screen_for, across):
    window = screen_for(start(world_for("d20")))
    view = window.map
    view.find_ship()
    view.pan(QPointF(view.width() * (across - 0.5), 0))
    window.bridge.do(draw_encounter())
    settle(window)
    ship = view.pixel_of(view.ship_at).toPoint()
    assert view.rect().contains(ship)
    assert not window.strip.dialog.frameGeometry().contains(view.mapToGlobal(ship))


@pytest.mark.parametrize("across", [0.1, 0.5, 0.9])
@pytest.mark.parametrize("title", ["Find a command…", "Add a waypoint…", "Itinerary…", "Flee…", "Dossiers…"])
def test_any_dialog_opens_clear_of_the_ship_and_leaves_the_map_as_it_was(screen_for, title, across):
    window = screen_for(start(demo_world(ruleset_named("d20"))))
    view = window.map
    view.find_ship()
    view.pan(QPointF(view.width() * (across - 0.5), 0))
    before = view.pixel_of(view.ship_at).toPoint()
    next(each for each in window.commands if each.title == title).run()
    dialog, ship = dialog_of(window), view.pixel_of(view.ship_at).toPoint()
    assert view.rect().contains(ship) and not dialog.frameGeometry().contains(view.mapToGlobal(ship))
    dialog.reject()
    assert (view.pixel_of(view.ship_at).toPoint() - before).manhattanLength() <= 2


def test_a_layout_from_before_the_log_moved_is_reset(screen_for):
    old = screen_for(start(world_for("d20")))
    old.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, old.docks["Event log"])
    old.save_layout()
    for state, area in ((None, "BottomDockWidgetArea"), (old.saveState(), "LeftDockWidgetArea")):
        if state:
            settings().setValue("gm/panels", state)
        window = screen_for(start(world_for("d20")))
        window.restore_layout()
        assert window.dockWidgetArea(window.docks["Event log"]).name == area


def test_the_longest_dates_are_whole(screen_for):
    months = [Month(name=f"{name} of the Wandering Moons", days=30) for name in ("First", "Second")]
    calendar = Calendar(months=months, eras=[Era(name="Age of the Wandering Warlords")], first_day=60 * 9000)
    world = world_for("d20")
    window = screen_for(start(world.with_state(world.state.but(calendar=calendar))))
    window.bridge.do(gm.wait(time=2 * DAY))
    let_pass(window, WAIT_LENGTH)
    window.bridge.do(gm.note(text="Later"))
    settle(window)
    clock, log = window.clock.clock, window.log.view
    assert clock.fontMetrics().horizontalAdvance(clock.text()) <= clock.width()
    assert window.clock.x() > window.menuBar().actionGeometry(window.menuBar().actions()[-1]).right()
    last = len(window.log.model.rows) - 1
    cell = log.visualRect(window.log.model.index(last, 0)).adjusted(4, 1, -4, 0)
    needed = QFontMetrics(text_font(12)).boundingRect(cell, Qt.TextFlag.TextWordWrap, window.log.model.when(last))
    assert cell.contains(needed)


def test_the_palette_finds_every_command_and_shortcut_in_the_manual(screen_for):
    docs = Path(__file__).parents[3] / "docs"
    pages = [page for page in docs.rglob("*.md") if page.stem not in ("contributing", "install", "packaging", "speed")]
    manual = " ".join(" ".join(page.read_text(encoding="utf-8").split()) for page in pages)
    manual = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", manual)
    palettes = []
    for key in catalogue():
        window = screen_for(at_rest(key))
        palettes.append(Palette(window.bridge, window, window.commands))

    def finds(words):
        for palette in palettes:
            palette.box.setText(words)
            if palette.list.count():
                return True
        return False

    # Where one path lists several commands, the first is looked for.
    paths = re.findall(r"\*\*((?:Campaign|Travel|Ship|Story|Map|Cockpit|View|Help) › [^*,]+)[^*]*\*\*", manual)
    assert len(paths) > 40
    assert [path for path in sorted(set(paths)) if not finds(path.replace("›", "").rstrip("…."))] == []
    keys = set(re.findall(r"\b(?:Ctrl\+(?:Shift\+)?(?:Right|[A-Z0-9])|(?:Shift\+)?F[15-9])\b", manual))
    assert keys - {each for command in window.commands for each in command.shortcut.split("; ")} == set()
    assert finds("let time pass")
    assert palettes[0].list.item(0).data(DETAIL) == QKeySequence("Ctrl+T").toString(QKeySequence.NativeText)


@pytest.mark.parametrize("key", catalogue())
def test_the_unfolded_schematic_leaves_a_small_window_its_size(screen_for, key):
    window = screen_for(at_rest(key))
    window.resize(1280, 660)
    settle(window)
    folded = window.docks["Ship"].height()
    for _ in range(2):
        click(window.ship.small)
        settle(window)
        assert window.size().toTuple() == (1280, 660)
    assert window.docks["Ship"].height() == folded
    assert window.docks["Event log"].height() > window.docks["Cockpit"].height()
