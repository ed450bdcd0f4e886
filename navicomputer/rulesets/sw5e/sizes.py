"""What a ship's size decides."""

from enum import StrEnum
from typing import NamedTuple

from navicomputer.engine.model.fields import MOST_CREDITS
from navicomputer.engine.model.supplies import MOST_PORTIONS, CostFigures
from navicomputer.engine.rulekit.data_ages import MONTH, WEEK
from navicomputer.gametime import DAY, HOUR


class Size(StrEnum):
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"


class BySize(NamedTuple):
    hull_die: int
    refit_factor: float
    refit_time: int
    fuel_price: int
    fuel_capacity: int
    food_capacity: int
    docking_price: int


SIZES = {
    Size.TINY: BySize(4, 0.5, 4 * HOUR, 25, 5, 10, 20),
    Size.SMALL: BySize(6, 1, 8 * HOUR, 50, 10, 10, 20),
    Size.MEDIUM: BySize(8, 2, DAY, 100, 30, 120, 40),
    Size.LARGE: BySize(10, 10, 3 * DAY, 1000, 300, 240_000, 100),
    Size.HUGE: BySize(12, 100, WEEK, 10_000, 600, 9_600_000, 1000),
    Size.GARGANTUAN: BySize(20, 1000, MONTH, 100_000, 1800, 576_000_000, 10_000),
}


def cost_figures(size: Size, usual: CostFigures) -> CostFigures:
    """The house rules hold a medium ship's figures, and those of other sizes keep their printed ratio to them."""
    own, medium = SIZES[size], SIZES[Size.MEDIUM]
    return usual.but(
        fuel_price=min(MOST_CREDITS, usual.fuel_price * own.fuel_price // medium.fuel_price),
        fuel_capacity=min(1_000_000, -(-usual.fuel_capacity * own.fuel_capacity // medium.fuel_capacity)),
        food_capacity=min(MOST_PORTIONS, -(-usual.food_capacity * own.food_capacity // medium.food_capacity)),
        docking_price=min(MOST_CREDITS, usual.docking_price * own.docking_price // medium.docking_price),
    )
