"""One chart from any number of files, on its own or on top of another chart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from navicomputer.galaxy.chart import Chart, ChartKind
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.places import System
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.galaxy.squares import squares_between
from navicomputer.galaxy.territories import Territory
from navicomputer.refusal import Refusal
from navicomputer.slices import Work, each
from navicomputer.storage.charts.entries import ChartFile
from navicomputer.storage.charts.factions import territories_in
from navicomputer.storage.charts.joining.drawn_lanes import drawn_lanes
from navicomputer.storage.charts.joining.lanes import JoinedLane, added_to, listed_lane
from navicomputer.storage.charts.joining.matching import JoinedSystem, Matcher
from navicomputer.storage.charts.limits import check_count
from navicomputer.storage.charts.problems import Problem, Problems, summed_up
from navicomputer.storage.charts.scales import CORUSCANT
from navicomputer.storage.charts.table import mostly

_MOST_NOTES, _MOST_SKIPS = 20, 200
"""Of one column. More are likely to be one mistake."""


def fill_regions(systems: list[System], matcher: Matcher, galaxy: Callable[[], Chart]) -> Work[None]:
    """From the nearest system that has one or, where none has and this is plainly the same galaxy, from ours."""
    blank = [index for index, joined in enumerate(matcher.systems) if not joined.old and "region" not in joined.facts]
    if not blank:
        return
    guide = Chart("grid", (system for system in systems if system.region))
    known: dict[str, Region | None] = {}
    if not guide.systems:
        guide = galaxy()
        if not (known := _regions_in(guide, matcher)):
            return

    def fill(index: int) -> None:
        if square := (system := systems[index]).square:
            systems[index] = system.but(region=known.get(system.id) or guide.region_of(square))

    yield from each("Finding regions", blank, fill)


def _regions_in(galaxy: Chart, matcher: Matcher) -> dict[str, Region | None]:
    """Of the systems that the galaxy has in the same squares, by id. None at all unless most namesakes are so."""
    pairs = [(theirs, ours) for ours in galaxy.systems.values() for theirs in matcher.called(ours.name)]
    known = {theirs.id: ours.region for theirs, ours in pairs if theirs.square == ours.square}
    return known if mostly(len(known), len(pairs)) else {}


@dataclass(frozen=True)
class ChartReading:
    chart: Chart
    remarks: tuple[Problem, ...]
    hidden: ChartSelection
    """What the files mark as hidden from the players. The chart has it all the same."""
    doubts: tuple[str, ...] = ()
    """Why the files are probably misread. The chart is not to be used unless the GM says so."""
    territories: tuple[Territory, ...] = ()

    @property
    def problems(self) -> tuple[str, ...]:
        """For the command line. The preview has room to name every skipped row."""
        return tuple(map(str, summed_up(self.remarks, _MOST_SKIPS, skipped=True)))


def assemble(files: Sequence[ChartFile], under: Chart | None, galaxy: Callable[[], Chart]) -> Work[ChartReading]:
    """A chart underneath keeps its lanes, its order, and whatever facts the files don't state.

    The galaxy is loaded only if no system has a region.
    """
    for file in files:
        _check_has_entries(file)
    kind = _kind_on(under, chart_kind(files))
    problems = Problems(problem for file in files for problem in file.problems)
    matcher = yield from _matched(files, under, problems)
    lanes = yield from _lanes(files, matcher, problems)
    problems.sort(key=lambda problem: problem.where)
    if not lanes and not any(system.where for system in matcher.systems):
        raise Refusal(f"Nothing there can be charted. {_first_cause(files, problems)}")
    # A misread file of systems makes its lanes fail too, and is the one to blame.
    blamed = sorted(files, key=lambda file: not file.systems)
    doubts = [doubt for file in blamed for doubt in (*_crowds(file, matcher), *_doubts(file, problems))]
    systems = yield from each("Charting systems", matcher.systems, lambda joined: _system(joined, matcher))
    if kind == "grid":
        yield from fill_regions(systems, matcher, galaxy)
    else:
        problems += [Problem(entry.where, "a field of stars has no lanes.", skipped=True) for entry, _ in lanes]
        lanes = []
    chart = Chart(kind, systems, added_to(under.lanes if under else (), lanes, problems))
    check_count(len(chart.lanes), "The joined chart", "lanes")
    check_count(sum(len(lane.stops) for lane in chart.lanes), "The joined chart", "lane stops")
    territories = territories_in(files, chart, problems)
    remarks = summed_up(problems, _MOST_NOTES, skipped=False)
    return ChartReading(chart, remarks, _hidden(chart, matcher, lanes), tuple(doubts), territories)


def chart_kind(files: Sequence[ChartFile]) -> ChartKind | None:
    """None if they hold only lanes."""
    names: dict[ChartKind, str] = {
        "stars" if entry.is_star else "grid": file.name for file in files for entry in file.systems
    }
    if len(names) > 1:
        raise Refusal(f"{names['stars']} lists stars in three dimensions and {names['grid']} systems on a grid.")
    return next(iter(names), None)


def _kind_on(under: Chart | None, kind: ChartKind | None) -> ChartKind:
    if under and kind in (None, under.kind):
        return under.kind
    if under:
        raise Refusal("A field of stars and a grid of squares can't be merged.")
    if kind is None:
        raise Refusal("There are only lanes here, and a chart needs systems.")
    return kind


def _check_has_entries(file: ChartFile) -> None:
    if not (file.systems or file.lanes or file.lines):
        why = next(iter(file.problems.skipped), "It lists no systems and no lanes.")
        raise Refusal(f"{file.name} is not a chart that can be read. {why}")


def _matched(files: Sequence[ChartFile], under: Chart | None, problems: Problems) -> Work[Matcher]:
    matcher = Matcher(problems)
    if under:
        yield from each("Reading the campaign's chart", under.systems.values(), matcher.add_old)
    # Files that state squares go first, so that the others have something to add to.
    for file in sorted(files, key=lambda file: not file.states_squares):
        yield from matcher.add_file(file)
        check_count(len(matcher.systems), "The joined chart")
    yield from matcher.give_ids()
    return matcher


def _lanes(files: Sequence[ChartFile], matcher: Matcher, problems: Problems) -> Work[list[JoinedLane]]:
    entries = [entry for file in files for entry in file.lanes]
    listed = yield from each("Joining lanes", entries, lambda entry: listed_lane(entry, matcher, problems))
    return [*filter(None, listed), *(yield from drawn_lanes(files, matcher.systems, problems))]


def _system(joined: JoinedSystem, matcher: Matcher) -> System:
    """A name that has become a new system's own is no longer an alias of an old one."""
    system = joined.system()
    if not (joined.old and system.aliases):
        return system
    free = [alias for alias in system.aliases if all(other.old for other in matcher.called(alias))]
    return system if len(free) == len(system.aliases) else system.but(aliases=free)


def _hidden(chart: Chart, matcher: Matcher, lanes: list[JoinedLane]) -> ChartSelection:
    secret = {fold(lane.name) for entry, lane in lanes if entry.hidden}
    return ChartSelection(
        systems=tuple(system.id for system in matcher.systems if system.hidden),
        lanes=tuple(dict.fromkeys(lane.name for lane in chart.lanes if fold(lane.name) in secret)),
    )


def _first_cause(files: Sequence[ChartFile], problems: Problems) -> Problem | str:
    of_systems = {where for file in files if file.systems for where in file.rows}
    return min(
        problems.skipped, key=lambda problem: problem.where not in of_systems, default="No lane joins two systems."
    )


def _crowds(file: ChartFile, matcher: Matcher) -> Iterator[str]:
    """Too large a scale heaps a file's systems at the origin, so there the chart underneath is no excuse."""
    for square, doubt in file.crowds.items():
        systems = [system for system in matcher.systems if system.where or squares_between(square, CORUSCANT) > 1]
        if mostly(sum(system.square == square for system in systems), len(systems)):
            yield doubt


def _doubts(file: ChartFile, problems: Problems) -> list[str]:
    """A file that places systems is judged by those rows, whatever other lists it has."""
    rows = file.placing_rows or file.rows
    lost = [problem for problem in problems.skipped if problem.where in rows]
    if len(lost) < 3 or not mostly(len(lost), len(rows)) or file.columns_chosen:
        return file.doubts
    count = f"{len(lost):,} of its {len(rows):,} rows would be skipped"
    return [*file.doubts, f"{file.name} seems to be misread: {count}. The first is {lost[0]}"]
