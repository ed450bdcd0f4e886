"""A starhop's DC, its duration, and the penalty that grows until the ship stops."""

from functools import lru_cache

from navicomputer.engine import effects
from navicomputer.engine.play import Play
from navicomputer.engine.ship import Values
from navicomputer.engine.terms import Term
from navicomputer.engine.world import World
from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.regions import Region
from navicomputer.rulesets.mm3e.degrees import DEGREES
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.journey import Journey

WESTERN = "Western Regions"
_KEY = "streak"


class Streak(Frozen):
    hops: int = 0
    """Since the last full stop."""
    stopped: int | None = None
    """When the ship left hyperspace, if it is out of it."""


def hop_rank(degree: int, with_data: bool) -> int:
    return (10 if with_data else 15) - DEGREES.index(degree)


@lru_cache(maxsize=4)
def _western(chart: Chart) -> set[str]:
    return {system.id for system in chart.systems.values() if fold(WESTERN) in map(fold, system.tags)}


def region_of(chart: Chart, place: Place) -> Region | None:
    """As the table of DCs has it: None for the Western Regions, which go by the nearest system in the square."""
    neighbours = chart.by_square.get(place.square, ()) if place.square else ()
    nearest = place if place.id else min(neighbours, key=place.distance_to, default=place)
    return None if nearest.id in _western(chart) else place.rules_region or Region.MID_RIM


def dc_term(world: World, journey: Journey | None, ahead: int) -> Term:
    """Of the next hop, or of the one that many after it."""
    if journey is None or journey.made + ahead == 0:
        return Term(label="First hop", value=world.rules(Rules).first_hop_dc)
    region = region_of(world.chart, journey.place_after(ahead + 1, world.chart))
    return Term(label=f"Later hop: {region or WESTERN}", value=world.rules(Rules).region_dc(region))


def _streak(world: World) -> Streak:
    return Streak.model_validate(world.ship.memory.get(_KEY, {}))


def rest_needed(world: World) -> int:
    """How much longer the ship must stay out of hyperspace for that to count as a full stop."""
    stopped = _streak(world).stopped
    return max(0, world.rules(Rules).full_stop_time - (0 if stopped is None else world.now - stopped))


def earlier_hops(world: World) -> int:
    return _streak(world).hops if rest_needed(world) else 0


def count_jump(play: Play, is_hop: bool) -> None:
    hops = earlier_hops(play.world) + is_hop
    play.do(effects.Remember(key=_KEY, value=Streak(hops=hops).model_dump() if hops else None))


def redated(remembered: Values, by: int) -> Values:
    streak = Streak.model_validate(remembered.get(_KEY, {}))
    if streak.stopped is None:
        return remembered
    return remembered | {_KEY: streak.but(stopped=streak.stopped + by).model_dump()}


def note_the_stop(play: Play) -> None:
    streak = _streak(play.world)
    if streak.hops and streak.stopped is None and not play.ship.voyage:
        play.do(effects.Remember(key=_KEY, value=streak.but(stopped=play.now).model_dump()))
