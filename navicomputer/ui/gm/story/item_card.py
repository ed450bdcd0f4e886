"""The chosen thing of the Story panel, edited where it is read."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QPlainTextEdit

from navicomputer.refusal import Refusal
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.gm.story.handling import Handling, Values, handling
from navicomputer.ui.gm.story.outline import Entry
from navicomputer.ui.widgets.controls import ENTER, Button, Label
from navicomputer.ui.widgets.form import Form
from navicomputer.ui.widgets.layout import column, empty, inside, row

_PARAGRAPH_HEIGHT = 46


class ItemCard(QFrame):
    """What is typed is saved on Enter, on leaving its box, and before the window closes."""

    def __init__(self, view: MapView) -> None:
        super().__init__()
        self._view, self._handling = view, Handling()
        self._as_shown = Values()
        self.entry: Entry | None = None
        self.form: Form | None = None
        self.problem, self._fields, self._buttons = Label(role="bad", wrap=True), column(), row(spacing=4)
        self.leads = Label(role="secret", wrap=True)
        self.setProperty("role", "card")
        self.setLayout(column(self._fields, self.leads, self.problem, self._buttons, margin=8))
        self.problem.hide()
        self.hide()
        view.window().installEventFilter(self)

    @property
    def is_edited(self) -> bool:
        return bool(self._changes())

    def show_entry(self, entry: Entry | None, same_thing: bool) -> None:
        """A newer state of the same thing leaves alone what is being typed."""
        before, typed = self._handling, self._changes() if same_thing else {}
        self.entry, self._handling = entry, handling(self._view, entry) if entry else Handling()
        now = self._handling
        self.leads.say(now.leads)
        other_fields = (now.model, list(now.values)) != (before.model, list(before.values))
        if other_fields:
            self._make_form()
        if self.form and (not same_thing or now.values != before.values or other_fields):
            self.form.fill(now.values)
            self._as_shown = self.form.values()
            for name, value in typed.items():
                if isinstance(value, str) and name in self.form.editors:
                    self.form.editors[name].write(value)
            self.problem.say(None)
        if list(now.actions) != list(before.actions):
            empty(self._buttons)
            for label in now.actions:
                self._buttons.addWidget(button := Button(label, partial(self.run, label), "chip"))
                button.show()
            self._buttons.addStretch(1)
        self.setVisible(bool(now.actions or now.values))

    def run(self, label: str) -> None:
        if self.save():
            # The save has changed the thing that the action is about.
            self._view.bridge.answered.emit()
            if action := self._handling.actions.get(label):
                self._view.bridge.attempt(action)

    def open_form(self) -> None:
        if (label := next(iter(self._handling.actions), "")).endswith("…"):
            self.run(label)
        elif self.form:
            self.setFocus()

    def save(self) -> bool:
        """Returns False, and says why, if what is typed is refused."""
        bridge, shown = self._view.bridge, self._as_shown
        if not (changes := self._changes()) or not self._handling.save or bridge.signalsBlocked():
            return True
        self._as_shown = shown | changes
        try:
            with self._view.by_hand():
                bridge.do(self._handling.save(changes))
        except Refusal as refusal:
            self._as_shown = shown
            self.problem.say(str(refusal), "bad")
            return False
        self.problem.say(None)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.save()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Close):
            self.save()
        return False

    def _changes(self) -> Values:
        entered = self.form.values() if self.form else {}
        return {name: value for name, value in entered.items() if value != self._as_shown.get(name, value)}

    def _make_form(self) -> None:
        self.form, self._as_shown = None, {}
        self.setFocusProxy(None)  # type: ignore[arg-type,unused-ignore]
        self.problem.say(None)
        empty(self._fields)
        if not self._handling.values:
            return
        self.form = Form(self._handling.model, lambda: self._view.atlas.chart, only=self._handling.values)
        widgets = [editor.widget for editor in self.form.editors.values()]
        for widget in widgets:
            widget.installEventFilter(self)
        for paragraph in inside(self.form, QPlainTextEdit):
            paragraph.setFixedHeight(_PARAGRAPH_HEIGHT)
        for box in inside(self.form, QCheckBox):
            box.clicked.connect(self.save)
        self._fields.addWidget(self.form)
        self.form.show()
        self.setFocusProxy(widgets[0])
