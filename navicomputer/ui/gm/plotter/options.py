"""A plot's options. The rare ones fold away, unless one of them is in use."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from navicomputer.engine.model.ship import Values
from navicomputer.refusal import checked
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.widgets.controls import Button
from navicomputer.ui.widgets.editors import options_of
from navicomputer.ui.widgets.form import Form
from navicomputer.ui.widgets.layout import column, inside


class Options(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._unfolded, rules = bridge, False, bridge.world.ruleset
        names = list(rules.options.model_fields)
        # A ruleset lists its main options first, and those that trade time against risk are wanted often too.
        usual = {*names[:2], *rules.haste(bridge.world), *(name for each in rules.time_choices for name in each)}
        self._rare = [name for name in names if name not in usual]
        parts = filter(None, ([name for name in names if name in usual], self._rare))
        self._forms = [Form(rules.options, lambda: bridge.world.chart, only=part, pair_boxes=True) for part in parts]
        self.more = Button("More options", self._fold, "flat")
        self.setLayout(column(*self._forms, spacing=4))
        for form in self._forms:
            form.edited.connect(self._follow_the_form)
        for box in inside(self, QCheckBox):
            # A tick leaves the focus on the dice.
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def values(self) -> dict[str, Any]:
        return {name: value for form in self._forms for name, value in form.values().items()}

    def fill(self, values: Values) -> None:
        for form in self._forms:
            form.fill(values)
        self._unfold(self._unfolded or any(name in values for name in self._rare))

    def offer(self, wanted: bool) -> None:
        self.setVisible(wanted)
        self.more.setVisible(wanted and bool(self._rare))

    def commands(self) -> Iterator[Command]:
        for name, field in self._bridge.world.ruleset.options.model_fields.items():
            command = partial(Command, Menu.OPTIONS, objection=self._bridge.why_no_plan)
            if field.annotation is bool:
                yield command(field.title or name, partial(self._flip, name), checked=partial(self._is, name, True))
            for index, (value, label) in enumerate(options_of(field.annotation).items()):
                run, is_chosen = partial(self._set, **{name: value}), partial(self._is, name, value)
                yield command(f"{field.title}: {label}", run, checked=is_chosen, starts_group=not index)

    def _fold(self) -> None:
        self._unfold(not self._unfolded)

    def _unfold(self, unfolded: bool) -> None:
        self._unfolded = unfolded
        self.more.retitle("Fewer options" if unfolded else "More options")
        for form in self._forms[1:]:
            form.setVisible(unfolded)

    def _is(self, name: str, value: object) -> bool:
        return bool(self.values()[name] == value)

    def _flip(self, name: str) -> None:
        self._set(**{name: not self.values()[name]})

    def _set(self, **changes: Any) -> None:
        world = self._bridge.planning
        options = checked(world.ruleset.options, self.values() | changes).model_dump(mode="json", exclude_defaults=True)
        if plan := world.ship.plan:
            self._bridge.plan(plan.but(options=options))

    def _follow_the_form(self) -> None:
        if not self._bridge.attempt(self._set) and (plan := self._bridge.planning.ship.plan):
            self.fill(plan.options)
