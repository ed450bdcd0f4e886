"""The menu bar in every ruleset, and what the manual says of it."""

import re
from pathlib import Path

import pytest

from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from navicomputer.ui.gm.commands.palette import Palette
from tests.support import start

ROOT = Path(__file__).parents[3]
HEADINGS = ["Campaign", "Travel", "Ship", "Story", "Map", "Cockpit", "View", "Help"]
PATH = re.compile(r"\b(?:Campaign|Travel|Ship|Story|Map|Cockpit|View|Help|GM|Chart|Data|Comms|Options) › [^*|.,:…]+")


def title(item):
    return item.text().replace("&", "").removesuffix("…")


def menus_under(menu, above=""):
    for item in menu.actions():
        if item.menu():
            yield above + title(item), item.menu()
            yield from menus_under(item.menu(), f"{above}{title(item)} › ")


def items_of(window):
    menus = menus_under(window.menuBar())
    return [(f"{path} › {title(item)}", item) for path, menu in menus for item in menu.actions() if item.text()]


def paths_named_in(page):
    return PATH.findall(" ".join(page.read_text(encoding="utf-8").replace("[", "").replace("]", "*").split()))


@pytest.mark.parametrize("key", catalogue())
def test_the_menus_are_few_and_short_and_hold_every_command_once(screen_for, key):
    window = screen_for(start(demo_world(ruleset_named(key), seed=1)))
    assert [title(item) for item in window.menuBar().actions()] == HEADINGS
    for path, menu in menus_under(window.menuBar()):
        assert 0 < sum(not item.isSeparator() for item in menu.actions()) <= 16, path
    commands = {path: item for path, item in items_of(window) if not item.menu()}
    assert len(commands) == len(window.commands)

    keys = [each.toString() for item in commands.values() for each in item.shortcuts()]
    keys += [f"Alt+{item.text().split('&')[1][0].upper()}" for item in window.menuBar().actions()]
    assert "" not in keys and len(keys) == len(set(keys))

    palette = Palette(window.bridge, window, window.commands)
    for command in window.commands:
        palette.box.setText(command.text)
        assert f"{command.menu}: {command.text}" in [palette.list.item(n).text() for n in range(palette.list.count())]


@pytest.mark.parametrize("key", catalogue())
def test_every_menu_item_that_the_manual_names_is_there(screen_for, key):
    there = [path for path, _ in items_of(screen_for(start(demo_world(ruleset_named(key), seed=1))))]
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), ROOT / f"docs/rules/{key}.md"]
    named = [(page.name, path) for page in pages for path in paths_named_in(page)]
    assert len(named) > 30
    # A title may go on to give a price, and a path that isn't in bold runs on into its sentence.
    missing = [
        (page, path)
        for page, path in named
        if not any(
            each.startswith(path) or (path.startswith(each) and " › " not in path[len(each) :]) for each in there
        )
    ]
    assert not missing


@pytest.mark.parametrize(
    ("key", "title"),
    [("d20", "Patch the hull: +119, 4d, 4,000 cr"), ("sw5e", "Refit the ship: 1d")],
    ids=["d20", "sw5e"],
)
def test_a_repair_of_the_hull_is_titled_by_what_it_takes(screen_for, key, title):
    world = demo_world(ruleset_named(key), seed=1)
    holed = world.state.with_ship(sheet=world.ship.sheet | {"hull": 1})
    assert title in [command.text for command in screen_for(start(world.with_state(holed))).commands]
