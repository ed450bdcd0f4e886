"""What the GM sees when saving fails, a file is refused or the program goes wrong."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Protocol, cast

from PySide6.QtWidgets import QWidget

from navicomputer.refusal import Refusal
from navicomputer.slices import Sliced
from navicomputer.storage.backup_folders import backups_of
from navicomputer.storage.campaigns import opening_campaign, restoring
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.files.safety.errors import catch_errors
from navicomputer.ui.gm.files.safety.saving import SaveBanner, may_close, pick_campaign_file
from navicomputer.ui.widgets.controls import Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.layout import column
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView
from navicomputer.ui.widgets.task import FileTask, Task, waited_for

PROMISE = "A backup is restored as a new file. Nothing is overwritten."
NO_FILE = "This campaign has no file, and so no backups."


class RestoreDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, path: Path, trouble: str | None, open_path: Callable[[Path], None]
    ) -> None:
        self._path, self._open_path, self._backups = path, open_path, backups_of(path)
        self._restored = path
        model = RowsModel(("Saved", ""))
        model.show(
            [
                Row((f"{each.saved:%a %d %b %Y, %H:%M:%S}", "Before an upgrade" if each.before_upgrade else ""))
                for each in self._backups
            ]
        )
        self.list, self.summary, self.trouble = (
            RowsView(model, "Backups"),
            Label(wrap=True),
            Label(role="bad", wrap=True),
        )
        words = Label(PROMISE if self._backups else f"There are no backups of {path.name}.", "dim", wrap=True)
        content = column(self.trouble, self.list, self.summary, words, spacing=10, grow=self.list)
        super().__init__(parent, title, content, self._restore if self._backups else None, "Restore and open")
        self.trouble.say(trouble)
        self.describing = Task(self)
        self.finished.connect(self._stop_describing)
        self.list.selectionModel().currentRowChanged.connect(self._describe)
        self.list.doubleClicked.connect(self.ok.click)
        if self._backups:
            self.accepted.connect(self._open)
            self.list.selectRow(0)
            self.list.setFocus()
            self.fit(540, 440)
        else:
            self.list.hide()
            self.summary.hide()
            self.fit(480, self.heightForWidth(480))

    def _describe(self) -> None:
        self.summary.say("Reading it…\n", "dim")
        self.ok.forbid(None)
        self.describing.start(self._reading(self._backups[self.list.currentIndex().row()].path))

    def _stop_describing(self) -> None:
        self.describing.start(iter(()))

    def _reading(self, backup: Path) -> Sliced[None]:
        try:
            with closing((yield from opening_campaign(backup, read_only=True))) as campaign:
                ship, last = campaign.state.ship, campaign.undoes or "none"
                where = "in hyperspace" if ship.voyage else f"at {ship.place.name}"
                log = f"Log entries: {campaign.log_length:,}. Last action: {last}."
                self.summary.say(f"{campaign.world.moment(campaign.state.now)}. {ship.name} is {where}.\n{log}", "")
        except Refusal as refusal:
            self.summary.say(str(refusal), "bad")
            self.ok.forbid(str(refusal))

    def _restore(self) -> None:
        backup = self._backups[self.list.currentIndex().row()]
        self._restored = waited_for(self, "Restoring the backup", restoring(self._path, backup))

    def _open(self) -> None:
        self._open_path(self._restored)


def offer_restore(parent: QWidget, path: Path, reason: str, open_path: Callable[[Path], None]) -> None:
    RestoreDialog(parent, "Can't open the campaign", path, reason, open_path).open()


class _Opens(Protocol):
    def open_path(self, path: Path) -> None: ...


def commands(bridge: Bridge, window: QWidget) -> list[Command]:
    def save_copy(path: Path) -> Sliced[None]:
        yield from bridge.campaign.saving_copy(path)
        bridge.told.emit(f"Saved a copy as {path}")

    def ask_where() -> None:
        pick_campaign_file(
            bridge, window, "Save a copy", "copy", lambda path: FileTask(window, save_copy(path), bridge.attempt)
        )

    def restore() -> None:
        path, backup_schedule = bridge.campaign.archive.path, bridge.campaign.backup_schedule
        assert path
        trouble = (
            f"The last backup failed: {backup_schedule.problem}."
            if backup_schedule and backup_schedule.problem
            else None
        )
        RestoreDialog(window, "Restore a backup", path, trouble, cast(_Opens, window).open_path).open()

    def no_file() -> str | None:
        return None if bridge.campaign.archive.path else NO_FILE

    return [
        Command(Menu.FILES, "Save a copy…", ask_where),
        Command(Menu.FILES, "Restore a backup…", restore, objection=no_file),
    ]


__all__ = ["SaveBanner", "catch_errors", "commands", "may_close", "offer_restore"]
