"""A rival, a pursuer or a convoy: a ship that the GM gives orders to, and that has no sheet, crew or dice."""

from enum import StrEnum
from typing import Annotated

from pydantic import ConfigDict, Field

from navicomputer.engine.model.fields import Name, Paragraph, Seconds, SystemName
from navicomputer.engine.model.status import ShipLook
from navicomputer.frozen import Frozen
from navicomputer.marks import GameTime, SystemId

MOST_RIVALS = 100
Hull = Annotated[int | None, Field(ge=0, le=1_000_000)]


class Order(StrEnum):
    GO = "go there"
    FOLLOW = "follow the crew"
    PATROL = "patrol"
    TRACK = "track the crew"


class Orders(Frozen):
    """All that the GM says of it. With its aliases, this is a ship in an adventure file."""

    model_config = ConfigDict(populate_by_name=True)

    name: Name = Field(title="Name")
    drive_class: float = Field(default=1, ge=0.01, le=100, title="Drive class", validation_alias="class")
    origin: SystemName = Field(default="", max_length=200, title="Starts at", validation_alias="from")
    order: Order = Field(default=Order.GO, title="Order")
    to: SystemName = Field(default="", max_length=200, title="To", description="With nowhere to go, it waits.")
    after: Seconds = Field(default=0, title="Jumps in")
    secret: bool = Field(default=True, title="Secret from the players")
    look: ShipLook = Field(default=ShipLook.CUTTER, title="Looks like")
    hull: Hull = Field(default=None, title="Hull", description="For your own count in a fight.")
    note: Paragraph = Field(default="", title="Your note")


Turning = tuple[int, float, float, float, SystemId | None]
"""Seconds from the ship's departure, a point, and the system there. A tuple, since a campaign holds thousands."""


class Trail(Frozen):
    """How the crew last left a system."""

    at: SystemId
    left: GameTime
    to: SystemId


class Rival(Frozen):
    """Where it is follows from the time alone. So it needs no agenda, and can't disturb the crew's clock."""

    orders: Orders
    departs: GameTime
    path: tuple[Turning, ...] = Field(min_length=1)
    """A patrol's ends where it began, and is flown again and again."""
    halts: GameTime | None = None
    """When it stops short on its path."""
    halts_for: int | None = None
    """None where it has stopped for the crew, and stays as long as they do."""
    stuck: str = ""
    """Why it can't follow the crew to where they are now."""
    trails: tuple[Trail, ...] = ()
    """What there is for a hunter to find."""
    searched: GameTime | None = None
    """When a hunter last looked in vain, where it is now."""

    @property
    def name(self) -> str:
        return self.orders.name

    def trail_at(self, system: str) -> Trail | None:
        return next((trail for trail in self.trails if trail.at == system), None)

    def with_trails(self, *newer: Trail) -> "Rival":
        return self.but(trails=tuple({trail.at: trail for trail in (*self.trails, *newer)}.values()))
