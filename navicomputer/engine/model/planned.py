"""What a GM has planned to happen, and the encounters that can be drawn."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from navicomputer.engine.model.called_checks import Difficulty
from navicomputer.engine.model.fields import Name, Paragraph, Seconds, SystemName
from navicomputer.engine.model.incidents import (
    AnyEffect,
    Begin,
    Delay,
    Effects,
    End,
    Incident,
    Message,
    Payment,
    Reveal,
)
from navicomputer.engine.model.ship import Station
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
CHOSEN = "chosen"
"""The key that holds the name of the crew's choice. It is empty where the GM ruled something else."""
CHOOSE = "choose"
"""The id of the procedure that asks for it."""
MOST_CHOICES = 6


class Check(Frozen):
    model_config = ConfigDict(populate_by_name=True)

    station: Station
    difficulty: Difficulty = Difficulty.AVERAGE
    pass_line: Paragraph = ""
    passed: Effects = Field(default=(), alias="pass")
    fail_line: Paragraph = ""
    failed: Effects = Field(default=(), alias="fail")


class Choice(Frozen):
    """The crew sees its name, and its line once they have chosen it."""

    name: Name
    line: Paragraph = ""
    note: Paragraph = ""
    effects: Effects = ()
    check: Check | None = None

    @property
    def summary(self) -> str:
        """For the GM."""
        check = f"{self.check.difficulty.capitalize()} check for the {self.check.station}." if self.check else ""
        return f"{check} {self.note}".strip()


class Fork(Frozen):
    """A scene's choices, while the crew has yet to make one."""

    name: Name
    line: str = ""
    choices: tuple[Choice, ...] = Field(min_length=1)


class Scene(Incident):
    """An incident of the GM's own. The crew is shown its name and its line."""

    name: Name
    line: Paragraph = ""
    look: HazardLook = HazardLook.PLAIN
    note: Paragraph = ""
    """For the GM alone, as is the title."""
    title: str = Field(default="", max_length=80)
    choices: tuple[Choice, ...] = Field(default=(), max_length=MOST_CHOICES)

    @model_validator(mode="after")
    def _choices_differ(self) -> Self:
        if len({choice.name.casefold() for choice in self.choices}) < len(self.choices):
            raise ValueError("Two of its choices have the same name")
        return self

    @property
    def label(self) -> str:
        """What the GM knows it by."""
        return self.title or self.name

    @property
    def every_effect(self) -> list[tuple[str, AnyEffect]]:
        """Each with the choice that brings it about, if any."""
        lists = [("", self.effects)]
        for choice in self.choices:
            lists.append((choice.name, choice.effects))
            if check := choice.check:
                lists += [(f"{choice.name}, passed", check.passed), (f"{choice.name}, failed", check.failed)]
        return [(by, effect) for by, effects in lists for effect in effects]

    def keeping(self, wanted: Callable[[AnyEffect], bool]) -> Self:
        """With only those effects, in its choices too."""

        def kept(choice: Choice) -> Choice:
            if check := choice.check:
                check = check.but(passed=filter(wanted, check.passed), failed=filter(wanted, check.failed))
            return choice.but(effects=filter(wanted, choice.effects), check=check)

        return self.but(effects=filter(wanted, self.effects), choices=map(kept, self.choices))

    @property
    def scene(self) -> "Scene":
        """Without what says when it happens."""
        return Scene(**{name: getattr(self, name) for name in Scene.model_fields})

    @property
    def delay(self) -> int:
        return sum(effect.time for effect in self.effects if isinstance(effect, Delay))

    @property
    def is_harmless(self) -> bool:
        return all(isinstance(effect, Delay | Message | Payment | Reveal | Begin | End) for effect in self.effects)

    @property
    def is_reminder(self) -> bool:
        """It has nothing for the whole crew, so the cockpit never shows it."""
        unseen = all(isinstance(each, Begin | End) or (isinstance(each, Message) and each.to) for each in self.effects)
        return unseen and not self.line and not self.choices and self.look is HazardLook.PLAIN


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
    after: Seconds | None = None
    """So long after it is begun, for an event that waits. It then gets a date."""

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
    """It was to happen once, and has come before the GM; or it was ended."""
    waiting: bool = False
    """It is not in play until it is begun."""

    @model_validator(mode="after")
    def _can_repeat(self) -> Self:
        if self.when.after is not None and not self.waiting:
            raise ValueError("Only an event that waits can count from when it is begun")
        if self.every is not None and self.when.date is None and self.when.after is None:
            raise ValueError("Only an event on a date repeats at an interval")
        if self.every is not None and self.every < HOUR:
            raise ValueError("An event repeats every hour at most")
        return self

    @property
    def repeats(self) -> bool:
        return self.every is not None or (self.every_time and self.when.date is None and not self.when.after)

    @property
    def is_armed(self) -> bool:
        return not self.done and not self.waiting

    @property
    def happens_when_begun(self) -> bool:
        return self.when.after == 0 and not self.every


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
    forks: tuple[Fork, ...] = ()
    """Of scenes that have yet to reach the cockpit."""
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
