"""The Story panel's list: the prepared things, under their chapters."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QTableView

from navicomputer.engine.model.chapters import Chapter, Sort
from navicomputer.engine.model.log import searchable
from navicomputer.engine.story.prepared import BLOCKADES, Item
from navicomputer.ui import theme
from navicomputer.ui.widgets.controls import tooltip, write, write_pair
from navicomputer.ui.widgets.rows import ROOT, Index

_CALLED = {
    Sort.EVENT: ("Event", "Events"),
    Sort.DEADLINE: ("Deadline", "Deadlines"),
    Sort.JOB: ("Job", "Jobs"),
    Sort.SHIP: ("Ship", "Other ships"),
    **dict.fromkeys(BLOCKADES, ("Blockade", "Blockades")),
    Sort.TERRITORY: ("Territory", "Territories"),
    Sort.SYSTEM: ("System", "Systems and dossiers"),
    Sort.LANE: ("Lane", "Lanes"),
}
_HEIGHT = 38


class Heading(NamedTuple):
    name: str
    is_chapter: bool
    """What is in no chapter is listed under its sort."""


Entry = Heading | Item


def grouped(items: Sequence[Item], chapters: Sequence[Chapter], typed: str) -> dict[Heading, list[Item]]:
    """Only what has all the typed words, in its own text or in its chapter's name."""
    groups: dict[Heading, list[Item]] = {Heading(chapter.name, True): [] for chapter in chapters}
    homes = {key: heading for chapter, heading in zip(chapters, groups, strict=True) for key in chapter.keys}
    loose = {sort: Heading(plural, False) for sort, (_, plural) in _CALLED.items()}
    for item in items:
        groups.setdefault(homes.get(item.filed_as) or loose[item.sort], []).append(item)
    if not (words := searchable(typed).split()):
        return groups
    for heading, held in groups.items():
        for word in (word for word in words if word not in searchable(heading.name)):
            held[:] = [item for item in held if word in item.words]
    return {heading: held for heading, held in groups.items() if held}


class OutlineModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.groups: dict[Heading, list[Item]] = {}
        self.folded: Collection[Heading] = ()
        self.entries: list[Entry] = []

    def show(self, groups: dict[Heading, list[Item]], folded: Collection[Heading]) -> None:
        self.beginResetModel()
        self.groups, self.folded, self.entries = groups, folded, []
        for heading, items in groups.items():
            self.entries += [heading] if heading in folded else [heading, *items]
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        entry = self.entries[index.row()]
        text = entry.name if isinstance(entry, Heading) else f"{entry.name}: {entry.standing}\n{entry.detail[:400]}"
        return text if role == Qt.ItemDataRole.DisplayRole else tooltip(text)


class _Painter(QStyledItemDelegate):
    def __init__(self, model: OutlineModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        entry, area = self._model.entries[index.row()], QRectF(option.rect)
        if isinstance(entry, Heading):
            area.adjust(0, 8, 0, -2)
            painter.fillRect(area, QColor(theme.RAISED))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(theme.SELECTED))
        if isinstance(entry, Heading):
            self._heading(painter, area, entry)
        else:
            self._item(painter, area.adjusted(10, 2, -8, -2), entry)

    def _heading(self, painter: QPainter, area: QRectF, heading: Heading) -> None:
        items = self._model.groups[heading]
        over = sum(item.over for item in items)
        painter.setFont(theme.text_font(9))
        write(painter, area.adjusted(8, 0, 0, 0), "▶" if heading in self._model.folded else "▼", theme.DIM)
        painter.setFont(theme.display_font(13, bold=heading.is_chapter))
        tally, colour = (
            f"{over} of {len(items)} over" if over else "",
            theme.ACCENT if heading.is_chapter else theme.DIM,
        )
        write_pair(painter, area.adjusted(24, 0, -8, 0), heading.name, tally, colour, theme.DIM)

    def _item(self, painter: QPainter, area: QRectF, item: Item) -> None:
        half = area.height() / 2
        colour = theme.DIM if item.over else theme.BAD if item.late else theme.SECRET if item.secret else theme.GOOD
        painter.setFont(theme.text_font(13))
        name_colour = theme.DIM if item.over else theme.TEXT
        write_pair(painter, area.adjusted(0, 0, 0, -half), item.name, item.standing, name_colour, colour)
        painter.setFont(theme.text_font(11))
        detail = " ".join(item.detail[:200].split())
        write(painter, area.adjusted(0, half, 0, 0), f"{_CALLED[item.sort][0]} · {detail}", theme.DIM)


class Outline(QTableView):
    """A table of one column, because a list view would lay out every row after each change."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = OutlineModel()
        self.rows.setParent(self)
        self.setModel(self.rows)
        self.setItemDelegate(_Painter(self.rows))
        self.setAccessibleName("All that is prepared")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(2 * _HEIGHT)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_HEIGHT)

    @property
    def current(self) -> Entry | None:
        index = self.currentIndex()
        return self.rows.entries[index.row()] if index.isValid() else None

    @property
    def selected(self) -> list[Item]:
        entries = (self.rows.entries[index.row()] for index in self.selectedIndexes())
        return [entry for entry in entries if isinstance(entry, Item)]
