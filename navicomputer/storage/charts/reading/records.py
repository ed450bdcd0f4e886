"""A row as text by field, with all its marks of secrecy boiled down to `hidden` and `classified`."""

import re
from collections.abc import Callable

from navicomputer.galaxy.names import fold
from navicomputer.storage.charts import cells, dossiers
from navicomputer.storage.charts.headings import MARKS, SECRETS, WORDS
from navicomputer.storage.charts.problems import Problems, Where, quoted
from navicomputer.storage.charts.table import Reading, Row, Table, cell_at

_NUMBERS = ("x", "y", "z", "across", "down")
_BARE_NUMBER = re.compile(r"[\d.-]+[A-Z]?")
_POINT_ZERO = re.compile(r"^(\d+)\.0+$")
_ASIDE = re.compile(r"(.+?) ?[(\[]([^(\[]+)[)\]]")


class Record(dict[str, str]):
    """A field is in it if the table has a column for it. Any other reads as blank."""

    __slots__ = ("_decimal", "_problems", "catalogue_names", "where")

    def __init__(self, where: Where, problems: Problems, decimal: str | None) -> None:
        self.where, self._problems, self._decimal = where, problems, decimal
        self.catalogue_names: list[str] = []

    def __missing__(self, field: str) -> str:
        return ""

    def skip(self, why: str, column: str = "") -> None:
        self._problems.skip(self.where, why, column)

    def note(self, what: str, column: str) -> None:
        self._problems.note(self.where, what, column)

    def numbers(self, *fields: str) -> list[float]:
        """All of them, or none."""
        read = [value for field in fields if (value := cells.number(self[field], self._decimal)) is not None]
        return read if len(read) == len(fields) else []

    def shown(self, *fields: str) -> str:
        return ", ".join(f"{field} is {quoted(self[field]) if self[field] else 'blank'}" for field in fields)


class RecordMaker:
    def __init__(self, table: Table, reading: Reading, problems: Problems) -> None:
        self.exported = "id" in reading.values() or "stop_ids" in table.headings
        """The table is one of our own exports, so every cell means just what it says."""
        self._label, self._problems = table.label, problems
        plain = {i: field for i, field in reading.items() if field not in (*SECRETS, "catalogue")}
        self._plain = [(i, field, self._cleaner(field)) for i, field in plain.items()]
        self._catalogues = [(i, table.heading(i).upper()) for i, field in reading.items() if field == "catalogue"]
        self._marks = [(i, field, _blank_mark(table, i, field)) for i, field in reading.items() if field in SECRETS]
        numbers = (text for index, field in reading.items() if field in _NUMBERS for text in table.values[index])
        self._decimal = cells.decimal_mark(numbers)

    def _cleaner(self, field: str) -> Callable[[object], str]:
        if field in dossiers.PARAGRAPHS:
            return dossiers.paragraph
        return cells.cleaned if self.exported else lambda cell: cells.stated(cells.cleaned(cell))

    def record(self, row: Row) -> Record:
        number, own = row
        record = Record(Where(self._label, number), self._problems, self._decimal)
        for index, field, clean in self._plain:
            record[field] = record.get(field) or clean(cell_at(own, index))
        for index, catalogue in self._catalogues:
            if (text := _POINT_ZERO.sub(r"\1", cells.stated(cells.cleaned(cell_at(own, index))))) not in ("", "0"):
                record.catalogue_names.append(f"{catalogue} {text}".strip() if _BARE_NUMBER.fullmatch(text) else text)
        for index, field, blank in self._marks:
            _mark(record, field, cells.stated(cells.cleaned(cell_at(own, index)), unsure=True) or blank)
        if not self.exported:
            _mark_from_text(record)
        return record


def _blank_mark(table: Table, index: int, field: str) -> str:
    """In a column that only ticks what is visible, a blank is a no."""
    return "no" if field == "visible" and table.values[index] and all(map(cells.flag, table.values[index])) else ""


def _mark_from_text(record: Record) -> None:
    """A tag or a lane's kind may be a mark, and so may the end of a name, as in `Ash (hidden)`."""
    for field in ("tags", "kind"):
        _mark(record, "status", record.get(field, ""))
    for field in ("name", "lane"):
        if (aside := _ASIDE.fullmatch(record.get(field, ""))) and aside[2].lower() in MARKS:
            record.update({field: aside[1], cells.secrecy(aside[2]): "yes"})


def _mark(record: Record, field: str, text: str) -> None:
    """Anything but a plain no keeps a secret, and no other column can undo that."""
    if not text:
        return
    said, mark = cells.flag(text), "classified" if field == "classified" else "hidden"
    if field == "status":
        record.update(dict.fromkeys(filter(None, map(cells.secrecy, re.split("[;,|]", text))), "yes"))
    elif said is (field == "visible") or fold(text) in WORDS["open"]:
        record.setdefault(mark, "no")
    else:
        record[mark] = "yes"
        if said is None and not cells.secrecy(text):
            record.note(f"{field} {quoted(text)} is neither yes nor no, so to be safe it is {mark}.", field)
