"""The strip while the GM is looking at a ship that the crew is not aboard."""

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions import gm, hangar
from navicomputer.engine.model.state import JUMP
from navicomputer.engine.model.world import World
from navicomputer.gametime import duration
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.helm.step import StripStep
from navicomputer.ui.widgets.controls import Button, Line
from navicomputer.ui.widgets.layout import row


def next_change(world: World) -> int | None:
    """When another ship that is under way will jump, or arrive."""
    if world.crew_is_aboard:
        return None
    jumps = (entry.at for entry in world.state.calls_ahead(world.ship.id) if entry.call == JUMP)
    return world.ship.voyage.arrives if world.ship.voyage else next(jumps, None)


class LookingAt(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._words = bridge, Line(role="secret")
        self.back = Button("Back to the crew", self._go_back, "flat")
        self.setLayout(row(self._words, self.back, grow=self._words))

    def refresh(self) -> None:
        world = self._bridge.world
        self._words.say(f"Looking at {world.ship.name}. The players see nothing of it.", "secret")
        self.setVisible(not world.crew_is_aboard)

    def _go_back(self) -> None:
        self._bridge.attempt(self._bridge.do, hangar.look_at_ship(id=self._bridge.world.state.aboard))


class UnderWay(StripStep):
    """It has no clock of its own to run: time passes for it when it passes for the crew."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        hint = "It passes for the crew too, and they see their clock move."
        self.wait = Button("Let that time pass", self._wait, "primary", hint=hint)
        self.add(self.travel_menu(), self.wait)
        self.setFocusProxy(self.wait)

    def refresh(self) -> None:
        self.tick()

    def tick(self) -> None:
        ship = self.bridge.world.ship
        headline = f"Bound for {ship.course.route.destination.name}" if ship.course else ship.place.name
        self.say(headline, f"{'Arrives' if ship.voyage else 'Jumps'} in {duration(self._left(self.bridge.pace.now))}.")

    def _left(self, now: float) -> int:
        return max(0, (next_change(self.bridge.world) or 0) - int(now))

    def _wait(self) -> None:
        self.bridge.attempt(self.bridge.do, lambda campaign: campaign.do(gm.wait(time=self._left(campaign.state.now))))
