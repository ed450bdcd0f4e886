"""All that the crew knows, and so all that the cockpit can draw. What has no field here is secret."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from pydantic import Field, SkipValidation

from navicomputer.dates.calendar import DAY_COUNT, Calendar
from navicomputer.engine.model.prompt import Prompt
from navicomputer.engine.model.ship import Station
from navicomputer.engine.model.status import (
    Alert,
    Fact,
    Gauge,
    HazardLook,
    HullShape,
    PlotWindow,
    ShipLook,
    SystemStatus,
)
from navicomputer.frozen import Frozen
from navicomputer.marks import PictureId
from navicomputer.world_looks import Setting, WorldLook


class Phase(StrEnum):
    AT_REST = "at rest"
    PLOTTING = "plotting"
    COURSE_LAID = "course laid"
    COUNTDOWN = "countdown"
    HYPERSPACE = "hyperspace"


class ShipStatus(Frozen):
    name: str
    model: str
    shape: HullShape
    systems: tuple[SystemStatus, ...]
    gauges: tuple[Gauge, ...]
    facts: tuple[Fact, ...]
    crew: tuple[Fact, ...]
    credits: int
    debt: int = 0


class Waypoint(Frozen):
    name: str
    """Empty for a turn in open space."""
    x: float
    y: float
    share: float
    """How much of the trip's time is behind the ship when it gets here."""


class CourseView(Frozen):
    destination: str
    look: WorldLook | None
    summary: str
    waypoints: tuple[Waypoint, ...]
    seconds: int | None
    """As promised; None where the crew can't tell."""
    jump_seconds: int | None = None
    """Of the next jump alone, where they can tell only that."""
    departed: int | None = None
    figures: tuple[int, ...] = ()
    """The numbers that the navicomputer worked out, where the rules have any."""


@dataclass(frozen=True)
class KnownTerritory:
    name: str
    colour: str
    squares: frozenset[tuple[int, int]]
    systems: tuple[tuple[float, float], ...]
    """Where those are that it holds one by one."""


@dataclass(frozen=True)
class KnownMap:
    """The systems in columns, since there may be tens of thousands. Each chart has one, which is made once."""

    names: tuple[str, ...]
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    regions: tuple[str, ...]
    lanes: tuple[tuple[int, ...], ...]
    """Each lane's stops, as positions in the columns."""
    major: tuple[bool, ...]
    """For each lane."""
    territories: tuple[KnownTerritory, ...] = ()


class Contact(Frozen):
    """Another ship, which the GM has revealed."""

    name: str
    position: tuple[float, float] | None
    near: str
    """How far off it is, if it is near."""
    alongside: bool = False
    look: ShipLook = ShipLook.CUTTER


class Listed(Frozen):
    """A small table, such as a port's jobs."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class PublicPage(NamedTuple):
    """The crew's half of a dossier."""

    heading: str
    description: str


class Cue(Frozen):
    """An effect that the GM fires by hand. It changes nothing in the campaign."""

    family: HazardLook
    number: int
    """Tells one firing from the next."""


class Staging(Frozen):
    """What the GM has put on the cockpit. It lasts for this sitting, and is no part of the campaign."""

    blacked_out: bool = False
    armed: bool = False
    browsing: bool = False
    showing_odds: bool = False
    transmission: str = ""
    caller: str = ""
    face: PictureId | None = None
    cue: Cue | None = None
    proposal: str = ""
    """The destination that the players have asked for."""
    picked: int | None = None
    """The position in the known map of the system that they are looking at."""
    pointed_out: tuple[float, float] | None = None
    """Where on that map a system has just been revealed."""
    invitation: str = ""
    """The link that datapads join by, to be shown as a QR code."""


class DeadlineView(Frozen):
    name: str
    due: int


class Letter(Frozen):
    """Private words, to a player or from one."""

    text: str | None
    """None until the player has revealed it."""
    caller: str = ""
    from_player: bool = False
    waiting: bool = False
    """The GM has yet to take it."""


class Damage(Frozen):
    label: str
    effect: str
    takes: str
    """What its repair takes. Empty where there is none."""


class PlotOption(Frozen):
    name: str
    title: str
    about: str
    usual: bool | int | str
    choices: tuple[str, ...] = ()


class Picked(Frozen):
    """The system that a player is looking at."""

    position: int
    name: str
    address: str
    page: PublicPage
    time: str


class Pad(Frozen):
    """What one player has besides the cockpit."""

    name: str
    station: Station | None = None
    """None while they are not aboard."""
    works: tuple[Station, ...] = ()
    """Their own station, and each that no other player has."""
    log: tuple[str, ...] = ()
    letters: tuple[Letter, ...] = ()
    jobs: Listed | None = None
    damage: tuple[Damage, ...] = ()
    options: tuple[PlotOption, ...] = ()
    picked: Picked | None = None
    proposals: tuple[str, ...] = ()
    """Theirs that the GM has yet to take or decline."""
    holds_call: bool = False
    """The transmission is theirs alone until they put it on the screen."""


class Clock(Frozen):
    """The ship's clock, as it was when it last started, stopped or changed speed. The cockpit runs on from it."""

    time: int
    rate: float = 0.0
    """Game seconds to a real one."""
    since: float = 0.0
    """The wall clock's reading then."""

    def at(self, wall: float) -> float:
        return self.time + (wall - self.since) * self.rate


class PlayerView(Clock):
    """What the crew knows as of that clock."""

    phase: Phase
    countdown: int | None
    """The whole length, in real seconds, of a countdown that is running."""
    ship: ShipStatus
    place: str
    address: str
    position: tuple[float, float] | None
    look: WorldLook | None
    """None outside a system."""
    course: CourseView | None
    data_dated: int | None
    alert: Alert | None
    """The latest thing to befall in this scene, until the crew does something about it."""
    message: str | None
    log: tuple[str, ...]
    """The last few lines of the crew's log, oldest first."""
    staging: Staging
    calendar: Calendar = DAY_COUNT
    contacts: tuple[Contact, ...] = ()
    """Nearest first."""
    setting: Setting = Setting.SPACE
    void: bool = False
    """A jump is a moment in a glowing void, with no tunnel and no clock."""
    deadlines: tuple[DeadlineView, ...] = ()
    """Soonest first."""
    scene: Alert | None = None
    """What is on the glass until the GM ends it."""
    hurt: bool = False
    """The ship has been harmed in that scene."""
    in_opening: bool = False
    """The jump has just begun, and the clock stands."""
    alert_is_old: bool = False
    """An undo has brought it back, or the campaign was opened with it, so it is no news."""
    in_hazard: bool = False
    """The mishap is being played out, and the ship is not yet clear."""
    prompt: Prompt | None = None
    data_matters: bool = True
    """Whether its age, or the lack of it, bears on a plot."""
    plot_window: PlotWindow | None = None
    hindrance: str = ""
    """Why the course that is laid in can't be flown, if the crew can tell."""
    odds: tuple[Fact, ...] = ()
    """Only while the GM shows them."""
    routes: Listed | None = None
    """Side by side, while the GM shows the odds."""
    board: Listed | None = None
    """The jobs on offer here."""
    table_facts: tuple[Fact, ...] = ()
    known_map: KnownMap | None = None
    """Only while the cockpit has a use for it."""
    page: PublicPage | None = None
    map_pages: SkipValidation[dict[int, PublicPage]] = Field(default_factory=dict)
    """By position in the known map, while the players browse it."""
    time_to_picked: str = ""
    picture: PictureId | None = None
    """The GM's own, of the place."""
    pad: Pad | None = None
    """None on the screen that the whole table watches."""

    def time_to_go(self, time: float) -> float | None:
        """Until the promised arrival, and less than nothing once overdue. None where the crew can't tell."""
        course = self.course
        if course is None or course.departed is None or course.seconds is None:
            return None
        return course.departed + course.seconds - time

    @property
    def named_pictures(self) -> list[str]:
        return [
            each
            for each in (
                self.picture,
                self.staging.transmission and self.staging.face,
            )
            if each
        ]


BLACKED_OUT = PlayerView(
    time=0,
    phase=Phase.AT_REST,
    countdown=None,
    ship=ShipStatus(name="", model="", shape=HullShape.FREIGHTER, systems=(), gauges=(), facts=(), crew=(), credits=0),
    place="",
    address="",
    position=None,
    look=None,
    course=None,
    data_dated=None,
    alert=None,
    message=None,
    log=(),
    staging=Staging(blacked_out=True),
)
