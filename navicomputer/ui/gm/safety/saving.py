"""When actions aren't reaching the file: the banner, and the question on closing."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QFrame, QWidget

from navicomputer.resources import campaigns_folder
from navicomputer.storage.campaigns import SUFFIX
from navicomputer.storage.opening import READ_ONLY
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.dialog import Dialog, pick_new_file
from navicomputer.ui.widgets.layout import row

WATCH_MS = 1000


def pick_campaign_file(bridge: Bridge, parent: QWidget, title: str, tag: str, then: Callable[[Path], object]) -> None:
    archive = bridge.campaign.archive
    folder = archive.path.parent if archive.path and not archive.problem else campaigns_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    name = f"{archive.path.stem if archive.path else 'Campaign'} {tag}{SUFFIX}"
    pick_new_file(parent, title, f"Campaigns (*{SUFFIX})", folder / name, then)


def _save_elsewhere(bridge: Bridge, parent: QWidget, attempt: Callable[[Callable[[], None]], object]) -> None:
    def move(path: Path) -> None:
        bridge.campaign.save_as(path)
        bridge.changed.emit()
        bridge.told.emit(f"Saved. The campaign is now kept in {path}")

    pick_campaign_file(bridge, parent, "Save elsewhere", "continued", lambda path: attempt(lambda: move(path)))


class SaveBanner(QFrame):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.setObjectName("unsaved")
        self.setAccessibleName("Saving has failed")
        tint = theme.faded(theme.BAD, 0.2).getRgb()
        self.setStyleSheet(f"#unsaved {{ background: rgba{tint}; border: 1px solid {theme.BAD}; border-radius: 6px }}")
        self.message = Label(wrap=True)
        self.retry = Button("Try again", self._try_again)
        self.elsewhere = Button("Save elsewhere…", lambda: _save_elsewhere(bridge, self.window(), bridge.attempt))
        self.setLayout(row(self.message, self.retry, self.elsewhere, margin=6, grow=self.message))
        self.hide()
        bridge.changed.connect(self.refresh)
        # Damage can also come to light in a backup or a search, with no action to announce it.
        watch = QTimer(self)
        watch.timeout.connect(self.refresh)
        watch.start(WATCH_MS)
        # Shown before it has a parent, it would be a window of its own.
        QTimer.singleShot(0, self, self.refresh)

    def refresh(self) -> None:
        archive = self._bridge.campaign.archive
        if archive.problem:
            self.message.setText(
                f"Not saving: {archive.problem}. You can play on, but save elsewhere before you close."
            )
            self.retry.forbid(archive.barred and "Nothing more can be written to this file.")
        self.setVisible(archive.problem is not None and (archive.problem != READ_ONLY or archive.unsaved))

    def _try_again(self) -> None:
        archive = self._bridge.campaign.archive
        archive.flush()
        self.refresh()
        if archive.problem:
            self._bridge.refused.emit(f"Still not saving: {archive.problem}.")
        else:
            self._bridge.told.emit("Everything is saved.")


class UnsavedDialog(Dialog):
    """Accepted once the campaign is saved, or the GM gives it up."""

    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        words = f"The latest actions are not saved: {bridge.campaign.archive.problem}. Closing now would lose them."
        self.discard = Button("Close and lose them", lambda: self.done(QDialog.DialogCode.Accepted), "danger")
        super().__init__(window, "Not saved", Label(words, wrap=True), self._ask, "Save elsewhere…", (self.discard,))
        self._bridge = bridge
        self.ok.setFocus()

    def _ask(self) -> None:
        _save_elsewhere(self._bridge, self, self._save)

    def _save(self, save: Callable[[], None]) -> None:
        self.attempt(save)
        self.accept()

    def accept(self) -> None:
        if not self._bridge.campaign.archive.unsaved:
            super().accept()


def may_close(bridge: Bridge, window: QWidget) -> bool:
    archive = bridge.campaign.archive
    if archive.unsaved:
        archive.flush()
    return not archive.unsaved or UnsavedDialog(bridge, window).exec() == QDialog.DialogCode.Accepted
