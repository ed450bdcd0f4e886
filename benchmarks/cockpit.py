"""The cockpit's heaviest frame, and what the program costs while nothing happens. Times are CPU, over all threads."""

import random
import statistics
import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QEventLoop, QLineF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from benchmarks import FRAME_MS, Figure
from benchmarks._scenes import USUAL, Scene, paint, scenes
from navicomputer.rulesets import DEFAULT, ruleset_named
from navicomputer.storage.campaigns import create_campaign
from navicomputer.storage.samples import demo_world
from navicomputer.table.timeline import SETTLED
from navicomputer.ui.cockpit.picture import Picture
from navicomputer.ui.cockpit.scenery.places.gallery import sights_to_come
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.shell.window import GmWindow
from navicomputer.ui.style import application
from navicomputer.ui.widgets.task import Task

SIZE = (1920, 1080)
FRAMES = 15


def cpu_ms(frame: Callable[[int], object]) -> float:
    times = []
    for number in range(FRAMES):
        start = time.process_time()
        frame(number)
        times.append(time.process_time() - start)
    return statistics.median(times) * 1000


def bare_frame(image: QImage) -> float:
    chance = random.Random(1)
    streaks = [
        QLineF.fromPolar(400, chance.uniform(0, 360)).translated(chance.uniform(400, 1520), chance.uniform(400, 680))
        for _ in range(600)
    ]

    def frame(_: int) -> None:
        with QPainter(image) as painter:
            painter.fillRect(image.rect(), Qt.GlobalColor.black)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor("white"), 1))
            painter.drawLines(streaks)

    return cpu_ms(frame)


def scene_frame(picture: Picture, image: QImage, scene: Scene) -> float:
    moments = [scene.moment(scene.age + number / 60) for number in range(FRAMES)]
    return cpu_ms(lambda number: paint(picture, image, moments[number]))


def first_frame(picture: Picture, image: QImage, scene: Scene) -> float:
    """The slower of its very first and its first at full strength. Only what the view before could tell is prepared."""
    for _ in picture.prepare(QSize(*SIZE), 1, USUAL, sights_to_come(scene.before)):
        pass
    paint(picture, image, Scene(scene.before, scene.before, SETTLED).moment())
    times = []
    for moment in (scene.moment(1 / 60), scene.moment()):
        start = time.process_time()
        paint(picture, image, moment)
        times.append(time.process_time() - start)
    return max(times) * 1000


def share_of_a_core(seconds: float) -> float:
    loop, wall, cpu = QEventLoop(), time.perf_counter(), time.process_time()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()
    return (time.process_time() - cpu) / (time.perf_counter() - wall) * 100


def at_rest() -> Iterator[Figure]:
    window = GmWindow(Bridge(create_campaign(None, demo_world(ruleset_named(DEFAULT), seed=1))))
    window.show()
    for what in ("open at 1920×1080", "closed"):
        window.cockpit.toggle()
        if cockpit := window.cockpit.display.cockpit:
            cockpit.resize(*SIZE)
        share_of_a_core(1)
        # Scenery is prepared once, in the first seconds after the cockpit opens.
        tasks: list[Task] = list(cockpit.findChildren(Task)) if cockpit else []
        while any(task.busy for task in tasks):
            share_of_a_core(0.5)
        share_of_a_core(2)
        yield Figure(f"The program at rest, with the cockpit {what}", share_of_a_core(6), "one core", 100, 0.1, "%")
    window.close()


def measure() -> Iterator[Figure]:
    application()
    image = QImage(*SIZE, QImage.Format.Format_RGB32)
    found, still, live = scenes(), Picture(), Picture(live=True)
    # The bare frame is timed beside each scene, so that both meet the same load on the machine.
    costs = {name: (scene_frame(still, image, scene), bare_frame(image)) for name, scene in found.items()}
    heaviest = max(costs, key=lambda name: costs[name][0] / costs[name][1])
    for name, what in ((heaviest, f"the heaviest of {len(costs)} scenes ({heaviest})"), ("tunnel", "the tunnel")):
        cost, bare = costs[name]
        yield Figure(f"A cockpit frame at 1920×1080: {what}", cost, "a black fill and 600 streaks", bare, 2)
    firsts = {name: first_frame(live, image, scene) for name, scene in found.items()}
    slowest = max(firsts, key=firsts.__getitem__)
    yield Figure(f"The slowest first frame of a scene ({slowest})", firsts[slowest], "one 60 Hz frame", FRAME_MS, 2)
    yield from at_rest()
