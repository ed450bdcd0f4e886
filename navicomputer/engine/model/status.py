"""The state of a ship as anyone aboard can see it. Nothing here is secret."""

from collections.abc import Mapping
from enum import StrEnum

from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY


class Condition(StrEnum):
    """From best to worst."""

    OK = "ok"
    IMPAIRED = "impaired"
    DAMAGED = "damaged"
    DISABLED = "disabled"
    DESTROYED = "destroyed"

    @property
    def severity(self) -> int:
        return list(Condition).index(self)

    @property
    def is_out(self) -> bool:
        return self in (Condition.DISABLED, Condition.DESTROYED)


class Part(StrEnum):
    """What a ship's system is for. It places the system on the schematic and tells the cockpit what has failed."""

    SENSORS = "sensors"
    COMPUTER = "computer"
    NAVICOMPUTER = "navicomputer"
    COMMS = "comms"
    WEAPONS = "weapons"
    SHIELDS = "shields"
    RADIATION_SHIELDING = "radiation shielding"
    LIFE_SUPPORT = "life support"
    HULL = "hull"
    HOLD = "hold"
    GEAR = "gear"
    POWER = "power"
    STABILIZERS = "stabilizers"
    ENGINES = "engines"
    HYPERDRIVE = "hyperdrive"
    BACKUP = "backup"

    @property
    def label(self) -> str:
        return {Part.BACKUP: "Backup drive", Part.RADIATION_SHIELDING: "Rad shielding"}.get(self, self.capitalize())


class HullShape(StrEnum):
    FIGHTER = "fighter"
    SHUTTLE = "shuttle"
    FREIGHTER = "freighter"
    CAPITAL = "capital ship"


class ShipLook(StrEnum):
    """How another ship looks from the cockpit."""

    CUTTER = "cutter"
    HAULER = "hauler"
    FIGHTER = "fighter"
    RAIDER = "raider"
    CRUISER = "cruiser"


class HazardLook(StrEnum):
    """How a mishap looks from the cockpit."""

    ASTEROIDS = "asteroids"
    NEBULA = "nebula"
    RADIATION = "radiation"
    BLACK_HOLE = "black hole"
    POWER_LOSS = "power loss"
    COLLISION = "collision"
    CUT_OUT = "cut-out"
    INTERDICTOR = "interdictor"
    PATROL = "patrol"
    PIRATES = "pirates"
    DERELICT = "derelict"
    DISTRESS_CALL = "distress call"
    PLAIN = "plain"
    """Words alone, with nothing to see outside."""

    @property
    def is_brief(self) -> bool:
        """Any other is something outside, which is still there afterwards."""
        return self in (HazardLook.POWER_LOSS, HazardLook.COLLISION, HazardLook.CUT_OUT, HazardLook.PLAIN)


class SystemStatus(Frozen):
    key: str
    label: str
    part: Part
    condition: Condition = Condition.OK
    works: bool | None = None
    """Where the rules don't go by the usual meaning of its condition."""

    @property
    def is_out(self) -> bool:
        return self.condition.is_out if self.works is None else not self.works


def days_begun(seconds: float) -> int:
    return max(0, int(-(-seconds // DAY)))


class Gauge(Frozen):
    label: str
    value: int
    most: int
    daily: int = 0
    """What a day in hyperspace takes off it. It falls by the clock of whoever reads it."""
    covered_until: int | None = None
    """Each day begun after this is still to be taken off."""
    counts_up: bool = False
    """Its value is damage taken, and `most` is a threshold."""

    @property
    def share_left(self) -> float:
        """From 0 to 1."""
        left = self.most - self.value if self.counts_up else self.value
        return min(1.0, max(0.0, left / self.most)) if self.most else 1.0

    @property
    def is_low(self) -> bool:
        return self.share_left <= 0.5

    @property
    def is_critical(self) -> bool:
        return self.share_left <= 0.2

    def at(self, time: float) -> "Gauge":
        if self.covered_until is None:
            return self
        left = self.value - self.daily * days_begun(time - self.covered_until)
        return Gauge(label=self.label, value=min(self.most, max(0, left)), most=self.most)


class Fact(Frozen):
    label: str
    value: str

    @classmethod
    def each(cls, values: Mapping[str, object]) -> list["Fact"]:
        """Given values by label."""
        return [cls(label=label, value=str(value)) for label, value in values.items()]


class PlotWindow(Frozen):
    """When, and for what, the plot that is laid in is good."""

    coordinate: str
    opens: int
    closes: int
    displaced: bool = False
    """The ship is no longer where, or moving as, the plot has it."""

    def hindrance(self, time: float) -> str:
        return "Plot expired" if time >= self.closes else "Out of position" if self.displaced else ""


class Alert(Frozen):
    """A mishap that the GM has accepted."""

    name: str
    line: str
    family: HazardLook
    time: int = 0
    ends_with_fuel: bool = False
    """The tank ran dry, so taking on fuel clears it."""
    is_story: bool = False
    """An opening or a recap, which takes the whole glass."""
    harmless: bool = False
    """It is an event that leaves the ship as it was, and so is no reason to break off a journey."""
