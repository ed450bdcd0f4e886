"""Films a jump on the cockpit into docs/images/jump.gif. Run it with the project's own Python."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter

from navicomputer.engine.model.state import PLOT
from navicomputer.engine.procedures.replay import Script
from navicomputer.rulesets import DEFAULT, ruleset_named
from navicomputer.storage.campaigns import create_campaign
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from navicomputer.table.timeline import Timeline
from navicomputer.ui.cockpit.drawing.themes import Style
from navicomputer.ui.cockpit.picture import Picture
from navicomputer.ui.style import application

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "docs" / "images" / "jump.gif"
SIZE = (640, 360)
STEP_MS = 100
LARGEST = 2_000_000


class Camera:
    def __init__(self, table: Table) -> None:
        self.seconds, self.table, self.picture = 0.0, table, Picture()
        table.pace.wall = lambda: self.seconds
        self.timeline = Timeline(table.view(), table.pace.wall)
        table.on_change = lambda: self.timeline.show(table.view())

    def wait(self, seconds: float) -> None:
        self.seconds += seconds
        self.table.pace.tick()

    def shot(self, milliseconds: int) -> tuple[Image.Image, int]:
        """Drawn at twice the size and shrunk."""
        image = QImage(SIZE[0] * 2, SIZE[1] * 2, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self.picture.paint(painter, image.size(), self.timeline.moment(), Style())
        frame = Image.frombuffer("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX")
        return frame.reduce(2), milliseconds

    def roll(self, seconds: float, step: int = STEP_MS) -> Iterator[tuple[Image.Image, int]]:
        for _ in range(round(seconds * 1000 / step)):
            self.wait(step / 1000)
            yield self.shot(step)


def film(table: Table) -> Iterator[tuple[Image.Image, int]]:
    camera = Camera(table)
    yield camera.shot(1400)
    table.pace.do(PLOT)
    yield from camera.roll(1.8, 450)
    camera.wait(2)
    table.pace.arm()
    yield camera.shot(1600)
    table.pace.set_speed(8)
    table.pace.punch()
    camera.wait(1.95)
    yield from camera.roll(3, 500)
    while not table.campaign.state.ship.voyage:
        camera.wait(0.05)
    table.pace.go_on()
    while table.pace.running:
        yield from camera.roll(STEP_MS / 1000)
    yield from camera.roll(0.7)
    camera.wait(2)
    yield camera.shot(2400)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    quiet = Script({"daily": [1] * 99}, unattended=True)
    with closing(create_campaign(None, demo_world(ruleset_named(DEFAULT), seed=3), quiet)) as campaign:
        frames, lengths = zip(*film(Table(campaign)), strict=True)
    # One palette lets the console, which hardly changes, be left out of most frames.
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(frames)))
    for index, frame in enumerate(frames):
        strip.paste(frame, (0, index * SIZE[1]))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    TARGET.parent.mkdir(exist_ok=True)
    first.save(TARGET, save_all=True, append_images=rest, duration=lengths, loop=0, optimize=True)
    size = TARGET.stat().st_size
    print(f"{TARGET.relative_to(ROOT)}: {len(frames)} frames, {size:,} bytes")
    if size > LARGEST:
        sys.exit(f"That is over {LARGEST:,} bytes.")


if __name__ == "__main__":
    main()
