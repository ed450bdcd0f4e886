"""A blind journey or a starhop: one route, flown in a secret number of jumps."""

from navicomputer.engine import effects
from navicomputer.engine.dice import Dice, d
from navicomputer.engine.play import Play
from navicomputer.engine.ship import Ship
from navicomputer.engine.travel import Trip, route_from
from navicomputer.engine.world import World
from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route, locate
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.sheet import Mode

MOST_JUMPS = 200
_KEY = "journey"


def lengths(route: Route) -> list[float]:
    found = [0.0 if leg.way is Way.INSIDE else leg.start.distance_to(leg.end) for leg in route.legs]
    return found if any(found) else [1.0] * len(found)


def _locate(route: Route, share: float) -> tuple[int, float]:
    legs = lengths(route)
    return locate(legs, share * sum(legs))


class Journey(Frozen):
    mode: Mode
    trip: Trip
    route: Route
    to_go: int
    made: int = 0
    share: float = 0.0
    """How much of the route is behind the ship."""
    head_start: int = 0
    """The time that the astrogator had, during the last hop, to plot the next."""

    @property
    def noun(self) -> str:
        return "hop" if self.mode is Mode.STARHOP else "jump"

    def share_after(self, jumps: int) -> float:
        return self.share + (1 - self.share) * jumps / self.to_go

    def point_after(self, jumps: int) -> tuple[float, float, float]:
        index, along = _locate(self.route, self.share_after(jumps))
        return self.route.legs[index].point_at(along)

    def place_after(self, jumps: int, chart: Chart) -> Place:
        return self.route.destination if jumps >= self.to_go else chart.deep_space(*self.point_after(jumps))

    def rest(self, chart: Chart) -> Route:
        return route_from(self.route, *_locate(self.route, self.share), chart) if self.made else self.route

    def waits_for(self, ship: Ship) -> bool:
        """Whether the ship is still where the journey left it. Between jumps, the crew doesn't know where that is."""
        return not ship.position_known if self.made else ship.place == self.route.origin

    def serves(self, trip: Trip, mode: Mode) -> bool:
        """Whether that trip carries this journey on, whatever its options and the GM's adjustments."""
        return mode is self.mode and trip.but(options=self.trip.options, adjustments=self.trip.adjustments) == self.trip


def under_way(world: World) -> Journey | None:
    if _KEY not in world.cache:
        kept = world.ship.memory.get(_KEY)
        world.cache[_KEY] = Journey.model_validate(kept) if kept else None
    journey: Journey | None = world.cache[_KEY]
    return journey


def carried_on_by(world: World, trip: Trip, mode: Mode) -> Journey | None:
    journey = under_way(world)
    if not (journey and journey.serves(trip, mode)):
        return None
    # The GM may have moved the destination on the chart.
    return journey if world.chart.find(trip.destination).point == journey.route.destination.point else None


def keep(play: Play, journey: Journey | None) -> None:
    play.do(effects.Remember(key=_KEY, value=journey.model_dump(mode="json") if journey else None))


def as_the_odds_see_it(world: World) -> World:
    journey = under_way(world)
    return effects.apply(world, effects.Remember(key=_KEY, value=None)) if journey and not journey.made else world


def advance(play: Play, journey: Journey, head_start: int) -> Journey:
    """Ends a jump that is not the last."""
    chart, plan = play.world.chart, play.world.state.plan
    after = journey.but(
        to_go=journey.to_go - 1, made=journey.made + 1, share=journey.share_after(1), head_start=head_start
    )
    rest = after.rest(chart)
    after = after.but(trip=journey.trip.still_ahead_on(rest))
    keep(play, after)
    if plan and journey.serves(plan, journey.mode):
        play.do(effects.SetPlan(trip=plan.still_ahead_on(rest)))
    # How far the ship has come would tell the crew how many jumps are left.
    play.do(effects.Relocate(place=rest.origin, position_known=False))
    return after


def give_up(play: Play) -> None:
    """Forgets the journey. Its number of jumps no longer matters, so the crew may know where they are."""
    if under_way(play.world) is None:
        return
    keep(play, None)
    if not play.ship.position_known:
        play.do(effects.Relocate(place=play.ship.place))


def suggestion(world: World, mode: Mode, route: Route) -> tuple[int, Dice]:
    """The number of jumps, as a base and a die to add to it."""
    rules, end = world.rules(Rules), route.destination
    if mode is Mode.STARHOP:
        borders = max(0, len(route.regions(world.chart)) - 1)
        return min(route.squares + borders + rules.spare_hops, MOST_JUMPS - rules.hop_die), d(rules.hop_die)
    if end.region in (Region.CORE, Region.DEEP_CORE):
        return rules.blind_core_jumps, d(rules.blind_core_die)
    if end.rules_region is Region.OUTER_RIM and world.chart.lanes_at(end):
        return rules.blind_rim_jumps, d(rules.blind_rim_die)
    return rules.blind_jumps, d(rules.blind_die)


def possibilities(world: World, trip: Trip, mode: Mode, route: Route) -> list[Journey]:
    """The journey under way or, before its first jump, each that it is as likely to be.

    Until then the crew may be shown the odds, so they must not go by the secret number.
    """
    if (journey := carried_on_by(world, trip, mode)) and journey.made:
        return [journey]
    base, die = suggestion(world, mode, route)
    return [Journey(mode=mode, trip=trip, route=route, to_go=base + face) for face in die.faces]
