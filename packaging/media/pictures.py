"""Makes the manual's pictures from the real widgets, and from phones in Chromium. Run it with the project's Python."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage

from navicomputer.engine.actions import repairs
from navicomputer.engine.model.state import PLOT, Call
from navicomputer.engine.model.status import Part
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.session.campaign import Campaign
from navicomputer.rulesets import DEFAULT, ruleset_named
from navicomputer.storage.campaigns import create_campaign
from navicomputer.storage.samples import demo_opening, demo_world
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.house.editor import HouseRulesEditor
from navicomputer.ui.gm.shell.screenshot import picture_of, settle
from navicomputer.ui.gm.shell.window import GmWindow
from navicomputer.ui.style import application

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "docs" / "images"
DICE = Script({"astrogation": [14], "mishap": [5], "minutes": [4], "pilot": [12, 3, 15, 9]})


def save(picture: QImage, name: str) -> None:
    path = FOLDER / f"{name}.png"
    picture.save(str(path))
    Image.open(path).convert("RGB").save(path, optimize=True)


def damage(bridge: Bridge, part: Part) -> None:
    world = bridge.world
    system = next(system for system in world.fitted.values() if system.part is part)
    bridge.do(repairs.inflict(fault=world.ruleset.damage(world, system)[0]))


def datapads() -> None:
    """From the screenshots of the tests in browsers."""
    with tempfile.TemporaryDirectory() as shots:
        tests = [sys.executable, "-m", "pytest", "tests/outputs/test_browsers.py"]
        variables = {"NAVICOMPUTER_PICTURES": shots, "NAVICOMPUTER_NO_SKIPS": "1"}
        subprocess.run(tests, cwd=ROOT, env=os.environ | variables, check=True)
        phones = [Image.open(min(Path(shots).glob(f"* {name}.png"))) for name in ("a roll", "map", "a vote", "armed")]
        width, gap = phones[0].width, 24
        picture = Image.new("RGB", (len(phones) * (width + gap) + gap, phones[0].height + 2 * gap), "#1b2433")
        for number, phone in enumerate(phones):
            picture.paste(phone, (gap + number * (width + gap), gap))
    picture.save(FOLDER / "datapads.png", optimize=True)


def main() -> None:
    application().setCursorFlashTime(0)
    campaign = create_campaign(None, demo_world(ruleset_named(DEFAULT), seed=4), DICE)
    if opening := demo_opening(campaign.world):
        campaign.do(opening)
    bridge = Bridge(campaign, wall=lambda: 0.0)
    damage(bridge, Part.WEAPONS)
    window = GmWindow(bridge)
    window.show()
    settle(window)
    bridge.do(PLOT)
    bridge.do(Campaign.answer)
    save(picture_of(window), "gm")

    bridge.pace.jump_now()
    bridge.do(Call(procedure="cause_mishap"))
    settle(window)
    assert window.strip.dialog
    save(window.strip.dialog.grab().toImage(), "mishap")

    editor = HouseRulesEditor(bridge, window)
    editor.resize(860, 460)
    editor.show()
    settle(window)
    save(editor.grab().toImage(), "house-rules")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "*.warning=false", "NAVICOMPUTER_HOME": home}
        main()
    datapads()
