"""The editor of a scene: an incident, and the GM's note on it."""

from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.planned import Scene
from navicomputer.engine.story import waiting
from navicomputer.engine.story.worlds import keep_face
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.story.choice_editor import ChoicesEditor, text_box
from navicomputer.ui.gm.worlds.image_files import PORTRAIT
from navicomputer.ui.gm.worlds.picture_box import PictureBox
from navicomputer.ui.widgets.controls import Label
from navicomputer.ui.widgets.incident import EffectList, IncidentEditor
from navicomputer.ui.widgets.layout import column, row

BLANK = Scene.model_construct(name="")
SIZE = 760, 330


class SceneEditor(QWidget):
    def __init__(self, bridge: Bridge, start: Scene) -> None:
        super().__init__()
        world = bridge.world
        outcomes = {key: name for table in world.ruleset.tables(world) for key, name in table.outcomes.items()}
        names = sorted({each.name for each in (*waiting.what_waits(world), *waiting.in_play(world))})
        self.incident = IncidentEditor(lambda: whole_chart(bridge.world), outcomes, start, names=names)
        self.title = text_box(start.title, "Your title for it, which the crew never sees (optional)", 80)
        self.choices = ChoicesEditor(
            start.choices, lambda effects: EffectList(lambda: whole_chart(bridge.world), outcomes, effects, names)
        )
        self.note = QPlainTextEdit(start.note)
        self.note.setAccessibleName("Note")
        self.note.setPlaceholderText("Your note, which the crew never sees")
        self.note.setTabChangesFocus(True)
        self.note.setMinimumHeight(56)
        shown = Label(
            "The crew sees the name, the line and the choices. With only a name and a note, it only reminds you.",
            "dim",
        )
        self._bridge, self.face = bridge, PictureBox(bridge, QSize(160, 90), PORTRAIT, self._keep_face)
        self.face.setAccessibleName("The caller's face")
        self.face.setToolTip("The caller's face, for all their calls. Right-click to remove it.")
        notes = row(self.note, self.face, grow=self.note)
        more = row(self.title, self.choices.add, grow=self.title)
        self.setLayout(column(self.incident, notes, more, self.choices, shown, spacing=8, grow=notes))
        self.choices.refresh()
        self.setFocusProxy(self.incident.name)
        self.incident.effects_edited.connect(self._show_face)
        self._show_face()

    @property
    def _caller(self) -> str:
        """Of its last message that has one, which is the one that stays on the cockpit."""
        named = (each.fields["caller"].read() for each in reversed(self.incident.effects) if "caller" in each.fields)
        return next((name.strip() for name in named if name and name.strip()), "")

    def _show_face(self) -> None:
        self.face.setVisible(bool(self._caller))
        self.face.show_picture(self._bridge.world.state.faces.get(self._caller))

    def _keep_face(self, picture: str | None) -> None:
        self._bridge.do(keep_face(caller=self._caller, picture=picture))
        self._show_face()

    def values(self) -> dict[str, Any]:
        """As entered, for the model to judge."""
        values = self.incident.values()
        values |= {"title": self.title.text().strip(), "choices": self.choices.values()}
        return values | {"name": values["name"].strip(), "note": self.note.toPlainText().strip()}
