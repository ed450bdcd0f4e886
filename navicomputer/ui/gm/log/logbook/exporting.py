"""Export the logbook."""

from collections.abc import Generator
from pathlib import Path

from PySide6.QtWidgets import QApplication, QComboBox, QFormLayout, QPlainTextEdit, QWidget

from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.session.campaign import Campaign
from navicomputer.engine.story.opening import beats, tell_story
from navicomputer.storage.file_names import file_stem
from navicomputer.storage.logbook import FORMATS, Format, export
from navicomputer.storage.logbook.edition import Edition
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.dialog import Dialog, pick_new_file
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import column

PLAYERS = "Only what the crew knows: safe to hand out."
GM = "Everything, with secrets, difficulties and private notes. Don't hand it out."


def evening_titles(campaign: Campaign) -> dict[int | None, str]:
    """Newest first, each with the date that it began on."""
    titles: dict[int | None, str] = {}
    for number, first in reversed(list(enumerate(campaign.state.log_edits.evenings, start=1))):
        found = campaign.events(LogFilter(numbers=range(first, first + 1)))
        began = f"from {campaign.state.calendar.date(found[0][1].time)}" if found else "just begun"
        titles[number] = f"Evening {number}, {began}"
    return titles


class RecapDialog(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self._bridge = bridge
        self.evening = Choice(evening_titles(bridge.campaign), "Evening")
        self.evening.set_value(bridge.campaign.last_evening)
        self.recap = QPlainTextEdit()
        self.recap.setAccessibleName("Recap")
        self.copy = Button("Copy", lambda: QApplication.clipboard().setText(self.recap.toPlainText()))
        content = column(
            self.evening, self.recap, Label("Only what the crew knows. Change it as you like.", "dim"), grow=self.recap
        )
        super().__init__(window, "Recap an evening", content, self._play, "Play it on the cockpit", (self.copy,))
        self.fit(640, 520)
        self.evening.currentIndexChanged.connect(lambda: self.task.start(self._fill()))
        self.task.start(self._fill())

    def _fill(self) -> Generator[None, None, None]:
        campaign, told = self._bridge.campaign, []
        numbers = campaign.state.log_edits.evening(self.evening.value(), campaign.log_length)
        for event in campaign.entries(LogFilter(secret=False, numbers=numbers)):
            told.append(event)
            yield
        self.recap.setPlainText("\n".join(beats(told)))

    def _play(self) -> None:
        self._bridge.do(tell_story(title="Previously", text=self.recap.toPlainText()))


class ExportDialog(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self._bridge, self._written = bridge, False
        self.edition, self.form, self._note = QComboBox(), QComboBox(), Label(wrap=True)
        self.edition.addItems(["The players'", "The GM's"])
        self.form.addItems([form.title for form in FORMATS.values()])
        fields = QFormLayout()
        for name, box in (("Format", self.form), ("Edition", self.edition)):
            box.setAccessibleName(name)
            fields.addRow(name, box)
        self.evening = Choice({None: "The whole log"} | evening_titles(bridge.campaign), "Evening")
        if self.evening.count() > 1:
            fields.addRow("Evening", self.evening)
        fields.addRow(self._note)
        super().__init__(window, "Export the logbook", fields, self._ask_where, "Export…")
        self.setMinimumWidth(480)
        self.edition.currentIndexChanged.connect(self._explain)
        self._explain()

    @property
    def _players(self) -> bool:
        return self.edition.currentIndex() == 0

    def _explain(self) -> None:
        self._note.say(*((PLAYERS, "dim") if self._players else (GM, "secret")))

    def _ask_where(self) -> None:
        campaign, form = self._bridge.campaign, list(FORMATS.values())[self.form.currentIndex()]
        name = file_stem(campaign.state.name)
        folder = campaign.archive.path.parent if campaign.archive.path else Path.home()
        part = f"evening {self.evening.value()}" if self.evening.value() else "logbook"
        suggested = folder / f"{name} {part}{'' if self._players else ' (GM)'}{form.suffix}"
        kinds = f"{form.suffix[1:].upper()} files (*{form.suffix})"
        pick_new_file(
            self, "Export the logbook", kinds, suggested, lambda path: self.task.start(self._write(form, path))
        )

    def _write(self, form: Format, path: Path) -> Generator[None, None, None]:
        self.ok.forbid("The logbook is being written.")
        self._note.say("Writing…", "dim")
        try:
            yield from export(Edition(self._bridge.campaign, self._players, evening=self.evening.value()), form, path)
        finally:
            self.ok.forbid(None)
            self._explain()
        self._bridge.told.emit(f"Wrote {path}")
        self._written = True
        self.accept()

    def accept(self) -> None:
        if self._written:
            super().accept()
