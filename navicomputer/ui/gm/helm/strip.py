"""Shows whichever step of the journey comes next, and keeps the focus on it, so that Enter always goes on."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit

from navicomputer.engine.procedures.requests import Spend
from navicomputer.engine.procedures.turn import must_go_on
from navicomputer.engine.story.coming import under_review
from navicomputer.engine.story.jobs import to_deliver
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.helm.mishap import MishapDialog
from navicomputer.ui.gm.helm.other_ship import LookingAt, UnderWay, next_change
from navicomputer.ui.gm.helm.prompt import Plotting, Prompt
from navicomputer.ui.gm.helm.question_dialog import QuestionDialog
from navicomputer.ui.gm.helm.scene import SceneDialog
from navicomputer.ui.gm.helm.scene_steps import Delivering, Docking, InScene, SceneBar, Transit
from navicomputer.ui.gm.helm.spending import SpendDialog
from navicomputer.ui.gm.helm.step import StripStep
from navicomputer.ui.gm.helm.steps import AtRest, Countdown, CourseLaid, InDialog, PlotFailed, SecretTrip, ask_to_reveal
from navicomputer.ui.widgets.dialog import have_placed
from navicomputer.ui.widgets.layout import column


class HelmStrip(QFrame):
    came_to_rest = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.setProperty("role", "strip")
        self.setMinimumHeight(86)
        self._bridge, self._layout = bridge, column()
        self._layout.setContentsMargins(12, 6, 12, 8)
        self.setLayout(self._layout)
        self.looking_at = LookingAt(bridge)
        self.scene_bar = SceneBar(bridge)
        self._layout.addWidget(self.looking_at)
        self._layout.addWidget(self.scene_bar)
        self._moved_on_from: object = None
        self._steps: dict[type[StripStep], StripStep] = {}
        self._dialogs: dict[type[QuestionDialog], QuestionDialog] = {}
        self.dialog: QuestionDialog | None = None
        self.step = self._step(self._next_step())
        # A shortcut, so that it works wherever in the window the focus is.
        self._escaping = QShortcut(QKeySequence(Qt.Key.Key_Escape), self)
        self._escaping.activated.connect(self._escape)
        bridge.changed.connect(self._refresh)
        bridge.reveal_needed.connect(self._ask_to_reveal)
        bridge.ticked.connect(self._tick)
        bridge.destination_chosen.connect(self._move_on)
        self._refresh()

    def take_focus(self) -> None:
        if isinstance(self.step, AtRest):
            self.came_to_rest.emit()
        else:
            self.step.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_dialog()

    def _ask_to_reveal(self) -> None:
        ask_to_reveal(self._bridge, self.step)

    def _escape(self) -> None:
        self.step.escape()

    def _next_step(self) -> type[StripStep]:
        bridge, state = self._bridge, self._bridge.world.state
        course = state.ship.course
        if bridge.campaign.question:
            return InDialog if self._dialog_needed() else Prompt
        if next_change(bridge.world) is not None:
            return UnderWay
        if state.ship.voyage or (state.wait_ends and bridge.pace.running):
            return Transit
        if bridge.pace.countdown_left is not None:
            return Countdown
        if bridge.secret_trip:
            return SecretTrip
        if bridge.world.crew_is_aboard and self._moved_on_from != self._moment() and (step := self._thing_to_do_here()):
            return step
        if course and state.ship.plan in (None, course.trip):
            return CourseLaid
        if bridge.plot_failed:
            return PlotFailed
        return Plotting if state.ship.plan else AtRest

    def _thing_to_do_here(self) -> type[StripStep] | None:
        """Enter takes these in turn. A plot clears the alert, and so is the crew's answer to a scene."""
        world = self._bridge.world
        ship, scenes = world.ship, world.state.scenes
        if world.state.wait_ends:
            return Transit
        if (scenes and (ship.alert or not ship.plan) and not self._bridge.pace.armed) or must_go_on(world):
            return InScene
        if ship.course or self._bridge.plot_failed:
            return None
        return Docking if ship.in_orbit else Delivering if to_deliver(world) else None

    def _moment(self) -> object:
        state = self._bridge.world.state
        return state.now, state.ship.place.point, state.scenes

    def _move_on(self) -> None:
        """The GM has turned to the next trip."""
        self._moved_on_from = self._moment()
        self._refresh()
        self.take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters begin the name of a destination."""
        if event.text().isalpha() and isinstance(self.step, Docking | InScene):
            self.came_to_rest.emit()
            if (box := self.window().focusWidget()) and not self.isAncestorOf(box):
                QApplication.sendEvent(box, event)
        else:
            super().keyPressEvent(event)

    def _dialog_needed(self) -> type[QuestionDialog] | None:
        question = self._bridge.campaign.question
        if question and question.alert:
            return SceneDialog if under_review(self._bridge.campaign.asked_in, question) else MishapDialog
        return SpendDialog if question and isinstance(question.exchanges[-1].request, Spend) else None

    def _step(self, kind: type[StripStep]) -> StripStep:
        if kind not in self._steps:
            self._steps[kind] = kind(self._bridge)
            self._steps[kind].wants_dialog.connect(self._show_dialog)
            self._steps[kind].moves_on.connect(self._move_on)
            self._layout.addWidget(self._steps[kind])
        return self._steps[kind]

    def _refresh(self) -> None:
        old, self.step = self.step, self._step(self._next_step())
        self.step.refresh()
        self.looking_at.refresh()
        self.scene_bar.refresh(self.step)
        if self.step is not old:
            focused = self.window().focusWidget()
            self.step.show()
            typing = isinstance(focused, QLineEdit) and focused.isModified() and not self.isAncestorOf(focused)
            replanning = {type(old), type(self.step)} <= {Plotting, CourseLaid, PlotFailed, SecretTrip}
            if old.isAncestorOf(focused) or not (typing or replanning):
                self.take_focus()
            old.hide()
        self._escaping.setEnabled(isinstance(self.step, Countdown | Prompt))
        self._follow_question()

    def _follow_question(self) -> None:
        kind, question, old = self._dialog_needed(), self._bridge.campaign.question, self.dialog
        if kind and kind not in self._dialogs:
            self._dialogs[kind] = kind(self._bridge, self)
        self.dialog = self._dialogs[kind] if kind else None
        if self.dialog and question:
            self.dialog.show_question(question)
        if self.dialog is not old:
            if old:
                old.hide()
                self.window().activateWindow()
            self._show_dialog()

    def _show_dialog(self) -> None:
        if self.dialog and self.isVisible():
            have_placed(self.dialog)
            self.dialog.show()
            self.dialog.activateWindow()

    def _tick(self) -> None:
        self.step.tick()
