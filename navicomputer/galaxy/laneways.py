"""Routes that keep to the lanes, crossing open space only to reach the first and to leave the last."""

from functools import lru_cache
from typing import NamedTuple

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid, flat_tariff
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.search import find_routes

ANY_DISTANCE = 100
RELUCTANTLY = 1000
"""A price for open space at which any detour by lane is cheaper."""


class Allowed(NamedTuple):
    lanes: tuple[Way, ...]
    approach: int = 0
    """The most squares of open space at each end."""
    open_price: int = 1
    """Of each of those, where a square of lane costs 1."""


@lru_cache(maxsize=64)
def by_lane(chart: Chart, stops: tuple[Place, ...], avoid: Avoid, diagonal: int, allowed: Allowed) -> Route | None:
    """The cheapest; then that with least open space, then fewest changes of lane. Each stage flies a lane."""
    tariff = flat_tariff(diagonal, allowed.lanes, allowed.open_price, allowed.approach)
    return next(iter(find_routes(chart, stops, tariff, avoid)), None)
