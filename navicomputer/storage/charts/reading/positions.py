"""Finds the scale of a file's positions, and turns them into spots and squares of the chart."""

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import System
from navicomputer.galaxy.squares import Square
from navicomputer.slices import Work, each
from navicomputer.storage.charts.entries import ChartFile, SystemEntry
from navicomputer.storage.charts.problems import Where
from navicomputer.storage.charts.scales import MERCATOR, USUAL_SCALES, Point, Scale, fitted, fitted_to_squares
from navicomputer.storage.charts.table import mostly, sample_of

NEAR = 2
"""In squares: how far apart two honest charts may put one world."""
_FEWEST_SQUARES_TO_FIT = 4
_FITTED = "its scale is found from the worlds whose squares are known, so one near an edge may be a square off."
_Anchor = tuple[Point, Square]
"""A position, and the square that it should come out in."""


def locate(file: ChartFile, known: Chart | None) -> Work[None]:
    """A stated square beats a position."""
    file.states_squares = any(entry.square for entry in file.systems)
    scale = file.scale = _scale(file, known)
    if scale not in (MERCATOR, *USUAL_SCALES) and not all(entry.square for entry in file.systems if entry.point):
        file.problems.note(Where(file.name, 0), _FITTED)

    def place(entry: SystemEntry) -> None:
        if entry.point:
            entry.square = entry.square or scale.square(entry.point)
            entry.spot = entry.spot or scale.spot(entry.point)

    yield from each(f"Measuring {file.name}", file.systems, place)


def known_worlds(file: ChartFile, known: Chart | None) -> list[tuple[SystemEntry, System]]:
    """The entries with a place of which the known chart has one too."""
    homes = known.systems if known and known.kind == "grid" else {}
    entries = (entry for entry in file.systems if (entry.square or entry.point) and not entry.id)
    return [(entry, home) for entry in entries if (home := homes.get(entry.name) or homes.get(entry.name.title()))]


def _scale(file: ChartFile, known: Chart | None) -> Scale:
    """The one that puts most systems in their stated squares or, with none stated, in their well-known ones."""
    sample = sample_of([(entry.point, entry.square) for entry in file.systems if entry.point])
    worlds = sample_of(known_worlds(file, known))
    homes = [(entry.point, home) for entry, home in worlds if entry.point and not entry.square]
    stated = [(point, square) for point, square in sample if square]
    anchors = stated or [(point, home.square) for point, home in homes if home.square]
    usual = _usual_scale(file, [point for point, _ in sample], anchors)
    if _fits(usual, anchors):
        return usual
    own = _scale_of_squares(stated) or _scale_of_homes(homes)
    return own if own and _fits(own, anchors) else usual


def _usual_scale(file: ChartFile, points: list[Point], anchors: list[_Anchor]) -> Scale:
    points = points + [line.points[0] for line in sample_of(file.lines)]
    degrees = file.is_geojson and all(abs(x) <= 180 and abs(y) <= 90 for x, y in points)

    def merit(scale: Scale) -> tuple[int, bool]:
        return _hits(scale, anchors), mostly(sum(scale.square(point) is not None for point in points), len(points))

    return max((MERCATOR, *USUAL_SCALES) if degrees else USUAL_SCALES, key=merit)


def _scale_of_squares(stated: list[_Anchor]) -> Scale | None:
    """None too for whole numbers that only count the squares, and would stack each square's systems on one spot."""
    if len({square for _, square in stated}) < _FEWEST_SQUARES_TO_FIT or not (scale := fitted_to_squares(stated)):
        return None
    counts_squares = max(map(abs, scale.sides)) < 1.5 and all(axis % 1 == 0 for point, _ in stated for axis in point)
    return None if counts_squares else scale


def _scale_of_homes(homes: list[tuple[Point, System]]) -> Scale | None:
    if len({home.square for _, home in homes}) < _FEWEST_SQUARES_TO_FIT:
        return None
    return fitted([(point, (home.x, home.y)) for point, home in homes])


def _hits(scale: Scale, anchors: list[_Anchor]) -> int:
    return sum(scale.square(point) == square for point, square in anchors)


def _fits(scale: Scale, anchors: list[_Anchor]) -> bool:
    return mostly(_hits(scale, anchors), len(anchors))
