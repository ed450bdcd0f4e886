"""Lanes that list their stops: which systems the stops are, and what kind each lane is."""

import math
import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from navicomputer.galaxy.names import fold, meant
from navicomputer.galaxy.places import Lane, Way
from navicomputer.storage.charts.entries import LaneEntry
from navicomputer.storage.charts.joining.matching import JoinedSystem, Matcher, other_names
from navicomputer.storage.charts.problems import Problem, Problems, Where, quoted
from navicomputer.words import first_few

MAJOR_LANES = ("Perlemian Trade Route", "Corellian Run", "Corellian Trade Spine", "Rimma Trade Route", "Hydian Way")
_SHORT = {fold(re.sub(cut, "", name)): name for name in MAJOR_LANES for cut in ("Trade", "Trade Route|Way")}
_MOST_NAMED = 8


class JoinedLane(NamedTuple):
    entry: LaneEntry
    lane: Lane


def identified(name: str, kind: Way | None) -> tuple[str, Way]:
    """A lane that states no kind is minor, unless it is one of the five major lanes, however that is spelt."""
    if kind and (kind is not Way.MAJOR or name in MAJOR_LANES):
        return name, kind
    bare = fold(name).removeprefix("the ")
    major = _SHORT.get(bare) or meant(bare, MAJOR_LANES, slips=2)
    return (major, Way.MAJOR) if major else (name, kind or Way.MINOR)


def listed_lane(entry: LaneEntry, matcher: Matcher, problems: Problems) -> JoinedLane | None:
    name, kind = (entry.name, entry.kind) if entry.exported and entry.kind else identified(entry.name, entry.kind)
    choices = [_candidates(stop, matcher) for stop in entry.stops]
    missing = [stop for stop, found in zip(entry.stops, choices, strict=True) if stop and not found]
    stops = [system.id for system, _ in groupby(_nearest(list(filter(None, choices))))]
    if len(stops) < 2:
        problems.skip(entry.where, f"{name} has fewer than two stops on the chart.{_unknown(missing)}")
        return None
    if missing:
        problems.note(entry.where, f"{name} comes in without some of its stops.{_unknown(missing)}")
    return JoinedLane(entry, Lane(name=name, kind=kind, stops=tuple(stops)))


def added_to(old: Sequence[Lane], new: list[JoinedLane], problems: Problems) -> list[Lane]:
    """An old lane beats a new one of the same name, and then that is the new one's only problem."""
    kept, names = dict.fromkeys(old), {fold(lane.name) for lane in old}
    skipped: dict[Where, Problem] = {}
    for entry, lane in new:
        if fold(lane.name) not in names:
            kept[lane] = None
        elif lane not in kept:
            skipped[entry.where] = Problem(entry.where, f"the chart keeps its own {lane.name}.", skipped=True)
    problems[:] = [*(problem for problem in problems if problem.where not in skipped), *skipped.values()]
    return list(kept)


def _unknown(stops: list[str]) -> str:
    return f" No system is called {first_few(list(map(quoted, stops)), _MOST_NAMED)}." if stops else ""


def _candidates(stop: str, matcher: Matcher) -> list[JoinedSystem]:
    """A lane may name a pair of worlds, or a numbered planet such as Yavin IV, where the chart has just the system."""
    names = (stop, *other_names(stop), re.sub(r" [IVX]+$", "", stop))
    return next(filter(None, map(matcher.called, names)), [])


def _nearest(choices: Sequence[list[JoinedSystem]]) -> list[JoinedSystem]:
    """Of two worlds of one name, a lane means the one nearer to the stops on either side."""
    chosen: list[JoinedSystem] = []
    for index, found in enumerate(choices):
        sides = [chosen[-1:], *choices[index + 1 : index + 2]]
        chosen.append(found[0] if len(found) == 1 else min(found, key=lambda system: _detour(system, sides)))
    return chosen


def _detour(system: JoinedSystem, sides: list[list[JoinedSystem]]) -> float:
    here = system.square or (0, 0)
    return sum(min((math.dist(here, other.square or here) for other in side[:10]), default=0) for side in sides)
