"""A ship as another program's file describes it. Each ruleset says how that fills its own sheet."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from navicomputer.engine.model.fields import Name
from navicomputer.engine.model.ship import Values, shape_named_in
from navicomputer.engine.model.status import HullShape
from navicomputer.frozen import Frozen

DriveClass = Annotated[float, Field(gt=0, le=100)]
Count = Annotated[int, Field(ge=0)]


class Game(StrEnum):
    """Whose units the figures are in."""

    FFG = "Fantasy Flight"
    SAGA = "Saga Edition"
    SW5E = "SW5e"
    D6 = "OpenD6"


_SHAPES_BY_SIZE = {
    Game.SAGA: dict.fromkeys(("large", "huge", "gargantuan"), HullShape.FIGHTER),
    Game.SW5E: dict.fromkeys(("tiny", "small"), HullShape.FIGHTER)
    | dict.fromkeys(("large", "huge", "gargantuan"), HullShape.CAPITAL),
}


class Ratings(Frozen):
    """The figures of Fantasy Flight's games, which no other shares."""

    silhouette: Count | None = None
    speed: Count | None = None
    handling: int | None = None
    armour: Count | None = None
    hull_most: Count | None = Field(default=None, title="The hull trauma threshold")
    hull_trauma: Count | None = None
    strain_most: Count | None = Field(default=None, title="The system strain threshold")
    system_strain: Count | None = None
    defence_fore: Count | None = None
    defence_port: Count | None = None
    defence_starboard: Count | None = None
    defence_aft: Count | None = None


class Points(Frozen):
    left: Count
    most: Count


class ShipDescription(Frozen):
    """But for the drives, None means that the file doesn't say."""

    name: Name
    game: Game
    hyperdrive: DriveClass | None = Field(default=None, title="The hyperdrive's class")
    hyperdrive_stated: bool = True
    """Tells a ship with no hyperdrive from a file that doesn't say."""
    backup_hyperdrive: DriveClass | None = Field(default=None, title="The backup drive's class")
    navicomputer: bool | None = None
    astromech: bool = False
    """One is listed in the crew."""
    size: str | None = None
    hull: Points | None = None
    shields: Points | None = None
    shielded: bool | None = None
    """For a game whose shields are dice, and not points."""
    armed: bool | None = None
    ratings: Ratings = Field(default_factory=Ratings)

    @property
    def drives(self) -> Values:
        """For a sheet with a main drive, a backup and a navicomputer."""
        return {
            "hyperdrive": self.hyperdrive,
            "backup_hyperdrive": self.backup_hyperdrive,
            "navicomputer": bool(self.navicomputer),
        }

    @property
    def shape(self) -> HullShape:
        """By its name, or else by its size."""
        size, silhouette = (self.size or "").casefold(), self.ratings.silhouette
        if named := shape_named_in(self.name) or shape_named_in(size):
            return named
        if silhouette and silhouette != 4:
            return HullShape.FIGHTER if silhouette < 4 else HullShape.CAPITAL
        return _SHAPES_BY_SIZE.get(self.game, {}).get(size, HullShape.FREIGHTER)

    @property
    def plotter_unknown(self) -> bool:
        """It may be able to jump, and the file leaves open what would plot the jump."""
        may_jump = bool(self.hyperdrive) or not self.hyperdrive_stated
        return may_jump and (self.navicomputer is None or not (self.navicomputer or self.astromech))
