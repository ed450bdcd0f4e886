"""What play has made of the story. With it, an import leaves that alone, and an export can go back to the start."""

from typing import Annotated

from pydantic import Field

from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.fields import Editor
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.rivals import Orders
from navicomputer.engine.model.supplies import Job
from navicomputer.frozen import Frozen
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.marks import GameTime, ShipName, SystemId, TerritoryName

LONGEST_OPENING = 1200
Opening = Annotated[str, Field(max_length=LONGEST_OPENING), Editor.PARAGRAPH]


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
    told: bool = False
    """The crew has been shown the opening, or has set out."""


class Played(Frozen):
    premise: Premise = Field(default_factory=Premise)
    began: GameTime = 0
    """When the first thing was prepared."""
    counted_from: dict[str, GameTime] = Field(default_factory=dict)
    """When each timed thing was first imported, where that was not at `began`."""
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
