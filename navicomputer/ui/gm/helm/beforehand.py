"""Settling a mishap or an event before it comes: the usual dialog, on a copy of the campaign as it will be then."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.settled import Verdict
from navicomputer.engine.story.foresight import Foreseen, settle_ahead
from navicomputer.refusal import Refusal
from navicomputer.storage.campaigns import create_campaign
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.helm.scene import SceneDialog


class BeforehandDialog(SceneDialog):
    def __init__(self, bridge: Bridge, window: QWidget, foreseen: Foreseen) -> None:
        world, pending = foreseen.world, foreseen.world.state.pending
        if pending and (old := foreseen.settled):
            call = pending.call.but(args=old.args)
            world = world.with_question(pending.but(call=call, answers=old.answers, rerolls=old.rerolls))
        copy = Bridge(create_campaign(None, world, bridge.campaign.script))
        super().__init__(copy, window)
        copy.setParent(self)
        self._real, self._foreseen = bridge, foreseen
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.wave_off.clicked.disconnect()
        self.wave_off.clicked.connect(lambda: self._settle(Verdict.WAVED_OFF))
        copy.changed.connect(self._show)
        self.finished.connect(copy.close)
        bridge.changed.connect(self._close_if_come)
        self._show()
        self.show()

    @property
    def is_beforehand(self) -> bool:
        return True

    def _show(self) -> None:
        world, question = self.bridge.world, self.bridge.campaign.question
        if not question or not question.alert:
            # Such as a row of the table on which nothing happens.
            self._settle(Verdict.WAVED_OFF)
            return
        self._shown = world.state.pending, question
        self.show_question(question)
        self.setWindowTitle(f"To come: {world.moment(self._foreseen.at)}")
        self.play.hide()
        self.put_off.hide()
        self.change.setVisible(not self._foreseen.is_mishap)

    def _accept(self) -> None:
        if self._settle_all():
            self._settle()

    def _settle(self, verdict: Verdict = Verdict.ACCEPTED) -> None:
        pending, question = self._shown
        assert pending
        try:
            self._real.do(settle_ahead(add=[self._foreseen.settled_as(pending, question, verdict)]))
        except Refusal as refusal:
            self.problem.say(str(refusal))
        else:
            self.accept()

    def _close_if_come(self) -> None:
        """The usual dialog has taken over."""
        state = self._real.world.state
        if state.now > self._foreseen.at or self._real.campaign.question:
            self.reject()
