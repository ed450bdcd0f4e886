"""How the files were read, for the GM to correct: columns, the kind of chart, the encoding and unknown regions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem, QWidget

from navicomputer.galaxy.regions import Region
from navicomputer.storage.charts.entries import ChartFile
from navicomputer.storage.charts.headings import HEADINGS
from navicomputer.storage.charts.reading.units import unit_of
from navicomputer.storage.charts.table import IGNORE, Corrections
from navicomputer.ui.gm.files.importing.lines import plain_table
from navicomputer.ui.widgets.controls import Label, tooltip
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import column, row
from navicomputer.words import counted

_FIELDS = {IGNORE: "Not used"} | {field: field.replace("_", " ").capitalize() for field in HEADINGS}
_FIELDS |= {
    "column": "Square's letter",
    "row": "Square's number",
    "aliases": "Other names",
    "catalogue": "Catalogue number",
    "within": "Region, if it names one",
    "visible": "Visible to players",
    "status": "Hidden, if it says so",
    "across": "Across its square",
    "down": "Down its square",
    "id": "Chart id",
    "lane": "Lane's name",
    "kind": "Lane's kind",
    "major": "Lane is major",
    "stops": "Lane's stops",
    "from": "Leg's start",
    "to": "Leg's end",
}
_REGIONS = {None: "Which region?"} | {region: region.value for region in Region}
_KINDS = {None: "Automatic", "grid": "A grid of squares", "stars": "A field of stars"}
_UNITS = {"ly": "Light years", "pc": "Parsecs"}
_ENCODINGS = {
    "": "Unicode or Western European",
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
}
_MOST_ROWS = 150


class _Row(NamedTuple):
    key: str | tuple[str, str]
    """A region's name, or a table's name and a column's number."""
    title: str
    values: str
    choice: object


class Corrector(QWidget):
    corrected = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.corrections = Corrections()
        self.kind, self.encoding = Choice(_KINDS, "Kind of chart"), Choice(_ENCODINGS, "Encoding")
        self.unit, self._unit_row = Choice(_UNITS, "Unit of the stars' positions"), QWidget()
        self._unit_row.setLayout(row(Label("Unit", "dim"), self.unit, grow=self.unit))
        self._unit_row.hide()
        self.choices: dict[str | tuple[str, str], Choice] = {}
        self.table = QTableWidget(0, 3)
        plain_table(self.table, "How the files are read", row_height=30)
        self.table.setHorizontalHeaderLabels(["In the file", "Read as", "Values"])
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.table.setColumnWidth(0, 210)
        self.table.setColumnWidth(1, 170)
        self.kind.activated.connect(lambda: self._correct(kind=self.kind.value()))
        self.encoding.activated.connect(lambda: self._correct(encoding=self.encoding.value()))
        self.unit.activated.connect(lambda: self._correct(unit=self.unit.value()))
        kind = row(Label("Kind", "dim"), self.kind, grow=self.kind)
        encoding = row(Label("Encoding", "dim"), self.encoding, grow=self.encoding)
        self.setLayout(column(row(kind, self._unit_row, encoding, spacing=14), self.table))

    def list(self, files: Sequence[ChartFile]) -> None:
        """The same rows keep their boxes, so that the one being changed keeps the focus."""
        stars = [(table, reading) for file in files for table, reading in file.readings if "z" in reading.values()]
        self._unit_row.setVisible(bool(stars))
        if stars:
            self.unit.set_value(unit_of(*stars[0], self.corrections).key)
        rows = self._rows(files)[:_MOST_ROWS]
        if self.choices.keys() != {it.key for it in rows}:
            self.table.setRowCount(0)
            self.table.setRowCount(len(rows))
            self.choices = {}
            for index, it in enumerate(rows):
                box = self.choices[it.key] = Choice(_REGIONS if isinstance(it.key, str) else _FIELDS, it.title)
                box.activated.connect(partial(self._chosen, it.key))
                self.table.setCellWidget(index, 1, box)
        places = {key: index for index, key in enumerate(self.choices)}
        for it in rows:
            self.choices[it.key].set_value(it.choice)
            for place, text in ((0, it.title), (2, it.values)):
                item = QTableWidgetItem(text)
                item.setToolTip(tooltip(text))
                self.table.setItem(places[it.key], place, item)

    def _rows(self, files: Sequence[ChartFile]) -> Sequence[_Row]:
        unknown = sum((file.unknown_regions for file in files), Counter[str]())
        rows = [
            _Row(name, f"Region “{name}”", counted(count, "row"), self.corrections.regions.get(name))
            for name, count in unknown.most_common(_MOST_ROWS // 3)
        ]
        readings = [it for file in files for it in file.readings]
        for table, reading in readings:
            for index in sorted(range(len(table.values)), key=lambda index: index not in reading):
                title = table.heading(index) or f"Column {index + 1}"
                title += f" ({table.name})" if len(readings) > 1 else ""
                if values := " · ".join(text[:40] for text in [*dict.fromkeys(table.values[index])][:5]):
                    rows.append(_Row((table.name, f"#{index + 1}"), title, values, reading.get(index, IGNORE)))
        return rows

    def _chosen(self, key: str | tuple[str, str], _: int) -> None:
        value = self.choices[key].value()
        if isinstance(key, str):
            regions = {**self.corrections.regions, key: value}
            self._correct(regions={name: region for name, region in regions.items() if region})
        else:
            self._correct(columns={**self.corrections.columns, key: value})

    def _correct(self, **changes: Any) -> None:
        self.corrections = replace(self.corrections, **changes)
        self.corrected.emit()
