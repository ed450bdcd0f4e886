"""Using up fuel and food, paying for a berth, and restocking.

A jump is paid for as it begins and as it ends, so nothing that the crew sees between depends on its true length.
"""

from typing import Any, NamedTuple

from pydantic import Field

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.status import Alert, HazardLook, days_begun
from navicomputer.engine.model.supplies import Portions, Units
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import flight
from navicomputer.engine.navigation.consumption import (
    LEAST_FUEL,
    costs_apply,
    figures,
    food_left,
    fuel_gauge,
    fuel_left,
    living_people,
)
from navicomputer.engine.navigation.ports import Service, offers, why_not_here
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import needs_port, requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.records.ledger import book
from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY, duration
from navicomputer.refusal import Refusal


class Levels(Frozen):
    fuel: Units = Field(title="Units of fuel")
    food: Portions = Field(title="Portions of food")


class Amounts(Frozen):
    fuel: Units = Field(default=0, title="Units of fuel to buy")
    food: Portions = Field(default=0, title="Portions of food to buy")


class Purchase(NamedTuple):
    fuel: int
    food: int
    credits: int


def change_supplies(play: Play, **changes: Any) -> None:
    if (supplies := play.ship.supplies.but(**changes)) != play.ship.supplies:
        play.set_ship(supplies=supplies)


def keep_count(before: World, play: Play) -> None:
    """After any procedure."""
    if not play.world.house.running_costs:
        if before.house.running_costs and play.ship.voyage:
            _expect(play, run_dry(), None)
        return
    if not costs_apply(play.world):
        if before.crew_is_aboard:
            _begin_count(play)
        return
    if not costs_apply(before) or play.ship.supplies.fed_until is None:
        _begin_count(play)
    if before.ship.voyage and not play.ship.voyage:
        _come_out(before, play)
    elif play.ship.voyage and not before.ship.voyage:
        _set_out(play, before.ruleset.carries_on(before))
    _follow_berth(play)
    dock_unasked(before, play)
    _plan_ahead(play)


def _begin_count(play: Play) -> None:
    """For the crew's ship. Nothing is owed for the time when costs were off or the crew was elsewhere."""
    with play.acting_as(play.world.state.aboard):
        change_supplies(play, fed_until=play.now, fuelled_for=DAY, berth=None, berth_paid_until=None)


def _set_out(play: Play, carries_on: bool) -> None:
    _pay_for_berth(play)
    _eat_for(play, max(0, play.now - _fed_until(play)) // DAY)
    if not carries_on:
        change_supplies(play, fuel_used=play.ship.supplies.fuel_used + LEAST_FUEL, fuelled_for=DAY)
    if not play.world.ruleset.jumps_in_a_moment:
        fed_until = max(play.now, _fed_until(play))
        change_supplies(play, fed_until=fed_until)
        _eat_for(play, days=int(fed_until == play.now))


def _come_out(before: World, play: Play) -> None:
    unburnt = ((fuel_gauge(before).covered_until or 0) - play.now) % DAY
    change_supplies(play, fuel_used=figures(play.world).fuel_capacity - fuel_left(before), fuelled_for=unburnt)
    voyage, fed_until = before.ship.voyage, play.ship.supplies.fed_until
    if not play.world.ruleset.jumps_in_a_moment:
        _eat_for(play, days_begun(play.now - _fed_until(play)))
    elif voyage and fed_until is not None:
        # No time has passed aboard.
        change_supplies(play, fed_until=fed_until + play.now - voyage.departed)


def _fed_until(play: Play) -> int:
    until = play.ship.supplies.fed_until
    return play.now if until is None else until


def eat(play: Play) -> None:
    """Up to now: each day begun in hyperspace, and each whole day out of it."""
    if costs_apply(play.world) and not (play.ship.voyage and play.world.ruleset.jumps_in_a_moment):
        passed = max(0, play.now - _fed_until(play))
        _eat_for(play, days_begun(passed) if play.ship.voyage else passed // DAY)


def _eat_for(play: Play, days: int) -> None:
    if not days:
        return
    most, wanted = figures(play.world).food_capacity, days * living_people(play.world)
    left = max(0, most - play.ship.supplies.food_eaten)
    change_supplies(play, food_eaten=most - max(0, left - wanted), fed_until=_fed_until(play) + days * DAY)
    if 0 < left <= wanted:
        play.announce(Kind.SHIP, "The food has run out")


def _follow_berth(play: Play) -> None:
    """A ship that is put in a port, or starts there, has its first day free."""
    system = play.world.system
    berth = system.id if system and system.port and play.ship.position_known and not play.ship.in_orbit else None
    if berth != play.ship.supplies.berth:
        change_supplies(play, berth=berth, berth_paid_until=play.now + DAY if berth else None)


def follow_orbit(before: World, play: Play) -> None:
    """A ship that flies in to a port stops in orbit."""
    ship, was = play.ship, before.ship
    if was.voyage and play.world.at_port and ship.position_known and play.world.crew_is_aboard:
        play.set_ship(in_orbit=True)
    elif ship.in_orbit and (ship.voyage or ship.place.point != was.place.point):
        play.set_ship(in_orbit=False)


def dock_unasked(before: World, play: Play) -> None:
    """Landing is docking. With no GM at the table, so is arriving."""
    has_landed = play.ship.landed_at or play.world.ruleset.setting(play.world)
    if play.ship.in_orbit and (not play.at_table or (has_landed and not before.ship.voyage)):
        _take_berth(play)


def charges_to_dock(world: World) -> bool:
    return costs_apply(world) and world.system is not None and offers(world, world.system, Service.DOCKING)


@procedure(
    "dock", "Dock", Group.TRAVEL, needs=requires(lambda w: w.ship.in_orbit, "The ship is not in orbit of a port.")
)
def dock(play: Play) -> None:
    play.announce(Kind.TRAVEL, f"Docked at {play.ship.place.name}")
    _take_berth(play)


def _take_berth(play: Play) -> None:
    play.set_ship(in_orbit=False)
    if costs_apply(play.world):
        eat(play)
        change_supplies(play, berth=play.ship.place.id, berth_paid_until=play.now, fed_until=play.now)
        _pay_for_berth(play, play.now + 1)


def _pay_for_berth(play: Play, until: int | None = None) -> None:
    supplies, world = play.ship.supplies, play.world
    if supplies.berth_paid_until is None:
        return
    days = days_begun((play.now if until is None else until) - supplies.berth_paid_until)
    change_supplies(play, berth_paid_until=supplies.berth_paid_until + days * DAY)
    system = world.chart.systems.get(supplies.berth or "")
    if system and offers(world, system, Service.DOCKING):
        book(play, f"Docking at {system.name}, {duration(days * DAY)}", -days * figures(world).docking_price)


def _plan_ahead(play: Play) -> None:
    ship = play.ship
    if ship.voyage:
        fuel = fuel_gauge(play.world)
        dry = max(play.now, ship.voyage.departed + ship.supplies.fuelled_for + DAY * fuel.value)
        _expect(play, run_dry(), dry if dry < ship.voyage.arrives else None)
    elif (until := ship.busy_until) and until > play.now:
        paid_until = ship.supplies.berth_paid_until
        if until >= _fed_until(play) + DAY or (paid_until is not None and until > paid_until):
            _expect(play, settle_costs(), until)


def _expect(play: Play, call: Call, at: int | None) -> None:
    """Makes that the one time at which the call is due for this ship."""
    due = [entry for entry in play.world.state.agenda if entry.call == call and entry.ship == play.ship.id]
    if [entry.at for entry in due] != ([] if at is None else [at]):
        play.do(*(effects.Unschedule(appointment=entry) for entry in due))
        if at is not None:
            play.schedule(call, at - play.now, in_flight=play.ship.voyage is not None)


@procedure("settle_costs", "Running costs")
def settle_costs(play: Play) -> None:
    if costs_apply(play.world) and not play.ship.voyage:
        eat(play)
        _pay_for_berth(play)


@procedure("run_dry", "Run out of fuel")
def run_dry(play: Play) -> None:
    if costs_apply(play.world):
        flight.force_out(play, "The tank is empty.")
        line = "The hyperdrive dies, and the ship is adrift."
        alert = Alert(name="Out of fuel", line=line, family=HazardLook.CUT_OUT, time=play.now, ends_with_fuel=True)
        play.do(effects.SetAlert(alert=alert))


def _needs_costs(world: World) -> None:
    if not world.house.running_costs:
        raise Refusal("Running costs are off. Turn them on in the house rules.")
    if not world.crew_is_aboard:
        raise Refusal("Only the crew's ship has running costs.")


def purchase(world: World) -> Purchase:
    """All that the port sells, the ship holds and the crew can pay for, fuel first."""
    _needs_costs(world)
    needs_port(world)
    prices, credits = figures(world), world.ship.credits
    lacking = prices.fuel_capacity - fuel_left(world), prices.food_capacity - food_left(world)
    no_fuel = why_not_here(world, Service.FUEL)
    fuel = _affordable(0 if no_fuel else lacking[0], prices.fuel_price, credits)
    food = _affordable(lacking[1], prices.food_price, credits - fuel * prices.fuel_price)
    if not any(lacking):
        raise Refusal("The tank and the stores are full.")
    if not fuel and not food:
        raise Refusal(no_fuel if no_fuel and not lacking[1] else "The crew can't pay for any fuel or food.")
    return Purchase(fuel, food, fuel * prices.fuel_price + food * prices.food_price)


def _affordable(wanted: int, price: int, credits: int) -> int:
    return min(wanted, credits // price) if price else wanted


def restock_title(world: World) -> str:
    try:
        return f"Restock, {purchase(world).credits:,} cr"
    except Refusal:
        return "Restock"


@procedure("restock", restock_title)
def restock(play: Play) -> None:
    eat(play)
    bought = purchase(play.world)
    _buy(play, Amounts(fuel=bought.fuel, food=bought.food))


def _prices_title(world: World) -> str:
    if not costs_apply(world):
        return "Restock by any amount"
    return f"Restock by any amount: fuel {figures(world).fuel_price:,} cr, food {figures(world).food_price:,} cr"


def _can_buy(world: World) -> None:
    purchase(world)


def _most_to_buy(world: World) -> Values:
    most = purchase(world)
    return {"fuel": most.fuel, "food": most.food}


@procedure("buy_supplies", _prices_title, needs=_can_buy, suggests=_most_to_buy)
def buy_supplies(play: Play, args: Amounts) -> None:
    eat(play)
    world, prices = play.world, figures(play.world)
    fuel_room, food_room = prices.fuel_capacity - fuel_left(world), prices.food_capacity - food_left(world)
    cost = args.fuel * prices.fuel_price + args.food * prices.food_price
    if not args.fuel and not args.food:
        raise Refusal("Enter some fuel or some food.")
    if args.fuel and (no_fuel := why_not_here(world, Service.FUEL)):
        raise Refusal(no_fuel)
    if args.fuel > fuel_room or args.food > food_room:
        raise Refusal(f"The ship has room for {fuel_room:,} more fuel and {food_room:,} more food.")
    if cost > world.ship.credits:
        raise Refusal(f"That costs {cost:,} cr, and the crew has {world.ship.credits:,}.")
    _buy(play, args)


def _buy(play: Play, bought: Amounts) -> None:
    prices, place = figures(play.world), play.ship.place.name
    _set_levels(play, fuel_left(play.world) + bought.fuel, food_left(play.world) + bought.food)
    for what, units, price in (("fuel", bought.fuel, prices.fuel_price), ("food", bought.food, prices.food_price)):
        if units and price:
            book(play, f"Bought {units:,} {what} at {place}", -units * price)
        elif units:
            play.announce(Kind.SHIP, f"Took on {units:,} {what} at {place}")


def _set_levels(play: Play, fuel: int, food: int) -> None:
    eat(play)
    most, until = figures(play.world), fuel_gauge(play.world).covered_until
    # What has been burnt so far in this jump is taken off as it ends.
    burnt = 0 if until is None else days_begun(play.now - until)
    change_supplies(play, fuel_used=most.fuel_capacity - fuel - burnt, food_eaten=most.food_capacity - food)
    if fuel and play.ship.alert and play.ship.alert.ends_with_fuel:
        play.do(effects.SetAlert(alert=None))


def _levels(world: World) -> Values:
    return {"fuel": fuel_left(world), "food": food_left(world)}


@procedure("set_supplies", "Set the fuel and food", needs=_needs_costs, suggests=_levels)
def set_supplies(play: Play, args: Levels) -> None:
    most = figures(play.world)
    if args.fuel > most.fuel_capacity or args.food > most.food_capacity:
        raise Refusal(f"The ship holds at most {most.fuel_capacity:,} fuel and {most.food_capacity:,} food.")
    _set_levels(play, args.fuel, args.food)
    play.announce(Kind.SHIP, f"The ship now has {args.fuel:,} fuel and {args.food:,} food")


PROCEDURES = (dock, settle_costs, run_dry, restock, buy_supplies, set_supplies)
