"""A picture of the GM screen, once all its work is done."""

import shiboken6
from PySide6.QtGui import QImage, QPainter

from navicomputer.storage.campaigns import SavedCampaign
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.shell.window import GmWindow
from navicomputer.ui.style import application
from navicomputer.ui.widgets.layout import inside
from navicomputer.ui.widgets.task import Task


def settle(window: GmWindow) -> None:
    for _ in range(3):
        application().processEvents()
        for task in (window.bridge.searches.task, *inside(window, Task)):
            task.finish()
    application().processEvents()


def picture_of(window: GmWindow) -> QImage:
    """With the dialog of an open question where it opens, as the GM would see it."""
    settle(window)
    picture = window.grab().toImage()
    if dialog := window.strip.dialog:
        painter = QPainter(picture)
        frame = dialog.geometry().translated(-window.geometry().topLeft())
        painter.fillRect(frame.adjusted(-1, -1, 1, 1), theme.faded(theme.FAINT, 1))
        painter.drawPixmap(frame.topLeft(), dialog.grab())
        painter.end()
    return picture


def gm_screenshot(campaign: SavedCampaign) -> QImage:
    # A blinking cursor would differ from one picture to the next.
    application().setCursorFlashTime(0)
    window = GmWindow(Bridge(campaign, wall=lambda: 0.0))
    window.show()
    picture = picture_of(window)
    shiboken6.delete(window)
    return picture
