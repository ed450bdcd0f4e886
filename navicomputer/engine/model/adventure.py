"""An adventure: what a GM has prepared, apart from any campaign or ruleset. Its fields are the keys of its file."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from navicomputer.dates.calendar import Calendar
from navicomputer.engine.model.deadlines import MOST_DEADLINES
from navicomputer.engine.model.fields import Credits, Editor, Name, Paragraph
from navicomputer.engine.model.pictures import Pin
from navicomputer.engine.model.planned import MOST_ENCOUNTERS, MOST_EVENTS, Encounter, Scene
from navicomputer.engine.model.rivals import MOST_RIVALS, Hull, Order
from navicomputer.engine.model.status import ShipLook
from navicomputer.engine.model.supplies import Passengers
from navicomputer.frozen import Frozen
from navicomputer.galaxy.pages import LONGEST_HOLDER, PortClass
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.territories import MOST_TERRITORIES, Colour
from navicomputer.marks import Refers
from navicomputer.refusal import Refusal
from navicomputer.world_looks import WorldLook

MOST_ENTRIES = {
    "systems": 500,
    "lanes": 200,
    "regions": 100,
    "deleted": 500,
    "territories": MOST_TERRITORIES,
    "blockades": 200,
    "dossiers": 2_000,
    "messages": 2_000,
    "callers": 200,
    "ships": MOST_RIVALS,
    "deadlines": MOST_DEADLINES,
    "jobs": 1_000,
    "encounters": MOST_ENCOUNTERS,
    "events": MOST_EVENTS,
}
"""By table, in the order that they are loaded: each may name what is in those before it."""

Length = Annotated[str, BeforeValidator(lambda value: "0s" if value == 0 else str(value))]
"""As it was written, since a week or a month depends on the calendar."""
Named = Annotated[str, Refers.TYPED_SYSTEM]
"""A system. An entry that waits in a campaign follows its rename."""
LONGEST_OPENING = 1200
Opening = Annotated[str, Field(max_length=LONGEST_OPENING), Editor.PARAGRAPH]
Share = Annotated[float, Field(ge=0, lt=1)]


class Mistake(Refusal):
    """A refusal that knows where in the adventure it arose."""

    def __init__(self, reason: str, table: str = "", index: int | None = None, key: str = "") -> None:
        super().__init__(reason)
        self.table, self.index, self.key = table, index, key


def _exactly_one(entry: Frozen, *keys: str) -> None:
    if sum(getattr(entry, key) is not None for key in keys) != 1:
        raise ValueError(f"it needs exactly one of: {', '.join(keys)}")


class Timed(Frozen):
    after: Length | None = None
    date: str | None = None


class WhenEntry(Timed):
    leaving: str | None = None
    passing: str | None = None
    entering: str | None = None
    arriving: str | None = None
    into_jump: Length | None = None
    meeting: str | None = None

    @model_validator(mode="after")
    def _one_moment(self) -> Self:
        _exactly_one(self, *WhenEntry.model_fields)
        return self


class Due(Timed):
    name: Name

    @model_validator(mode="after")
    def _one_time(self) -> Self:
        _exactly_one(self, "after", "date")
        return self


class EventEntry(Scene):
    when: WhenEntry | None = None
    waiting: bool = False
    every_time: bool = False
    every: Length | None = None
    done: bool = False


class DeadlineEntry(Due):
    at: Named = ""
    secret: bool = True
    waiting: bool = False


class JobEntry(Due):
    to: Named
    waiting: bool = False
    pay: Credits = 0
    passengers: Passengers = 0
    offered_at: Named | None = None


class ShipEntry(Frozen):
    model_config = ConfigDict(populate_by_name=True)

    name: Name
    drive_class: float = Field(default=1, ge=0.01, le=100, alias="class")
    origin: Named = Field(alias="from")
    waiting: bool = False
    order: Order = Order.GO
    to: Named = ""
    after: Length = "0s"
    secret: bool = True
    note: Paragraph = ""
    hull: Hull = None
    look: ShipLook = ShipLook.CUTTER


class DossierEntry(Frozen):
    system: str
    public: Paragraph | None = None
    secret: Paragraph | None = None
    holder: str | None = Field(default=None, max_length=LONGEST_HOLDER)
    port: PortClass | None = None
    look: WorldLook | None = None
    picture: str | None = None


class MessageEntry(Frozen):
    system: str
    text: Paragraph


class CallerEntry(Frozen):
    name: Name
    picture: str


class MapEntry(Frozen):
    picture: str
    pins: tuple[Pin, Pin]


class TerritoryEntry(Frozen):
    name: Name
    colour: Colour | None = None
    secret: bool = False
    squares: tuple[str, ...] = ()
    systems: tuple[str, ...] = ()


class RegionEntry(Frozen):
    name: Name
    counts_as: Region
    squares: tuple[str, ...] = ()


class DeletedEntry(Frozen):
    system: str | None = None
    lane: str | None = None

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        _exactly_one(self, "system", "lane")
        return self


class BlockadeEntry(Frozen):
    system: Named | None = None
    lane: Annotated[str, Refers.LANE] | None = None
    region: str | None = None
    secret: bool = True
    waiting: bool = False

    @property
    def name(self) -> str:
        return self.system or self.lane or self.region or ""

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        _exactly_one(self, "system", "lane", "region")
        return self


class SystemEntry(Frozen):
    """A system that the chart has already keeps whatever isn't given."""

    name: Name
    id: str | None = None
    """Where another system has the same name."""
    square: str | None = None
    across: Share | None = None
    down: Share | None = None
    x: float | None = None
    y: float | None = None
    z: float | None = None
    region: Region | None = None
    own_region: str | None = None
    sector: str | None = None
    aliases: tuple[str, ...] | None = None
    tags: tuple[str, ...] | None = None
    port: bool | None = None
    classified: bool | None = None
    charted: bool | None = None
    buoys: bool | None = None
    hidden: bool | None = None


class LaneEntry(Frozen):
    """Several of one name are its branches. With no stops, it is the chart's own."""

    name: Name
    kind: Literal["major", "minor", "local", "unverified"] = "local"
    stops: tuple[str, ...] = ()
    hidden: bool | None = None


class CalendarEntry(Calendar):
    like: Literal["days", "galactic", "12 months"] | None = None
    """A ready calendar, in place of the months and the rest."""
    today: str | None = None


class Adventure(Frozen):
    title: str = Field(default="", max_length=200)
    about: Paragraph = ""
    start: str | None = None
    opening: Opening = ""
    encounter_chance: int | None = Field(default=None, ge=0, le=100)
    only_these_encounters: bool = False
    calendar: CalendarEntry | None = None
    map: MapEntry | None = None
    events: tuple[EventEntry, ...] = ()
    deadlines: tuple[DeadlineEntry, ...] = ()
    ships: tuple[ShipEntry, ...] = ()
    jobs: tuple[JobEntry, ...] = ()
    dossiers: tuple[DossierEntry, ...] = ()
    messages: tuple[MessageEntry, ...] = ()
    callers: tuple[CallerEntry, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    territories: tuple[TerritoryEntry, ...] = ()
    blockades: tuple[BlockadeEntry, ...] = ()
    systems: tuple[SystemEntry, ...] = ()
    lanes: tuple[LaneEntry, ...] = ()
    regions: tuple[RegionEntry, ...] = ()
    deleted: tuple[DeletedEntry, ...] = ()

    @property
    def pictures(self) -> list[tuple[str, int | None, str]]:
        """The table, the place in it and the name of each."""
        listed: list[tuple[str, int | None, str]] = [("map", None, self.map.picture)] if self.map else []
        listed += [("dossiers", index, each.picture) for index, each in enumerate(self.dossiers) if each.picture]
        return listed + [("callers", index, each.picture) for index, each in enumerate(self.callers)]
