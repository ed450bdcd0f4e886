"""The dialog for a planned event or an encounter: a mishap's, with the GM's note and a way to change it."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from navicomputer.engine.actions.gm import Wait
from navicomputer.engine.model.planned import PlannedEvent, Scene
from navicomputer.engine.procedures.replay import Question
from navicomputer.engine.story.coming import under_review
from navicomputer.refusal import Refusal, checked
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.helm.mishap import MishapDialog
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.form import ask


class SceneDialog(MishapDialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        super().__init__(bridge, window)
        self.note = Label(role="secret", wrap=True)
        self.change = Button("Change…", lambda: bridge.attempt(self._change), hint="For this time only")
        self.put_off = Button("Put off…", self._put_off, hint="Have it come later instead")
        self._list_row.addWidget(self.change)
        self._list_row.addWidget(self.put_off)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(layout.indexOf(self.line) + 1, self.note)

    def show_question(self, question: Question) -> None:
        scene = under_review(self.bridge.campaign.asked_in, question)
        self.setWindowTitle(scene.title if scene and scene.title else question.title)
        self.note.say(f"Your note: {scene.note}" if scene and scene.note else None)
        super().show_question(question)
        self.reroll.setVisible(self.reroll.isEnabled())
        self.put_off.setVisible(isinstance(scene, PlannedEvent) and not question.playing)
        self.setTabOrder(self.wave_off, self.change)
        self.setTabOrder(self.change, self.put_off)

    def _scene(self) -> Scene | None:
        question = self.bridge.campaign.question
        return under_review(self.bridge.campaign.asked_in, question) if question else None

    def _put_off(self) -> None:
        def put_off(entered: Wait) -> None:
            self.bridge.do(lambda campaign: campaign.put_off(entered.time))

        ask(self, "Put off", Wait, lambda: self.bridge.world.chart, put_off)

    def _change(self) -> None:
        from navicomputer.ui.gm.story.scene_editor import SIZE, SceneEditor

        def save() -> None:
            if self._scene() != scene:
                raise Refusal("That is no longer being asked.")
            self.bridge.do(lambda campaign: campaign.change_event(checked(Scene, editor.values())))

        if scene := self._scene():
            editor = SceneEditor(self.bridge, scene)
            dialog = Dialog(self, "Change what happens", editor, save, "Change")
            dialog.fit(*SIZE)
            dialog.open()
            editor.setFocus()
