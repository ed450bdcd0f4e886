"""Setting a deadline."""

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.story import chapters
from navicomputer.gametime import DAY
from navicomputer.refusal import checked
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.form import Form


class DeadlineEditor(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget, old: Deadline | None = None, due: int | None = None) -> None:
        self._bridge, self._old, plan = bridge, old, bridge.planning.ship.plan
        fresh = {"at": plan.destination if plan else "", "due": due or bridge.world.now + 7 * DAY}
        values = old.model_dump() if old else fresh
        self.form = Form(Deadline, lambda: whole_chart(bridge.world), values, only=("name", "at", "due", "secret"))
        super().__init__(window, "Edit the deadline" if old else "Set a deadline", self.form, self._save, "Save")
        self.setMinimumWidth(460)
        self.open()
        self.form.editors["name"].widget.setFocus()

    def _save(self) -> None:
        deadline = checked(Deadline, self.form.values() | {"id": self._old.id if self._old else 0})
        self._bridge.do(chapters.change_deadline(deadline=deadline))
