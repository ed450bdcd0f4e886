"""A new campaign: its rules, its ship and where it starts."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QFormLayout, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from navicomputer.dates.ready import ready_calendars
from navicomputer.engine.actions.gm import Title
from navicomputer.engine.model.fields import asked_first
from navicomputer.engine.model.ship import ShipDesign
from navicomputer.engine.session.new_campaign import create_world, to_set_up
from navicomputer.galaxy.chart import Chart
from navicomputer.refusal import checked
from navicomputer.rulesets import DEFAULT, Listing, catalogue, ruleset_named
from navicomputer.storage.charts import shipped_chart
from navicomputer.storage.samples import create_in_folder, ready_ships
from navicomputer.ui import theme
from navicomputer.ui.widgets.controls import Entry, Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.form import Form
from navicomputer.ui.widgets.layout import column, empty
from navicomputer.ui.widgets.search import SystemBox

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


def _entered(box: Entry) -> str:
    return box.text().strip() or box.placeholderText()


class NewCampaign(Dialog):
    def __init__(self, window: QWidget, open_path: Callable[[Path], None]) -> None:
        self.rules = RulesChoice("Rules")
        self.ship, self.origin = Choice({}, "Ship"), SystemBox(self._chart, "Starting system")
        self._summary, form = Label(role="dim", wrap=True), QFormLayout()
        self._summary.setFixedHeight(38)
        self._summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        form.addRow("Rules", self.rules)
        form.addRow("", self._summary)
        form.addRow("Ship", self.ship)
        form.addRow("Starting system", self.origin)
        self.name, self.ship_name, self.date = Entry(), Entry(), Entry()
        self.calendar = Choice({title: title for title in ready_calendars()})
        for title, box in (
            ("Ship's name", self.ship_name),
            ("Campaign's name", self.name),
            ("Calendar", self.calendar),
            ("Date", self.date),
        ):
            box.setAccessibleName(title)
            form.addRow(title, box)
        self._firsts = column()
        form.addRow(self._firsts)
        form.addRow("", Label("The ship, its crew and the house rules can be changed later.", "dim"))
        super().__init__(window, "New campaign", form, self._create, "Start")
        self.accepted.connect(lambda: open_path(self._path))
        self.rules.currentIndexChanged.connect(self._follow_rules)
        self._follow_rules()
        for changed in (self.ship.currentIndexChanged, self.calendar.currentIndexChanged, self.ship_name.textChanged):
            changed.connect(self._suggest)
        self._suggest()
        self.setMinimumWidth(540)
        self.resize(540, self.heightForWidth(540))
        self.rules.setFocus()

    def _chart(self) -> Chart:
        return shipped_chart(self._ruleset.chart)

    def _follow_rules(self) -> None:
        self._ruleset = ruleset_named(self.rules.value())
        self._ships = ready_ships(self._ruleset)
        self._summary.setText(self.rules.description)
        self.ship.offer({index: f"{ship.name}, {ship.model}" for index, ship in enumerate(self._ships)})
        self.origin.setText(self._ruleset.demo.origin)
        empty(self._firsts)
        names = asked_first(self._ruleset.rules)
        self.house = Form(self._ruleset.rules, self._chart, only=names) if names else None
        if self.house:
            self._firsts.addWidget(self.house)

    def _suggest(self) -> None:
        """A box that is left empty takes what it shows."""
        if self.ship.count():
            self.ship_name.setPlaceholderText(self._ships[self.ship.value()].name)
        self.name.setPlaceholderText(_entered(self.ship_name))
        self.date.setPlaceholderText(ready_calendars()[self.calendar.value()].moment(0))

    def _create(self) -> None:
        design, house_rules = self._ships[self.ship.value()], self.house.values() if self.house else None
        origin = self.origin.text().strip()
        design = checked(ShipDesign, dict(design) | {"name": _entered(self.ship_name)})
        name = checked(Title, {"name": _entered(self.name)}).name
        world = create_world(self._ruleset, self._chart(), design, origin, name, house_rules=house_rules)
        self._path = create_in_folder(to_set_up(world, ready_calendars()[self.calendar.value()], _entered(self.date)))
