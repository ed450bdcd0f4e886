"""Finding the fastest and the safest route."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from navicomputer.engine import plotting
from navicomputer.engine.travel import RouteChoice, Trip
from navicomputer.engine.world import World
from navicomputer.galaxy.network import Tariff
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.search import find_routes
from navicomputer.gametime import DAY, HOUR
from navicomputer.rulesets.d20 import astrogation, risk
from navicomputer.rulesets.d20.house import Rules
from navicomputer.rulesets.d20.sheet import Options


class Exposure(NamedTuple):
    hours: int = 0
    """At class 1."""
    seconds: int = 0
    exposed_days: tuple[int, ...] = ()
    """Counted from 0, the latest first."""
    off_the_major_lanes: bool = False
    """If so, it can't have the Ministry's freshest data."""


@dataclass(frozen=True)
class DailyRisk:
    """The chance of a mishap goes by which days touch anything but a main lane, so it doesn't add up leg by leg."""

    rules: Rules
    rating: float
    resting: bool
    to_beat: tuple[Fraction | float, Counter[int]] | None = None
    """For the safest route: a known route's chance of a mishap, and the best shortfalls that any route can have."""

    def start(self) -> Exposure:
        return Exposure()

    def after(self, so_far: Exposure, way: Way, cost: int) -> Exposure:
        seconds = self._seconds(so_far.hours + cost)
        days = so_far.exposed_days
        if not self.rules.shelters(way):
            first = max(so_far.seconds // DAY, days[0] + 1 if days else 0)
            days = (*range((seconds - 1) // DAY, first - 1, -1), *days)
        return Exposure(so_far.hours + cost, seconds, days, so_far.off_the_major_lanes or way is not Way.MAJOR)

    def covers(self, a: Exposure, b: Exposure) -> bool:
        lead, out_of_step = divmod(b.seconds - a.seconds, DAY)
        if lead < 0 or out_of_step or a.off_the_major_lanes > b.off_the_major_lanes:
            return False
        (mine, my_today), (theirs, their_today) = self._strains(a), self._strains(b)
        paired = zip(mine, theirs, strict=False)
        return my_today <= their_today and len(mine) <= len(theirs) and all(x <= y for x, y in paired)

    def worth_going_on(self, so_far: Exposure, cost_to_go: int, detour: int) -> bool:
        if self.to_beat is None or detour == 0:
            return detour == 0
        chance, faces = self.to_beat
        exposed = [risk.Day(risk.strain_on(day + 1, self.resting), False) for day in so_far.exposed_days]
        sheltered = -(-self._seconds(so_far.hours + cost_to_go) // DAY) - len(exposed)
        at_least = risk.chance_of_mishap(self.rules, exposed + [risk.Day(0, True)] * sheltered, faces)
        return at_least <= chance and at_least < 1

    def _seconds(self, hours: int) -> int:
        return round(hours * HOUR * self.rating)

    def _strains(self, exposure: Exposure) -> tuple[list[int], bool]:
        """Of the exposed days that are over, and whether the day under way is exposed."""
        today = exposure.exposed_days[:1] == (exposure.seconds // DAY,)
        return [risk.strain_on(day + 1, self.resting) for day in exposure.exposed_days[today:]], today


def routes(world: World, trip: Trip, stops: Sequence[Place]) -> list[Route]:
    if trip.route is RouteChoice.DIRECT:
        return plotting.straight(world, trip, stops)
    rules = world.rules(Rules)
    tariff = Tariff(
        lambda way, square: astrogation.hours_to_enter(world, way, square),
        rules.diagonal,
        approach=0 if trip.route is RouteChoice.LANES else None,
    )
    rating, resting = astrogation.drive_to_plot_for(world).rating, trip.read(Options).rest
    fastest = find_routes(world.chart, stops, tariff, trip.avoid, DailyRisk(rules, rating, resting))
    if trip.route is not RouteChoice.SAFEST or not fastest:
        return fastest
    on_main_lanes = Tariff(lambda way, _: 1 if rules.shelters(way) else 4, rules.diagonal)
    known = fastest + find_routes(world.chart, stops, on_main_lanes, trip.avoid)
    chance = min(astrogation.assess(world, trip, route).odds.mishap or 0 for route in known)
    to_beat = chance, astrogation.best_shortfalls(world, trip, fastest[0])
    return known + find_routes(world.chart, stops, tariff, trip.avoid, DailyRisk(rules, rating, resting, to_beat))
