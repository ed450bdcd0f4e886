"""Choosing a calendar, and editing it."""

from contextlib import suppress

from PySide6.QtWidgets import QFormLayout, QPlainTextEdit, QWidget

from navicomputer.dates.as_lines import CalendarText
from navicomputer.dates.calendar import Calendar
from navicomputer.dates.reading import read_date
from navicomputer.dates.ready import ready_calendars
from navicomputer.engine.actions.date import set_calendar
from navicomputer.gametime import DAY
from navicomputer.refusal import Refusal
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Entry, Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import column, row

_OWN = "This campaign's own"
_MONTHS = "One to a line: name, days. A festival week is a short month, and a holiday has 1 day."
_ERAS = "One to a line: name, the year it begins in, and whether it calls that year 0 or 1."


class CalendarDialog(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self._bridge, self._now, own = bridge, bridge.world.now, bridge.world.state.calendar
        self._offered = {
            title: ready.but(first_day=ready.first_day - self._now // DAY) if ready.months else ready
            for title, ready in ready_calendars().items()
        }
        in_use = next((key for key, each in self._offered.items() if each.but(first_day=own.first_day) == own), _OWN)
        self._offered[in_use] = self._last_read = own
        self.ready = Choice({title: title for title in self._offered}, "Start from")
        self.today, self.week, self.before = Entry(), Entry(), Entry()
        self.months, self.eras = QPlainTextEdit(), QPlainTextEdit()
        self.months.setPlaceholderText("With no months, days are only counted.")
        self.eras.setPlaceholderText("ABY, 0, 0")
        self.before.setPlaceholderText("such as BBY, which counts down")
        self.summary = Label(wrap=True)
        self.summary.setMinimumHeight(2 * self.summary.fontMetrics().lineSpacing() + 4)
        super().__init__(window, "Calendar", self._laid_out(), self._apply)
        self.ready.set_value(in_use)
        self._fill()
        self.ready.activated.connect(self._fill)
        for box in (self.months, self.eras, self.week, self.before, self.today):
            box.textChanged.connect(self._preview)
        self.fit(720, 600)

    def _laid_out(self) -> QWidget:
        top, bottom, page = QFormLayout(), QFormLayout(), QWidget()
        for form, name, box in (
            (top, "Start from", self.ready),
            (top, "Today is", self.today),
            (bottom, "Days of the week", self.week),
            (bottom, "Years before the first era", self.before),
        ):
            box.setAccessibleName(name)
            form.addRow(name, box)
        self.week.setToolTip("Their names, or how many there are")
        lists = row(spacing=14)
        for name, hint, lines in (("Months", _MONTHS, self.months), ("Eras", _ERAS, self.eras)):
            lines.setAccessibleName(name)
            lines.setTabChangesFocus(True)
            lists.addLayout(column(Label(name, "heading"), lines, Label(hint, "dim", wrap=True), grow=lines), 1)
        page.setLayout(column(top, lists, bottom, self.summary, spacing=10, grow=lists))
        return page

    def _fill(self) -> None:
        calendar = self._offered[self.ready.value()]
        text = CalendarText.of(calendar)
        self.months.setPlainText(text.months)
        self.eras.setPlainText(text.eras)
        self.week.setText(text.week)
        self.before.setText(text.before)
        self.today.setText(calendar.date(self._now))
        self._preview()

    def _read(self) -> Calendar:
        text = CalendarText(self.months.toPlainText(), self.week.text(), self.eras.toPlainText(), self.before.text())
        calendar = text.read().but(first_day=self._last_read.first_day)
        if not self.today.isModified():
            self._follow_renaming(calendar)
        today = read_date(self.today.text(), calendar, self._now)
        self._last_read = calendar.but(first_day=calendar.count_at(today) - self._now // DAY)
        return self._last_read

    def _follow_renaming(self, calendar: Calendar) -> None:
        """Where today's month or era no longer has its name, today keeps its place in the calendar."""
        with suppress(Refusal):
            read_date(self.today.text(), calendar, self._now)
            return
        self.today.blockSignals(True)
        self.today.setText(calendar.date(self._now))
        self.today.blockSignals(False)

    def _preview(self) -> None:
        self.problem.say(None)
        try:
            calendar = self._read()
        except Refusal as refusal:
            self.summary.say(str(refusal), "bad")
            return
        week, month, year = calendar.spans
        self.summary.say(
            f"It is {calendar.in_full(self._now)}. A week is {week} days, a month {month} and a year {year:,}.\n"
            "No time passes. The log, and all that is planned, stay as far from today as they are.",
            "dim",
        )

    def _apply(self) -> None:
        self.summary.say(None)
        self._bridge.do(set_calendar(calendar=self._read()))
