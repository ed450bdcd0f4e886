"""Lanes that are drawn as lines on a map: the lines are snapped to systems, and chained end to end."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, groupby, islice, pairwise, product

from navicomputer.galaxy.places import Lane, Way
from navicomputer.galaxy.squares import Square, spot_for, square_at
from navicomputer.slices import Work, each
from navicomputer.storage.charts.entries import ChartFile, LaneEntry
from navicomputer.storage.charts.joining.lanes import JoinedLane, identified
from navicomputer.storage.charts.joining.matching import JoinedSystem
from navicomputer.storage.charts.problems import Problems
from navicomputer.storage.charts.scales import Point, Scale
from navicomputer.storage.charts.table import sample_of

END_REACH = 0.05
"""In squares: a line that ends this near to a system ends at it."""
BEND_REACH = 0.002
_MOST_JUNCTIONS = 50
_WIDEST_FORK = 16
_SNAPPING = "Snapping lanes to systems"
_BY_SQUARE = (
    "these lanes were drawn for other positions than this chart's, so each stops at the nearest system in the square. "
    "For the true stops, import them together with their own file of systems."
)
Links = dict[int, dict[int, LaneEntry]]
"""Each node's neighbours, and the line that joins them."""


class _Nodes:
    """The places that lines join. One that stands for no system is a junction."""

    def __init__(self) -> None:
        self.spots: list[Point] = []
        self.systems: dict[int, JoinedSystem] = {}
        self._cells: dict[tuple[int, int], list[int]] = defaultdict(list)

    def add_system(self, system: JoinedSystem) -> None:
        if system.spot:
            self.systems[self.add(system.spot)] = system

    def add(self, spot: Point) -> int:
        self._cells[math.floor(spot[0] / END_REACH), math.floor(spot[1] / END_REACH)].append(len(self.spots))
        self.spots.append(spot)
        return len(self.spots) - 1

    def near(self, spot: Point, reach: float) -> int | None:
        spans = (range(math.floor((at - reach) / END_REACH), math.floor((at + reach) / END_REACH) + 1) for at in spot)
        around = (node for column, row in product(*spans) for node in self._cells.get((column, row), ()))
        far, node = min(((math.dist(spot, self.spots[node]), node) for node in around), default=(math.inf, None))
        return node if far <= reach else None

    def at_end(self, spot: Point) -> int:
        node = self.near(spot, END_REACH)
        return self.add(spot) if node is None else node


class _Drawing:
    def __init__(self, nodes: _Nodes, scale: Scale, problems: Problems) -> None:
        self.nodes = nodes
        self.by_lane: dict[tuple[str, Way], Links] = defaultdict(lambda: defaultdict(dict))
        self.lanes: list[JoinedLane] = []
        self._scale, self._problems, self._identified = scale, problems, cache(identified)
        self._links: Links = defaultdict(dict)
        self._first_drawn: dict[tuple[str, Way], LaneEntry] = {}

    def snap(self, line: LaneEntry) -> None:
        first, *bends, last = map(self._scale.spot, line.points)
        passed = (node for bend in bends if (node := self.nodes.near(bend, BEND_REACH)) is not None)
        path = [self.nodes.at_end(first), *passed, self.nodes.at_end(last)]
        lane = self._identified(line.name, line.kind)
        self._first_drawn.setdefault(lane, line)
        for links in (self._links, self.by_lane[lane]):
            for a, b in pairwise(node for node, _ in groupby(path)):
                if b not in links[a] or not links[a][b].hidden:
                    links[a][b] = links[b][a] = line

    def chain(self, lane: tuple[str, Way]) -> None:
        (name, kind), links, systems = lane, self.by_lane[lane], self.nodes.systems
        if not links:
            self._skip(self._first_drawn[lane], name)
        for trail in sorted(_trails(links, self.nodes.spots), key=len, reverse=True):
            # A lane is as secret as its most secret stretch.
            line = max((links[a][b] for a, b in pairwise(trail)), key=lambda line: line.hidden)
            path = [*self._onward(trail[::-1]), *trail]
            path += self._onward(path)
            stops = [stop for stop, _ in groupby(systems[node] for node in path if node in systems)]
            if len(stops) < 2:
                self._skip(line, name)
            else:
                title = name or f"{stops[0].name}–{stops[-1].name} lane"
                self.lanes.append(JoinedLane(line, Lane(name=title, kind=kind, stops=tuple(stop.id for stop in stops))))

    def _skip(self, line: LaneEntry, name: str) -> None:
        what = f"a stretch of {name}" if name else "a nameless stretch of lane"
        self._problems.skip(line.where, f"{what} joins no two systems.")

    def _onward(self, trail: list[int]) -> list[int]:
        """Lanes are joined only at stops, so one that ends at a junction goes on to the next system beyond it."""
        spots, systems = self.nodes.spots, self.nodes.systems
        seen, waiting = set(trail), deque(trail[-1:])
        while waiting and waiting[0] not in systems and len(seen) < len(trail) + _MOST_JUNCTIONS:
            here = waiting.popleft()
            ahead = sorted(self._links[here].keys() - seen, key=lambda node: math.dist(spots[here], spots[node]))
            if system := [node for node in ahead if node in systems][:1]:
                return system
            seen.update(ahead)
            waiting += ahead
        return []


def drawn_lanes(
    files: Sequence[ChartFile], systems: Sequence[JoinedSystem], problems: Problems
) -> Work[list[JoinedLane]]:
    """The lines take the scale, of any of the files, that ends most of them at systems."""
    lines = [line for file in files for line in file.lines]
    if not lines:
        return []
    nodes = _Nodes()
    yield from each(_SNAPPING, systems, nodes.add_system)
    ends = [line.points[end] for line in sample_of(lines, 200) for end in (0, -1)]
    scales = [file.scale for file in sorted(files, key=lambda file: (not file.is_geojson, -len(file.systems)))]
    hits = {scale: sum(nodes.near(scale.spot(end), END_REACH) is not None for end in ends) for scale in scales}
    best = max(hits, key=hits.__getitem__)
    fits = hits[best] * 2 >= len(ends)
    if not fits:
        if drawn_for := next((file for file in files if _is_drawn_on_rejected_points(file, ends)), None):
            why = f"no scale puts the positions of {drawn_for.name} in its squares"
            problems.skip(lines[0].where, f"the drawn lanes are all left out: {why}. List their stops instead.")
            return []
        problems.note(lines[0].where, _BY_SQUARE)
    drawing = _Drawing(nodes, best, problems) if fits else _Drawing(_Nodes(), scales[0], problems)
    yield from each(_SNAPPING, lines, drawing.snap)
    if not fits:
        yield from _snap_by_square(drawing.nodes, systems)
    yield from each("Joining lanes", sorted(drawing.by_lane, key=lambda lane: not lane[0]), drawing.chain)
    return drawing.lanes


def _is_drawn_on_rejected_points(file: ChartFile, ends: list[Point]) -> bool:
    return bool(file.rejected_points) and (file.is_geojson or not file.rejected_points.isdisjoint(ends))


def _snap_by_square(nodes: _Nodes, systems: Sequence[JoinedSystem]) -> Work[None]:
    """The rules count squares, so a lane keeps its length whichever of a square's systems it stops at."""
    placed: dict[Square, list[tuple[Point, JoinedSystem]]] = defaultdict(list)

    def place(system: JoinedSystem) -> None:
        if system.square:
            placed[system.square].append((system.spot or spot_for(system.name, system.square), system))

    def snap(node: int) -> None:
        spot = nodes.spots[node]
        if around := placed[square_at(*spot)]:
            nodes.systems[node] = min(around, key=lambda other: math.dist(other[0], spot))[1]

    yield from each(_SNAPPING, systems, place)
    yield from each(_SNAPPING, range(len(nodes.spots)), snap)


def _trails(links: Links, spots: Sequence[Point]) -> Iterator[list[int]]:
    """Every link once, in runs that go as straight as they can through each fork."""
    through: dict[tuple[int, int], int] = {}
    for node, neighbours in links.items():
        pairs = combinations(islice(neighbours, _WIDEST_FORK), 2)
        for _, a, b in sorted((_turn(spots[a], spots[node], spots[b]), a, b) for a, b in pairs):
            if (a, node) not in through and (b, node) not in through:
                through[a, node], through[b, node] = b, a
    steps = [(a, b) for a, neighbours in links.items() for b in neighbours]
    flown: set[tuple[int, int]] = set()
    # Runs with an end come first, and what is left over is loops.
    for a, b in sorted(steps, key=lambda step: step[::-1] in through):
        trail = [a]
        while (a, b) not in flown:
            flown |= {(a, b), (b, a)}
            trail.append(b)
            a, b = b, through.get((a, b), a)
        if len(trail) > 1:
            yield trail


def _turn(a: Point, via: Point, b: Point) -> float:
    before, after = math.atan2(via[1] - a[1], via[0] - a[0]), math.atan2(b[1] - via[1], b[0] - via[0])
    return abs(math.remainder(after - before, math.tau))
