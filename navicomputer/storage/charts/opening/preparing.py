"""One pass over a table of any format, before its columns are guessed."""

from dataclasses import replace

from navicomputer.slices import Progress, Work, each
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.headings import MARKS, holds_axes
from navicomputer.storage.charts.table import Row, Table, cell_at


def prepared(table: Table) -> Work[Table]:
    """With its secret marks found, and a column for each axis of a position that is written in one cell."""
    doing, width = f"Opening {table.name}", len(table.headings)
    yield from each(doing, table.rows, lambda row: table.marked.update(_marked_columns(row)))
    position = next((index for index in range(width) if _holds_positions(table, index)), None)
    if position is not None:
        rows = yield from each(doing, table.rows, lambda row: _with_axes(row, position, width))
        axes = [f"{table.heading(position)} {axis}" for axis in "xyz"]
        table = replace(table, headings=[*table.headings, *axes], rows=rows)
    _ = table.values  # In a slice of its own.
    yield Progress(doing, 1)
    return table


def _marked_columns(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row[1]) if type(cell) is str and cell.strip().lower() in MARKS]


def _holds_positions(table: Table, index: int) -> bool:
    texts = (cells.cleaned(cell_at(row, index)) for _, row in table.sample)
    return holds_axes(table.heading(index)) and any(map(cells.axes, texts))


def _with_axes(row: Row, position: int, width: int) -> Row:
    number, own = row
    padded = [cell_at(own, index) for index in range(width)]
    return number, [*padded, *cells.axes(cells.cleaned(padded[position]))]
