"""What play has made of the story. With it, an import leaves that alone, and an export can go back to the start."""

from typing import Self

from pydantic import Field

from navicomputer.engine.model.adventure import BlockadeEntry, DeadlineEntry, JobEntry, Opening, ShipEntry
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.planned import PlannedEvent, When
from navicomputer.engine.model.rivals import Orders
from navicomputer.engine.model.supplies import Job
from navicomputer.frozen import Frozen
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.marks import GameTime, ShipName, SystemId, TerritoryName


class Start(Frozen):
    """How another ship was to set off."""

    name: ShipName
    orders: Orders
    departs: GameTime


class Premise(Frozen):
    """How the latest adventure begins."""

    title: str = ""
    about: str = ""
    """For the GM."""
    start: SystemId | None = None
    opening: Opening = ""


WaitingEntry = DeadlineEntry | JobEntry | ShipEntry | BlockadeEntry


class Entries(Frozen):
    """Things as an adventure has them, by its tables."""

    deadlines: tuple[DeadlineEntry, ...] = ()
    jobs: tuple[JobEntry, ...] = ()
    ships: tuple[ShipEntry, ...] = ()
    blockades: tuple[BlockadeEntry, ...] = ()

    @property
    def entries(self) -> list[WaitingEntry]:
        return [entry for _, listed in self for entry in listed]

    def without(self, table: str, name: str) -> Self:
        return self.but(**{table: [each for each in getattr(self, table) if each.name.casefold() != name.casefold()]})

    def plus(self, table: str, entry: WaitingEntry) -> Self:
        """In place of any of its name."""
        return self.but(**{table: (*getattr(self.without(table, entry.name), table), entry)})


class Played(Frozen):
    premise: Premise = Field(default_factory=Premise)
    began: GameTime = 0
    """When the first thing was prepared."""
    counted_from: dict[str, GameTime] = Field(default_factory=dict)
    """When each timed thing was first imported, where that was not at `began`."""
    waiting: Entries = Field(default_factory=Entries)
    """Prepared, and not in play until it is begun."""
    begun: Entries = Field(default_factory=Entries)
    """What waited, and has been begun or ended."""
    waited: dict[int, When] = Field(default_factory=dict)
    """The events that have been begun, by id, with their moments as they were prepared."""
    revealed: ChartSelection = Field(default_factory=ChartSelection)
    revealed_ships: tuple[ShipName, ...] = ()
    revealed_territories: tuple[TerritoryName, ...] = ()
    once_secret: ChartSelection = Field(default_factory=ChartSelection)
    """The blockades that have been found, or lifted in secret."""
    lifted: ChartSelection = Field(default_factory=ChartSelection)
    starts: tuple[Start, ...] = ()
    """With those of the ships that were removed after setting off."""
    first_dates: dict[int, GameTime] = Field(default_factory=dict)
    """Of the events that have come and will come again, by id."""
    jobs: tuple[Job, ...] = ()
    """Delivered or ended: the last of each name."""
    events: tuple[PlannedEvent, ...] = ()
    deadlines: tuple[Deadline, ...] = ()
    """These two hold what was over, and has since been removed."""

    @property
    def later_ships(self) -> tuple[ShipEntry, ...]:
        """Those that wait, or did."""
        return *self.waiting.ships, *self.begun.ships
