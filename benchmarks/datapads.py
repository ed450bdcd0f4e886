"""Eight phones, and the cockpit in a browser, against the real GM screen on the loopback. Times are by the clock."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtGui import QPaintEvent

from benchmarks import Figure
from benchmarks._browsers import PHONES, token
from benchmarks.cockpit import SIZE, share_of_a_core
from navicomputer.engine.actions import gm
from navicomputer.engine.model.ship import Station
from navicomputer.engine.model.state import PLOT
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.story.crew_checks import call_for_check
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.samples import create_in_folder, demo_world
from navicomputer.table.pace import REAL_TIME
from navicomputer.ui.cockpit.window import Cockpit
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.shell.window import GmWindow
from navicomputer.ui.style import application

ROUNDS, SECONDS = 3, 3


class Paints(QObject):
    """Notes when each of the cockpit's frames was finished, how long it took, and whether it showed a roll's result."""

    def __init__(self, cockpit: Cockpit) -> None:
        super().__init__(cockpit)
        self.frames: list[tuple[float, float, bool]] = []
        cockpit.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QPaintEvent) and isinstance(watched, Cockpit)):
            return False
        began, prompt = time.monotonic(), watched.timeline.moment().view.prompt
        watched.paintEvent(event)
        self.frames.append((ended := time.monotonic(), ended - began, not (prompt and prompt.called)))
        return True


class Evening:
    def __init__(self) -> None:
        campaign = open_campaign(create_in_folder(demo_world(ruleset_named("d20"), seed=1)))
        campaign.script = Script({"astrogation": [20], "daily": [1] * 99})
        self.window = GmWindow(bridge := Bridge(campaign))
        self.bridge, design = bridge, campaign.state.ship.design
        stations = (list(Station) * 2)[:PHONES]
        crew = [design.crew[0].but(id=0, name=f"Player {number}", station=at) for number, at in enumerate(stations)]
        bridge.do(gm.refit(design=design.but(crew=crew)))
        self.window.show()
        self.serving = self.window.cockpit.datapads.serve_as_told("127.0.0.1", 0)
        for number, member in enumerate(crew):
            self.serving.phones.asking[token(number)] = member.name
            self.serving.phones.admit(token(number))

    def beside(self, task: str | None, amount: int, meanwhile: Callable[[], None] = lambda: None) -> Any:
        """Runs the window while the browsers do that, or with none for as long. Returns what they print."""
        key = self.serving.code if task == "watch" else self.serving.key
        words = ("-m", "benchmarks._browsers", task or "", str(self.serving.host.port), key or "", str(amount))
        command = words if task else ("-c", f"import time; time.sleep({amount}); print('null')")
        with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE) as browsers:
            while browsers.poll() is None:
                share_of_a_core(0.25)
                meanwhile()
            return json.loads(browsers.communicate()[0])

    def call_for_a_roll(self) -> None:
        if not self.bridge.campaign.question:
            share_of_a_core(0.3)
            self.bridge.do(call_for_check(who="Player 0"))

    def jump(self) -> None:
        campaign, pace = self.bridge.campaign, self.bridge.pace
        pace.set_speed(REAL_TIME)
        steps: tuple[Callable[[], object], ...] = (
            lambda: None,
            partial(self.bridge.do, PLOT),
            pace.jump_now,
            pace.go_on,
        )
        for step in steps:
            step()
            while question := campaign.question:
                self.bridge.do(type(campaign).accept if question.alert else type(campaign).answer)
        assert campaign.state.ship.voyage and pace.running
        share_of_a_core(4)

    def time_an_action(self, costs: list[float]) -> None:
        """From when the key is pressed, which may be in the middle of a frame, until the panels have been painted."""
        loop, pressed = QEventLoop(), time.monotonic() + 0.05
        QTimer.singleShot(50, loop.quit)
        loop.exec()
        self.bridge.do(gm.note(text="A note", public=True))
        application().sendPostedEvents()
        self.bridge.answered.emit()
        application().sendPostedEvents()
        costs.append((time.monotonic() - pressed) * 1000)


def measure() -> Iterator[Figure]:
    application()
    evening = Evening()
    evening.window.cockpit.toggle()
    cockpit = evening.window.cockpit.display.cockpit
    assert cockpit
    cockpit.resize(*SIZE)
    share_of_a_core(4)
    paints = Paints(cockpit)
    waits = [
        max(heard, next(ended for ended, _, shown in paints.frames if shown and ended > tapped)) - tapped
        for tapped, heard in evening.beside("tap", 9, evening.call_for_a_roll)
    ]
    yield Figure("From a tap to eight phones and the cockpit", median(waits) * 1000, "the goal", 100, 1)

    evening.jump()
    frames: dict[str | None, list[float]] = {"listen": [], None: []}
    for task in [*frames] * ROUNDS:
        paints.frames.clear()
        evening.beside(task, SECONDS)
        frames[task] += (cost * 1000 for _, cost, _ in paints.frames)
    yield Figure(
        "A cockpit frame in flight, with eight phones", median(frames["listen"]), "none", median(frames[None]), 1.1
    )

    evening.window.cockpit.toggle()
    evening.beside("watch", SECONDS)
    rate = evening.beside("watch", 2 * SECONDS)
    yield Figure(f"Between frames in a browser at 1280×720 ({rate:.0f} a second)", 1000 / rate, "20 a second", 50, 1)
    costs: dict[str | None, list[float]] = {"watch": [], None: []}
    for task in [*costs] * ROUNDS:
        evening.beside(task, SECONDS, partial(evening.time_an_action, costs[task]))
    yield Figure("The GM's action while a browser watches", median(costs["watch"]), "none", median(costs[None]), 1.25)
    share_of_a_core(4)
    yield Figure("The program at rest, serving nobody", share_of_a_core(5), "one core", 100, 0.01, "%")
    evening.window.close()
