"""CSV, TSV and spreadsheet files as tables."""

import csv
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from navicomputer.refusal import Refusal
from navicomputer.storage.charts.limits import MOST_LANES, check_count
from navicomputer.storage.charts.opening.header import TOP_ROWS, headed
from navicomputer.storage.charts.opening.workbook_size import check_size
from navicomputer.storage.charts.reading.columns import guesses
from navicomputer.storage.charts.table import WIDEST, Corrections, Row, T, Table
from navicomputer.storage.slices import Progress, Work

_SEPARATORS = ",;\t|"
_SAMPLE_LENGTH = 100_000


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
