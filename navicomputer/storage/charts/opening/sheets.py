"""CSV, TSV and spreadsheet files as tables."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from navicomputer.galaxy.names import fold
from navicomputer.galaxy.squares import square_named
from navicomputer.refusal import Refusal
from navicomputer.slices import Progress, Work
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.headings import field_of
from navicomputer.storage.charts.limits import MOST_LANES, MOST_MEGABYTES, check_count
from navicomputer.storage.charts.reading.columns import guesses
from navicomputer.storage.charts.table import WIDEST, Corrections, Row, T, Table

_MOST_UNPACKED = 4 * MOST_MEGABYTES
_MOST_CELLS = 5_000_000
"""Past this, most of a sheet's cells must be filled."""
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*|/?)>")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,9})""")
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0", re.DOTALL)
_Cell = tuple[int, int]
"""Its column and row, counting from 1."""
TOP_ROWS = 100
_SEPARATORS = ",;\t|"
_SAMPLE_LENGTH = 100_000


def check_size(name: str, data: bytes) -> Work[None]:
    if not data.startswith(b"PK"):
        for rows, columns in _XLS_DIMENSIONS.findall(data):
            _check(name, int.from_bytes(columns, "little"), int.from_bytes(rows, "little"), filled=len(data) // 10)
        return
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(part.file_size for part in packed.infolist()) > _MOST_UNPACKED * 1_000_000:
            raise Refusal(f"{name} unpacks to more than {_MOST_UNPACKED} MB, which is too large for a chart.")
        if "xl/workbook.bin" in packed.namelist():
            raise Refusal(f"{name} is a binary workbook. Save it as xlsx or CSV.")
        for part in packed.namelist():
            width = height = filled = 0
            for column, row in (_ods_cells if part == "content.xml" else _xlsx_cells)(packed.read(part)):
                width, height, filled = max(width, column), max(height, row), filled + 1
                if not filled % 2000:
                    yield Progress(f"Opening {name}", 0)
            _check(name, width, height, filled)


def _check(name: str, width: int, height: int, filled: int) -> None:
    if width * height > max(_MOST_CELLS, 2 * filled):
        raise Refusal(
            f"{name} has a stray cell far from its table: a sheet reaches column {width:,} and row {height:,}. "
            "Clear it (Ctrl+End goes there), or save the sheet as CSV."
        )


def _xlsx_cells(xml: bytes) -> Iterator[_Cell]:
    for found in _XLSX_CELL.finditer(xml):
        column = 0
        for letter in found[1].upper():
            column = column * 26 + letter - ord("A") + 1
        yield column, int(found[2])


def _ods_cells(xml: bytes) -> Iterator[_Cell]:
    column = row = 0
    for found in _ODS_TAG.finditer(xml):
        count = int(repeats[1]) if (repeats := _ODS_REPEATS.search(found[2])) else 1
        if found[1] == b"table":
            row = 0
        elif found[1] == b"table-row":
            column, row = 0, row + count
        else:
            column += count
            if b"value" in found[2] or b"formula" in found[2]:
                yield column, row


def headed(name: str, rows: list[Row], corrections: Corrections) -> Table:
    """The rows of a sheet, less the titles above its header and any repeats of that."""
    top = [[cells.cleaned(cell) for cell in row[:WIDEST]] for _, row in rows[:TOP_ROWS]]
    chosen = {fold(text) for _, text in corrections.columns if not text.lstrip("#").isdigit()}
    start, headings = _start_and_headings(top, chosen)
    repeat = rows[start - 1][1] if headings else None
    return Table(name, f"{name}, row", headings, [row for row in rows[start:] if row[1] != repeat])


def _start_and_headings(top: list[list[str]], chosen: set[str]) -> tuple[int, list[str]]:
    """The header is the row with most known headings or, failing that, the one above the first row of data."""
    start = next((index for index, row in enumerate(top) if _is_data(row)), len(top))
    known = [_known_headings(row, chosen) for row in top]
    if max(known, default=0) > 1:
        header = known.index(max(known))
        return header + 1, top[header]
    if start == 0:
        return 0, []
    if start == len(top):
        return 1, top[0]
    above = top[start - 1]
    if sum(map(bool, above)) < 2:  # A title.
        return start, []
    if any(square_named(cell) and not heading for heading, cell in zip_longest(above, top[start], fillvalue="")):
        return start - 1, []  # A system that lacks its square.
    return start, above


def _known_headings(row: list[str], chosen: set[str]) -> int:
    if any(map(cells.square, row)):
        return 0
    return sum(bool(field_of(text)) or fold(text) in chosen for text in row if text)


def _is_data(row: list[str]) -> bool:
    has_value = any(cells.region(text) or cells.is_number(text) or cells.SQUARISH.match(text) for text in row)
    return any(map(cells.square, row)) or (has_value and sum(map(bool, row)) > 1)


def separated_table(name: str, text: str, corrections: Corrections) -> Work[Table]:
    """The separator is the one that gives most columns that mean something."""

    def columns_found(separator: str) -> tuple[int, int]:
        rows = islice(_filled(_rows(text[:_SAMPLE_LENGTH], separator)), TOP_ROWS)
        table = headed(name, list(rows), corrections)
        return len(next(guesses(table, corrections.columns_of(table), None)).reading), len(table.headings)

    # A spreadsheet may have saved a million empty rows below the last.
    text = text.rstrip(_SEPARATORS + " \r\n")
    marks = [mark for mark in _SEPARATORS if mark in text[:_SAMPLE_LENGTH]] or [","]
    return sheet(name, _rows(text, max(marks, key=columns_found) if marks[1:] else marks[0]), corrections)


def sheet(name: str, rows: Iterable[Row], corrections: Corrections) -> Work[Table]:
    return headed(name, (yield from counted(name, _filled(rows))), corrections)


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (
        (number, row[:WIDEST]) for number, row in rows if any(type(cell) is not str or cell.strip() for cell in row)
    )


def counted(name: str, rows: Iterator[T]) -> Work[list[T]]:
    """Rows are counted before they are read, so that too many are refused at once."""
    found: list[T] = []
    while more := list(islice(rows, 500)):
        found += more
        check_count(len(found) - MOST_LANES - TOP_ROWS, name)
        yield Progress(f"Opening {name}", 0)
    return found


def _rows(text: str, separator: str) -> Iterator[Row]:
    stream = io.StringIO(text, newline=None)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        start, number = stream.tell(), number + 1
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error:
            # A stray quotation mark must not swallow the rows after its own.
            stream.seek(start)
            yield number, [cell.strip().strip('"') for cell in stream.readline().split(separator)]


def _workbook_rows(source: str, rows: Iterable[Sequence[object]]) -> Iterator[Row]:
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            yield number, row
    except BaseException as error:
        # The library's panic is no `Exception`, and its class can't be imported.
        if not isinstance(error, OverflowError | ValueError) and type(error).__name__ != "PanicException":
            raise
        raise Refusal(
            f"{source}, row {number + 1}: a cell that is formatted as a date or a time holds too large a number. "
            "Format it as a number, or save the sheet as CSV."
        ) from error


def workbook_tables(name: str, data: bytes, corrections: Corrections) -> Work[list[Table]]:
    from python_calamine import CalamineError, CalamineWorkbook

    tables = []
    try:
        yield from check_size(name, data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for title in book.sheet_names:
                yield Progress(f"Opening {name}", 0)
                page = book.get_sheet_by_name(title, load_merged_cells=False)
                if page.height:
                    source = f"{name}, sheet {title}" if len(book.sheet_names) > 1 else name
                    tables.append((yield from sheet(source, _workbook_rows(source, page.iter_rows()), corrections)))
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise Refusal(f"{name} can't be read as a spreadsheet: {error}.") from error
    return tables
