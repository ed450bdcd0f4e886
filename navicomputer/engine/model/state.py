"""Everything about a campaign but its chart and its log. It is small, and each undo step keeps a copy."""

from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import Field

from navicomputer.dates.calendar import DAY_COUNT, Calendar
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.chapters import Chapter
from navicomputer.engine.model.crew_chart import CrewChart
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.fields import Name
from navicomputer.engine.model.log import LogEdits
from navicomputer.engine.model.pictures import Underlay
from navicomputer.engine.model.planned import Encounters, Planned
from navicomputer.engine.model.played import Played
from navicomputer.engine.model.rivals import Rival
from navicomputer.engine.model.settled import Settled, Verdict
from navicomputer.engine.model.ship import Ship, Values
from navicomputer.engine.model.status import Alert
from navicomputer.engine.model.supplies import Job
from navicomputer.engine.model.tables import MishapTable
from navicomputer.frozen import Frozen
from navicomputer.galaxy.edits import ChartEdits
from navicomputer.galaxy.pages import Page
from navicomputer.galaxy.territories import Territory
from navicomputer.marks import Declared, GameTime, PictureId, SystemId
from navicomputer.refusal import Refusal

ARRIVE = "arrive"


class Visits(Frozen):
    count: int = 1
    first: GameTime
    last: GameTime


class Call(Frozen):
    """A procedure by name, with its arguments."""

    procedure: str
    args: Values = Field(default_factory=dict)


PLOT, JUMP = Call(procedure="plot"), Call(procedure="jump")


class Appointment(Frozen):
    at: GameTime
    call: Call
    ship: int | None = None
    """None where it is the campaign's own. It then runs as the crew's ship."""
    in_flight: bool = False
    """It lapses when the ship leaves hyperspace."""


class Pending(Frozen):
    """A procedure that is waiting on the GM. It has changed nothing yet, and is replayed from these answers."""

    call: Call
    ship: int | None = None
    """None until it has been begun, when it takes the ship that it is run for."""
    answers: dict[str, Answer] = Field(default_factory=dict)
    rerolls: int = 0
    verdict: Verdict | None = None
    from_agenda: bool = False
    played: tuple[str, ...] | None = None
    """While a mishap is played out, the keys of the steps that have been taken."""
    at_table: bool = False
    """Whether a GM was setting the pace when it began, which some rules go by in what they ask."""
    put_off: int = 0
    """Seconds after which it is to come again, in place of now."""


class GoingOn(StrEnum):
    """What the GM is going on to, once they have decided all that is theirs in it."""

    NEXT_SCENE = "next scene"
    WORK = "work"
    """The time that an action takes. The scene stays."""
    ARM = "arm"
    COUNTDOWN = "countdown"
    JUMP = "jump"

    @property
    def is_a_jump(self) -> bool:
        return self not in (GoingOn.NEXT_SCENE, GoingOn.WORK)


class Asking(StrEnum):
    """Which rolls wait for the GM to roll or type them."""

    PLAYERS = "players"
    ALL = "all"
    NONE = "none"


class GameState(Frozen):
    name: Name
    ruleset: str
    chart: str
    seed: int
    ship: Ship
    """The acting ship. Between actions it is the one that the GM is looking at."""
    others: tuple[Ship, ...] = ()
    rivals: tuple[Rival, ...] = ()
    aboard: int = 0
    """The id of the crew's ship, which is the only one that the cockpit follows."""
    ships_ever: int = 1
    now: GameTime = 0
    calendar: Calendar = DAY_COUNT
    log_edits: LogEdits = Field(default_factory=LogEdits)
    setting_up: bool = False
    """From New campaign until the crew's first jump."""
    agenda: tuple[Appointment, ...] = ()
    """Every ship's, soonest first."""
    pending: Pending | None = None
    going_on: GoingOn | None = None
    """Set while the GM is being asked about what has yet to come."""
    scenes: tuple[Alert, ...] = ()
    """The first stays until the GM ends it or the ship jumps. Any others fell in the void, and wait their turn."""
    hurt: bool = False
    """The crew's ship has been harmed in this scene."""
    waiting_until: GameTime | None = None
    """The end of the last wait that the GM asked for."""
    planned: Planned = Field(default_factory=Planned)
    encounters: Encounters = Field(default_factory=Encounters)
    deadlines: tuple[Deadline, ...] = ()
    offers: tuple[Job, ...] = ()
    """An adventure's jobs that the crew can't take yet. Secret."""
    chapters: tuple[Chapter, ...] = ()
    played: Played = Field(default_factory=Played)
    settled: tuple[Settled, ...] = ()
    foreseeing: bool = False
    """The GM has chosen to see the mishaps to come."""
    asking: Asking = Asking.PLAYERS
    house_rules: Annotated[Values, Declared.HOUSE_RULES] = Field(default_factory=dict)
    """Only those that differ from the defaults."""
    tables: dict[str, MishapTable] = Field(default_factory=dict)
    """The mishap tables that the GM has rewritten."""
    edits: ChartEdits = Field(default_factory=ChartEdits)
    territories: tuple[Territory, ...] = ()
    crew_chart: CrewChart | None = None
    """None where the crew has charts of the whole galaxy."""
    messages: dict[SystemId, str] = Field(default_factory=dict)
    """The GM's messages to spacers, by system."""
    dossiers: dict[SystemId, Page] = Field(default_factory=dict)
    """Only what the GM has changed. Read a dossier with `dossier_of`."""
    visits: dict[SystemId, Visits] = Field(default_factory=dict)
    faces: dict[str, PictureId] = Field(default_factory=dict)
    """Of those who have sent messages to the cockpit, by name."""
    underlay: Underlay | None = None
    memory: Annotated[Values, Declared.CAMPAIGN_MEMORY] = Field(default_factory=dict)
    """What the ruleset remembers of the campaign, whichever ship is flown. Secret."""

    @property
    def fleet(self) -> list[Ship]:
        """Every ship, oldest first."""
        return sorted((self.ship, *self.others), key=lambda ship: ship.id)

    @property
    def wait_ends(self) -> int | None:
        return self.waiting_until if self.waiting_until is not None and self.waiting_until > self.now else None

    @property
    def crews_ship(self) -> Ship:
        return self.ship_with(self.aboard)

    def ship_with(self, ship_id: int) -> Ship:
        for ship in (self.ship, *self.others):
            if ship.id == ship_id:
                return ship
        raise Refusal("That ship is not in the hangar.")

    def acting_as(self, ship_id: int) -> Self:
        if ship_id == self.ship.id:
            return self
        return self.but(ship=self.ship_with(ship_id), others=[ship for ship in self.fleet if ship.id != ship_id])

    def with_ship(self, **changes: Any) -> Self:
        """With those changes to the acting ship."""
        return self.but(ship=self.ship.but(**changes))

    def alone(self) -> Self:
        """As if the crew were aboard the acting ship, with nothing under way and no other ship. For trial flights."""
        ship = self.ship.but(busy_until=None, rolls_made={})
        rules = {name: value for name, value in self.house_rules.items() if name != "running_costs"}
        unplanned = self.but(planned=Planned(), encounters=Encounters(), deadlines=(), settled=(), house_rules=rules)
        return unplanned.but(ship=ship, others=(), aboard=ship.id, agenda=(), pending=None, going_on=None)

    def calls_ahead(self, ship_id: int) -> list[Appointment]:
        """What that ship has to settle now, and all that is due for it later."""
        asked = self.pending and Appointment(at=self.now, call=self.pending.call, ship=self.pending.ship)
        return [entry for entry in (asked, *self.agenda) if entry and entry.ship == ship_id]
