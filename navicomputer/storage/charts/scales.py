"""From a file's own coordinates, which are points, to the chart's, which are spots."""

import math
from collections.abc import Sequence
from statistics import StatisticsError, linear_regression, median
from typing import NamedTuple

from navicomputer.galaxy.squares import COLUMNS, ROWS, Square

Point = tuple[float, float]
CORUSCANT = Square(11, 9)
"""The origin is this square's lower left corner."""
_MERCATOR_RADIUS = 6378.137
_NEAR = 0.05
_PLACES = 6


class Scale(NamedTuple):
    sides: Point = (100, 100)
    """Of a square, in the file's units."""
    origin: Point = (0, 0)
    mercator: bool = False

    def _in_squares(self, point: Point) -> Point:
        x, y = point
        if self.mercator:
            latitude = math.radians(min(89.9, max(-89.9, y)))
            x, y = _MERCATOR_RADIUS * math.radians(x), _MERCATOR_RADIUS * math.asinh(math.tan(latitude))
        return (x - self.origin[0]) / self.sides[0], (y - self.origin[1]) / self.sides[1]

    def spot(self, point: Point) -> Point:
        x, y = self._in_squares(point)
        return CORUSCANT.column + x, CORUSCANT.row + 1 - y

    def square(self, point: Point) -> Square | None:
        x, y = self._in_squares(point)
        square = Square(CORUSCANT.column + math.floor(x), CORUSCANT.row - math.floor(y))
        return square if square.column in COLUMNS and square.row in ROWS else None


MERCATOR = Scale((1500, 1500), mercator=True)
USUAL_SCALES = (Scale(), Scale((1500, 1500)))
"""Those of the public charts."""


def fitted(anchors: Sequence[tuple[Point, Point]]) -> Scale | None:
    """The scale that takes most of these points to their spots. A few may be namesakes, so the worst are let go."""
    for _ in range(3):
        across = [(spot[0] - CORUSCANT.column, point[0]) for point, spot in anchors]
        up = [(CORUSCANT.row + 1 - spot[1], point[1]) for point, spot in anchors]
        try:
            x, y = (linear_regression([a for a, _ in axis], [b for _, b in axis]) for axis in (across, up))
        except StatisticsError:
            return None
        if min(abs(x.slope), abs(y.slope)) < 1e-9:
            return None
        scale = Scale((x.slope, y.slope), (x.intercept, y.intercept))
        errors = sorted((math.dist(scale.spot(point), spot), point, spot) for point, spot in anchors)
        anchors = [(point, spot) for _, point, spot in errors[: max(4, len(errors) * 4 // 5)]]
    return scale


def fitted_to_squares(anchors: Sequence[tuple[Point, Square]]) -> Scale | None:
    """Squares fix a scale only roughly, so the roundest one that holds most points in theirs is taken."""
    if not (rough := fitted([(point, square.centre) for point, square in anchors])):
        return None
    x = _roundest(rough.sides[0], [(point[0], square.column - CORUSCANT.column) for point, square in anchors])
    y = _roundest(rough.sides[1], [(point[1], CORUSCANT.row - square.row) for point, square in anchors])
    return Scale((x[0], y[0]), (x[1], y[1]))


def _roundest(rough_side: float, marks: list[tuple[float, int]]) -> tuple[float, float]:
    """The side and the origin along one axis, from positions and the squares from the origin that they lie in."""
    choices = []
    for side in (float(f"{rough_side:.{digits}g}") for digits in (1, 2, 3, 9)):
        offsets = [at / side - squares for at, squares in marks]
        starts = (round(median(offsets) - 0.5), (min(offsets) + max(offsets) - 1) / 2, median(offsets) - 0.5)
        choices += [(sum(0 <= offset - start <= 1 for offset in offsets), side, start * side) for start in starts]
    return max(choices, key=lambda choice: choice[0])[1:]


def held_in(square: Square, spot: Point) -> Point | None:
    """The spot, nudged inside the square if it lies on its edge or just past it. None if it is somewhere else."""
    x, y = (round(min(max(at, low), low + 1 - 10**-_PLACES), _PLACES) for at, low in zip(spot, square, strict=True))
    return (x, y) if math.dist(spot, (x, y)) <= _NEAR else None
