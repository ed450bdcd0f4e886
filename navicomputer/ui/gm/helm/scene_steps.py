"""The steps in which the clock runs, or stands until the GM goes on."""

from functools import partial

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions import gm
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.fields import MOST_CREDITS
from navicomputer.engine.navigation.consumption import costs_apply, figures
from navicomputer.engine.procedures.requests import Amount
from navicomputer.engine.procedures.turn import promised_arrival
from navicomputer.engine.session.campaign import Campaign
from navicomputer.engine.story import jobs, running_costs
from navicomputer.engine.story.deadlines import spare_in_words
from navicomputer.gametime import duration
from navicomputer.table.pace import REAL_TIME
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.helm.prompt import Asking
from navicomputer.ui.gm.helm.step import StripStep, fill, progress_bar
from navicomputer.ui.widgets.controls import Button, Line
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import row

_SPEEDS = {REAL_TIME: "Real time", 0.1: "Crawl", 0.33: "Slow", 1.0: "Normal", 3.0: "Fast"}
_GO_ON_HINT = "You decide what is to come first. The players see nothing of it until it happens."


class SceneBar(QWidget):
    """Keeps a scene that is still on the glass in sight while the strip shows another step."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._words = bridge, Line(role="warn")
        self.end = Button("End the scene", partial(bridge.attempt, bridge.pace.go_on), "flat")
        self.setLayout(row(self._words, self.end, grow=self._words))

    def refresh(self, step: StripStep) -> None:
        scenes = self._bridge.world.state.scenes
        self._words.say(f"On the cockpit: {scenes[0].name}" if scenes else "", "warn")
        shown = bool(scenes) and not self._bridge.campaign.question and not isinstance(step, InScene | Transit)
        self.setVisible(shown)


class InScene(StripStep):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.go = Button("", partial(bridge.attempt, bridge.pace.go_on), "primary", _GO_ON_HINT)
        self.repairs = self.repairs_button()
        self.add(self.travel_menu(), self.repairs, self.go)
        self.setFocusProxy(self.go)

    def refresh(self) -> None:
        state = self.bridge.world.state
        ship, scene = state.crews_ship, next(iter(state.scenes), None)
        left = (ship.busy_until or 0) - state.now
        then = f"Going on takes {duration(left)}." if left > 0 else "More is to come here." if not scene else ""
        if scene:
            self.say(scene.name, f"{scene.line} {then}".strip() or "It stays on the cockpit until you end it.", "")
        else:
            self.say(ship.place.name, then)
        self.go.retitle("End the scene" if scene else "Go on")
        self.repairs.setVisible(bool(ship.faults))


class Transit(StripStep):
    """A flight or a wait."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        pace = bridge.pace
        self.go = Button("", lambda: bridge.attempt(pace.hold if pace.running else pace.go_on), "primary", _GO_ON_HINT)
        self.go.setMinimumWidth(76)
        self.speed, self.progress = Choice(_SPEEDS, "Speed of the clock"), progress_bar("Share of the course flown")
        self.speed.activated.connect(lambda: bridge.attempt(pace.set_speed, self.speed.value()))
        self.skip = Button("Skip", partial(bridge.attempt, pace.skip), hint="Race to the next thing that happens")
        self.stop = Button("Stop waiting", partial(bridge.attempt, bridge.do, gm.stop_waiting()))
        self.add(self.travel_menu(), self.stop, self.speed, self.skip, self.go)
        self.beneath.addWidget(self.progress)
        self.setFocusProxy(self.go)

    def refresh(self) -> None:
        pace, state = self.bridge.pace, self.bridge.world.state
        self.go.retitle("Pause" if pace.running else "Go on")
        self.speed.set_value(pace.speed)
        self.skip.setVisible(pace.running)
        self.speed.setVisible(pace.running or not state.wait_ends)
        self.stop.setVisible(bool(state.wait_ends) and not pace.running)
        self.progress.setVisible(state.ship.voyage is not None)
        self.tick()

    def tick(self) -> None:
        world, now = self.bridge.world, self.bridge.pace.now
        ship = world.ship
        if not (ship.voyage and ship.course):
            self.say(self._in_a_scene() or "Waiting", f"{duration((world.state.wait_ends or now) - now)} to go.")
            return
        headline = self._in_a_scene() or f"Bound for {ship.course.route.destination.name}"
        left, verdict = ship.voyage.arrives - now, "" if ship.course.sound else f" {ship.course.verdict}"
        if ship.voyage.arrives == promised_arrival(world) and not verdict:
            self.say(headline, f"Arrives at {ship.course.route.destination.name} in {duration(left)}.")
        else:
            self.say(headline, f"GM only: this jump is due to end in {duration(left)}.{verdict}", "secret")
        fill(self.progress, ship.voyage.share_at(now))

    def _in_a_scene(self) -> str:
        world = self.bridge.world
        voyage, promised = world.ship.voyage, promised_arrival(world)
        if self.bridge.pace.running:
            return ""
        if world.state.scenes and not world.in_void:
            return world.state.scenes[0].name
        if voyage and voyage.departed == world.now:
            how_long = f"{duration(promised - world.now)} in hyperspace" if promised else "In hyperspace"
            return f"{how_long}. What do you do?"
        return "Overdue" if promised is not None and promised <= world.now else ""


class Docking(StripStep):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.dock = Button("Dock", partial(bridge.attempt, bridge.do, running_costs.dock()), "primary")
        self.add(self.travel_menu(), Button("Stay in orbit", self.moves_on.emit, "flat"), self.dock)
        self.setFocusProxy(self.dock)

    def refresh(self) -> None:
        world = self.bridge.world
        message, fee = world.ruleset.message(world), figures(world).docking_price if costs_apply(world) else 0
        self.say(f"In orbit of {world.ship.place.name}", f"Message to spacers: {message}" if message else "")
        self.dock.retitle(f"Dock, {fee:,} cr a day" if fee and running_costs.charges_to_dock(world) else "Dock")


class Delivering(Asking):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.add(Button("Not now", self.moves_on.emit, "flat"), self.go)

    def refresh(self) -> None:
        self._job = job = jobs.to_deliver(self.bridge.world)[0]
        assert job.reached is not None
        timing = f"They arrived {'with ' if job.is_in_time else ''}{spare_in_words(job.due - job.reached)}"
        self.say(f"Deliver: {job.name}", f"{timing}. {job.pay:,} cr was agreed. Type another sum to change the pay.")
        self.ask(Amount("pay", "Credits paid", job.owed, 0, MOST_CREDITS), job)

    def verb(self, typed: bool) -> str:
        return "Deliver"

    def give(self, campaign: Campaign, answer: Answer | None) -> None:
        campaign.do(jobs.deliver(name=self._job.name, pay=answer.value if answer else self._job.owed))
