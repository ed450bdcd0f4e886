"""The ways of getting astrogation data. A ruleset gives each as a row, and gets its procedure and its title."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from navicomputer.engine.model.assessment import Dial
from navicomputer.engine.model.dice import d
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import DataSource
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import surveying
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import Need, all_of
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, Procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import HOUR, MINUTE, duration
from navicomputer.refusal import Refusal


class Span(NamedTuple):
    """A time that is left to chance."""

    least: int
    most: int
    settle: Callable[[Play], Steps[int]]


def rolled_hours(name: str, label: str, sides: int, plus: int = 0) -> Span:
    """A die of hours, which the GM rolls."""

    def settle(play: Play) -> Steps[int]:
        return plus + HOUR * (yield from play.roll(name, label, d(sides))).total

    return Span(plus + HOUR, plus + HOUR * sides, settle)


def any_minute(name: str, least: int, spread: int) -> Span:
    """Drawn unseen."""

    def settle(play: Play) -> Steps[int]:
        return least + MINUTE * (yield from play.pick(name, spread // MINUTE + 1))

    return Span(least, least + spread, settle)


@dataclass(frozen=True)
class Supply:
    """What a source offers, as things stand."""

    source: DataSource
    price: int = 0
    age: int | Span = 0
    """When it is asked for. It goes on ageing through the wait."""
    wait: int | Span = 0
    """It passes even if the check fails."""
    ends: tuple[str, str] | None = None
    """The one pair of systems that it is good for, if it isn't for all."""
    check: Callable[[Play], Steps[bool]] | None = None
    paid_first: bool = False
    """The price is lost if the check fails."""
    failed: str = ""
    """What is announced when the check fails, unless the check says so itself."""
    got: str = ""
    """What is announced, in place of the data's age."""
    by_route: bool = False
    """How old it counts as depends on the route, so the title promises nothing until there is one."""


def source(id: str, label: str, supply: Callable[[World], Supply], *needs: Need) -> Procedure:
    """Each of `needs` refuses what it must, in that order."""

    def title(world: World) -> str:
        offer = supply(world)
        return label + (f", {offer.price:,} cr" if offer.price else "") + _outlook(world, offer)

    def body(play: Play) -> Steps[None]:
        yield from _get(play, supply(play.world))

    return Procedure(id, body, title, Group.DATA, needs=all_of(*needs))


def _get(play: Play, offer: Supply) -> Steps[None]:
    payment = [effects.Pay(credits=offer.price)] if offer.price else []
    for each in payment:
        # No die is rolled for what the crew can't afford.
        effects.apply(play.world, each)
    if offer.paid_first:
        play.do(*payment)
    passed = offer.check is None or (yield from offer.check(play))
    wait = yield from _settled(play, offer.wait)
    told = offer.failed
    if passed:
        age = yield from _settled(play, offer.age)
        record = offer.source.record(play.now - age, offer.ends)
        play.do(effects.AddData(record=record), *(() if offer.paid_first else payment))
        # An entry bears the time at which the work began.
        old = f"{duration(age + wait)} old" if age + wait else "up to the minute"
        news = f"new data takes {duration(wait)} to get, and is {old} by then" if wait else f"new data, {old}"
        told = offer.got or f"{offer.source.name}: {news}"
    if wait:
        play.do(effects.TakeTime(seconds=wait))
    if told:
        play.announce(Kind.DATA, told)


def _settled(play: Play, time: int | Span) -> Steps[int]:
    return (yield from time.settle(play)) if isinstance(time, Span) else time


def _bounds(time: int | Span) -> Sequence[int]:
    return (time.least, time.most) if isinstance(time, Span) else (time, time)


def planned_route(world: World) -> Route | None:
    """The route that new data would be for."""
    try:
        return surveying.survey(world, world.ship.plan).route if world.ship.plan and not world.ship.voyage else None
    except Refusal:
        return None


def _outlook(world: World, offer: Supply) -> str:
    """The end of a title: how old the data will be, and what it would do for the planned trip."""
    route = planned_route(world)
    if route is None and (offer.by_route or world.ship.plan):
        return ""
    ages = [age + wait for age, wait in zip(_bounds(offer.age), _bounds(offer.wait), strict=True)]
    best, worst = (_dial_with_only(world, offer, age, route) for age in ages)
    if best.dated is None or worst.dated is None:
        return f": nothing for {route.destination.name}" if route else ""
    held = world.ruleset.dial(world, route)
    new, now = best.band_at(world.now), held.band_at(world.now)
    assert new
    if (now.until == new.until or (held.dated or 0) >= best.dated) if now else new.effect == held.without_data:
        return ": wouldn't make the plot any easier"
    spans = dict.fromkeys(duration(world.now - dated) for dated in (best.dated, worst.dated))
    old = "fresh" if worst.dated == world.now else f"{' to '.join(spans)} old"
    at_best = " at best" if worst.band_at(world.now) != new else ""
    return f": {old}, gives {new.effect}{at_best} (now {now.effect if now else held.without_data})"


def _dial_with_only(world: World, offer: Supply, age: int, route: Route | None) -> Dial:
    record = offer.source.record(world.now - age, offer.ends)
    supplied = world.with_state(world.state.but(ship=world.ship.but(data=(record,))))
    return world.ruleset.dial(supplied, route)


def acquire(play: Play, origin: DataSource, age: int = 0, ends: tuple[str, str] | None = None) -> None:
    """Data that comes by other means than a `source`."""
    play.do(effects.AddData(record=origin.record(play.now - age, ends)))
