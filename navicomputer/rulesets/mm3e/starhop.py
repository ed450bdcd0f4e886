"""A starhop's DC, its duration, and the penalty that grows until the ship stops."""

from navicomputer.engine import effects
from navicomputer.engine.play import Play
from navicomputer.engine.terms import Term
from navicomputer.engine.world import World
from navicomputer.frozen import Frozen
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


def region_term(world: World, place: Place) -> Term:
    rules, chart = world.rules(Rules), world.chart
    neighbours = chart.by_square.get(place.square, ()) if place.square else ()
    nearest = chart.systems.get(place.id or "") or min(neighbours, key=place.distance_to, default=None)
    if nearest and fold(WESTERN) in map(fold, nearest.tags):
        return Term(label=f"Hop ending in the {WESTERN}", value=rules.western_dc)
    region = place.rules_region or Region.MID_RIM
    return Term(
        label=f"Hop ending in {'the ' * (region is not Region.WILD_SPACE)}{region}", value=rules.region_dc(region)
    )


def dc_term(world: World, journey: Journey | None, ahead: int) -> Term:
    """Of the next hop, or of the one that many after it."""
    if journey is None or journey.made + ahead == 0:
        return Term(label="First hop", value=world.rules(Rules).first_hop_dc)
    return region_term(world, journey.place_after(ahead + 1, world.chart))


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


def note_the_stop(play: Play) -> None:
    streak = _streak(play.world)
    if streak.hops and streak.stopped is None and not play.ship.voyage:
        play.do(effects.Remember(key=_KEY, value=streak.but(stopped=play.now).model_dump()))
