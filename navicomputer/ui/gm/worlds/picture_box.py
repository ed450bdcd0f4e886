"""A picture of the GM's, with the means to change it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QIcon, QPixmap
from PySide6.QtWidgets import QMenu, QWidget

from navicomputer.engine.story.worlds import picture_ship
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.worlds.image_files import KINDS, PORTRAIT, fitted, off_thread
from navicomputer.ui.widgets.controls import Button
from navicomputer.ui.widgets.dialog import dropped_files, pick_file
from navicomputer.ui.widgets.task import FileTask

_EMPTY = "Drop a picture here,\nor click to choose one"


def take_picture(bridge: Bridge, parent: QWidget, path: Path, longest: int, then: Callable[[str], object]) -> None:
    """Gives `then` the picture's id, once the file has been read."""
    work = off_thread(lambda: fitted(path, longest), lambda image: then(bridge.campaign.archive.add_picture(image)))
    FileTask(parent, work, bridge.attempt)


class PictureBox(Button):
    def __init__(self, bridge: Bridge, size: QSize, longest: int, change: Callable[[str | None], object]) -> None:
        super().__init__(_EMPTY, self.choose, hint="Click to choose a picture. Right-click to remove it.")
        self._bridge, self._longest, self._change = bridge, longest, change
        self.picture: str | None = None
        self.setAccessibleName("Picture")
        self.setAcceptDrops(True)
        self.setStyleSheet(f"padding: 0; min-height: {size.height()}px; max-height: {size.height()}px;")
        self.setFixedWidth(size.width())
        self.setIconSize(size - QSize(4, 4))

    def show_picture(self, picture: str | None) -> None:
        if picture == self.picture:
            return
        self.picture, pixmap = picture, QPixmap()
        if image := picture and self._bridge.campaign.archive.picture(picture):
            pixmap.loadFromData(image)
            keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            pixmap = pixmap.scaled(self.iconSize() * self.devicePixelRatioF(), keep, smooth)
        self.setIcon(QIcon(pixmap))
        self.setText(_EMPTY if pixmap.isNull() else "")

    def choose(self) -> None:
        pick_file(self.window(), "Choose a picture", KINDS, self.take)

    def take(self, path: Path) -> None:
        take_picture(self._bridge, self, path, self._longest, self._change)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take(dropped_files(event.mimeData())[0])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.picture:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("Remove the picture", lambda: self._bridge.attempt(lambda: self._change(None)))
            menu.popup(event.globalPos())


class ShipPicture(PictureBox):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(
            bridge, QSize(72, 42), PORTRAIT, lambda picture: bridge.attempt(bridge.do, picture_ship(picture=picture))
        )
        self.hide()
        bridge.answered.connect(self.follow)

    def follow(self) -> None:
        self.show_picture(self._bridge.world.ship.picture)
        self.setVisible(self.picture is not None)
