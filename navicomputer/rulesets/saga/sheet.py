"""The ship's sheet, the crew's skills, the plot's options and the house rules."""

from typing import Annotated

from pydantic import Field

from navicomputer.engine.actions.hull import HullRules
from navicomputer.engine.model.fields import Bonus, Credits, Origin, Seconds, rule
from navicomputer.engine.navigation.options import Lasts
from navicomputer.engine.rulekit.hit_points import HitPoints, HitPointSheet
from navicomputer.engine.rulekit.salvage import SalvageSheet
from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY, HOUR, MINUTE

LAST_STEP = 5
DiceCount = Annotated[int, Field(ge=1, le=50)]
_NO_FIGURE = "The source gives no figure."


class Sheet(SalvageSheet, HitPointSheet):
    shields: HitPoints = Field(default=0, title="Shield rating")
    shields_most: HitPoints = Field(default=0, title="Shield rating when full")
    size: str = Field(default="", max_length=40, title="Size")
    reflex: Bonus = Field(default=14, title="Reflex Defense")
    damage_reduction: int = Field(default=0, ge=0, le=999, title="Damage reduction")
    steps: int = Field(default=0, ge=0, le=LAST_STEP, title="Steps down the condition track")


class Skills(Frozen):
    use_computer: Bonus = Field(default=0, title="Use Computer")
    use_computer_trained: bool = Field(default=False, title="Trained in Use Computer")
    pilot: Bonus = Field(default=0, title="Pilot")
    mechanics: Bonus = Field(default=0, title="Mechanics")


class Options(Frozen):
    cut: Annotated[int, Lasts.JUMP] = Field(
        default=0,
        ge=0,
        le=100,
        title="Days to cut",
        description="Each is DC +5. Where it would leave under a day, it halves the time instead.",
    )
    careful: Annotated[bool, Lasts.JUMP] = Field(
        default=False, title="Careful course", description="+5 to the check, and the trip takes twice as long."
    )
    rush: Annotated[bool, Lasts.JUMP] = Field(default=False, title="Plot in one round", description="−10 to the check.")
    holonet: Annotated[bool, Lasts.HABIT] = Field(
        default=True, title="HoloNet access", description="Without it, or with the comms out, the check is at −5."
    )


class Rules(HullRules):
    first_shortfall: bool = rule(
        Origin.RULING,
        False,
        "Damage goes by the first failed check",
        "The source doesn't say which of the two failures counts, so we take the second.",
    )
    navicomputer_bonus: Bonus = rule(Origin.PRINTED, 5, "Navicomputer's bonus")
    plot_time: Seconds = rule(Origin.PRINTED, MINUTE, "Time to plot")
    blind_plot_time: Seconds = rule(Origin.PRINTED, HOUR, "Time to plot with no data")
    damage_percent: Annotated[int, Field(ge=0, le=100)] = rule(
        Origin.PRINTED, 5, "Percent of hull for each point missed"
    )
    current_data: Seconds = rule(Origin.OURS, DAY, "Age until which data is current", _NO_FIGURE)
    data_price: Credits = rule(Origin.OURS, 150, "Price of data at a port", _NO_FIGURE)
    step_time: Seconds = rule(Origin.PRINTED, HOUR, "Time to mend a step")
    step_dc: Bonus = rule(Origin.OURS, 20, "DC to mend a step", _NO_FIGURE)
    rigging_time: Seconds = rule(Origin.OURS, HOUR, "Time to rig a burnt-out drive", _NO_FIGURE)
    huge_dice: DiceCount = rule(Origin.PRINTED, 4, "Collision: d6 for a Huge thing")
    gargantuan_dice: DiceCount = rule(Origin.PRINTED, 6, "Collision: d6 for a Gargantuan thing")
    colossal_dice: DiceCount = rule(Origin.PRINTED, 8, "Collision: d6 for a Colossal thing")
