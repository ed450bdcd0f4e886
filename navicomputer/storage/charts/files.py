"""Takes each file through the first two steps: from its bytes to tables, and from those to entries."""

from collections.abc import Sequence
from itertools import filterfalse
from pathlib import Path

from navicomputer.galaxy.chart import Chart
from navicomputer.refusal import Refusal
from navicomputer.slices import Progress, Work
from navicomputer.storage.charts.entries import ChartFile
from navicomputer.storage.charts.factions import without_factions
from navicomputer.storage.charts.limits import check_count
from navicomputer.storage.charts.opening.formats import open_tables
from navicomputer.storage.charts.opening.preparing import prepared
from navicomputer.storage.charts.problems import Where, quoted
from navicomputer.storage.charts.reading.checking import choose_reading
from navicomputer.storage.charts.reading.positions import locate
from navicomputer.storage.charts.reading.rows import read_rows
from navicomputer.storage.charts.table import Corrections

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json", ".geojson")


def read_files(
    paths: Sequence[Path], corrections: Corrections | None = None, known: Chart | None = None
) -> Work[list[ChartFile]]:
    """A reading is checked against where the known chart has its worlds."""
    files, corrections = [], corrections or Corrections()
    for path in dict.fromkeys(paths):
        files.append((yield from _read_file(path, corrections, known)))
    _check_chosen_columns(files, corrections)
    return files


def _read_file(path: Path, corrections: Corrections, known: Chart | None) -> Work[ChartFile]:
    yield Progress(f"Opening {path.name}", 0)
    file = ChartFile(path.name)
    for whole in (yield from open_tables(file, path, corrections)):
        if table := without_factions(whole, file):
            table = yield from prepared(table)
            if (reading := (yield from choose_reading(file, table, corrections, known))) is not None:
                yield from read_rows(file, table, reading, corrections)
    check_count(len(file.systems), file.name)
    check_count(sum(len(lane.stops) for lane in file.lanes) + len(file.lines), file.name, "lane stops")
    _note_encoding(file)
    yield from locate(file, known)
    _skip_all(file, file.junctions, "a point with no name is left out as a junction")
    _skip_all(file, file.unmeasured, "a star of unknown distance is left out")
    return file


def _check_chosen_columns(files: list[ChartFile], corrections: Corrections) -> None:
    tables = [table for file in files for table, _ in file.readings]
    headings = ", ".join(dict.fromkeys(text for table in tables for text in table.headings if text))
    advice = f"The headings are {headings[:300]}." if headings else "Give its number, counting from 1."
    for table_name, heading in corrections.columns:
        if not table_name and all(table.column(heading) is None for table in tables):
            raise Refusal(f"No column is headed {quoted(heading)}. {advice}")


def _note_encoding(file: ChartFile) -> None:
    if file.encoding:
        file.encoding += f"{_example(file)}. If that is wrong, choose another encoding."
        file.problems.note(Where(file.name, 0), f"{file.encoding} On the command line, that is --encoding NAME.")


def _example(file: ChartFile) -> str:
    """Text that shows whether the encoding is right: a name if possible, and one that failed to decode above all."""
    names = [system.name for system in file.systems] + [lane.name for lane in file.lanes]
    cells = (str(cell) for table, _ in file.readings for _, row in table.sample for cell in row)
    odd = list(filterfalse(str.isascii, names)) or list(filterfalse(str.isascii, cells))
    return f", which gives {quoted(max(odd, key=lambda text: chr(0xFFFD) in text))}" if odd else ""


def _skip_all(file: ChartFile, rows: list[Where], why: str) -> None:
    if rows:
        others = f", and so are {len(rows) - 1:,} more" if rows[1:] else ""
        file.problems.skip(rows[0], f"{why}{others}.")
