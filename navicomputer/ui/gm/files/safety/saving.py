"""When actions aren't reaching the file, or backups fail: the banner, and the question on closing."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QFrame, QWidget

from navicomputer.resources import campaigns_folder
from navicomputer.slices import Sliced, on_a_thread
from navicomputer.storage.opening import READ_ONLY
from navicomputer.storage.writing import SUFFIX
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.dialog import Dialog, pick_new_file
from navicomputer.ui.widgets.layout import row
from navicomputer.ui.widgets.task import Attempt, Cancelled, FileTask, waited_for

WATCH_MS = 500


def pick_campaign_file(bridge: Bridge, parent: QWidget, title: str, tag: str, then: Callable[[Path], object]) -> None:
    archive = bridge.campaign.archive
    folder = archive.path.parent if archive.path and not archive.problem else campaigns_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    name = f"{archive.path.stem if archive.path else 'Campaign'} {tag}{SUFFIX}"
    pick_new_file(parent, title, f"Campaigns (*{SUFFIX})", folder / name, then)


def _save_elsewhere(bridge: Bridge, parent: QWidget, attempt: Attempt) -> None:
    def move(path: Path) -> Sliced[None]:
        yield from bridge.campaign.saving_as(path)
        bridge.changed.emit()
        bridge.told.emit(f"Saved. The campaign is now kept in {path}")

    pick_campaign_file(
        bridge, parent, "Save elsewhere", "continued", lambda path: FileTask(parent, move(path), attempt)
    )


class SaveBanner(QFrame):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.setObjectName("unsaved")
        self.setAccessibleName("Trouble with saving")
        self.message = Label(wrap=True)
        self.retry = Button("Try again", self._try_again)
        self.elsewhere = Button("Save elsewhere…", lambda: _save_elsewhere(bridge, self.window(), bridge.attempt))
        self.setLayout(row(self.message, self.retry, self.elsewhere, margin=6, grow=self.message))
        self.hide()
        bridge.changed.connect(self.refresh)
        # The file can be taken away, and a backup can fail, with no action to announce it.
        watch = QTimer(self)
        watch.timeout.connect(self._look)
        watch.start(WATCH_MS)
        # Shown before it has a parent, it would be a window of its own.
        QTimer.singleShot(0, self, self.refresh)

    def _look(self) -> None:
        self._bridge.campaign.archive.watch()
        self.refresh()

    def refresh(self) -> None:
        archive, backup_schedule = self._bridge.campaign.archive, self._bridge.campaign.backup_schedule
        if archive.problem and (archive.problem != READ_ONLY or archive.unsaved):
            self._say(
                f"Not saving: {archive.problem}. You can play on, but save elsewhere before you close.", theme.BAD
            )
            self.retry.forbid(archive.barred and "Nothing more can be written to this file.")
        elif backup_schedule and backup_schedule.problem:
            self._say(_backup_failed(backup_schedule.problem), theme.WARN)
            self.retry.forbid(None)
        else:
            self.hide()

    def _say(self, words: str, colour: str) -> None:
        if words != self.message.text():
            self.message.setText(words)
            tint = theme.faded(colour, 0.2).getRgb()
            self.setStyleSheet(f"#unsaved {{ background: rgba{tint}; border: 1px solid {colour}; border-radius: 6px }}")
        self.show()

    def _try_again(self) -> None:
        archive, backup_schedule = self._bridge.campaign.archive, self._bridge.campaign.backup_schedule
        archive.flush()
        if backup_schedule and backup_schedule.problem and not archive.problem:
            with suppress(Cancelled):
                waited_for(self.window(), "Making a backup", on_a_thread(backup_schedule.take))
        self.refresh()
        if archive.problem:
            self._bridge.refused.emit(f"Still not saving: {archive.problem}.")
        elif backup_schedule and backup_schedule.problem:
            self._bridge.refused.emit(f"The backup failed again: {backup_schedule.problem}.")
        else:
            self._bridge.told.emit("Everything is saved.")


def _backup_failed(why: str) -> str:
    return f"The campaign is saved, but a backup failed: {why}."


class UnsavedDialog(Dialog):
    """Accepted once the campaign is saved, or the GM gives it up."""

    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        words = f"The campaign is not saved: {bridge.campaign.archive.problem}. Save it elsewhere before you close."
        self.discard = Button("Close without saving", lambda: self.done(QDialog.DialogCode.Accepted), "danger")
        super().__init__(window, "Not saved", Label(words, wrap=True), self._ask, "Save elsewhere…", (self.discard,))
        self._bridge = bridge
        self.ok.setFocus()

    def _ask(self) -> None:
        _save_elsewhere(self._bridge, self, self._save)

    def _save(self, save: Callable[[], object]) -> None:
        self.attempt(save)
        self.accept()

    def accept(self) -> None:
        if not self._bridge.campaign.archive.unsaved:
            super().accept()


def may_close(bridge: Bridge, window: QWidget) -> bool:
    archive, backup_schedule = bridge.campaign.archive, bridge.campaign.backup_schedule
    archive.check()
    if archive.unsaved:
        archive.flush()
    if backup_schedule and not archive.unsaved:
        # The closing backup is made now, while there is still a window to tell of its failure.
        known = backup_schedule.problem
        try:
            waited_for(window, "Making a backup", on_a_thread(backup_schedule.take))
        except Cancelled:
            return False
        if backup_schedule.problem and not known and not archive.unsaved:
            Dialog(window, "No backup", Label(_backup_failed(backup_schedule.problem), wrap=True)).exec()
    return not archive.unsaved or UnsavedDialog(bridge, window).exec() == QDialog.DialogCode.Accepted
