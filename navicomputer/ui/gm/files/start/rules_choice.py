"""Picking a ruleset by its game."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from navicomputer.rulesets import DEFAULT, Listing, catalogue
from navicomputer.ui import theme
from navicomputer.ui.widgets.editors import Choice

_Index = QModelIndex | QPersistentModelIndex
_HEIGHT, _MARGIN = 46, 10
_Align = Qt.AlignmentFlag


class RulesChoice(Choice):
    """Its list has the published rules first, and a line on each."""

    def __init__(self, name: str) -> None:
        self._listed = sorted(catalogue().values(), key=lambda each: (not each.published, each.title))
        super().__init__({each.key: each.title for each in self._listed}, name)
        for row, each in enumerate(self._listed):
            self.setItemData(row, f"{each.origin}. {each.summary}", Qt.ItemDataRole.AccessibleDescriptionRole)
        self.setItemDelegate(_Rows(self._listed, self))
        self.set_value(DEFAULT)

    @property
    def description(self) -> str:
        return str(self.currentData(Qt.ItemDataRole.AccessibleDescriptionRole))


class _Rows(QStyledItemDelegate):
    def __init__(self, listed: list[Listing], parent: QWidget) -> None:
        super().__init__(parent)
        self._listed = listed

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        line = QFontMetrics(theme.text_font(12)).horizontalAdvance(self._listed[index.row()].summary)
        return QSize(line + 2 * _MARGIN, _HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        whole, state = option.rect, option.state  # type: ignore[attr-defined,unused-ignore]
        listing, area = self._listed[index.row()], whole.adjusted(_MARGIN, 6, -_MARGIN, -6)
        painter.save()
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(whole, QColor(theme.SELECTED))
        if index.row() and self._listed[index.row() - 1].published != listing.published:
            painter.setPen(QColor(theme.FAINT))
            painter.drawLine(whole.topLeft(), whole.topRight())
        for text, font, colour, corner in (
            (listing.title, theme.text_font(bold=True), theme.TEXT, _Align.AlignTop),
            (listing.origin, theme.text_font(12), theme.ACCENT if listing.published else theme.DIM, _Align.AlignRight),
            (listing.summary, theme.text_font(12), theme.DIM, _Align.AlignBottom),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(
                area, corner, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
            )
        painter.restore()
