"""What is coming on the crew's jump, and what the GM can do about each thing."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from navicomputer.engine.model.world import World
from navicomputer.engine.story.ahead import Mark, Sort, marks_ahead, span
from navicomputer.engine.story.foresight import Foreseen, settle_ahead, show_mishaps_ahead
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.plotter.timeline import TRACK, Timeline
from navicomputer.ui.widgets.controls import ENTER, Button, Label, tooltip, unmarked
from navicomputer.ui.widgets.layout import STRETCH, column, row
from navicomputer.ui.widgets.task import Task

MOST_MARKS = 60
_ALWAYS_LISTED = (Sort.ARRIVAL, Sort.DEADLINE, Sort.MISHAP)
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def has_something_ahead(world: World) -> bool:
    wanted = world.ship.voyage or world.state.foreseeing or world.state.planned.events
    return bool(wanted and world.crew_is_aboard and world.ship.course)


class Ahead(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self.task, self.timeline = bridge, Task(self), Timeline(bridge)
        self.foreseeing = QCheckBox("Show mishaps")
        self.foreseeing.setToolTip(tooltip("See the mishaps that the program will roll, and settle them beforehand."))
        self.foreseeing.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.foreseeing.clicked.connect(self._flip)
        self.accept_all = Button(
            "Accept all", self._accept_all, "flat", "Each then happens on time, without stopping to ask you"
        )
        self.more = Label(role="dim", wrap=True)
        heading = row(Label("AHEAD", "heading"), STRETCH, self.accept_all, self.foreseeing)
        self.unfold = Button("", self.timeline.fold, "flat")
        pieces = column(heading, self.timeline, row(self.unfold, STRETCH), self.more, spacing=2, grow=self.timeline)
        pieces.addStretch()
        self.setLayout(pieces)
        self.timeline.fitted.connect(self._offer_the_rest)
        self.timeline.installEventFilter(self)
        self.hide()

    def command(self) -> Command:
        return Command(
            Menu.TROUBLE, "Show the mishaps to come", self._flip, checked=lambda: self._bridge.world.state.foreseeing
        )

    def _flip(self) -> None:
        self._bridge.attempt(self._bridge.do, show_mishaps_ahead(on=not self._bridge.world.state.foreseeing))

    def offer(self, wanted: bool) -> None:
        world = self._bridge.world
        self.foreseeing.setChecked(world.state.foreseeing)
        if wanted and (times := span(world)):
            self.task.start(self._work_out(world, times))
        else:
            self.task.stop()
            self.hide()

    def _work_out(self, world: World, times: tuple[int, int]) -> Iterator[None]:
        marks = yield from marks_ahead(world, self._bridge.campaign.script)
        listed = [mark for index, mark in enumerate(marks) if index < MOST_MARKS or mark.sort in _ALWAYS_LISTED]
        self.timeline.show_marks(listed, times)
        self.accept_all.setVisible(bool(self._unsettled()))
        notes = [f"And {len(marks) - len(listed):,} more."] if len(marks) > len(listed) else []
        if world.state.foreseeing and not world.state.pending and all(m.sort is not Sort.MISHAP for m in marks):
            notes.append("No mishap is to come from the program's rolls.")
        self.more.say(" ".join(notes))
        self.show()

    def _offer_the_rest(self) -> None:
        line = self.timeline
        left_out = len(line.marks) - len(line.listed)
        self.unfold.retitle("Show fewer" if line.unfolded else f"Show {left_out} more")
        self.unfold.setVisible(line.unfolded or left_out > 0)

    def _unsettled(self) -> list[Foreseen]:
        return [mark.foreseen for mark in self.timeline.marks if mark.foreseen and not mark.foreseen.settled]

    def _accept_all(self) -> None:
        self.task.finish()
        self._bridge.attempt(self._bridge.do, settle_ahead(add=[each.accepted() for each in self._unsettled()]))

    def actions_on(self, mark: Mark | None) -> dict[str, Callable[[], object]]:
        """By their labels. A double click does the first."""
        from navicomputer.ui.gm.helm.beforehand import BeforehandDialog
        from navicomputer.ui.gm.story.deadlines import DeadlineEditor
        from navicomputer.ui.gm.story.event_editor import edit_event

        bridge, window = self._bridge, self.window()
        found: dict[str, Callable[[], object]] = {}
        if mark and (foreseen := mark.foreseen):
            found["Settle it now…"] = partial(BeforehandDialog, bridge, window, foreseen)
            if foreseen.settled:
                found["Ask me when it comes"] = partial(bridge.do, settle_ahead(remove=[foreseen.settled]))
        if mark and mark.event:
            found["Edit the event…"] = partial(edit_event, bridge, window, mark.event)
        if mark and mark.deadline:
            found["Edit the deadline…"] = partial(DeadlineEditor, bridge, window, mark.deadline)
        return found

    def menu_at(self, spot: QPointF) -> QMenu:
        from navicomputer.ui.gm.story.deadlines import DeadlineEditor
        from navicomputer.ui.gm.story.event_editor import plan_event_at

        bridge, time, menu = self._bridge, self.timeline.time_at(spot), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        anywhere: dict[str, Callable[[], object]] = {
            "Plan an event here…": partial(plan_event_at, bridge, self.window(), time),
            "Set a deadline here…": partial(DeadlineEditor, bridge, self.window(), None, time),
        }
        for label, action in (self.actions_on(self.timeline.mark_at(spot)) | anywhere).items():
            menu.addAction(unmarked(label), partial(bridge.attempt, action))
        return menu

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        line = self.timeline
        chosen = QPointF(line.width() / 2, TRACK + line.row * (line.chosen + 0.5))
        if isinstance(event, QContextMenuEvent):
            spot = QPointF(event.pos()) if event.reason() is QContextMenuEvent.Reason.Mouse else chosen
            self.menu_at(spot).popup(line.mapToGlobal(spot.toPoint()))
        elif event.type() is QEvent.Type.MouseButtonDblClick and isinstance(event, QMouseEvent):
            self._open(event.position())
        elif event.type() is QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in ENTER:
            self._open(chosen)
        elif event.type() is QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in _STEPS:
            line.chosen = min(max(0, line.chosen + _STEPS[Qt.Key(event.key())]), len(line.listed) - 1)
            line.update()
        else:
            return False
        return True

    def _open(self, spot: QPointF) -> None:
        if action := next(iter(self.actions_on(self.timeline.mark_at(spot)).values()), None):
            self._bridge.attempt(action)
