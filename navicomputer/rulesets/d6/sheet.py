"""The ship's sheet, the crew's skills, the plot's options and the house rules."""

from typing import Annotated, Any

from pydantic import Field

from navicomputer.engine.model.fields import Origin, Seconds, rule
from navicomputer.engine.navigation.options import Lasts
from navicomputer.engine.rulekit.drives import DriveSheet
from navicomputer.engine.rulekit.square_hours import Hours, SquareHours
from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY, HOUR, MINUTE
from navicomputer.marks import SystemId
from navicomputer.rulesets.d6.dice import DieCode

UNTRAINED = "2D"
Difficulty = Annotated[int, Field(ge=1, le=100)]
_NO_FIGURE = "The source gives no figure."


class Sheet(DriveSheet):
    shields: bool = Field(default=True, title="Shields")
    weapons: bool = Field(default=True, title="Weapons")


class Skills(Frozen):
    astrogation: DieCode = Field(default=UNTRAINED, title="Astrogation", examples=["4D+1"])
    repair: DieCode = Field(default=UNTRAINED, title="Starship repair", examples=["4D+1"])


class Options(Frozen):
    hours_saved: Annotated[int, Lasts.JUMP] = Field(
        default=0,
        ge=-9999,
        le=9999,
        title="Hours saved (− to add)",
        description="Each hour saved adds 1 to the difficulty, and each hour added takes 1 off.",
    )
    rush: Annotated[bool, Lasts.JUMP] = Field(
        default=False, title="Plot in one round", description="Doubles the difficulty."
    )
    ionised: Annotated[int, Lasts.JUMP] = Field(
        default=0, ge=0, le=20, title="Ionised results", description="Each adds 5 to the difficulty."
    )
    obstacles: Annotated[int, Lasts.ROUTE] = Field(
        default=0, ge=0, le=100, title="Obstacles", description="Added to the difficulty."
    )
    standard_time: Annotated[Seconds | None, Lasts.ROUTE] = Field(
        default=None,
        title="Fixed time, at class 1",
        description="Such as a gazetteer's, in place of the time by squares.",
    )


class Secrets(Frozen):
    missed: int = 0
    """By how much the roll missed, until its mishap has struck."""
    comes_out_at: SystemId | None = None
    """For a ship that is off course."""
    untold: str = ""
    """What the crew is to be told of that on coming out."""


def _by_route(difficulty: int, way: str) -> Any:
    return rule(Origin.OURS, difficulty, f"Difficulty: {way}", "The source leaves a route's difficulty to the GM.")


class Rules(SquareHours):
    lane_hours: Hours = rule(
        Origin.OURS, 12, "Hours a square: major and minor lanes", "The books give no formula, so this is d20's."
    )
    major_difficulty: Difficulty = _by_route(11, "major lanes")
    minor_difficulty: Difficulty = _by_route(15, "minor lanes")
    local_difficulty: Difficulty = _by_route(20, "local lanes")
    open_difficulty: Difficulty = _by_route(25, "unverified lanes and open space")
    no_computer: Difficulty = rule(Origin.PRINTED, 30, "Added with no navicomputer or astromech")
    no_jump_from: Difficulty = rule(Origin.PRINTED, 10, "Missing by this much means no jump")
    plot_time: Seconds = rule(Origin.PRINTED, MINUTE, "Time to plot on lanes")
    open_plot_time: Seconds = rule(Origin.OURS, 3 * HOUR, "Time to plot off the lanes", _NO_FIGURE)
    lost_plot_time: Seconds = rule(Origin.PRINTED, DAY, "Time to plot when lost")
    radiation_time: Seconds = rule(Origin.OURS, HOUR, "Radiation: time for each pip rolled", "The source has no unit.")
    drive_difficulty: Difficulty = rule(Origin.PRINTED, 15, "Difficulty to repair a drive that cut out")
    breach_time: Seconds = rule(Origin.OURS, HOUR, "Time to seal a breach", _NO_FIGURE)
