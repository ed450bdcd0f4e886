"""Turns a chain of moves between squares into legs between places."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Move, Network
from navicomputer.galaxy.places import LANE_KINDS, Lane, Place, Way
from navicomputer.galaxy.regions import REMOTE
from navicomputer.galaxy.routes import Leg
from navicomputer.galaxy.squares import Square, line


def legs_of(networks: Sequence[Network], stops: Sequence[Place], moves: Sequence[Sequence[Move]]) -> Iterator[Leg]:
    """A network and a chain of moves for each stage between the stops."""
    # Inside one square a lesser lane saves nothing, so a longer trip doesn't spoil its record by taking one.
    kinds = (Way.MAJOR,) if any(moves) else LANE_KINDS
    for network, (start, end), stage in zip(networks, pairwise(stops), moves, strict=True):
        yield from _stage(network, start, end, stage) if stage else [_within_square(network, start, end, kinds)]


def _stage(network: Network, start: Place, end: Place, moves: Sequence[Move]) -> list[Leg]:
    legs: list[Leg] = []
    here, crossing, last_lane = start, list[Square](), None
    for move in moves:
        if not (move.lane and move.stops):
            crossing += move.squares
            continue
        joined, left = (stop.place for stop in move.stops)
        legs += _link(network, here, joined, crossing, (move.lane, last_lane))
        legs.append(Leg(start=joined, end=left, way=move.way, lane=move.lane.name, squares=move.squares))
        here, crossing, last_lane = left, [], move.lane
    return legs + _link(network, here, end, crossing, (last_lane,))


def _within_square(network: Network, start: Place, end: Place, kinds: tuple[Way, ...]) -> Leg:
    """A stage that never leaves its square: on the best lane that stops at both ends, if one does."""
    chart = network.chart
    shared = [lane for lane in chart.lanes_at(start) if end.id in lane.stops and lane.name not in network.avoid.lanes]
    if lane := min(
        (lane for lane in shared if lane.kind in kinds), key=lambda lane: LANE_KINDS.index(lane.kind), default=None
    ):
        return Leg(start=start, end=end, way=lane.kind, lane=lane.name)
    return _inside(chart, start, end)


def _link(
    network: Network, start: Place, end: Place, crossing: list[Square], lanes: tuple[Lane | None, ...]
) -> list[Leg]:
    if crossing:
        return list(_straightened(network, start, end, crossing))
    if start.id and start.id == end.id:
        return []
    for lane in lanes:
        if lane and start.id in lane.stops and end.id in lane.stops:
            first, last = lane.stops.index(start.id), lane.stops.index(end.id)
            ids = lane.stops[first : last + 1] if first < last else lane.stops[last : first + 1][::-1]
            stops = [network.chart.systems[stop] for stop in ids]
            if all(stop.square == start.square and not network.shuns(stop) for stop in stops):
                return [Leg(start=a.place, end=b.place, way=lane.kind, lane=lane.name) for a, b in pairwise(stops)]
    return [_inside(network.chart, start, end)]


def _inside(chart: Chart, start: Place, end: Place) -> Leg:
    remote = any(place.id and place.region in REMOTE and not chart.lanes_at(place) for place in (start, end))
    return Leg(start=start, end=end, way=Way.LOCAL if remote else Way.INSIDE)


def _straightened(network: Network, start: Place, end: Place, crossing: list[Square]) -> Iterator[Leg]:
    """As few straight legs as cost what the path does; a ship turns only to save time or to go around something."""
    while crossing and start.square:
        for count in range(len(crossing), 0, -1):
            straight = line(start.square, crossing[count - 1], network.move_costs.diagonal)
            if network.cost(Way.OPEN, straight) == network.cost(Way.OPEN, crossing[:count]):
                break
        crossing = crossing[count:]
        turn = network.chart.deep_space(*straight[-1].centre) if crossing else end
        yield Leg(start=start, end=turn, way=Way.OPEN, squares=straight)
        start = turn
