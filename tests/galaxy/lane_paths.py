"""Small random charts, and every path along their lanes."""

import random
from itertools import pairwise, product

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import LANE_KINDS, Lane, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Leg
from navicomputer.galaxy.squares import line
from tests.support import system


def random_chart(seed):
    chance = random.Random(seed)
    squares = chance.sample([f"{column}-{row}" for column, row in product("ABCDEFG", range(1, 6))], 7)
    systems = [system(f"S{n}", square, chance.choice(list(Region))) for n, square in enumerate(squares)]
    stops = [each.id for each in systems]
    return Chart("grid", systems, [Lane(name=kind, kind=kind, stops=chance.sample(stops, 3)) for kind in LANE_KINDS])


def open_leg(start, end):
    return Leg(start=start, end=end, way=Way.OPEN, squares=line(start.square, end.square))


def lane_paths(chart):
    """Each as its legs. None comes back to a stop."""
    legs = [
        open_leg(chart.systems[a].place, chart.systems[b].place).but(way=lane.kind, lane=lane.name)
        for lane in chart.lanes
        for pair in pairwise(lane.stops)
        for a, b in (pair, pair[::-1])
    ]
    paths = [(leg,) for leg in legs]
    for path in paths:
        passed = {leg.start.id for leg in path}
        paths += [(*path, leg) for leg in legs if leg.start.id == path[-1].end.id and leg.end.id not in passed]
    return paths
