"""Who a message to the cockpit is from. The campaign keeps each caller's face for the next call."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCompleter, QWidget

from navicomputer.engine.story.worlds import keep_face
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.worlds.image_files import PORTRAIT
from navicomputer.ui.gm.worlds.picture_box import PictureBox
from navicomputer.ui.widgets.controls import Entry, Label
from navicomputer.ui.widgets.layout import STRETCH, column, row


class CallerBox(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._chosen = bridge, False
        self.name, self.face = Entry(), PictureBox(bridge, QSize(160, 90), PORTRAIT, self._choose)
        self.name.setAccessibleName("From")
        self.name.setPlaceholderText("nobody named")
        self.name.setMaxLength(80)
        known = QCompleter(list(bridge.world.state.faces), self)
        known.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.name.setCompleter(known)
        self.name.textChanged.connect(self._recall)
        naming = column(Label("From", "dim"), self.name, STRETCH)
        self.setLayout(row(naming, self.face, spacing=10, grow=naming))

    def settled(self) -> tuple[str, str | None]:
        """The caller's name and face, which are saved together if they are new."""
        name, face = self.name.text().strip(), self.face.picture
        if name and face != self._bridge.world.state.faces.get(name):
            self._bridge.do(keep_face(caller=name, picture=face))
        return name, face

    def _choose(self, picture: str | None) -> None:
        self._chosen = True
        self.face.show_picture(picture)

    def _recall(self, name: str) -> None:
        if not self._chosen:
            self.face.show_picture(self._bridge.world.state.faces.get(name.strip()))
