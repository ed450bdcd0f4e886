"""All that the crew knows, and so all that the cockpit can draw. What has no field here is secret."""

from enum import StrEnum

from navicomputer.frozen import Frozen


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


class Family(StrEnum):
    """How a mishap looks from the cockpit."""

    ASTEROIDS = "asteroids"
    NEBULA = "nebula"
    RADIATION = "radiation"
    BLACK_HOLE = "black hole"
    POWER_LOSS = "power loss"
    COLLISION = "collision"
    CUT_OUT = "cut-out"


class Phase(StrEnum):
    AT_REST = "at rest"
    PLOTTING = "plotting"
    COURSE_LAID = "course laid"
    COUNTDOWN = "countdown"
    HYPERSPACE = "hyperspace"


class SystemStatus(Frozen):
    key: str
    label: str
    part: Part
    condition: Condition = Condition.OK


class Gauge(Frozen):
    label: str
    value: int
    most: int


class Fact(Frozen):
    label: str
    value: str


class ShipStatus(Frozen):
    name: str
    model: str
    systems: tuple[SystemStatus, ...]
    gauges: tuple[Gauge, ...]
    facts: tuple[Fact, ...]
    crew: tuple[Fact, ...]
    credits: int


class Alert(Frozen):
    """A mishap that the GM has accepted."""

    name: str
    line: str
    family: Family
    time: int = 0


class Waypoint(Frozen):
    name: str
    """Empty for a turn in open space."""
    x: float
    y: float
    share: float
    """How much of the trip's time is behind the ship when it gets here."""


class CourseView(Frozen):
    destination: str
    summary: str
    waypoints: tuple[Waypoint, ...]
    seconds: int | None
    """As promised; None where the crew can't tell."""
    departed: int | None = None
    figures: tuple[int, ...] = ()
    """The numbers that the navicomputer worked out, where the rules have any."""


class LogLine(Frozen):
    time: int
    text: str


class PlayerView(Frozen):
    phase: Phase
    time: int
    """The game time when the clock last started, stopped or changed speed. The cockpit runs on from it."""
    rate: float
    """Game seconds to a real one."""
    countdown: int | None
    """The whole length, in real seconds, of a countdown that is running."""
    ship: ShipStatus
    place: str
    address: str
    in_system: bool
    course: CourseView | None
    data_dated: int | None
    alert: Alert | None
    message: str | None
    log: tuple[LogLine, ...]
    """The last few lines of the crew's log, oldest first."""
