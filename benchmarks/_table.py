"""A GM screen on a demo campaign, played on a clock that moves when told to."""

import random
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent

from navicomputer.engine.actions import gm, repairs
from navicomputer.engine.model.state import JUMP, PLOT
from navicomputer.engine.procedures.turn import must_go_on
from navicomputer.engine.session.campaign import Campaign
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.samples import create_in_folder, demo_world, ready_ships
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.shell.screenshot import settle
from navicomputer.ui.gm.shell.window import GmWindow
from navicomputer.ui.style import application


class Table:
    def __init__(self, key: str) -> None:
        application()
        self.seconds, self._chance = 0.0, random.Random(1)
        self.bridge = Bridge(
            open_campaign(create_in_folder(demo_world(ruleset_named(key), seed=1))), wall=lambda: self.seconds
        )
        self.window = GmWindow(self.bridge)
        self.window.show()
        self.settle()

    def settle(self) -> None:
        settle(self.window)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def next_action(self) -> tuple[str, Callable[[], object]]:
        """What a GM would do now to keep the ship travelling, and a name for it."""
        bridge, campaign, world = self.bridge, self.bridge.campaign, self.bridge.world
        if campaign.question:
            is_mishap = campaign.question.alert is not None
            return "Answer or accept", lambda: bridge.do(Campaign.accept if is_mishap else Campaign.answer)
        if not bridge.pace.running and (world.ship.voyage or must_go_on(world)):
            return "Go on", lambda: bridge.attempt(bridge.pace.go_on)
        if world.ship.voyage or bridge.pace.countdown_left is not None:
            return "A second of flight", self.fly_a_second
        if world.ship.faults:
            return "Mend a system", lambda: bridge.do(repairs.clear_fault(id=world.ship.faults[0].id))
        if world.ship.course and not campaign.objection(JUMP):
            return "Start the countdown", lambda: bridge.attempt(bridge.pace.start_countdown)
        if world.ship.plan and not campaign.objection(PLOT):
            return "Plot", lambda: bridge.do(PLOT)
        if world.ship.plan:
            return "Start afresh", self.start_afresh
        return "Choose a destination", self.choosing()

    def choosing(self) -> Callable[[], object]:
        world = self.bridge.world
        nearest = sorted(world.chart.systems.values(), key=world.ship.place.distance_to)
        destination = self._chance.choice(nearest[1 : len(nearest) // 2 if world.chart.kind == "grid" else 12]).id
        return lambda: self.bridge.head_for(destination)

    def fly_a_second(self) -> None:
        self.seconds += 1
        self.bridge.tick()

    def start_afresh(self) -> None:
        world = self.bridge.world
        self.bridge.plan(None)
        self.bridge.do(gm.refit(design=ready_ships(world.ruleset)[0]))
        self.bridge.do(gm.move_ship(system=world.ruleset.demo.origin))
        if world.ruleset.first_data(0):
            self.bridge.do(gm.set_data_age(age=0))
