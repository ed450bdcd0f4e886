from functools import cache, partial

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from benchmarks._scenes import Scene, journey
from navicomputer.engine.crew.view import BLACKED_OUT, Cue
from navicomputer.engine.model.status import Alert, Condition, HazardLook, Part, SystemStatus
from navicomputer.outputs.lights.colours import Fader, colours
from navicomputer.table.cues import STRETCH
from navicomputer.table.timeline import Timeline
from navicomputer.world_looks import Body, Sun, Terrain, WorldLook
from tests.support import Wall

RATE = 30


@cache
def views():
    rest, _, laid, _, counting, flying, arrived = journey()
    alert = Alert(name="Rocks", line="Rocks.", family=HazardLook.ASTEROIDS)
    reactor = SystemStatus(key="power", label="Power", part=Part.POWER, condition=Condition.DESTROYED)
    dead = rest.ship.but(systems=(reactor,))
    failing = rest.but(staging=rest.staging.but(cue=Cue(family=HazardLook.POWER_LOSS, number=1)))
    return {
        **{"rest": rest, "laid": laid, "counting": counting, "flying": flying, "arrived": arrived},
        **{"black": BLACKED_OUT, "alert": rest.but(alert=alert, scene=alert), "failing": failing},
        **{"dead": rest.but(ship=dead), "void": flying.but(void=True)},
        "dead in flight": flying.but(ship=dead),
        "news": rest.but(alert=alert.but(family=HazardLook.PLAIN)),
    }


def lit(before, view, age, count=48, calm=False):
    return colours(
        Scene(views()[before], views().get(view) if isinstance(view, str) else view, age).moment(), count, calm
    )


@pytest.mark.parametrize("count", [1, 48])
def test_the_room_spools_up_flashes_and_ripples_blue(count):
    length = views()["counting"].countdown
    blue = [lit("laid", "counting", length * share, count)[:, 2].mean() for share in (0.4, 0.7, 1)]
    assert blue[0] <= blue[1] < blue[2]
    assert lit("counting", "flying", STRETCH, count).min() == 1
    first, second = lit("counting", "flying", 9, count), lit("counting", "flying", 9.5, count)
    assert (first.argmax(axis=1) == 2).all() and not np.allclose(first, second)


@pytest.mark.parametrize(("view", "calm"), [("flying", True), ("void", False)])
def test_reduced_motion_and_the_void_have_no_flash_or_ripple(view, calm):
    assert len({lit("counting", view, age, calm=calm).tobytes() for age in (0, STRETCH, 9, 9.5)}) == 1


def test_an_alert_is_red_a_dead_ship_is_dim_and_a_black_out_is_dark():
    usual, alert = lit("rest", "rest", 2), lit("rest", "alert", 2)
    assert alert[:, 0].min() > 0.5 and not alert[:, 1:].any()
    assert (lit("rest", "news", 2) == usual).all()
    assert all(0 < lit("rest", view, 2).max() < usual.max() / 3 for view in ("dead", "failing"))
    assert not lit("flying", "black", 0).any()


@pytest.mark.parametrize(
    ("look", "strongest"),
    [
        (WorldLook(terrain=Terrain.DESERT), 0),
        (WorldLook(terrain=Terrain.FOREST), 1),
        (WorldLook(terrain=Terrain.OCEAN), 2),
        (WorldLook(terrain=Terrain.OCEAN, colours=("#000000", "#00ff00")), 1),
        (WorldLook(body=Body.STAR, suns=(Sun.RED,)), 0),
        (WorldLook(body=Body.STAR, suns=()), 2),
        (None, 2),
    ],
)
def test_arrival_takes_the_worlds_colour(look, strongest):
    for count in (1, 48):
        assert lit("flying", views()["arrived"].but(look=look), 5, count).mean(axis=0).argmax() == strongest


def most_changes_in_a_second(levels):
    """A change is a tenth of full light, the other way from the last. Two make a flash."""
    most = 0
    for start in range(len(levels)):
        low = high = levels[start]
        changes, way = 0, 0
        for level in levels[start : start + RATE + 1]:
            low, high = min(low, level), max(high, level)
            if way <= 0 and level - low >= 0.1:
                changes, way, high = changes + 1, 1, level
            elif way >= 0 and high - level >= 0.1:
                changes, way, low = changes + 1, -1, level
        most = max(most, changes)
    return most


NAMES = "rest", "counting", "flying", "arrived", "black", "alert", "failing", "dead", "void", "dead in flight"


@pytest.mark.parametrize("calm", [False, True])
@given(presses=st.lists(st.tuples(st.sampled_from(NAMES), st.integers(1, 8) | st.integers(1, 70)), max_size=30))
@example(presses=[("rest", 3), ("black", 3)] * 15)
@example(presses=[("rest", 2), ("dead", 2)] * 15)
@example(presses=[("counting", 20), ("flying", 34), *[("dead in flight", 3), ("flying", 3)] * 8])
def test_nothing_that_the_gm_presses_makes_over_three_flashes_a_second(presses, calm):
    wall, fader, frames = Wall(), Fader(2), [bytes(6)]
    timeline = Timeline(views()["rest"], wall)
    for name, held in presses:
        timeline.show(views()[name])
        for _ in range(held):
            wall.time += 1 / RATE
            frames.append(fader.follow(partial(colours, timeline.moment(), 2, calm), wall.time, calm))
    light = np.array([list(frame[:3]) for frame in frames]) / 255
    for levels in (*light.T, light @ (0.2126, 0.7152, 0.0722)):
        assert most_changes_in_a_second(levels.tolist()) <= (1 if calm else 6)
