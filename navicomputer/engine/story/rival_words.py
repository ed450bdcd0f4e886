"""What the GM reads of another ship."""

from navicomputer.engine.model.rivals import Order, Rival
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.tracks import Fix, fix_at, from_time, track_of
from navicomputer.engine.story.rival_routes import place_of
from navicomputer.gametime import duration

_VERBS = {
    Order.GO: "Bound for",
    Order.FOLLOW: "Follows the crew to",
    Order.PATROL: "Patrols to",
    Order.TRACK: "Follows a lead to",
}


def next_arrival(world: World, rival: Rival) -> Fix | None:
    """The end of the trip that it is on, or is waiting to begin. None if it is going nowhere."""
    ahead = from_time(track_of(world, rival), world.now)
    if rival.orders.order is Order.PATROL:
        ends = (rival.path[0][4], rival.orders.to)
        return next((fix for fix in ahead if fix.system in ends and fix.point != ahead[0].point), None)
    return ahead[-1] if any(fix.point != ahead[0].point for fix in ahead) else None


def where(world: World, rival: Rival) -> str:
    track = track_of(world, rival)
    here = fix_at(track, world.now)
    place = place_of(world, here)
    if place.id or fix_at(track, world.now + 1).point == here.point:
        return place.name
    return f"Hyperspace, {place.square}" if place.square else "Hyperspace"


def doing(world: World, rival: Rival) -> str:
    arrival, order = next_arrival(world, rival), rival.orders.order
    if rival.stuck:
        return f"Can't follow the crew. {rival.stuck}"
    if arrival is None and order is Order.TRACK:
        return f"Hunts for the crew at {where(world, rival)}"
    if arrival is None:
        return "Waits to follow the crew" if order is Order.FOLLOW else f"Waits at {where(world, rival)}"
    verb = _VERBS[order]
    wait = f"jumps in {duration(rival.departs - world.now)}, " if rival.departs > world.now else ""
    return f"{verb} {place_of(world, arrival).name}, {wait}arrives in {duration(round(arrival.time) - world.now)}"
