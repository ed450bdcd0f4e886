"""Rows from CSV, TSV and spreadsheet files."""

import csv
import io
import zipfile
from collections.abc import Iterator

from navicomputer.refusal import Refusal
from navicomputer.storage.charts.columns import layout_of
from navicomputer.storage.charts.draft import MOST_MEGABYTES, Draft, Where
from navicomputer.storage.charts.progress import Progress, Work
from navicomputer.storage.charts.tables import Row, is_filled, read_table, sample

_SEPARATORS = ",;\t|"
_SAMPLE_LENGTH = 100_000
_MOST_UNPACKED = 4 * MOST_MEGABYTES
_NO_COLUMNS = "no column of names with one of squares such as R-16, of x and y, or of a lane's stops"


def read_separated(name: str, text: str) -> Work[Draft]:
    def columns_found(separator: str) -> int:
        layout = layout_of(sample(filter(is_filled, _rows(text[:_SAMPLE_LENGTH], separator))))
        return len(layout.columns) if layout else 0

    # A spreadsheet may have saved a million empty rows below the last.
    draft, text = Draft(name), text.rstrip(_SEPARATORS + " \r\n")
    separators = [mark for mark in _SEPARATORS if mark in text[:_SAMPLE_LENGTH]]
    if not (yield from read_table(draft, name, _rows(text, max(separators, key=columns_found, default=",")))):
        raise Refusal(f"{name} is not a chart: it has {_NO_COLUMNS}.")
    return draft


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


def read_workbook(name: str, data: bytes) -> Work[Draft]:
    from python_calamine import CalamineError, CalamineWorkbook

    draft, tables = Draft(name), 0
    try:
        _check_unpacked(name, data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for title in book.sheet_names:
                yield Progress(f"Opening {name}", 0)
                sheet = book.get_sheet_by_name(title, load_merged_cells=False)
                if not sheet.height:
                    continue
                source = f"{name}, sheet {title}" if len(book.sheet_names) > 1 else name
                if (yield from read_table(draft, source, enumerate(sheet.iter_rows(), 1))):
                    tables += 1
                else:
                    draft.skip(Where(source, 0), f"it has {_NO_COLUMNS}.")
    except (CalamineError, zipfile.BadZipFile) as error:
        raise Refusal(f"{name} can't be read as a spreadsheet: {error}.") from error
    if not tables:
        raise Refusal(f"{name} is not a chart: it has {_NO_COLUMNS}.")
    return draft


def _check_unpacked(name: str, data: bytes) -> None:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(part.file_size for part in packed.infolist()) > _MOST_UNPACKED * 1_000_000:
                raise Refusal(f"{name} unpacks to more than {_MOST_UNPACKED} MB, which is too large for a chart.")
