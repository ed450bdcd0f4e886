"""Where ships are at any time, and when two of them come together."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from navicomputer.engine.model.rivals import MOST_RIVALS, Order, Rival
from navicomputer.engine.model.ship import Ship
from navicomputer.engine.model.world import World
from navicomputer.galaxy.chart import Chart

Point = tuple[float, float, float]
OtherShip = Rival | Ship
"""A rival or a ship of the hangar. To a meeting, a race or the map, either is a name and a track."""
TOUCHING = 1e-3
"""In the chart's units. Two ships this close are in one place."""
MOST_LAPS = 200


class Fix(NamedTuple):
    time: float
    point: Point
    system: str | None = None


Track = Sequence[Fix]
"""In order of time, with straight lines between. Before the first and after the last, the ship is at rest there."""


def fix_at(track: Track, time: float) -> Fix:
    index = bisect_right(track, time, key=lambda fix: fix.time)
    if index in (0, len(track)) or track[index - 1].time == time or track[index - 1].point == track[index].point:
        return track[max(0, index - 1)]._replace(time=time)
    (start, (x, y, z), _), (end, (to_x, to_y, to_z), _) = track[index - 1 : index + 1]
    share = (time - start) / (end - start)
    return Fix(time, (x + (to_x - x) * share, y + (to_y - y) * share, z + (to_z - z) * share))


def from_time(track: Track, time: float) -> list[Fix]:
    return [fix_at(track, time), *track[bisect_right(track, time, key=lambda fix: fix.time) :]]


def other_ships(world: World) -> list[OtherShip]:
    """All but the acting ship."""
    return [*world.state.rivals, *world.state.others]


def track_of(world: World, ship: OtherShip, until: float | None = None) -> Track:
    """A patrol's covers the lap that it is on, and goes on for a whole lap after that time."""
    if isinstance(ship, Ship):
        return flown_by(ship, world.now)
    lap, laps = ship.path[-1][0], range(1)
    if ship.orders.order is Order.PATROL and lap:
        first = max(0, (min(world.now, world.now - (ship.halts_for or 0)) - ship.departs) // lap)
        last = max(0, int(max(world.now, until or world.now) - ship.departs) // lap) + 1
        laps = range(first, min(last, first + MOST_LAPS) + 1)
    return _track(world.chart, ship, laps)


@lru_cache(maxsize=4 * MOST_RIVALS)
def _track(chart: Chart, rival: Rival, laps: range) -> Track:
    systems, lap = chart.systems, rival.path[-1][0]
    # A system that the GM has moved takes along the ships that are at it.
    turns = [(at, systems[key].point if key in systems else (x, y, z), key) for at, x, y, z, key in rival.path]
    track = [Fix(rival.departs + number * lap + at, point, key) for number in laps for at, point, key in turns]
    if rival.halts is None:
        return track
    stop, pause = fix_at(track, rival.halts), rival.halts_for
    before, after = [fix for fix in track if fix.time < stop.time], from_time(track, stop.time)
    return [*before, stop, *(() if pause is None else (fix._replace(time=fix.time + pause) for fix in after))]


def flown_by(ship: Ship, now: int) -> Track:
    """The crew's ship or one of the hangar's, from now to the true end of the jump that it is on."""
    course, voyage = ship.course, ship.voyage
    if not (course and voyage):
        return [Fix(now, ship.place.point, ship.place.id)]
    share = voyage.share_at(now)
    track = [Fix(now, course.point_at(share))]
    for leg, seconds in zip(course.route.legs, accumulate(course.leg_seconds), strict=True):
        if share <= (reached := seconds / max(1, course.seconds)) <= voyage.reach and share < voyage.reach:
            time = now + (voyage.arrives - now) * (reached - share) / (voyage.reach - share)
            track.append(Fix(round(time), leg.end.point, leg.end.id))
    if voyage.reach < 1:
        track.append(Fix(voyage.arrives, course.point_at(voyage.reach)))
    return track


def comings_together(one: Track, other: Track, since: float) -> Iterator[float]:
    """Each time after that one at which two ships that were apart are in one place."""
    together = math.dist(fix_at(one, since).point, fix_at(other, since).point) <= TOUCHING
    if _never_near(one, other):
        return
    last_together = since if together else None
    for (start, gap), (end, later_gap) in pairwise(_gaps(one, other, since)):
        # Two that cross a square side by side, in no time, have not parted.
        if not together and end != last_together and (share := _closes(gap, later_gap)) is not None:
            yield start + (end - start) * share
        if together := math.hypot(*later_gap) <= TOUCHING:
            last_together = end


def _never_near(one: Track, other: Track) -> bool:
    axes = (zip(*(fix.point for fix in track), strict=True) for track in (one, other))
    return any(min(a) > max(b) + TOUCHING or min(b) > max(a) + TOUCHING for a, b in zip(*axes, strict=True))


def _gaps(one: Track, other: Track, since: float) -> Iterator[tuple[float, Point]]:
    """From one ship to the other at each turn of either. A move inside a square is several turns at one time."""
    turns = [(fix.time, side, fix.point) for side, track in enumerate((one, other)) for fix in track]
    turns = sorted((turn for turn in turns if turn[0] > since), key=lambda turn: turn[0])
    last = [fix_at(one, since), fix_at(other, since)]
    ahead = [[fix for fix in reversed(track) if fix.time > since] for track in (one, other)]
    yield since, _between(last[0].point, last[1].point)
    for time, side, point in turns:
        last[side], rest = ahead[side].pop(), ahead[1 - side]
        if rest and rest[-1].time == time:
            there = rest[-1].point if last[1 - side].time < time else last[1 - side].point
        else:
            there = fix_at([last[1 - side], *rest[-1:]], time).point
        yield time, _between(there, point) if side else _between(point, there)


def _between(one: Point, other: Point) -> Point:
    return other[0] - one[0], other[1] - one[1], other[2] - one[2]


def _closes(gap: Point, later: Point) -> float | None:
    """How far through a steady change of the gap it comes to nothing, if it does."""
    if math.hypot(*later) <= TOUCHING:
        return 1.0
    (x, y, z), (dx, dy, dz) = gap, _between(gap, later)
    if not (squared := dx * dx + dy * dy + dz * dz):
        return None
    share = min(1.0, max(0.0, -(x * dx + y * dy + z * dz) / squared))
    return share if math.hypot(x + dx * share, y + dy * share, z + dz * share) <= TOUCHING else None
