"""The ship's sheet, the crew's skills and the plot's options."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field

from navicomputer.engine.navigation.options import Lasts
from navicomputer.engine.rulekit.drives import DriveSheet
from navicomputer.frozen import Frozen
from navicomputer.marks import CrewId, SystemId

Points = Annotated[int, Field(ge=0, le=99_999)]
Rating = Annotated[int, Field(ge=0, le=99)]
MOST_POINTS = 99_999
ThisRun = Annotated[bool, Lasts.JUMP, Lasts.ROUTE]


class Sheet(DriveSheet):
    hull_trauma: Points = Field(default=0, title="Hull trauma")
    hull_most: Points = Field(default=22, title="Hull trauma threshold")
    system_strain: Points = Field(default=0, title="System strain")
    strain_most: Points = Field(default=15, title="System strain threshold")
    silhouette: Rating = Field(default=4, title="Silhouette")
    speed: Rating = Field(default=3, title="Top speed")
    handling: int = Field(default=0, ge=-99, le=99, title="Handling")
    armour: Points = Field(default=3, title="Armour")
    defence_fore: Rating = Field(default=1, title="Defence, fore")
    defence_port: Rating = Field(default=0, title="Defence, port")
    defence_starboard: Rating = Field(default=0, title="Defence, starboard")
    defence_aft: Rating = Field(default=1, title="Defence, aft")


class Skills(Frozen):
    intellect: int = Field(default=2, ge=1, le=10, title="Intellect")
    agility: int = Field(default=2, ge=1, le=10, title="Agility")
    astrogation: int = Field(default=0, ge=0, le=10, title="Astrogation ranks")
    mechanics: int = Field(default=0, ge=0, le=10, title="Mechanics ranks")
    piloting: int = Field(default=0, ge=0, le=10, title="Piloting ranks")
    computers: int = Field(default=0, ge=0, le=10, title="Computers ranks")
    gunnery: int = Field(default=0, ge=0, le=10, title="Gunnery ranks")
    strain: Points = Field(default=0, title="Strain")
    strain_threshold: Points = Field(default=12, title="Strain threshold")


def _switch(title: str, description: str) -> Any:
    return Field(default=False, title=title, description=description)


DESTINY = ["light_side", "dark_side"]
"""The options that one check uses up."""


class Options(Frozen):
    light_side: Annotated[bool, Lasts.JUMP] = _switch("Crew's Destiny", "A Destiny Point upgrades the ability once.")
    dark_side: Annotated[bool, Lasts.JUMP] = _switch("GM's Destiny", "A Destiny Point upgrades the difficulty once.")
    research: ThisRun = _switch("Studied the charts", "One automatic advantage. Not in the basic tier.")
    recent_run: ThisRun = _switch(
        "Ran it recently",
        "Two automatic advantage. A run flown in this campaign counts by itself. Not in the basic tier.",
    )
    debris: ThisRun = _switch("Uncharted debris", "One automatic threat. Not in the basic tier.")
    celestial_event: ThisRun = _switch("Celestial event", "Two automatic threat. Not in the basic tier.")
    near_planet: Annotated[bool, Lasts.JUMP] = _switch(
        "Too near a planet", "Upgrades the difficulty once. Not in the basic tier."
    )
    rush: Annotated[bool, Lasts.JUMP] = _switch("Plot in one round", "One more difficulty die.")
    corrupt_data: bool = _switch("Corrupt data", "Corrupt or counterfeit charts add one difficulty, as outdated do.")
    difficult_space: Annotated[int, Lasts.JUMP, Lasts.ROUTE] = Field(
        default=0, ge=0, le=3, title="Difficult space", description="Setbacks on a direct route in the advanced tier."
    )


class Fate(StrEnum):
    """A result that ends the jump somewhere other than its destination."""

    ABORT = "emergency abort"
    OFF_COURSE = "off course"
    DRIVE_DAMAGE = "hyperdrive damage"
    COLLISION = "gravity shadow collision"


class Secrets(Frozen):
    """What was bought for the trip and has yet to happen."""

    astrogator: CrewId
    origin: SystemId
    """The system that the trip began at, whatever stops it has made since."""
    fates: tuple[Fate | str, ...] = ()
    """The keys of rows of the bad endings, which may be the GM's own."""
    crew_strain: int = 0
    hull_trauma: int = 0
    stray: int = 0
    """Each step doubles the sublight run from the exit point, and each step under 0 halves it."""
    stopover: SystemId | None = None
    new_mynocks: bool = False
    """They came with this plot, and have had their fill for the trip."""
