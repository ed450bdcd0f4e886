"""Drives one campaign in the real program. Each command starts from the same state, or the first that allows it."""

import random
import signal
import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtTest import QTest

from benchmarks.wide.dialogs import Typist, open_dialogs
from benchmarks.wide.files import Inputs
from benchmarks.wide.gestures import Gestures
from benchmarks.wide.results import Cost, Options
from benchmarks.wide.stopwatch import Stopwatch
from navicomputer.engine.actions import gm
from navicomputer.engine.model.state import JUMP, PLOT
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.session.campaign import Campaign
from navicomputer.table.proposals import Proposal
from navicomputer.ui.gm.commands.command import Command
from navicomputer.ui.gm.commands.menus import run_command
from navicomputer.ui.gm.shell import garbage
from navicomputer.ui.gm.shell.launch import WindowSwitcher
from navicomputer.ui.gm.shell.window import GmWindow
from navicomputer.ui.style import application

TRIES = 12


def window_costs(inputs: Inputs, options: Options) -> dict[str, Cost]:
    # The offscreen platform remarks on every dialog.
    qInstallMessageHandler(lambda *_: None)
    application().setQuitOnLastWindowClosed(False)
    driver = _Driver(inputs, options)
    driver.drive()
    if options.why:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return driver.costs


class _Driver:
    def __init__(self, inputs: Inputs, options: Options) -> None:
        self.costs: dict[str, Cost] = {}
        self._inputs, self._options, self._chance = inputs, options, random.Random()
        self._watch, self._switcher = Stopwatch(options), WindowSwitcher()
        self._typist = Typist(self._watch, inputs, self._chance)

    @property
    def _window(self) -> GmWindow:
        assert isinstance(self._switcher.window, GmWindow)
        return self._switcher.window

    def drive(self) -> None:
        self._open()
        garbage.keep_pauses_short()
        if self._options.wants("Launch"):
            self.costs["Launch"] = self._watch.cost
        self._typist.systems = list(self._window.bridge.world.chart.systems)
        self._aside(self._seat_the_crew)
        self._chance.seed(self._options.seed)
        for name, gesture in Gestures(self._watch, lambda: self._window.map, self._chance).all():
            self._time(f"Map: {name}", gesture)
        self._time("Type a destination", self._type_destination)
        self._time("The players' map, in the open cockpit", self._browse)
        waiting = {index: f"{each.menu}: {each.text}" for index, each in enumerate(self._window.commands)}
        waiting = {index: name for index, name in waiting.items() if self._options.wants(name)}
        for prepare in (lambda: None, self._mid_evening, self._plot, self._jump):
            if waiting:
                self._aside(prepare)
            for index in list(waiting):
                if not self._window.commands[index].objection():
                    self._time(waiting.pop(index), partial(self._run, self._window.commands[index]))
        for index, name in waiting.items():
            self.costs[name] = Cost(unfinished=self._window.commands[index].objection() or "")
        self._window.close()

    def _time(self, name: str, drive: Callable[[], object]) -> None:
        if not self._options.wants(name):
            return
        self._chance.seed(f"{self._options.seed} {name}")
        before, step, cost = self._window.bridge.world.state, self._window.bridge.campaign.step, Cost()
        self._watch.cost = self.costs[name] = cost
        drive()
        self._typist.go_through()
        if not self._is_open():
            self._aside(self._open)
            self._aside(self._seat_the_crew)
        self._put_back(before, step)
        if self._options.why:
            said = f"{cost.block:.0f} ms of {cost.work:.0f}: {name}, during {cost.step}. {cost.unfinished}"
            print(f"{said}\n{cost.cause}".strip(), file=sys.stderr)
        self._watch.cost = Cost()

    def _aside(self, action: Callable[[], object]) -> None:
        cost, self._watch.cost = self._watch.cost, Cost()
        self._watch.do("", action)
        self._watch.cost = cost

    def _run(self, command: Command) -> None:
        run, was = partial(run_command, self._window.bridge, command), command.checked and command.checked()
        self._watch.do("the command", run)
        if command.checked and command.checked() != was and not open_dialogs():
            self._watch.do("the command again", run)

    def _type_destination(self) -> None:
        self._window.plotter.search.clear()
        self._typist.type_in(self._window.plotter.search, self._chance.choice(self._typist.systems))
        self._window.plotter.search.matches.hide()

    def _browse(self) -> None:
        cockpit, stage = self._window.cockpit, self._window.bridge.table.stage
        self._watch.do("opening the cockpit", cockpit.toggle)
        self._watch.do("handing over the map", partial(stage, browsing=True))
        self._watch.do("its first second", partial(QTest.qWait, 1000))
        self._watch.do("taking it back", partial(stage, browsing=False))
        self._watch.do("closing the cockpit", cockpit.toggle)

    def _open(self) -> None:
        self._watch.do("opening", partial(self._switcher.open_path, self._inputs.campaign))

    def _seat_the_crew(self) -> None:
        """From here on each change is also made ready for their phones."""
        phones = self._window.cockpit.datapads.serve_as_told("127.0.0.1", 0).phones
        for member in self._window.bridge.world.ship.crew:
            phones.asking[member.name] = member.name
            phones.admit(member.name)

    def _is_open(self) -> bool:
        window = self._switcher.window
        if isinstance(window, GmWindow) and not window.isVisible():
            self._switcher.window = None
            window.deleteLater()
            return False
        return isinstance(window, GmWindow) and window.bridge.campaign.archive.path == self._inputs.campaign

    def _put_back(self, state: object, step: int) -> None:
        """Undoing a command is timed as a part of it."""
        bridge, view = self._window.bridge, self._window.map
        bridge.pace.hold()
        for _ in range(TRIES):
            if bridge.world.state != state:
                undone = bridge.campaign.step < step
                self._watch.do("undoing it", partial(bridge.attempt, bridge.pace.redo if undone else bridge.pace.undo))
        if view.brush or view.lane_stops:
            view.paint_with(None)
        if view.reach.limit is not None:
            view.show_reach(None)
        view.point_at(None)
        self._aside(partial(bridge.plan, None) if bridge.secret_trip else lambda: None)

    def _mid_evening(self) -> None:
        """With something to redo, to clear and to stop showing."""
        window = self._window
        window.cockpit.send("Heave to")
        window.bridge.table.proposals.append(Proposal(None, "A trip", Trip(destination=self._inputs.destination)))
        window.bridge.attempt(window.bridge.do, gm.wait(time=60))
        window.bridge.pace.undo()

    def _plot(self) -> None:
        self._until(
            lambda: self._window.bridge.world.ship.course,
            lambda: self._window.bridge.attempt(self._window.bridge.do, PLOT),
        )

    def _jump(self) -> None:
        def jump() -> None:
            self._plot()
            self._window.bridge.attempt(self._window.bridge.do, JUMP)

        self._until(lambda: self._window.bridge.world.ship.voyage, jump)
        self._window.bridge.pace.hold()

    def _until(self, done: Callable[[], object], attempt: Callable[[], object]) -> None:
        bridge = self._window.bridge
        for _ in range(TRIES):
            if not done():
                attempt()
            while question := bridge.campaign.question:
                bridge.attempt(bridge.do, Campaign.wave_off if question.alert else Campaign.answer)
