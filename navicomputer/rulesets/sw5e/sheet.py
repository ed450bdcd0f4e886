"""The ship's sheet, the crew's skills, the plot's options and the house rules."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from navicomputer.engine.model.fields import Bonus, Credits, Origin, Seconds, rule
from navicomputer.engine.model.house_rules import HouseRules
from navicomputer.engine.navigation.options import Lasts
from navicomputer.engine.rulekit.data_ages import WEEK
from navicomputer.engine.rulekit.hit_points import HitPoints, HitPointSheet
from navicomputer.engine.rulekit.salvage import SalvageSheet
from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY, HOUR, MINUTE
from navicomputer.rulesets.sw5e.sizes import Size


class Sheet(SalvageSheet, HitPointSheet):
    hull: HitPoints = Field(default=40, title="Hull")
    hull_most: HitPoints = Field(default=40, gt=0, title="Full hull points")
    shield_regeneration: HitPoints = Field(default=8, title="Shields regained in a round")
    size: Size = Field(default=Size.MEDIUM, title="Size")
    hull_dice: int = Field(default=5, ge=0, le=99, title="Hull dice")
    hull_dice_spent: int = Field(default=0, ge=0, le=99, title="Hull dice spent")
    armour_class: Bonus = Field(default=12, title="Armour class")
    constitution: Bonus = Field(default=0, title="Constitution modifier")
    constitution_save: Bonus = Field(default=0, title="Constitution save")

    @model_validator(mode="after")
    def _has_the_dice(self) -> Self:
        if self.hull_dice_spent > self.hull_dice:
            raise ValueError(f"The ship can't have spent {self.hull_dice_spent} of {self.hull_dice} hull dice")
        return self


class Skills(Frozen):
    astrogation: Bonus = Field(default=0, title="Astrogation")
    maneuver: Bonus = Field(default=0, title="Maneuver")
    scan: Bonus = Field(default=0, title="Scan")
    probe: Bonus = Field(default=0, title="Probe")
    intelligence: Bonus = Field(default=0, title="Intelligence")
    patch: Bonus = Field(default=0, title="Patch", description="The ship's Constitution modifier is added to it.")
    mechanics_kit: Bonus = Field(default=0, title="Mechanic's kit")


class Options(Frozen):
    rounds: Annotated[int | None, Lasts.JUMP] = Field(
        default=None,
        ge=0,
        le=50,
        title="Rounds to spare",
        examples=["no limit"],
        description="Under pressure, each round has one check. With no limit, the plot is unhurried and can't fail.",
    )
    cut: Annotated[bool, Lasts.JUMP] = Field(
        default=False,
        title="Cut a day",
        description="−5 on the checks, under pressure only. Where it would leave under a day, it halves the time.",
    )
    careful: Annotated[bool, Lasts.JUMP] = Field(
        default=False, title="Careful course", description="+5 on the checks, and the trip takes twice as long."
    )


class Rules(HouseRules):
    unhurried_time: Seconds = rule(Origin.PRINTED, 10 * MINUTE, "Time for an unhurried plot")
    recharge_time: Seconds = rule(Origin.PRINTED, HOUR, "Time for a recharge")
    fresh_data: Seconds = rule(Origin.PRINTED, DAY, "Data under this age gives advantage")
    old_data: Seconds = rule(
        Origin.OURS, WEEK, "Data over this age gives disadvantage", "The source says a week, which we take as 5 days."
    )
    data_price: Credits = rule(Origin.PRINTED, 150, "Price of a data update")
    every_port_is_major: bool = rule(
        Origin.OURS,
        False,
        "Every port sells data updates",
        "We take a major port to be of stellar class or better, or on a major lane.",
    )
    hull_die_price: Credits = rule(Origin.PRINTED, 100, "Refit: price of a hull die, for a small ship", le=99_999)
    lost_squares: Annotated[int, Field(ge=1, le=100)] = rule(
        Origin.OURS,
        4,
        "A blind jump misses by at least this many squares",
        "The source says only that the place is unknown.",
    )
