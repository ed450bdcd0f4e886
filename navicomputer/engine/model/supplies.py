"""A ship's fuel and food, what they cost, and the jobs that it carries."""

from typing import Annotated

from pydantic import Field

from navicomputer.engine.model.fields import Credits, Name
from navicomputer.engine.model.travel import Trip
from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY
from navicomputer.marks import GameTime, SystemId

Units = Annotated[int, Field(ge=0, le=1_000_000)]
MOST_PORTIONS = 1_000_000_000
Portions = Annotated[int, Field(ge=0, le=MOST_PORTIONS)]
Passengers = Annotated[int, Field(ge=0, le=10_000)]


class CostFigures(Frozen):
    """What one ship holds, and what it costs to run."""

    fuel_capacity: Units
    fuel_price: Credits
    food_capacity: Portions
    food_price: Credits
    docking_price: Credits


class Onward(Frozen):
    """The rest of a trip that is broken to refuel."""

    stop: SystemId
    trip: Trip


class Supplies(Frozen):
    """In hyperspace, as they were when the ship jumped. They count what is gone, so that any ship starts full."""

    fuel_used: int = 0
    fuelled_for: int = DAY
    """The seconds in hyperspace that are left of the last unit of fuel."""
    food_eaten: int = 0
    fed_until: GameTime | None = None
    """None until the count has begun."""
    berth: SystemId | None = None
    berth_paid_until: GameTime | None = None
    onward: Onward | None = None


class Posting(Frozen):
    """How a job stands on a port's board."""

    port: SystemId
    pay: Credits
    """Before any haggling."""
    allowed: int | None = None
    """Seconds from when it is taken. None where it is due on a date."""


class Job(Frozen):
    """The crew knows all of it."""

    name: Name
    passengers: Passengers = 0
    """None of them, for cargo."""
    destination: SystemId
    due: GameTime
    pay: Credits
    posting: Posting | None = None
    reached: GameTime | None = None
    """When the ship came to its destination, for as long as it stays there. A job is judged by that."""

    def taken_at(self, now: int) -> "Job":
        allowed = self.posting.allowed if self.posting else None
        return self if allowed is None else self.but(due=now + allowed)

    @property
    def is_in_time(self) -> bool:
        return self.reached is not None and self.reached <= self.due

    @property
    def owed(self) -> int:
        return self.pay if self.is_in_time else 0
