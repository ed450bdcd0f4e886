"""Planning an event, or changing one."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from navicomputer.dates.reading import read_date
from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.planned import PlannedEvent, Scene, When
from navicomputer.engine.story import events
from navicomputer.engine.story.event_times import areas
from navicomputer.gametime import DAY, duration, parse_duration
from navicomputer.refusal import checked
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.story.scene_editor import BLANK, SIZE, SceneEditor
from navicomputer.ui.widgets.controls import Entry, Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import column, row
from navicomputer.ui.widgets.search import SystemBox

_KINDS = {
    "passing": "On passing",
    "arriving": "On arriving at",
    "leaving": "On leaving",
    "entering": "On entering",
    "into_jump": "So far into a jump",
    "date": "On a date",
    "meeting": "On meeting",
    "after": "When it is begun",
}


class WhenEditor(QWidget):
    def __init__(self, bridge: Bridge, start: When, old: PlannedEvent | None) -> None:
        super().__init__()
        self._bridge, world = bridge, bridge.world
        state, given = world.state, getattr(start, start.kind)
        self.kind, self.system = Choice(_KINDS, "When"), SystemBox(lambda: whole_chart(bridge.world), "System")
        self.kind.setMinimumContentsLength(17)
        ships = [each.name for each in state.rivals] + [each.name for each in state.fleet if each.id != state.aboard]
        self.area = Choice(
            {name: name for name in filter(None, (start.entering, *areas(world)))} or {"": "No territories"}, "Area"
        )
        self.ship = Choice({"": "Any ship"} | {name: name for name in filter(None, (start.meeting, *ships))}, "Ship")
        self.ship.set_value(start.meeting)
        self.time = Entry(duration(start.into_jump or DAY, units=4))
        self.date = Entry(state.calendar.moment(world.now + DAY if start.date is None else start.date))
        self.time.setAccessibleName("Time into the jump")
        self.date.setAccessibleName("Date")
        self._date_as_given = self.date.text(), start.date
        self.every_time = QCheckBox("Every time")
        self.every_time.setChecked(bool(old and old.every_time))
        self.every = Entry(
            duration(old.every, units=4) if old and old.every else "", name="Repeats every", blank="never, or 30d"
        )
        self.every.setFixedWidth(120)
        self._every_label = Label("Repeats every")
        self.after = Entry(
            duration(start.after, units=4) if start.after else "",
            name="Time after it is begun",
            blank="At once, or later, such as 2d",
        )
        self.waiting = QCheckBox("Waits until begun")
        self.waiting.setToolTip("It can't come until you, or another event's Begin effect, have begun it")
        self.waiting.setChecked(bool(old and old.waiting and old.when.after is None))
        self._boxes = {
            "entering": self.area,
            "meeting": self.ship,
            "into_jump": self.time,
            "date": self.date,
            "after": self.after,
        }
        self._pages = QStackedWidget()
        for box in (self.system, *self._boxes.values()):
            self._pages.addWidget(box)
        self._pages.setFixedHeight(self.kind.sizeHint().height())
        if start.kind not in self._boxes:
            self.system.setText(given)
        self.kind.set_value(start.kind)
        self.kind.currentIndexChanged.connect(self._show_box)
        self.setLayout(
            row(self.kind, self._pages, self.every_time, self._every_label, self.every, self.waiting, grow=self._pages)
        )
        self._show_box()

    def value(self) -> When:
        world, kind = self._bridge.world, self.kind.value()
        given: Any
        if kind == "date":
            # As written it has no seconds.
            written, exact = self._date_as_given
            same = exact is not None and self.date.text() == written
            given = exact if same else read_date(self.date.text(), world.state.calendar, world.now)
        elif kind == "after":
            given = parse_duration(self.after.text().strip() or "0s", world.state.calendar.spans)
        elif kind == "into_jump":
            given = parse_duration(self.time.text(), world.state.calendar.spans)
        else:
            box = self._boxes.get(kind)
            given = box.value() if isinstance(box, Choice) else self.system.text().strip()
        return checked(When, {kind: given})

    def repeating(self) -> dict[str, Any]:
        """The event's fields that say how often it comes, and whether it waits."""
        kind = self.kind.value()
        fields = {"waiting": kind == "after" or self.waiting.isChecked()}
        if kind not in ("date", "after"):
            return fields | {"every_time": self.every_time.isChecked()}
        fields["every_time"] = kind == "after" and self.every_time.isChecked()
        text, spans = self.every.text().strip(), self._bridge.world.state.calendar.spans
        return fields | {"every": None if text.lower() in ("", "never") else parse_duration(text, spans)}

    def _show_box(self) -> None:
        kind = self.kind.value()
        self._pages.setCurrentWidget(self._boxes.get(kind, self.system))
        self.system.setPlaceholderText("A system, or its square" if kind == "passing" else "Any system")
        self.every_time.setHidden(kind == "date")
        for part in (self._every_label, self.every):
            part.setHidden(kind not in ("date", "after"))
        self.waiting.setHidden(kind == "after")


class EventEditor(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget, when: When, start: Scene = BLANK) -> None:
        self._bridge, self._old = bridge, start if isinstance(start, PlannedEvent) else None
        self.when = WhenEditor(bridge, when, self._old)
        self.scene = SceneEditor(bridge, start)
        title, content = "Edit the event" if self._old else "Plan an event", column(self.when, self.scene, spacing=8)
        super().__init__(window, title, content, self._save, "Save")
        self.fit(*SIZE)

    def _save(self) -> None:
        when, old = self.when.value(), self._old
        event = checked(PlannedEvent, self.scene.values() | self.when.repeating() | {"when": when})
        if old:
            # One that has happened is planned afresh by giving it another moment.
            now = events.event_with(self._bridge.world, old.id) or old
            event = event.but(id=old.id, done=now.done and when == old.when and (not event.repeats or old.repeats))
        self._bridge.do(events.save_event(event=event))


def plan_event(bridge: Bridge, window: QWidget, when: When | None = None) -> EventEditor:
    """Unless told when, it offers the arrival at the end of the trip in hand."""
    plan = bridge.planning.ship.plan
    return _opened(EventEditor(bridge, window, when or When(arriving=plan.destination if plan else "")))


def plan_event_at(bridge: Bridge, window: QWidget, time: int) -> EventEditor:
    """For a point on a timeline."""
    return plan_event(bridge, window, events.when_for(bridge.world, time))


def edit_event(bridge: Bridge, window: QWidget, event: PlannedEvent) -> EventEditor:
    return _opened(EventEditor(bridge, window, event.when, event))


def _opened(editor: EventEditor) -> EventEditor:
    editor.open()
    editor.scene.setFocus()
    return editor
