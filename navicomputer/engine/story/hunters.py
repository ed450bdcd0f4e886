"""A ship that tracks the crew. It knows only what it finds, a place at a time, and the GM says whether it does."""

import heapq
from collections.abc import Iterator

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.dice import d
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.rivals import Order, Rival, Trail
from navicomputer.engine.model.state import Appointment
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.tracks import track_of
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.story.rivals import WhichRival, replace_rival, rival_named, sent, trail_left
from navicomputer.galaxy.places import System
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal

ASKING_AROUND, TRYING_AGAIN = HOUR, DAY
FINDS_ON = 4
"""Or more, on a d6."""
_FALSE_TRAILS = 3
_LOST = "It has lost the trail."


def _hunters(world: World) -> list[Rival]:
    return [rival for rival in world.state.rivals if rival.orders.order is Order.TRACK]


def next_search(world: World, hunter: Rival) -> int | None:
    """Returns None once it has given up, and for as long as the crew is at the place that it makes for."""
    end, crew = track_of(world, hunter)[-1], world.state.crews_ship
    if hunter.stuck or not end.system or (crew.place.id == end.system and not crew.voyage):
        return None
    trail = hunter.trail_at(end.system)
    first = max(round(end.time), trail.left if trail else 0) + ASKING_AROUND
    return first if hunter.searched is None or first > hunter.searched else hunter.searched + TRYING_AGAIN


def forecast(world: World) -> Iterator[Appointment]:
    times = ((next_search(world, hunter), hunter.name) for hunter in _hunters(world))
    coming = sorted((at, name) for at, name in times if at is not None and at > world.now)
    return (Appointment(at=at, call=search_for_trail(name=name)) for at, name in coming)


@procedure("search_for_trail", "A hunter looks for the trail", campaign_wide=True)
def search_for_trail(play: Play, args: WhichRival) -> Steps[None]:
    world, hunter = play.world, rival_named(play.world, args.name)
    systems = whole_chart(world).systems
    if not hunter or next_search(world, hunter) is None or not (here := systems.get(hunter.path[-1][4] or "")):
        return
    trail = hunter.trail_at(here.id)
    true = systems.get(trail.to) if trail else None
    options: dict[str, str] = {}
    if true:
        options["roll"] = f"Roll for it: {FINDS_ON} or more on a d6"
        options[f"to {true.id}"] = f"It finds the trail, to {true.name}"
    options |= {"again": "It finds nothing, and tries again in a day", "lost": "It gives up"}
    options |= {key: label for key, label in _false_trails(world, hunter, here) if key not in options}
    label = f"{hunter.name} looks for the crew's trail at {here.name}"
    choice = yield from play.choose("trail", label, options, "roll" if true else "lost")
    if true and choice == "roll":
        rolled = yield from play.roll("hunt", f"{hunter.name}'s search", d(6), target=FINDS_ON)
        play.log(Kind.NOTE, f"{hunter.name}'s search: {rolled.face} against {FINDS_ON}")
        choice = f"to {true.id}" if rolled.passed else "again"
    if choice.startswith("to "):
        _send_on(play, hunter, here, systems[choice.removeprefix("to ")])
    else:
        replace_rival(play, hunter, hunter.but(searched=play.now, stuck=_LOST if choice == "lost" else ""))
        play.log(Kind.NOTE, f"{hunter.name} {'gives up' if choice == 'lost' else 'finds nothing'} at {here.name}")


def _false_trails(world: World, hunter: Rival, here: System) -> Iterator[tuple[str, str]]:
    systems = whole_chart(world).systems
    for other in world.state.rivals:
        if other != hunter and (goal := systems.get(other.path[-1][4] or "")) and goal != here:
            yield f"to {goal.id}", f"It goes after {other.name}, to {goal.name}"
    others = (each for each in world.chart.systems.values() if each.id != here.id)
    for near in heapq.nsmallest(_FALSE_TRAILS, others, key=here.place.distance_to):
        yield f"to {near.id}", f"It takes a false trail, to {near.name}"


def _send_on(play: Play, hunter: Rival, here: System, goal: System) -> None:
    try:
        going = sent(play.world, hunter.orders.but(origin=here.id, to=goal.id, after=0), here.place)
    except Refusal as refusal:
        going = hunter.but(stuck=str(refusal))
    replace_rival(play, hunter, going.but(trails=hunter.trails))
    play.log(Kind.NOTE, f"{hunter.name} leaves {here.name} for {goal.name}. {going.stuck}".removesuffix(". "))


def lay_trail(before: World, play: Play) -> None:
    """A jump's trail points to where it is bound, until the ship comes out at some other system."""
    world, was, ship = play.world, before.ship, play.ship
    if not (world.crew_is_aboard and (hunters := _hunters(world))):
        return
    if was.last_system and ship.last_system and was.last_system != ship.last_system:
        for hunter in hunters:
            left = trail.left if was.voyage and (trail := hunter.trail_at(was.last_system)) else play.now
            replace_rival(play, hunter, hunter.with_trails(Trail(at=was.last_system, left=left, to=ship.last_system)))
    if ship.voyage and not was.voyage:
        for hunter in _hunters(play.world):
            replace_rival(play, hunter, hunter.with_trails(*trail_left(world)))
