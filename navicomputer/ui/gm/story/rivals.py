"""Other ships: the forms for their orders and their mishaps."""

from collections.abc import Callable, Iterator
from itertools import count

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.rivals import Order, Orders, Rival
from navicomputer.engine.model.state import Call
from navicomputer.engine.story import rivals
from navicomputer.engine.story.rival_mishaps import roll_mishap
from navicomputer.gametime import DAY
from navicomputer.refusal import Refusal, checked
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.form import Form
from navicomputer.ui.widgets.task import Task

_WITH_NO_PLACE = {Order.FOLLOW: "Wherever the crew goes", Order.TRACK: "Where the crew was last seen"}


class OrdersDialog(Dialog):
    def __init__(
        self, bridge: Bridge, parent: QWidget, title: str, values: dict[str, object], call: Callable[[Orders], Call]
    ) -> None:
        self.form = form = Form(Orders, lambda: whole_chart(bridge.world), values)
        super().__init__(parent, title, form, lambda: bridge.do(call(checked(Orders, form.values()))))
        form.edited.connect(self._follow_order)
        self._follow_order()
        self.open()
        form.editors["name"].widget.setFocus()

    def _follow_order(self) -> None:
        to, follows = self.form.editors["to"].widget, self.form.values()["order"] == Order.FOLLOW
        to.setEnabled(not follows)
        to.setProperty("placeholderText", _WITH_NO_PLACE.get(self.form.values()["order"], "Nowhere: it waits"))


def add_rival(bridge: Bridge, parent: QWidget, origin: str = "") -> OrdersDialog:
    values: dict[str, object] = {"origin": origin or bridge.world.state.crews_ship.last_system or ""}
    return OrdersDialog(bridge, parent, "Add another ship", values, lambda orders: rivals.add_rival(**dict(orders)))


def give_orders(bridge: Bridge, parent: QWidget, rival: Rival) -> OrdersDialog:
    shown = rivals.orders_now(bridge.world, rival)

    def call(orders: Orders) -> Call:
        # The clock may have run on while the form was open.
        left = rivals.orders_now(bridge.world, rival).after if orders.after == shown.after else orders.after
        return rivals.order_rival(name=rival.name, orders=orders.but(after=left))

    dialog = OrdersDialog(bridge, parent, f"Orders for {rival.name}", shown.model_dump(mode="json"), call)
    dialog.form.editors["origin"].widget.setProperty("placeholderText", "Where it is now")
    return dialog


class MishapForRival(Dialog):
    """The GM says what it costs, or has it rolled and may then change it."""

    def __init__(self, bridge: Bridge, parent: QWidget, rival: Rival) -> None:
        self._bridge, self._rival, self._attempts = bridge, rival, count()
        self.form = Form(rivals.HoldUp, lambda: bridge.world.chart, only=["time", "mishap"])
        self.roll = Button("Roll it by the rules", self._roll)
        super().__init__(parent, f"A mishap for {rival.name}", self.form, self._hold_up, extras=(self.roll,))
        self._rolling = Task(self)
        self.open()

    def _hold_up(self) -> None:
        self._bridge.do(rivals.hold_up_rival(name=self._rival.name, **self.form.values()))

    def _roll(self) -> None:
        self._rolling.start(self._fill_in())

    def _fill_in(self) -> Iterator[None]:
        try:
            rolled = yield from roll_mishap(self._bridge.world, self._rival, next(self._attempts))
        except Refusal as refusal:
            self.problem.say(str(refusal), "bad")
            return
        self.form.editors["mishap"].write(rolled.name)
        self.form.editors["time"].write(DAY if rolled.lost is None else rolled.lost)
        self.problem.say("It can't go on by itself. Say how long help takes." if rolled.lost is None else None, "warn")


def show_or_hide(bridge: Bridge, rival: Rival) -> None:
    bridge.attempt(bridge.do, rivals.reveal_rival(name=rival.name, secret=not rival.orders.secret))
