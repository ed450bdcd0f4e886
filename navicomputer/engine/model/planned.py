"""What a GM has planned to happen, and the encounters that can be drawn."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from navicomputer.engine.model.fields import Name, Paragraph, Seconds, SystemName
from navicomputer.engine.model.incidents import Delay, Incident, Message, Payment, Reveal
from navicomputer.engine.model.status import HazardLook
from navicomputer.engine.model.travel import Course
from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import ChartKind
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.gametime import HOUR
from navicomputer.marks import GameTime, Refers, ShipName

MOST_EVENTS = 2_000
MOST_ENCOUNTERS = 1_000
HAPPENED, ENCOUNTER = "happened", "encounter"
"""Keys of a log entry's `detail`, which hold the scene's name."""


class Scene(Incident):
    """An incident of the GM's own. The crew is shown its name and its line."""

    name: Name
    line: Paragraph = ""
    look: HazardLook = HazardLook.PLAIN
    note: Paragraph = ""
    """For the GM alone."""

    @property
    def scene(self) -> "Scene":
        """Without what says when it happens."""
        return Scene(**{name: getattr(self, name) for name in Scene.model_fields})

    @property
    def delay(self) -> int:
        return sum(effect.time for effect in self.effects if isinstance(effect, Delay))

    @property
    def is_harmless(self) -> bool:
        return all(isinstance(effect, Delay | Message | Payment | Reveal) for effect in self.effects)

    @property
    def is_reminder(self) -> bool:
        """It has nothing for the crew, so they never learn of it."""
        return not self.line and not self.effects and self.look is HazardLook.PLAIN


class When(Frozen):
    """One of these is given. For `leaving`, `arriving` and `meeting`, no name means any."""

    leaving: SystemName | None = None
    passing: SystemName | None = None
    entering: Annotated[str, Refers.TERRITORY] | None = None
    """A region or a territory."""
    arriving: SystemName | None = None
    into_jump: Seconds | None = None
    date: GameTime | None = None
    meeting: ShipName | None = None

    @model_validator(mode="after")
    def _one_moment(self) -> Self:
        if sum(value is not None for _, value in self) != 1:
            raise ValueError(f"it needs exactly one of: {', '.join(type(self).model_fields)}")
        return self

    @property
    def kind(self) -> str:
        return next(name for name, value in self if value is not None)


class PlannedEvent(Scene):
    when: When
    every_time: bool = False
    every: Seconds | None = None
    """A dated event comes again at this interval, and `when` holds its next date."""
    id: int = 0
    """0 until it is in a campaign."""
    done: bool = False
    """It was to happen once, and has come before the GM."""

    @model_validator(mode="after")
    def _can_repeat(self) -> Self:
        if self.every is not None and self.when.date is None:
            raise ValueError("Only an event on a date repeats at an interval")
        if self.every is not None and self.every < HOUR:
            raise ValueError("An event repeats every hour at most")
        return self

    @property
    def repeats(self) -> bool:
        return self.every_time if self.when.date is None else self.every is not None


class Firing(Frozen):
    """Where on a jump an event last came up, so that one passing can't set it off twice."""

    departed: GameTime
    share: float
    point: tuple[float, float, float]


class Planned(Frozen):
    events: tuple[PlannedEvent, ...] = Field(default=(), max_length=MOST_EVENTS)
    ever: int = 0
    recent: dict[int, Firing] = Field(default_factory=dict)
    """By event, since the crew last left a system."""
    flown: int = 0
    """Seconds of hyperspace before the crew's course was last resumed."""
    blockades: Avoid = Field(default_factory=Avoid)
    """The secret ones."""
    let_through: ChartSelection = Field(default_factory=ChartSelection)
    """The open ones that the crew may pass, until their journey ends at a system."""
    delayed_until: GameTime | None = None
    """When the delays of repeating events run out. One that came again sooner could hold the crew for ever."""

    def on_departing(self, course: Course, from_a_system: bool) -> Self:
        recent, flown = {} if from_a_system else self.recent, self.flown * course.resumed
        return self if (recent, flown) == (self.recent, self.flown) else self.but(recent=recent, flown=flown)


class Encounter(Scene):
    regions: tuple[Region, ...] = ()
    """Where it can be drawn. None listed means any, as for `ways`."""
    ways: tuple[Way, ...] = ()
    chart: ChartKind | None = None
    during: Literal["jump", "stop"] = "jump"


class Encounters(Frozen):
    table: tuple[Encounter, ...] | None = Field(default=None, max_length=MOST_ENCOUNTERS)
    """None while it is as it came."""
    chance: int = Field(default=0, ge=0, le=100)
    """In a hundred, that a jump has one rolled for it."""
