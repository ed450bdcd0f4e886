"""What every step of the helm strip shares: a headline, a line or two under it, and buttons."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from navicomputer.engine.procedures.procedure import Group
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands import actions
from navicomputer.ui.gm.commands.menus import menu_button
from navicomputer.ui.gm.ship.repairs import RepairList
from navicomputer.ui.widgets.controls import Button, Label, Line
from navicomputer.ui.widgets.layout import STRETCH, column, row

_LETTERS_A_LINE = 80
_FULL = 1000


def progress_bar(name: str) -> QProgressBar:
    bar = QProgressBar()
    bar.setAccessibleName(name)
    bar.setRange(0, _FULL)
    bar.setTextVisible(False)
    bar.setFixedHeight(6)
    return bar


def fill(bar: QProgressBar, share: float) -> None:
    if (value := round(_FULL * share)) != bar.value():
        # Otherwise Qt paints at once all that is waiting in the window, and the rest of the action paints it again.
        bar.setUpdatesEnabled(False)
        bar.setValue(value)
        bar.setUpdatesEnabled(True)


class StripStep(QWidget):
    wants_dialog = Signal()
    moves_on = Signal()
    """The GM passes over what there is to do here."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.bridge = bridge
        self.headline, self.detail = Line(role="title"), Label(role="dim", wrap=True)
        self.controls, self.beneath = row(), column()
        top = row(self.headline, self.controls, spacing=12, grow=self.headline)
        self.setLayout(column(STRETCH, top, self.detail, self.beneath, STRETCH, spacing=2))

    def travel_menu(self) -> QWidget:
        return menu_button("More", self.bridge, actions.actions_in(self.bridge, self, Group.TRAVEL), "flat")

    def repairs_button(self) -> Button:
        return Button("Repairs…", lambda: RepairList(self.bridge, self.window()).open())

    def add(self, *controls: QWidget) -> None:
        """The usual next step goes last, so that it is in the same place at every step."""
        for control in controls:
            self.controls.addWidget(control)

    def say(self, headline: str, detail: str, role: str = "dim", lines: int = 3) -> None:
        self.headline.setText(headline)
        text, most = "\n".join(detail.splitlines()[:lines]), lines * _LETTERS_A_LINE
        self.detail.say(text if len(text) <= most else f"{text[:most]}…", role)

    def refresh(self) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        """Called each frame while the clock or a countdown runs."""

    def escape(self) -> None:
        """The GM pressed Esc."""
