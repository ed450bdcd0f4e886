"""A blind journey or a starhop: one route, flown in a secret number of jumps."""

from navicomputer.engine.model.dice import Dice, d
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Ship
from navicomputer.engine.model.travel import Trip, route_from
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.surveying import as_searched
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.hops import jump_ends, lengths, shares_flown
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route, locate
from navicomputer.marks import GameTime
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.sheet import Mode

MOST_JUMPS = 200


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

    def next_end(self, chart: Chart) -> Place:
        return next(jump_ends(chart, self.route, self.share, self.to_go))

    def rest(self, chart: Chart) -> Route:
        legs = lengths(self.route)
        return route_from(self.route, *locate(legs, self.share * sum(legs)), chart) if self.made else self.route

    def waits_for(self, ship: Ship) -> bool:
        """Whether the ship is still where the journey left it. Between jumps, the crew doesn't know where that is."""
        return not ship.position_known if self.made else ship.place == self.route.origin

    def serves(self, trip: Trip, mode: Mode) -> bool:
        """Whether that trip carries this journey on, whatever its options and the GM's adjustments.

        After the first jump, the kind of route has no say either: the journey keeps the line that it set out on.
        """
        own = self.trip
        kind = own.route if self.made else trip.route
        return mode is self.mode and trip.but(route=kind, options=own.options, adjustments=own.adjustments) == own


class Streak(Frozen):
    hops: int = 0
    """Since the last full stop."""
    hopping: bool = False
    """Whether the last jump was a hop."""
    stopped: GameTime | None = None
    """When the ship left hyperspace, if it is out of it."""


class Memory(Frozen):
    journey: Journey | None = None
    streak: Streak = Streak()
    fruitless_review: str = ""
    """What the last review of the course had to go on, if it found nothing."""
    on_trial: bool = False
    """It is flown only to estimate the odds."""


def under_way(world: World) -> Journey | None:
    return world.memory(Memory).journey


def carried_on_by(world: World, trip: Trip, mode: Mode) -> Journey | None:
    journey = under_way(world)
    if not (journey and _still_open(world, journey)):
        return None
    # A search is given the trip with the blockades, and the territories that it avoids, spelt out.
    if trip.avoid != journey.trip.avoid and trip.avoid == as_searched(world, journey.trip).avoid:
        trip = trip.but(avoid=journey.trip.avoid)
    return journey if journey.serves(trip, mode) else None


def _still_open(world: World, journey: Journey) -> bool:
    """Whether the GM has left the rest of its route alone, and not moved, hidden, removed or blockaded any of it."""
    chart, route = world.chart, journey.rest(world.chart)
    charted = ((place, chart.systems.get(place.id)) for place in route.places if place.id)
    # The crew is told its lanes only before the first jump.
    lanes = () if journey.made else (leg.lane for leg in route.legs if leg.lane)
    return (
        all(system and system.point == place.point for place, system in charted)
        and all(map(chart.lanes_named, lanes))
        and not world.blockades.met_by(route, chart)
    )


def without_the_secret_number(world: World) -> World:
    journey = under_way(world)
    return effects.apply(world, effects.Remember(changes={"journey": None})) if journey and not journey.made else world


def advance(play: Play, journey: Journey, head_start: int) -> Journey:
    """Ends a jump that is not the last."""
    chart, plan = play.world.chart, play.ship.plan
    share = next(shares_flown(journey.share, journey.to_go))
    after = journey.but(to_go=journey.to_go - 1, made=journey.made + 1, share=share, head_start=head_start)
    rest = after.rest(chart)
    after = after.but(trip=journey.trip.still_ahead_on(rest))
    play.remember(journey=after)
    if plan and journey.serves(plan, journey.mode):
        play.set_ship(plan=plan.still_ahead_on(rest))
    # How far the ship has come would tell the crew how many jumps are left.
    play.do(effects.Relocate(place=rest.origin, position_known=False))
    return after


def give_up(play: Play) -> None:
    """Forgets any journey. Its number of jumps no longer matters, so the crew may work out where they are."""
    play.remember(journey=None)
    if not play.ship.position_known:
        play.set_ship(position_known=True)
        play.announce(Kind.TRAVEL, f"Took bearings: {play.ship.place.name}")


def least_hops(chart: Chart, rules: Rules, route: Route) -> int:
    """A starhop's suggested number of hops, before its die is added."""
    borders = max(0, len(route.regions(chart)) - 1)
    return min(route.squares + borders + rules.spare_hops, MOST_JUMPS - rules.hop_die)


def suggestion(world: World, mode: Mode, route: Route) -> tuple[int, Dice]:
    """The number of jumps, as a base and a die to add to it."""
    rules, end = world.rules(Rules), route.destination
    if mode is Mode.STARHOP:
        return least_hops(world.chart, rules, route), d(rules.hop_die)
    if end.region in (Region.CORE, Region.DEEP_CORE):
        return rules.blind_core_jumps, d(rules.blind_core_die)
    if end.rules_region is Region.OUTER_RIM and world.chart.lanes_at(end):
        return rules.blind_rim_jumps, d(rules.blind_rim_die)
    return rules.blind_jumps, d(rules.blind_die)


def possibilities(world: World, trip: Trip, mode: Mode, route: Route) -> list[Journey]:
    """The journey under way or, until its number of jumps is settled, each that it is as likely to be."""
    if journey := carried_on_by(world, trip, mode):
        return [journey]
    base, die = suggestion(world, mode, route)
    return [Journey(mode=mode, trip=trip, route=route, to_go=base + face) for face in die.faces]
