"""A table of systems, of lanes, or of both."""

from collections.abc import Iterable, Sequence
from itertools import islice

from navicomputer.storage.charts import cells
from navicomputer.storage.charts.columns import SAMPLE_ROWS, Columns, layout_of
from navicomputer.storage.charts.draft import Draft, Where, check_count
from navicomputer.storage.charts.entries import Record, add_lane, add_system
from navicomputer.storage.charts.progress import SLICE, Progress, Work, each

Row = tuple[int, Sequence[object]]
"""Its number as the GM would count it, and its cells."""
_WIDEST = 200
_NUMBERS = ("x", "y", "z", "across", "down")


def is_filled(row: Row) -> bool:
    return any(not isinstance(cell, str) or cell.strip() for cell in row[1])


def sample(rows: Iterable[Row]) -> list[list[str]]:
    return [[cells.cleaned(cell) for cell in row[:_WIDEST]] for _, row in islice(rows, SAMPLE_ROWS)]


def read_table(draft: Draft, source: str, rows: Iterable[Row]) -> Work[bool]:
    """Adds what it holds to the draft. False if it is no table of systems or lanes."""
    filled = filter(is_filled, rows)
    table = list(islice(filled, SAMPLE_ROWS))
    layout = layout_of(sample(table))
    if layout is None:
        return False
    del table[: layout.first]
    columns, label = layout.columns, f"{source}, row"
    # Counted before they are read, so that too many are refused at once.
    lanes, stops = 0, slice(columns.get("stops", _WIDEST), columns.get("stops", -1) + 1)
    counted = table[:]
    while counted:
        lanes += sum(any(row[stops]) for _, row in counted)
        check_count(len(table) - lanes, source)
        check_count(lanes, source, "lanes")
        yield Progress(f"Opening {draft.name}", 0)
        table += (counted := list(islice(filled, SLICE * 10)))
    numeric = [columns[field] for field in _NUMBERS if field in columns]
    decimal = cells.decimal_mark(
        str(row[index]) for _, row in table[: SLICE * 10] for index in numeric if index < len(row)
    )
    header = _record(columns, layout.header)

    def read(row: Row) -> None:
        record = _record(columns, row[1])
        if record != header or not layout.header:
            _read_record(draft, Where(label, row[0]), record, decimal)

    yield from each(f"Reading {draft.name}", table, read)
    return True


def _record(columns: Columns, row: Sequence[object]) -> Record:
    return {field: cells.cleaned(row[index]) if index < len(row) else "" for field, index in columns.items()}


def _read_record(draft: Draft, where: Where, record: Record, decimal: str | None) -> None:
    placed = "name" in record and ("square" in record or "x" in record)
    if "stops" in record and (not placed or (record["stops"] and not record.get("square"))):
        add_lane(draft, where, record, cells.items(record["stops"], cells.STOP_MARKS))
    elif "from" in record and "to" in record and not placed:
        follows = bool(draft.lanes) and draft.lanes[-1].stops[-1:] == [record["from"]]
        add_lane(draft, where, record, [record["from"], record["to"]], continues=follows)
    elif "lane" in record and not placed:
        # A lane's name is often written only beside its first stop.
        lane = record["lane"] or (draft.lanes[-1].name if draft.lanes else "")
        add_lane(draft, where, {**record, "lane": lane, "name": ""}, [record["name"]], continues=True)
    elif record["name"].casefold().rstrip("s:") in ("total", "grand total") and not record.get("square"):
        draft.skip(where, "it is a row of totals.")
    elif not record["name"] and "z" not in record and cells.number(record.get("x", ""), decimal) is not None:
        draft.junctions.append(where)
    else:
        add_system(draft, where, record, decimal)
