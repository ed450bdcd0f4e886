from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from benchmarks._scenes import Scene, damaged, journey, paint, scenes
from navicomputer.engine.crew.view import BLACKED_OUT, Cue
from navicomputer.engine.model.status import Alert, Condition, HazardLook, Part
from navicomputer.rulesets import catalogue
from navicomputer.table.timeline import Timeline
from navicomputer.ui.cockpit.drawing.layout import layout_for
from navicomputer.ui.cockpit.drawing.textures import SlicedImage
from navicomputer.ui.cockpit.drawing.themes import THEMES, Style
from navicomputer.ui.cockpit.picture import Picture
from navicomputer.ui.cockpit.scenery.places.gallery import sights_to_come
from navicomputer.ui.cockpit.screenshot import cockpit_screenshot
from tests.support import Wall

pytestmark = pytest.mark.usefixtures("qapp")
SMALL = (256, 144)
SCREENS = [(1024, 768), (1280, 1024), (1366, 768), (3840, 2160), (3440, 1440), (5120, 1440), (1080, 1920), (768, 1024)]
ROLLS = ("a roll's result", "a pool called for", "symbols to spend", "a hit among asteroids")
all_scenes = cache(scenes)


def pixels(moment, style=None, size=SMALL, picture=None, under=0xFF000000, ratio=1.0):
    image = QImage(round(size[0] * ratio), round(size[1] * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(under)
    paint(picture or Picture(), image, moment, style or Style())
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., 2::-1].astype(float)


def part_of(picture, area, size=SMALL):
    scale = layout_for(*size).scale
    return picture[
        int(area.top() * scale) : int(area.bottom() * scale), int(area.left() * scale) : int(area.right() * scale)
    ]


def test_a_still_has_the_same_pixels_every_time():
    for view in list(journey())[::2]:
        assert cockpit_screenshot(view, *SMALL) == cockpit_screenshot(view, *SMALL)


@pytest.mark.parametrize("rules", catalogue())
def test_each_step_of_a_journey_looks_different_under_every_ruleset(rules):
    screenshots = [cockpit_screenshot(view, *SMALL) for view in journey(rules)]
    assert all(first != second for first, second in combinations(screenshots, 2))


@pytest.mark.parametrize(("size", "ratio"), [((204, 152), 1.5), ((148, 260), 1.25), ((431, 131), 1)])
def test_every_pixel_is_painted_in_every_scene(size, ratio):
    """Whatever was on the screen before might be the GM's."""
    picture = Picture()
    for name, scene in all_scenes().items():
        on_black, on_white = (
            pixels(scene.moment(), None, size, picture, under, ratio) for under in (0xFF000000, 0xFFFFFFFF)
        )
        assert (on_black == on_white).all(), name


@pytest.mark.parametrize("size", SCREENS)
def test_the_parts_fit_on_the_screen_and_clear_of_each_other(size):
    layout = layout_for(*size)
    parts = [layout.header, layout.viewport, layout.schematic, layout.log, layout.dial]
    assert all(layout.whole.adjusted(-0.01, -0.01, 0.01, 0.01).contains(part) for part in parts)
    assert not any(first.intersects(second) for first, second in combinations(parts, 2))
    assert layout.viewport.width() * layout.viewport.height() > 0.45 * layout.whole.width() * layout.whole.height()


@pytest.mark.parametrize("ratio", [1.5, 2])
def test_a_high_pixel_ratio_is_as_sharp_as_that_many_pixels(ratio):
    moment, size = all_scenes()["course laid"].moment(), (round(576 / ratio), round(324 / ratio))
    assert np.abs(pixels(moment, size=size, ratio=ratio) - pixels(moment, size=(576, 324))).mean() < 0.1


def test_each_family_of_mishap_and_each_theme_has_its_own_look():
    looks = []
    for family in HazardLook:
        rest = all_scenes()["at rest"].view
        fired = rest.but(staging=rest.staging.but(cue=Cue(family=family, number=1)))
        looks.append(pixels(Scene(rest, fired, 3).moment()))
    looks += [pixels(all_scenes()["tunnel"].moment(), Style(theme)) for theme in THEMES]
    assert len(THEMES) == 3
    assert all(np.abs(first - second).mean() > 1.5 for first, second in combinations(looks, 2))


def test_after_baking_ahead_no_mishap_or_arrival_has_a_sight_to_work_out_and_each_looks_the_same(monkeypatch):
    size, picture, found = (300, 170), Picture(), all_scenes()
    for _ in picture.prepare(QSize(*size), 1.0, Style(), sights_to_come(found["course laid"].view)):
        pass
    afresh = {name: pixels(found[name].moment(), size=size) for name in (*HazardLook, "arrived")}
    monkeypatch.setattr(SlicedImage, "work", lambda sight: iter(()))
    for name, expected in afresh.items():
        assert (pixels(found[name].moment(), size=size, picture=picture) == expected).all(), name


def test_dead_sensors_fill_the_viewport_with_static_and_a_power_loss_dims_the_console():
    layout, found = layout_for(*SMALL), all_scenes()
    usual, blind, dark = (pixels(found[name].moment()) for name in ("at rest", "dead sensors", "power loss"))

    def grain(picture):
        return np.median(np.abs(np.diff(part_of(picture, layout.viewport), axis=0)))

    assert grain(blind) > 3 * grain(usual)
    assert part_of(dark, layout.schematic).mean() < 0.6 * part_of(usual, layout.schematic).mean()


def test_a_second_working_sensor_keeps_the_static_away():
    rest = all_scenes()["at rest"].view
    blind = damaged(rest, Part.SENSORS, Condition.DESTROYED)
    spare = next(system for system in rest.ship.systems if system.part is Part.SENSORS).but(key="spare")
    spared = blind.but(ship=blind.ship.but(systems=(*blind.ship.systems, spare)))
    area = layout_for(*SMALL).viewport
    usual, seen = (part_of(pixels(Scene(view, view, 1).moment()), area) for view in (rest, spared))
    assert (usual == seen).all()


def test_with_reduced_motion_nothing_outside_moves():
    layout, picture = layout_for(*SMALL), Picture()
    above_the_words = layout.viewport.adjusted(0, 0, 0, -layout.viewport.height() * 0.4)
    for name in ("at rest", "plotting", "tunnel", "dead sensors", *HazardLook):
        first, later = (pixels(all_scenes()[name].moment(age), Style(calm=True), picture=picture) for age in (3, 5))
        assert (part_of(first, above_the_words) == part_of(later, above_the_words)).all(), name


@pytest.mark.parametrize("calm", [True, False])
def test_with_reduced_motion_a_hit_throws_nothing(calm):
    hit, area = all_scenes()["a hit among asteroids"], layout_for(*SMALL).viewport
    moment = hit.moment(0.1)
    struck, spared = (pixels(each, Style(calm=calm)) for each in (moment, replace(moment, hit_age=99)))
    assert (struck != spared).any() and (part_of(struck, area) == part_of(spared, area)).all() == calm


def most_flashes_in_a_second(moments, per_second):
    """A flash is a rise and a fall of a tenth of full luminance, in any ninth of the screen."""
    picture, most = Picture(), 0
    frames = np.array([pixels(moment, size=(192, 108), picture=picture) for moment in moments])
    luminance = ((frames / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)).reshape(-1, 3, 36, 3, 64).mean(axis=(2, 4))
    for levels in luminance.reshape(len(frames), -1).T:
        turns, way, extreme = [], 0, levels[0]
        for frame, level in enumerate(levels):
            if (level - extreme) * way > 0:
                extreme = level
            elif abs(level - extreme) >= 0.1:
                turns.append(frame)
                way, extreme = np.sign(level - extreme), level
        most = max([most, *(sum(start <= turn < start + per_second for turn in turns) / 2 for start in turns)])
    return most


@pytest.mark.parametrize("name", ["tunnel", "arrived", "dead sensors", *HazardLook, "collision, in flight", *ROLLS])
def test_no_scene_flashes_more_than_three_times_a_second(name):
    length = 6 if name == "tunnel" else 2
    assert most_flashes_in_a_second([all_scenes()[name].moment(frame / 24) for frame in range(24 * length)], 24) <= 3


def test_the_gm_cannot_make_it_flash_by_holding_a_key():
    flying, rest = all_scenes()["tunnel"].view, all_scenes()["arrived"].view
    glare = Alert(name="Flare", line="", family=HazardLook.RADIATION)
    for other in (flying.but(staging=flying.staging.but(blacked_out=True)), rest, rest.but(alert=glare)):
        wall, moments = Wall(), []
        timeline = Timeline(flying, wall)
        for frame in range(60):
            wall.time = frame / 24
            timeline.show((other, flying)[frame // 2 % 2])
            moments.append(timeline.moment())
        assert most_flashes_in_a_second(moments, 24) <= 3


def test_the_count_of_flashes_sees_a_strobe():
    flying = all_scenes()["tunnel"]
    dark = Scene(flying.view, BLACKED_OUT, 1)
    assert most_flashes_in_a_second([flying.moment(), dark.moment()] * 12, 24) > 3


def test_an_old_mishap_is_not_played_again_and_only_scenery_outlasts_a_repair():
    rest, flare = all_scenes()["at rest"].view, Alert(name="Flare", line="", family=HazardLook.RADIATION)
    assert Scene(rest, rest.but(alert=flare, alert_is_old=True), 1).moment().effect is None
    repaired = rest.but(look=None, time=8 * 3600)
    effects = [Scene(rest, repaired.but(scene=flare.but(family=family)), 60).moment().effect for family in HazardLook]
    gone = [family for family, effect in zip(HazardLook, effects, strict=True) if not effect]
    assert gone == ["power loss", "collision", "cut-out", "plain"]


def test_a_plot_that_fails_in_the_open_puts_a_notice_on_the_glass_for_a_while():
    plotting, area = all_scenes()["plotting"].view, layout_for(*SMALL).viewport
    failed = all_scenes()["at rest"].view.but(log=("The jump failed",), time=300)
    for age, noticed in ((3, True), (20, False)):
        seen, usual = (part_of(pixels(Scene(before, failed, age).moment()), area) for before in (plotting, failed))
        assert (seen != usual).any() == noticed
