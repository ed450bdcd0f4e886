"""Secret deadlines: one at the trip's end, and others that run out on the way."""

import random

from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.story.deadlines import save_deadline
from navicomputer.gametime import DAY, HOUR


def before_the_plot(table):
    world, chance = table.campaign.world, random.Random(table.fate.seed)
    for at, within in ((world.trip.destination, 30 * DAY), ("", 3 * HOUR), (world.trip.destination, 2 * DAY)):
        deadline = Deadline(name="The shipment leaves", at=at, due=world.now + chance.randint(1, within))
        table.pace.do(save_deadline(deadline=deadline))
