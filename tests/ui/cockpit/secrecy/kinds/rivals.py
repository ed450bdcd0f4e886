"""Other ships made up at random, which are given new orders, mishaps and looks while the crew flies."""

import random
from contextlib import suppress

from navicomputer.engine.actions import hangar
from navicomputer.engine.model.rivals import Order, Orders
from navicomputer.engine.story import rivals
from navicomputer.gametime import HOUR
from navicomputer.refusal import Refusal


def any_orders(chance, world, name):
    """About the crew's own trip, so that they come near and meet."""
    near = sorted(world.chart.systems.values(), key=world.ship.place.distance_to)[:6]
    places = [world.ruleset.demo.origin, world.ruleset.demo.destination, chance.choice(near).id]
    origin, to = chance.sample(places, 2)
    order, after = chance.choice(list(Order)), chance.choice((0, 1, 30)) * HOUR
    return Orders(name=name, drive_class=chance.choice((0.5, 1, 3)), origin=origin, to=to, order=order, after=after)


def before_the_plot(table):
    chance, world = random.Random(table.fate.seed), table.campaign.world
    table.pace.do(rivals.add_rival(name="Shadow", origin=world.ship.place.id, order=Order.FOLLOW))
    for number in range(chance.randint(1, 3)):
        # The two places that were drawn may be one, which is no patrol.
        with suppress(Refusal):
            table.pace.do(rivals.add_rival(**dict(any_orders(chance, world, f"Rival {number}"))))


def in_flight(table, frame):
    chance, world = random.Random(table.fate.seed + frame), table.campaign.world
    if frame == 3:
        table.pace.do(rivals.hold_up_rival(name="Shadow", time=chance.randint(1, 9) * HOUR))
    elif frame == 7:
        orders = any_orders(chance, world, "Shadow").but(order=Order.GO)
        table.pace.do(rivals.order_rival(name="Shadow", orders=orders))
    elif frame == 9:
        for ship in (*world.state.others, world.ship):
            table.pace.do(hangar.look_at_ship(id=ship.id))
