"""Tries each guess at a table's columns on a sample of its rows, and takes the first that has a sound result."""

from collections import Counter
from itertools import filterfalse
from typing import NamedTuple

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.regions import region_named
from navicomputer.galaxy.squares import ROWS, Square, squares_between
from navicomputer.slices import Work, each
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.entries import ChartFile
from navicomputer.storage.charts.headings import PLACING
from navicomputer.storage.charts.problems import Where, quoted
from navicomputer.storage.charts.reading.columns import can_be_read, guesses, has_hexes, names_a_place, titled, without
from navicomputer.storage.charts.reading.positions import NEAR, known_worlds, locate
from navicomputer.storage.charts.reading.rows import RowReader
from navicomputer.storage.charts.reading.units import unit_of
from navicomputer.storage.charts.scales import CORUSCANT, held_in
from navicomputer.storage.charts.table import Corrections, Reading, Table, mostly, sample_of

_CROWD = 250
"""More than any square of a real chart holds."""
_CROWD_BY_POSITION = 9
_HEXES = "its positions are hexes, and a chart needs squares such as R-16, or x and y."
_NO_COLUMNS = "it has no column of names with one of squares such as R-16, of x and y, or of a lane's stops."


class _Trial(NamedTuple):
    reading: Reading
    result: ChartFile
    unplaced: bool = True
    """Half of the rows or more came to nothing."""
    doubt: str = ""
    crowd: Square | None = None
    """The square that holds too many of its systems."""
    proven: bool = False


def choose_reading(
    file: ChartFile, table: Table, corrections: Corrections, known: Chart | None
) -> Work[Reading | None]:
    """None if the table can't be read. The file is told of anything doubtful."""
    chosen, whole = corrections.columns_of(table), Where(table.name, 0)
    reading, result, _, doubt, crowd, proven = yield from _best_trial(file, table, corrections, known)
    if _positions_miss_squares(result) and {"x", "y"}.isdisjoint(chosen.values()):
        reading = without(reading, {"x", "y"})
        file.rejected_points |= {entry.point for entry in result.systems if entry.point}
        file.problems.note(whole, "its positions don't lie in its squares, so only the squares are used.")
        doubt = doubt or ("" if proven or "square" in chosen.values() else _unvouched_squares(table, reading))
    file.readings.append((table, reading or chosen))
    file.columns_chosen |= bool(chosen)
    if PLACING.isdisjoint(reading.values()) and not (result.lanes or result.lines) and has_hexes(table):
        file.problems.skip(whole, _HEXES)
        return None
    if not can_be_read(table, reading):
        file.problems.skip(whole, _NO_COLUMNS)
        return None
    if result.systems and "region" not in reading.values():
        _note_unused_regions(file, table, reading | chosen)
    if "z" in reading.values() and (assumed := unit_of(table, reading, corrections).note):
        file.problems.note(whole, assumed)
    why = doubt or (f"most of its systems would be in {crowd}." if crowd else "")
    if why and PLACING.intersection(chosen.values()):
        file.problems.note(whole, why)
    elif doubt:
        file.doubts.append(f"{table.name} seems to be misread: {why}")
    elif crowd:
        file.crowds[crowd] = f"{table.name} seems to be misread: {why}"
    return reading


def _unvouched_squares(table: Table, reading: Reading) -> str:
    """Where squares and positions disagree, only a heading can settle it for the squares."""
    for index, field in reading.items():
        if field == "square" and not names_a_place(table.heading(index)):
            return f"{titled(table, index)} is taken for squares, but its positions are elsewhere."
    return ""


def _note_unused_regions(file: ChartFile, table: Table, settled: Reading) -> None:
    for index, texts in enumerate(table.values):
        if settled.get(index) == "within" and (others := list(filterfalse(cells.region, texts))):
            what = f"gives only the galaxy's regions, and the like of {quoted(others[0])} is not used"
        elif index not in settled and any(map(region_named, sample_of(texts, 40))):
            what = "is not used: only some of its values are the galaxy's regions"
        else:
            continue
        advice = f"If they are all regions, say so in the preview, or with --column region={index + 1}."
        file.problems.note(Where(table.name, 0), f"column {index + 1} {what}. {advice}")


def _best_trial(file: ChartFile, table: Table, corrections: Corrections, known: Chart | None) -> Work[_Trial]:
    unsound: list[_Trial] = []
    for reading, needs_proof, weakness in guesses(table, corrections.columns_of(table), corrections.kind):
        result = ChartFile(file.name, file.is_geojson)
        rows = table.sample if can_be_read(table, reading) else []
        yield from each(f"Opening {file.name}", rows, RowReader(result, table, reading, corrections).read)
        yield from locate(result, known)
        trial = _Trial(reading, result, not mostly(_placed_rows(result), len(table.sample)))
        if _is_proven(result, known):
            trial = trial._replace(proven=True)
        elif needs_proof:
            continue
        else:
            doubt = _strayed(result, known) or _tiny_positions(result) or weakness
            trial = trial._replace(doubt=doubt, crowd=_crowd(result, table))
        if not (trial.unplaced or trial.doubt or trial.crowd):
            return trial
        unsound.append(trial)
    return min(unsound, key=lambda trial: (trial.unplaced, bool(trial.doubt)), default=_Trial({}, ChartFile("")))


def _placed_rows(result: ChartFile) -> int:
    others = len(result.lanes + result.lines) + len(result.junctions + result.unmeasured)
    return sum(entry.has_place for entry in result.systems) + others


def _positions_miss_squares(result: ChartFile) -> bool:
    both = [(entry.square, entry.spot) for entry in result.systems if entry.square and entry.point and entry.spot]
    return mostly(sum(held_in(square, spot) is None for square, spot in both), len(both))


def _is_proven(result: ChartFile, known: Chart | None) -> bool:
    """Worlds by Coruscant prove nothing: any scale that is too small leaves them there."""
    worlds = known_worlds(result, known)
    right = [home.square for entry, home in worlds if home.square and entry.square == home.square]
    return mostly(len(right), len(worlds)) and sum(squares_between(square, CORUSCANT) > 1 for square in right) > 1


def _strayed(result: ChartFile, known: Chart | None) -> str:
    worlds = [(entry.name, entry.square, home.square) for entry, home in known_worlds(result, known) if entry.square]
    far = [f"{name} in {at} and not {home}" for name, at, home in worlds if home and squares_between(at, home) > NEAR]
    if len(far) >= (3 if result.states_squares else 1) and mostly(len(far), len(worlds)):
        return f"well-known worlds are far from their places, such as {far[0]}."
    return ""


def _squares(result: ChartFile) -> Counter[Square]:
    return Counter(entry.square for entry in result.systems if entry.square and not entry.id)


def _crowd(result: ChartFile, table: Table) -> Square | None:
    squares, most = _squares(result), _CROWD if result.states_squares else _CROWD_BY_POSITION
    for fullest, count in squares.most_common(1):
        if mostly(count, squares.total()) and count * len(table.rows) / len(table.sample) > most:
            return fullest
    return None


def _tiny_positions(result: ChartFile) -> str:
    """Such numbers are more likely a square's column and row than a position."""
    squares = _squares(result)
    if not squares or result.states_squares or result.scale.mercator:
        return ""
    axes = [axis for entry in result.systems for axis in entry.point or ()]
    if all(axis in ROWS for axis in axes) or (squares.total() > 2 and max(map(abs, axes)) <= 30):
        return f"most of its systems would be in {squares.most_common(1)[0][0]} or beside it."
    return ""
