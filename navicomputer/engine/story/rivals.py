"""Giving orders to rivals, pursuers and convoys. Only revealing one is ever told to the crew."""

import math
from bisect import bisect_left

from pydantic import Field

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.fields import Seconds
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.rivals import MOST_RIVALS, Order, Orders, Rival, Trail
from navicomputer.engine.model.state import GameState
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.tracks import TOUCHING, Fix, comings_together, fix_at, track_of
from navicomputer.engine.procedures.effects import Effect
from navicomputer.engine.procedures.following import followed
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.story.rival_routes import path_between, place_of, turning
from navicomputer.engine.story.rival_words import doing
from navicomputer.frozen import Frozen
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.places import Place
from navicomputer.gametime import HOUR, duration
from navicomputer.marks import Refers, ShipName
from navicomputer.refusal import Refusal

PATROL_STAY = 6 * HOUR
"""At each end."""


class _Rename(Effect):
    old: str
    new: str

    def on(self, world: World) -> GameState:
        return followed(world, {Refers.SHIP: lambda name: self.new if fold(name) == fold(self.old) else name})


class WhichRival(Frozen):
    name: ShipName


class NewOrders(WhichRival):
    orders: Orders
    """With no origin, it goes on from where it is."""


class Showing(WhichRival):
    secret: bool = False


class HoldUp(WhichRival):
    time: Seconds = Field(default=6 * HOUR, title="Time lost")
    mishap: str = Field(default="", max_length=200, title="What happened")


def rival_named(world: World, name: str) -> Rival | None:
    rivals = world.state.rivals
    exact = next((each for each in rivals if each.name == name), None)
    return exact or next((each for each in rivals if fold(each.name) == fold(name)), None)


def _find(world: World, name: str) -> Rival:
    if rival := rival_named(world, name):
        return rival
    raise Refusal(f"There is no other ship called {name}.")


def replace_rival(play: Play, old: Rival, new: Rival) -> None:
    play.set(rivals=tuple(new if each.name == old.name else each for each in play.world.state.rivals))


def _checked(world: World, orders: Orders, was: Rival | None = None) -> Orders:
    """With the ids of its systems in place of what was typed."""
    if not (name := orders.name.strip()):
        raise Refusal("Give the ship a name.")
    if rival_named(world, name) not in (None, was):
        raise Refusal(f"There is already a ship called {name}.")
    typed = (orders.origin.strip(), "" if orders.order is Order.FOLLOW else orders.to.strip())
    origin, to = (text and whole_chart(world).find(text).id for text in typed)
    if not origin and not was:
        raise Refusal(f"Say where {name} starts.")
    return orders.but(name=name, origin=origin, to=to)


def _crews_goal(world: World) -> Place:
    ship = world.state.crews_ship
    return ship.course.route.destination if ship.voyage and ship.course else ship.place


def trail_left(world: World) -> list[Trail]:
    """By the jump that the crew is on."""
    ship = world.state.crews_ship
    to = ship.course and ship.course.route.destination.id
    return [Trail(at=ship.last_system, left=world.now, to=to)] if ship.voyage and ship.last_system and to else []


def sent(world: World, orders: Orders, start: Place) -> Rival:
    rival = Rival(orders=orders, departs=world.now + orders.after, path=(turning(0, start),))
    if orders.order is Order.FOLLOW:
        return pursuing(world, rival, _crews_goal(world))
    to, crews = orders.to, world.state.crews_ship
    if orders.order is Order.TRACK:
        # It makes for where the crew was last seen, unless the GM has given it another lead.
        to = to or crews.last_system or ""
        rival = rival.with_trails(*trail_left(world))
    goal = whole_chart(world).systems[to].place if to in whole_chart(world).systems else start
    path = path_between(world, orders.drive_class, start, goal)
    if orders.order is Order.PATROL:
        if len(path) == 1:
            raise Refusal("A patrol goes between two places. Say where to.")
        path += path_between(world, orders.drive_class, goal, start, path[-1][0] + PATROL_STAY)
        path.append(turning(path[-1][0] + PATROL_STAY, start))
    return rival.but(path=path)


def add(play: Play, orders: Orders) -> None:
    """Its `after` counts from now."""
    world, orders = play.world, _checked(play.world, orders)
    if len(world.state.rivals) >= MOST_RIVALS:
        raise Refusal(f"A campaign holds {MOST_RIVALS} other ships at most.")
    rival = sent(world, orders, whole_chart(world).systems[orders.origin].place)
    play.set(rivals=(*world.state.rivals, rival))
    play.log(Kind.NOTE, f"{rival.name}: {doing(play.world, rival)}")


def orders_now(world: World, rival: Rival) -> Orders:
    """As they would be given today: the wait that is left, and no origin."""
    return rival.orders.but(origin="", after=max(0, rival.departs - world.now))


@procedure("add_rival", "Add another ship", campaign_wide=True)
def add_rival(play: Play, args: Orders) -> None:
    add(play, args)


@procedure("order_rival", "Give a ship orders", campaign_wide=True)
def order_rival(play: Play, args: NewOrders) -> None:
    world, was = play.world, _find(play.world, args.name)
    orders = _checked(world, args.orders, was)
    if described_as(orders, was.orders) == orders_now(world, was):
        rival = was.but(orders=described_as(was.orders, orders))
    else:
        here = place_of(world, fix_at(track_of(world, was), world.now))
        start = whole_chart(world).systems[orders.origin].place if orders.origin else here
        rival = sent(world, orders.but(origin=start.id or was.orders.origin), start)
        rival = rival.with_trails(*was.trails)
    replace_rival(play, was, rival)
    if rival.name != was.name:
        play.do(_Rename(old=was.name, new=rival.name))
    play.log(Kind.NOTE, f"{rival.name}: {doing(play.world, rival)}")


def described_as(orders: Orders, other: Orders) -> Orders:
    """With all of the other's that has no bearing on where it flies."""
    return orders.but(name=other.name, secret=other.secret, look=other.look, hull=other.hull, note=other.note)


def describe(play: Play, name: str, orders: Orders) -> None:
    rival = _find(play.world, name)
    replace_rival(play, rival, rival.but(orders=described_as(rival.orders, orders.but(name=rival.name))))


def reveal(play: Play, name: str, secret: bool = False) -> None:
    rival = _find(play.world, name)
    if rival.orders.secret != secret:
        replace_rival(play, rival, rival.but(orders=rival.orders.but(secret=secret)))
        told = f"Now tracking {rival.name}"
        play.log(Kind.NOTE, f"{rival.name} is secret again" if secret else told, public=None if secret else told)


@procedure("reveal_rival", "Reveal or hide a ship", campaign_wide=True)
def reveal_rival(play: Play, args: Showing) -> None:
    reveal(play, args.name, args.secret)


@procedure("hold_up_rival", "Give a ship a mishap", campaign_wide=True)
def hold_up_rival(play: Play, args: HoldUp) -> None:
    was = _find(play.world, args.name)
    rival, left = _moving_again(was, play.now)
    held = rival.but(halts=play.now, halts_for=left + args.time)
    replace_rival(play, was, pursuing(play.world, held, _crews_goal(play.world)))
    lost = f"is held up for {duration(args.time)}" if args.time else "loses no time"
    play.log(Kind.NOTE, f"{was.name} {lost}" + (f": {args.mishap}" if args.mishap else ""))


@procedure("remove_rival", "Remove another ship", campaign_wide=True)
def remove_rival(play: Play, args: WhichRival) -> None:
    gone = _find(play.world, args.name)
    play.set(rivals=tuple(each for each in play.world.state.rivals if each is not gone))
    play.log(Kind.NOTE, f"{gone.name} was removed")


def _moving_again(rival: Rival, now: int) -> tuple[Rival, int]:
    """With no halt, and later by the time that it has stood; and how much of a mishap's delay was still to come."""
    if rival.halts is None:
        return rival, 0
    stood = max(0, now - rival.halts)
    left = max(0, (rival.halts_for or 0) - stood)
    stood = stood if rival.halts_for is None else min(stood, rival.halts_for)
    return rival.but(departs=rival.departs + stood, halts=None, halts_for=None), left


def pursuing(world: World, rival: Rival, goal: Place) -> Rival:
    """Making for where the crew is or is bound. It turns at its next stop, or halts on coming upon them adrift."""
    if rival.orders.order is not Order.FOLLOW:
        return rival
    now = world.now
    rival, left = _moving_again(rival.but(stuck=""), now)
    rival = rival.but(halts=now, halts_for=left) if left else rival
    if goal.id and rival.path[-1][4] == goal.id:
        return rival
    if not (goal.id or left):
        track = track_of(world, rival)
        if math.dist(fix_at(track, now).point, goal.point) <= TOUCHING:
            return rival.but(halts=now)
        if (found := next(comings_together(track, [Fix(now, goal.point)], now), None)) is not None:
            return rival.but(halts=round(found))
    flown = now - rival.departs
    index = min(bisect_left(rival.path, flown, key=lambda turn: turn[0]), len(rival.path) - 1)
    at, x, y, z, system = rival.path[index]
    kept, start = rival.path[max(0, index - 1) : index], place_of(world, Fix(0, (x, y, z), system))
    if at < flown:
        # It has been waiting at the end of its path.
        rival, kept, at = rival.but(departs=now), (), 0
    try:
        return rival.but(path=(*kept, *path_between(world, rival.orders.drive_class, start, goal, at)))
    except Refusal as refusal:
        return rival.but(path=(*kept, turning(at, start)), stuck=str(refusal))


def follow_the_crew(before: World, play: Play) -> None:
    world, goal = play.world, _crews_goal(play.world)
    rivals, was = world.state.rivals, before.state
    if not rivals or not world.crew_is_aboard:
        return
    if _crews_goal(before).whereabouts != goal.whereabouts:
        play.set(rivals=tuple(pursuing(world, each, goal) for each in rivals))
    elif (was.edits, was.house_rules) != (world.state.edits, world.state.house_rules):
        # Whatever stopped a pursuer may be gone.
        play.set(rivals=tuple(pursuing(world, each, goal) if each.stuck else each for each in rivals))


PROCEDURES = (add_rival, order_rival, reveal_rival, hold_up_rival, remove_rival)
