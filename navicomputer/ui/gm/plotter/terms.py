"""A plot's numbers term by term, and the GM's word on them."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QFormLayout, QWidget

from navicomputer.engine.model.terms import Adjustment, Tally, Term
from navicomputer.engine.navigation.talents import halving
from navicomputer.gametime import USUAL_SPANS, Spans, parse_duration
from navicomputer.refusal import Refusal
from navicomputer.typed_numbers import whole
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button, Entry
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView

_LINE = 19
_LARGEST = 999


def read_amount(text: str, tally: Tally, spans: Spans = USUAL_SPANS) -> int:
    text = text.strip().replace("−", "-")
    sign, digits = -1 if text.startswith("-") else 1, text[1:].strip() if text[:1] in "+-" else text
    if tally.unit == "time":
        return sign * parse_duration(digits, spans)
    return whole(text, -_LARGEST, _LARGEST)


class Adjust(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget, tallies: Sequence[Tally], key: str) -> None:
        self._bridge, self._tallies = bridge, {tally.key: tally for tally in tallies}
        self.which = Choice({tally.key: f"{tally.title}, now {tally.text}" for tally in tallies}, "Number")
        self.which.set_value(key)
        self.amount, self.reason, self.total = Entry(), Entry(), Entry()
        form = QFormLayout()
        form.addRow("Number", self.which)
        for name, box, example in (
            ("Add", self.amount, "+5, -2 or, for a time, 6h"),
            ("Because", self.reason, "Under fire"),
            ("Or set the total to", self.total, ""),
        ):
            box.setAccessibleName(name)
            box.setPlaceholderText(example)
            box.setMaxLength(80)
            form.addRow(name, box)
        self.reset = Button("Back to the rules", self._reset, hint="Removes the GM's changes to this number")
        super().__init__(window, "Adjust a number", form, self._adjust, extras=(self.reset,))
        self.amount.setFocus()

    def _adjust(self) -> None:
        plan, tally = self._bridge.planning.ship.plan, self._tallies[self.which.value()]
        adjustment = plan.adjustments.get(tally.key, Adjustment()) if plan else Adjustment()
        if not (self.amount.text().strip() or self.total.text().strip()):
            raise Refusal("Give an amount to add, or a new total.")
        if self.amount.text().strip():
            amount = read_amount(self.amount.text(), tally, self._bridge.world.state.calendar.spans)
            term = Term(label=self.reason.text().strip() or "The GM's word", value=amount, by_gm=True)
            total = None if adjustment.total is None else adjustment.total + amount
            adjustment = Adjustment(terms=(*adjustment.terms, term), total=total)
        if self.total.text().strip():
            adjustment = adjustment.but(
                total=read_amount(self.total.text(), tally, self._bridge.world.state.calendar.spans)
            )
        self._set(adjustment)

    def _reset(self) -> None:
        if self.attempt(lambda: self._set(Adjustment())):
            self.accept()

    def _set(self, adjustment: Adjustment) -> None:
        tally = self._tallies[self.which.value()]
        self._bridge.adjust(tally.key, adjustment)


class Terms(RowsView):
    def __init__(self, bridge: Bridge) -> None:
        self.table = RowsModel(("Term", "Value"), figures_from=1)
        super().__init__(self.table, "The plot's numbers", widths=(0, 96))
        self._bridge = bridge
        self._keys: list[str] = []
        self.horizontalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(_LINE)
        self.verticalHeader().setDefaultSectionSize(_LINE)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.activated.connect(self._adjust_row)

    def show_tallies(self, tallies: Sequence[Tally], detailed: bool) -> None:
        """How the time adds up is a detail, but for what the GM has done to it."""
        self._keys, rows = [], []
        for tally in (each for each in tallies if each.terms):
            rows.append(Row((tally.title, tally.text), bold=True))
            for term, (label, value) in zip(tally.terms, tally.rows, strict=True):
                if detailed or tally.unit != "time" or term.by_gm:
                    figure = "" if len(tally.terms) == 1 and value == tally.text else value
                    rows.append(Row((f"   {label}", figure), label, theme.SECRET if term.by_gm else theme.DIM))
            self._keys += [tally.key] * (len(rows) - len(self._keys))
        is_laid = any(tally.key == "plotting" for tally in tallies)
        if tallies and not is_laid and (quicker := halving(self._bridge.planning)):
            rows.append(Row(("Plotting time", f"÷{2 ** len(quicker)}"), bold=True))
            rows += [Row((f"   {label}", "÷2"), label, theme.DIM) for label in quicker]
        self.table.show(rows)
        needs = QFontMetrics(theme.text_font(bold=True)).horizontalAdvance
        self.setColumnWidth(1, max((needs(row.cells[1]) for row in rows), default=0) + 12)
        self.setFixedHeight(_LINE * len(rows) + 2)
        self.setVisible(bool(rows))

    def objection(self) -> str | None:
        return None if self._bridge.planned() else "Choose a destination first: there is no plot to adjust."

    def adjust(self, key: str = "dc") -> None:
        if planned := self._bridge.planned():
            Adjust(self._bridge, self, (*planned.tallies, planned.time), key).open()
        else:
            self._bridge.refused.emit(self.objection())

    def _adjust_row(self, index: QModelIndex) -> None:
        if index.row() < len(self._keys):
            self.adjust(self._keys[index.row()])
