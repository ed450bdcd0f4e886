"""The panels on the glass keep clear of each other, and the instruments say what matters."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QPainter

from benchmarks._scenes import damaged, scenes
from navicomputer.engine.crew.view import Contact, DeadlineView, PublicPage
from navicomputer.engine.model.status import Alert, Condition, HazardLook, Part
from navicomputer.ui.cockpit.drawing.canvas import Canvas
from navicomputer.ui.cockpit.drawing.layout import layout_for
from navicomputer.ui.cockpit.drawing.themes import THEMES
from navicomputer.ui.cockpit.instruments.browser import Browser, map_on_show
from navicomputer.ui.cockpit.instruments.glass import paint_glass

pytestmark = pytest.mark.usefixtures("qapp")
SCREENS = {"16:9": (1920, 1080), "4:3": (1024, 768), "ultrawide": (3440, 1440), "portrait": (1080, 1920)}
INSETS = {"countdown glass", "browser", "browser page", "figures"}
"""Layers that are part of another panel."""
SCENES = ("at rest", "arrived", "the map", "plotting", "course laid", "armed", "countdown", "tunnel")
ROLLS = ("a pool called for", "symbols to spend", "a task of several rolls", "a hit among asteroids")
PICTURE = "picture:" + "0" * 24
all_scenes = cache(scenes)


@cache
def picture():
    image, file = QImage(60, 80, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0xFF806040)
    image.save(file, "PNG")
    return bytes(file.data())


def crowded(chance, name, share=0.5):
    """That scene, with each thing that can be on the glass there by chance."""

    def words(most):
        return " ".join(["Hold your course, freighter."] * chance.choice([1, most // 2, most]))

    def some():
        return chance.random() < share

    scene = all_scenes()[name]
    view = damaged(scene.view, Part.SENSORS, Condition.DESTROYED) if some() else scene.view
    view = view.but(
        message=words(10) if some() else None,
        page=PublicPage("A world", words(20)) if some() else None,
        picture=PICTURE if some() else None,
        deadlines=[DeadlineView(name="The auction opens", due=view.time + 9000)] * some(),
        contacts=[Contact(name="Hound", position=None, near="In system")] * chance.randint(1, 6) * some(),
    )
    if chance.random() < 0.4:
        view = view.but(staging=view.staging.but(transmission=words(10), face=PICTURE if some() else None))
    if chance.random() < 0.3:
        view = view.but(alert=Alert(name="Pirates", line=words(8), family=HazardLook.PIRATES))
    if chance.random() < 0.25:
        view = view.but(prompt=all_scenes()[chance.choice(ROLLS)].view.prompt)
    return replace(replace(scene, view=view).moment(4), pictures={PICTURE: picture()})


@pytest.mark.parametrize("screen", SCREENS)
def test_no_two_panels_meet_whatever_is_present(screen, monkeypatch):
    panels, seen = {}, set()
    monkeypatch.setattr(Canvas, "layer", lambda self, name, key, area, draw, glow=0: panels.update({name: area}))
    layout, chance, scrap = layout_for(*SCREENS[screen]), random.Random(1), QImage(1, 1, QImage.Format.Format_RGB32)
    for name in SCENES * 25:
        moment = crowded(chance, name)
        known = map_on_show(moment.view)
        panels.clear()
        with QPainter(scrap) as painter:
            canvas = Canvas(painter, layout, THEMES["Azure"], 1, False, {})
            paint_glass(canvas, moment, known and Browser.opened(known, moment.view.position))
        seen |= panels.keys()
        for (first, one), (second, other) in combinations(panels.items(), 2):
            assert {first, second} & INSETS or not one.intersects(other), (name, first, second)
        for panel, area in panels.items():
            assert layout.viewport.contains(area), (name, panel)
            assert min(area.width(), area.height()) >= 60, (name, panel)
    assert seen >= {
        "alert",
        "transmission",
        "face",
        "prompt",
        "contacts",
        "dossier",
        "place picture",
        "sensors",
        "deadline",
    }
