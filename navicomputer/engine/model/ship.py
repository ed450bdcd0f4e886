"""The ship, its crew, its damage and its astrogation data."""

import re
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from pydantic import BaseModel, Field, JsonValue, field_validator

from navicomputer.engine.model.dice import Dice
from navicomputer.engine.model.fields import Credits, Name
from navicomputer.engine.model.status import Alert, Condition, HullShape
from navicomputer.engine.model.supplies import Job, Supplies
from navicomputer.engine.model.talents import MOST_TALENTS, Talent
from navicomputer.engine.model.terms import Term
from navicomputer.engine.model.travel import BrokenJourney, Course, Trip, Voyage
from navicomputer.frozen import Frozen
from navicomputer.galaxy.places import Place
from navicomputer.gametime import HOUR, duration
from navicomputer.marks import CrewId, Declared, GameTime, PictureId, SystemId

_WORDS = {
    HullShape.FREIGHTER: "freighter|hauler|barge|tug|tanker",
    HullShape.CAPITAL: "capital|corvette|frigate|cruiser|destroyer|carrier|dreadnaught|dreadnought|battleship|liner",
    HullShape.SHUTTLE: "shuttle|courier|scout|survey|yacht|lander|pinnace|skiff",
    HullShape.FIGHTER: r"(star|snub)?fighter|interceptor|bomber|\w-wing",
}
M = TypeVar("M", bound=BaseModel)
Values = dict[str, JsonValue]
"""The fields of a model that a ruleset declares."""


def shape_named_in(text: str) -> HullShape | None:
    return next((shape for shape, words in _WORDS.items() if re.search(rf"\b({words})\b", text, re.IGNORECASE)), None)


class Station(StrEnum):
    ASTROGATOR = "astrogator"
    PILOT = "pilot"
    ENGINEER = "engineer"
    COMMS = "comms"
    GUNNER = "gunner"
    PASSENGER = "passenger"


class CrewMember(Frozen):
    name: Name
    station: Station = Station.PASSENGER
    astromech: bool = Field(default=False, title="Is an astromech droid")
    droid: bool = Field(default=False, title="Is another kind of droid", description="Droids eat no food.")
    skills: Annotated[Values, Declared.SKILLS] = Field(default_factory=dict)
    talents: tuple[Talent, ...] = Field(default=(), max_length=MOST_TALENTS)
    id: CrewId = 0
    """0 until they have joined a ship."""

    def read(self, skills: type[M]) -> M:
        return skills.model_validate(self.skills)


class Repair(Frozen):
    seconds: int = 0
    credits: int = 0
    at_port: bool = False
    dc: int | None = None
    check: str = ""
    """In words, where the rules make one that has no DC."""
    days: Dice | None = None
    """Rolled, in place of `seconds`."""
    days_after_failure: Dice | None = None
    """If set, work goes on after a failed check for this much longer, and the check is repeated."""

    @property
    def time(self) -> str:
        return f"{self.days} days" if self.days else duration(self.seconds) if self.seconds else "no time"

    def summary(self, dc_name: str) -> str:
        parts = (
            self.time,
            self.credits and f"{self.credits:,} cr",
            self.dc and f"{dc_name} {self.dc}",
            self.check,
            self.at_port and "at a port",
        )
        return ", ".join(str(part) for part in parts if part)


class Fault(Frozen):
    kind: str
    """The ruleset's key for it."""
    label: str
    subject: str = ""
    """What is to be repaired, where the label says more than that: `Hyperdrive`, for `Hyperdrive disabled`."""
    mishap: str = ""
    """The name of a mishap that already tells of this damage, if that isn't its label."""
    systems: tuple[str, ...] = Field(min_length=1)
    condition: Condition
    effect: str = ""
    """What it does, in a few words."""
    modifiers: dict[str, int] = Field(default_factory=dict)
    """By the name of the check or trait that it bears on."""
    repair: Repair | None = None
    """None where only the GM can clear it."""
    id: int = 0


class DataRecord(Frozen):
    kind: str = ""
    """The key of its source, which is what rules go by."""
    source: str
    """For people."""
    dated: GameTime
    ends: tuple[SystemId, SystemId] | None = None
    """The two systems that it covers, either way; None covers any route."""
    while_stranded: bool = False
    """It is an aborted course's, and is given up when the ship reaches a system."""

    def covers(self, origin: Place, destination: Place) -> bool:
        return self.ends is None or {origin.id, destination.id} == set(self.ends)


class DataSource(NamedTuple):
    kind: str
    """Saved campaigns hold it, so it never changes."""
    name: str

    def record(self, dated: int, ends: tuple[str, str] | None = None) -> DataRecord:
        return DataRecord(kind=self.kind, source=self.name, dated=dated, ends=ends)


DATA_BANKS = DataSource("banks", "Ship's data banks")


class ShipDesign(Frozen):
    """A ship as it comes, before it has been anywhere."""

    name: Name
    model: str = Field(default="", max_length=80)
    shape: HullShape | None = Field(default=None, title="Schematic", examples=["By the model"])
    credits: Credits = 0
    sheet: Annotated[Values, Declared.SHEET] = Field(default_factory=dict)
    crew: tuple[CrewMember, ...] = Field(default=(), max_length=40)

    @field_validator("crew")
    @classmethod
    def _each_named_once(cls, crew: tuple[CrewMember, ...]) -> tuple[CrewMember, ...]:
        names = [member.name for member in crew]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"two of the crew are called {twice}")
        return crew

    @property
    def drawn_as(self) -> HullShape:
        return self.shape or shape_named_in(self.model) or HullShape.FREIGHTER


class Ship(ShipDesign):
    id: int = 0
    """Its number in the campaign, which outlasts a change of name."""
    place: Place
    """In hyperspace, the place that it left."""
    last_system: SystemId | None = None
    position_known: bool = True
    landed_at: SystemId | None = None
    in_orbit: bool = False
    """It has flown in to a port, and has yet to dock."""
    picture: PictureId | None = None
    debt: Credits = 0
    """What is left of charges that the crew couldn't meet. Any income pays it first."""
    supplies: Supplies = Field(default_factory=Supplies)
    jobs: tuple[Job, ...] = ()
    faults: tuple[Fault, ...] = ()
    faults_ever: int = 0
    crew_ever: int = 0
    hull_patched: bool = False
    """Since it was last at a port."""
    data: tuple[DataRecord, ...] = ()
    course: Course | None = None
    voyage: Voyage | None = None
    broken_journey: BrokenJourney | None = None
    plan: Trip | None = None
    """What the GM has in the plotter."""
    habits: Annotated[Values, Declared.OPTIONS] = Field(default_factory=dict)
    """The plot options that its next trip starts with."""
    helpers: tuple[CrewId, ...] = ()
    """Those of the crew who are helping with the plot."""
    busy_until: GameTime | None = None
    """Those aboard have begun something that takes until then. That takes no real time."""
    alert: Alert | None = None
    dice_stream: str = ""
    """Tells its dice from those of other ships, so that no ship's rolls shift another's."""
    rolls_made: dict[str, int] = Field(default_factory=dict)
    memory: Annotated[Values, Declared.MEMORY] = Field(default_factory=dict)
    """What the ruleset remembers of this ship. Secret."""

    @classmethod
    def built_to(cls, design: ShipDesign, **fields: Any) -> Self:
        return cls(name=design.name, **fields).refitted(design)

    def refitted(self, design: ShipDesign) -> Self:
        """Those of the crew who were aboard keep their ids, and the rest get new ones."""
        aboard, ever, crew = {member.id for member in self.crew}, self.crew_ever, []
        for member in design.crew:
            ever += member.id not in aboard
            crew.append(member if member.id in aboard else member.but(id=ever))
            aboard.discard(member.id)
        return self.but(**dict(design) | {"crew": crew, "crew_ever": ever})

    @property
    def design(self) -> ShipDesign:
        return ShipDesign(**{name: getattr(self, name) for name in ShipDesign.model_fields})

    @property
    def balance(self) -> int:
        return self.credits - self.debt

    def faults_of(self, system: str) -> list[Fault]:
        return [fault for fault in self.faults if system in fault.systems]

    def condition(self, system: str) -> Condition:
        return max((f.condition for f in self.faults_of(system)), key=lambda c: c.severity, default=Condition.OK)

    def modifiers(self, check: str) -> tuple[Term, ...]:
        return tuple(Term(label=f.label, value=f.modifiers[check]) for f in self.faults if check in f.modifiers)

    def freshest_data(self, origin: Place, destination: Place) -> DataRecord | None:
        covering = (record for record in self.data if record.covers(origin, destination))
        return max(covering, key=lambda record: record.dated, default=None)


FIRST_DATA_AGE = 6 * HOUR
