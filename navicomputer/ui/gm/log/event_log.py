"""The event log, newest first, fetched from the campaign's file a page at a time."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtWidgets import QFrame, QMenu, QPlainTextEdit, QWidget

from navicomputer.dates.calendar import Calendar
from navicomputer.engine.actions import edit_log
from navicomputer.engine.model.log import Event, Kind, LogEdits, LogFilter
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.log.entries import Entries, EntriesModel, EntryRow
from navicomputer.ui.widgets.controls import Button, Entry, Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import boxed, column, row, scrolling
from navicomputer.ui.widgets.rows import ROOT, Index, Row

PAGE = 20
KEPT = 10 * PAGE


class Reword(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget, number: int, event: Event) -> None:
        self.words = QPlainTextEdit(event.public or "")
        self.words.setAccessibleName("The crew's log says")
        self.words.setPlaceholderText("Nothing: the crew's log leaves it out")
        self.words.setTabChangesFocus(True)
        content = column(
            Label("Your log says", "dim"),
            Label(event.text[:400], wrap=True),
            Label("The crew's log says", "dim"),
            self.words,
            grow=self.words,
        )

        def reword() -> None:
            if (text := self.words.toPlainText()) != (event.public or ""):
                bridge.do(edit_log.reword_entry(entry=number, text=text))

        super().__init__(window, "Reword for the crew", content, reword)
        self.fit(520, 280)
        self.words.setFocus()
        self.words.selectAll()


def entry_menu(bridge: Bridge, parent: QWidget, number: int, event: Event) -> QMenu:
    menu, edits = QMenu(parent), bridge.world.state.log_edits
    menu.aboutToHide.connect(menu.deleteLater)
    title = "Reword for the crew…" if event.public else "Tell the crew…"
    menu.addAction(title, lambda: Reword(bridge, parent, number, event).open())
    if event.public:
        menu.addAction("Hide from the crew", partial(bridge.attempt, bridge.do, edit_log.hide_entry(entry=number)))
    if number in edits.told:
        menu.addAction(
            "Put back as it was written", partial(bridge.attempt, bridge.do, edit_log.restore_entry(entry=number))
        )
    menu.addSeparator()
    if number in edits.evenings:
        menu.addAction(
            "No evening begins here", partial(bridge.attempt, bridge.do, edit_log.unmark_evening(entry=number))
        )
    else:
        menu.addAction(
            "An evening begins here", partial(bridge.attempt, bridge.do, edit_log.begin_evening(entry=number))
        )
    return menu


def in_full(event: Event) -> str:
    parts = [event.text]
    if event.public != event.text:
        parts.append(f"The crew's log says: {event.public}" if event.public else "The crew's log has nothing of this.")
    for tally in event.tallies:
        parts.append("\n".join([f"{tally.title}: {tally.text}", *(f"• {name}: {value}" for name, value in tally.rows)]))
    return "\n\n".join(parts)


def _row(number: int, event: Event, calendar: Calendar, edits: LogEdits) -> EntryRow:
    secret = event.public is None
    colour = theme.SECRET if secret else theme.WARN if event.kind is Kind.MISHAP else None
    text = " ".join(event.text.split("\n"))
    if secret:
        text = f"[{'hidden' if number in edits.told else 'secret'}] {text}"
    elif number in edits.told:
        text = f"[reworded] {text}"
    if begins := number in edits.evenings:
        text = f"Evening {edits.evenings.index(number) + 1} · {text}"
    when = calendar.moment(event.time)
    return EntryRow((when, text), f"{when}\n{in_full(event)}", colour, begins, number=number, event=event)


class LogModel(EntriesModel):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(("When", "What"))
        self._campaign = bridge.campaign
        self._wanted = LogFilter()
        self.calendar, self._edits = self._campaign.state.calendar, self._campaign.state.log_edits
        self._newest: tuple[int, Event] | None = None
        self._oldest: int | None = None

    def look_for(self, wanted: LogFilter) -> None:
        """New entries go on top, and undone ones come off. With another filter, it starts again."""
        added = self._campaign.log_length - self._newest[0] if self._newest else 0
        latest = self._campaign.events(LogFilter(), most=added + 1 if 0 < added < PAGE else 1)
        seen, self._newest = self._newest, latest[0]
        state = self._campaign.state
        if self.calendar != state.calendar:
            seen, self.calendar = None, state.calendar
        if self._edits != state.log_edits:
            self._edits = state.log_edits
            if seen and seen[0] == self._newest[0] and wanted == self._wanted:
                self._reword_rows()
                return
            seen = None
        grown = self._newest[0] - seen[0] if seen and wanted == self._wanted else -1
        if grown == 0 and seen == self._newest:
            return
        if 0 < grown < PAGE and len(self.rows) < KEPT and wanted == LogFilter():
            *new, last = latest
            if last == seen:
                self.beginInsertRows(ROOT, 0, grown - 1)
                self.rows[:0] = [_row(*each, self.calendar, self._edits) for each in new]
                self.endInsertRows()
                return
        if seen and grown < 0 and wanted == self._wanted and self._drop_undone(self._newest):
            return
        # A view may ask for more in the middle of a reset, and there must be none until it is over.
        self._wanted, self._oldest = wanted, None
        self.beginResetModel()
        self.rows, oldest = self._page(None)
        self.endResetModel()
        self._oldest = oldest

    def _drop_undone(self, newest: tuple[int, Event]) -> bool:
        """Whether that entry is among the rows. If so, those above it have gone."""
        numbers = [(each.number, each.event) for each in self.rows if isinstance(each, EntryRow)]
        undone = numbers.index(newest) if newest in numbers else 0
        if undone:
            self.beginRemoveRows(ROOT, 0, undone - 1)
            del self.rows[:undone]
            self.endRemoveRows()
        return bool(undone)

    def _reword_rows(self) -> None:
        """As many as were shown, so that the GM keeps their place."""
        found = self._campaign.events(self._wanted, most := max(PAGE, len(self.rows)))
        self._oldest = None
        self.show([_row(*each, self.calendar, self._edits) for each in found])
        self._oldest = found[-1][0] if len(found) == most else None

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and self._oldest is not None

    def fetchMore(self, parent: Index) -> None:
        if not self.canFetchMore(parent):
            return
        (older, oldest), self._oldest = self._page(self._oldest), None
        if older:
            self.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(older) - 1)
            self.rows += older
            self.endInsertRows()
        self._oldest = oldest

    def _page(self, before: int | None) -> tuple[list[Row], int | None]:
        """With the number of its oldest entry, if there may be older ones."""
        found = self._campaign.events(self._wanted, PAGE, before)
        return [_row(*each, self.calendar, self._edits) for each in found], found[-1][0] if len(found) == PAGE else None


class EventLog(QFrame):
    def __init__(self, bridge: Bridge, ship: int | None = None) -> None:
        super().__init__()
        self._ship, self.model = ship, LogModel(bridge)
        self.view = Entries(self.model)
        self.view.activated.connect(self._open)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._offer)
        self._bridge = bridge
        self.words = Entry(name="Search the log", blank="Search the log")
        self.words.textChanged.connect(self._refresh)
        self.kind = Choice({None: "All kinds"} | {kind: kind.capitalize() for kind in Kind}, "Kind of entry")
        self.secrecy = Choice({None: "Everything", True: "Secrets", False: "Crew's log"}, "Secret or known")
        for choice in (self.kind, self.secrecy):
            choice.setMinimumContentsLength(7)
            choice.currentIndexChanged.connect(self._refresh)
        self.filter = Button("Filter", self._fold, "flat", "Show only some kinds of entry")
        self.filter.setCheckable(True)
        self.tools = boxed(row(self.words, self.filter, spacing=4, grow=self.words), "compact")
        self.filters = boxed(row(self.kind, self.secrecy, spacing=4), "compact")
        self.setLayout(column(self.tools, self.filters, self.view, margin=2, spacing=2, grow=self.view))
        self.filters.hide()
        bridge.answered.connect(self._refresh)
        self._refresh()

    def _fold(self) -> None:
        """A filter that is out of sight mustn't hide entries."""
        self.filters.setVisible(self.filter.isChecked())
        for choice in (self.kind, self.secrecy):
            choice.setCurrentIndex(0)

    def _refresh(self) -> None:
        self.model.look_for(
            LogFilter(words=self.words.text(), kind=self.kind.value(), secret=self.secrecy.value(), ship=self._ship)
        )

    def _offer(self, point: QPoint) -> None:
        if (index := self.view.indexAt(point)).isValid():
            entry = self.model.entry(index.row())
            entry_menu(self._bridge, self, entry.number, entry.event).popup(self.view.viewport().mapToGlobal(point))

    def _open(self, index: QModelIndex) -> None:
        def reword() -> None:
            dialog.reject()
            Reword(self._bridge, self, entry.number, entry.event).open()

        entry = self.model.entry(index.row())
        text = Label(in_full(entry.event), wrap=True)
        text.setAlignment(Qt.AlignmentFlag.AlignTop)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        dialog = Dialog(self, entry.cells[0], scrolling(text), extras=(Button("Reword for the crew…", reword),))
        dialog.fit(520, 380)
        dialog.open()
