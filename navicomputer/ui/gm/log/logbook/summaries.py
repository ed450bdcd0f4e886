"""The voyages with their best times, and the ledger of credits."""

from collections.abc import Generator

from PySide6.QtWidgets import QCheckBox, QWidget

from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.model.terms import plain
from navicomputer.gametime import duration
from navicomputer.storage.logbook.edition import RECORD_HEADINGS, VOYAGE_HEADINGS, Edition
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Label, unmarked
from navicomputer.ui.widgets.dates import date_width
from navicomputer.ui.widgets.dialog import WIDEST, Dialog
from navicomputer.ui.widgets.layout import column
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView

Summing = Generator[object, None, None]


class _Summary(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget, title: str, *tables: QWidget) -> None:
        self._campaign = bridge.campaign
        self.totals = Label(wrap=True)
        self.this_ship = QCheckBox(unmarked(f"Only {self._campaign.state.ship.name[:40]}"))
        super().__init__(window, title, column(self.totals, *tables, grow=tables[-1]), extras=(self.this_ship,))
        self.this_ship.toggled.connect(self._begin)
        self.fit(WIDEST, 600)
        self._begin()

    def _begin(self) -> None:
        self.totals.setText("Reading the log…")
        self.task.start(self._fill(self._campaign.state.ship.id if self.this_ship.isChecked() else None))

    def _fill(self, ship: int | None) -> Summing:
        raise NotImplementedError


class VoyagesDialog(_Summary):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self.records, self.voyages = RowsModel(RECORD_HEADINGS, figures_from=5), RowsModel(VOYAGE_HEADINGS)
        dates = date_width(window, bridge.world.state.calendar, 115)
        records = RowsView(self.records, "Best times", 3, (180, 180, 130, 0, dates + 15, 60))
        voyages = RowsView(self.voyages, "Voyages", 5, (dates, 190, 150, 150, 100))
        headings = Label("Best times", "heading"), Label("Voyages", "heading")
        super().__init__(bridge, window, "Voyages and best times", headings[0], records, headings[1], voyages)

    def _fill(self, ship: int | None) -> Summing:
        edition, rows = Edition(self._campaign, players=False, ship=ship), []
        yield from edition.find_voyages()
        for cells in edition.voyage_rows():
            rows.append(Row(cells))
            yield None
        self.voyages.show(rows[::-1])
        self.records.show([Row(cells) for cells in edition.record_rows()])
        flown = duration(sum(jump.ended - jump.departed for jump in edition.voyages.jumps))
        totals = f"Voyages: {len(rows):,}. Time in hyperspace: {flown}."
        self.totals.setText(totals if rows else "No voyages yet. Each is listed when the ship leaves hyperspace.")


class LedgerDialog(_Summary):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self.entries = RowsModel(("When", "Ship", "For", "Credits", "Balance"), figures_from=3)
        view = RowsView(
            self.entries, "Ledger", 2, (date_width(window, bridge.world.state.calendar, 130), 170, 0, 110, 110)
        )
        super().__init__(bridge, window, "Ledger of credits", view)

    def _fill(self, ship: int | None) -> Summing:
        rows, changes = [], []
        for page in self._campaign.pages(LogFilter(having="credits", ship=ship)):
            for event in page:
                change, balance = (int(str(event.detail[key])) for key in ("credits", "balance"))
                figures = ("+" if change > 0 else "") + plain(change), plain(balance)
                when = self._campaign.world.moment(event.time)
                cells = when, str(event.detail["ship"]), str(event.detail["for"]), *figures
                rows.append(Row(cells, event.text, theme.GOOD if change > 0 else None))
                changes.append(change)
            yield None
        self.entries.show(rows[::-1])
        received, spent = sum(max(0, each) for each in changes), -sum(min(0, each) for each in changes)
        totals = f"Received {received:,} cr. Spent {spent:,} cr." if rows else "No credits have changed hands yet."
        now = self._campaign.state.ship
        purse = f"owes {now.debt:,}" if now.debt else f"has {now.credits:,}"
        self.totals.setText(f"{totals} {now.name} {purse} cr.")
