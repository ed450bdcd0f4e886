"""The cockpit at a fixed instant."""

from PySide6.QtGui import QImage

from navicomputer.engine.crew.view import PlayerView
from navicomputer.table.timeline import Pictures, Timeline, no_pictures
from navicomputer.ui.cockpit.drawing.themes import Style
from navicomputer.ui.cockpit.window import Cockpit


def cockpit_screenshot(view: PlayerView, width: int, height: int, picture: Pictures = no_pictures) -> QImage:
    """The real window, never shown. The same view always gives the same pixels."""
    cockpit = Cockpit(Timeline.fixed_at(view, picture), Style(), live=False)
    cockpit.setMinimumSize(1, 1)
    cockpit.resize(width, height)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    cockpit.render(image)
    return image
