from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPolygonF

from benchmarks._scenes import Scene, journey, visiting
from navicomputer.engine.crew.view import Contact
from navicomputer.engine.model.status import HullShape, Part, SystemStatus
from navicomputer.rulesets import catalogue
from navicomputer.ui.art.schematic import PLANS, _at, _body, callouts
from navicomputer.ui.cockpit.drawing.layout import layout_for
from navicomputer.ui.cockpit.drawing.themes import Style
from navicomputer.ui.cockpit.picture import Picture
from navicomputer.ui.cockpit.scenery.places.gallery import sights_to_come
from navicomputer.ui.cockpit.scenery.places.vista import Sight, Vista
from navicomputer.ui.cockpit.screenshot import cockpit_screenshot
from navicomputer.world_looks import Body, Globe, Setting, Sun, Terrain, WorldLook
from tests.ui.cockpit.test_picture import SMALL, all_scenes, most_flashes_in_a_second, part_of, pixels

pytestmark = pytest.mark.usefixtures("qapp")
WELL_KNOWN = (
    "Tatooine",
    "Hoth",
    "Coruscant",
    "Bespin",
    "Mustafar",
    "Kamino",
    "Naboo",
    "Yavin 4",
    "Endor",
    "Geonosis",
    "Kuat",
    "Dagobah",
)


@cache
def bare():
    return all_scenes()["at rest"].view.but(message=None, page=None, address="")


def outside(view, size=SMALL):
    """Right of the name."""
    area = layout_for(*size).viewport
    return part_of(pixels(Scene(view, view, 5).moment(), size=size), area.adjusted(area.width() * 0.55, 0, 0, 0), size)


def test_twelve_well_known_worlds_differ_with_their_names_covered():
    seen = [outside(visiting(bare(), name)) for name in WELL_KNOWN]
    assert min(np.abs(first - second).mean() for first, second in combinations(seen, 2)) > 12


@pytest.mark.parametrize(
    "change",
    [
        {"suns": (Sun.YELLOW, Sun.ORANGE)},
        {"suns": ()},
        {"moons": 1},
        {"rings": True},
        {"station": True},
        {"traffic": 5},
        {"body": Body.MOON, "orbits": Globe(terrain=Terrain.ICE_GIANT, rings=True)},
        {"colours": ("#ff0000",)},
        *({"body": body} for body in Body if body is not Body.PLANET),
    ],
)
def test_all_that_a_dossier_says_is_drawn(change):
    plain = bare().but(look=WorldLook())
    assert np.abs(outside(plain) - outside(plain.but(look=WorldLook(**change)))).max() > 40


@pytest.mark.parametrize("size", [SMALL, (110, 200), (400, 112)])
def test_each_terrain_has_its_own_ground(size):
    landed = bare().but(setting=Setting.GROUND)
    seen = [outside(landed.but(look=WorldLook(terrain=terrain, traffic=3)), size) for terrain in Terrain]
    assert min(np.abs(first - second).mean() for first, second in combinations(seen, 2)) > 8


def test_a_red_dwarf_is_red_and_sirius_is_not():
    (red, _, blue), (hot_red, _, hot_blue) = (
        np.percentile(outside(visiting(bare(), name)), 90, axis=(0, 1)) for name in ("Wolf 359", "Sirius")
    )
    assert red > 1.5 * blue
    assert hot_blue >= hot_red > 180


def test_a_revealed_ship_is_outside_only_if_it_is_here_and_never_in_a_hangar():
    def lower_glass(view, near):
        seen = outside(view.but(contacts=[Contact(name="Mule", position=None, near=near, alongside=near == "Here")]))
        return seen[len(seen) // 2 :]

    for setting, shown in ((Setting.SPACE, True), (Setting.HANGAR, False)):
        view = bare().but(setting=setting)
        assert (lower_glass(view, "Here") != lower_glass(view, "1.0 squares off")).any() == shown


@pytest.mark.parametrize("name", ["a busy port", "on the ground", "the void", "out of the void"])
def test_a_place_neither_flashes_nor_moves_under_reduced_motion(name):
    scene = all_scenes()[name]
    assert most_flashes_in_a_second([scene.moment(frame / 24) for frame in range(36)], 24) <= 3
    picture, area = Picture(), layout_for(*SMALL).viewport
    first, later = (part_of(pixels(scene.moment(age), Style(calm=True), picture=picture), area) for age in (3, 5))
    assert (first == later).all()


def test_a_live_frame_does_not_wait_for_a_place_which_then_fades_in(monkeypatch):
    monkeypatch.setattr(Vista, "work_a_little", lambda vista: next(vista.work()))
    view, picture = visiting(bare(), "Hoth"), Picture(live=True)
    scene = Scene(view, view, 5)
    waiting = pixels(scene.moment(5), picture=picture)
    assert picture.gallery.is_changing(5)
    for _ in picture.prepare(QSize(*SMALL), 1.0, Style(), sights_to_come(view)):
        pass
    levels = [pixels(scene.moment(age), picture=picture).mean() for age in (5.1, 5.5)]
    assert levels[0] == pytest.approx(waiting.mean(), abs=0.5)
    assert levels[1] > levels[0] + 1
    assert (pixels(scene.moment(7), picture=picture) == pixels(scene.moment(7))).all()
    assert not picture.gallery.is_changing(7)


@pytest.mark.parametrize("shape", HullShape)
def test_every_system_is_seated_inside_each_hull(shape):
    area, plan = QRectF(0, 0, 600, 400), PLANS[shape]
    outline = [*plan.outline, *((-x, y) for x, y in reversed(plan.outline))]
    hull = QPolygonF([_at(_body(area, plan), x, y) for x, y in outline])
    placed = callouts(area, shape, [SystemStatus(key=part, label=part, part=part) for part in Part])
    assert [each.system.key for each in placed if not hull.containsPoint(each.node, Qt.FillRule.OddEvenFill)] == []


@pytest.mark.parametrize("rules", catalogue())
def test_the_place_that_is_prepared_for_a_course_is_the_one_arrived_at(rules):
    *_, flying, arrived = journey(rules)
    assert Sight.of(arrived) in sights_to_come(flying)


def test_a_screenshot_waits_for_the_scenery():
    hoth = visiting(bare(), "Hoth")
    desert = hoth.but(look=visiting(bare(), "Tatooine").look)
    assert cockpit_screenshot(hoth, *SMALL) != cockpit_screenshot(desert, *SMALL)
