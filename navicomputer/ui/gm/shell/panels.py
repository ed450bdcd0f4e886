"""The panels of the GM screen, and how they are arranged."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QDialog,
    QDockWidget,
    QFrame,
    QMainWindow,
    QMenuBar,
    QScrollArea,
    QTabWidget,
    QToolButton,
    QWidget,
)

from navicomputer.dates.calendar import DAY_COUNT
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.link import CockpitLink
from navicomputer.ui.gm.commands import actions
from navicomputer.ui.gm.commands.command import Command
from navicomputer.ui.gm.commands.menus import run_command
from navicomputer.ui.gm.files import safety
from navicomputer.ui.gm.helm.strip import HelmStrip
from navicomputer.ui.gm.log.event_log import EventLog
from navicomputer.ui.gm.map.panel import MapPanel
from navicomputer.ui.gm.now.column import RightColumn
from navicomputer.ui.gm.plotter.panel import Plotter
from navicomputer.ui.gm.shell.beside_ship import BesideShip
from navicomputer.ui.gm.ship.data_clock import DataClock
from navicomputer.ui.gm.ship.panel import ShipPanel
from navicomputer.ui.gm.story.panel import StoryPanel
from navicomputer.ui.settings import settings
from navicomputer.ui.widgets.controls import Button, Label, Line, icon, set_role, tooltip
from navicomputer.ui.widgets.dates import Dated, Today, date_width
from navicomputer.ui.widgets.dialog import PlacesDialogs
from navicomputer.ui.widgets.layout import LayoutBarrier, boxed, column, row

_MS_A_LETTER = 55
_LEAST_WIDTH, _MOST_WIDTH, _BUTTONS_WIDTH = 330, 740, 90
_COLUMN, _TITLE_HEIGHT = 340, 25
_OTHER_PANELS = 380
"""The height that the menus and the rest of the left column need."""
_LAYOUT = 2
"""A saved arrangement of the panels is used only if it has this number."""
SIZE = (1366, 768)
_AREA = Qt.DockWidgetArea


class Toast(Label):
    def __init__(self, bridge: Bridge, over: QWidget, above: QWidget) -> None:
        super().__init__(wrap=True)
        self.setParent(over)
        self.setMargin(9)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._over, self._above = over, above
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)
        bridge.refused.connect(self._refuse)
        bridge.told.connect(self._tell)
        self.hide()

    def _refuse(self, text: str) -> None:
        self._pop(text, "refusal")

    def _tell(self, text: str) -> None:
        self._pop(text, "notice")

    def _pop(self, text: str, role: str) -> None:
        self.say(text, role)
        width = min(self._over.width() - 40, self.fontMetrics().horizontalAdvance(text) + 40, 560)
        height = self.heightForWidth(width)
        self.setGeometry((self._over.width() - width) // 2, self._above.y() - height - 8, width, height)
        self.raise_()
        self._timer.start(3000 + _MS_A_LETTER * len(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class ClockAndUndo(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._width = bridge, _LEAST_WIDTH
        self._calendar = DAY_COUNT
        self.clock = Line(role="title")
        self.clock.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._steps = {"Undo": actions.undo(bridge), "Redo": actions.redo(bridge)}
        self.buttons = {
            name: Button("", partial(run_command, bridge, step), "flat", name) for name, step in self._steps.items()
        }
        for name, button in self.buttons.items():
            button.setIcon(icon(name.lower()))
        self.setLayout(row(self.clock, *self.buttons.values(), margin=2, spacing=8, grow=self.clock))
        bridge.changed.connect(self._refresh)
        bridge.ticked.connect(self._tick)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(self._width, super().sizeHint().height())

    def _tick(self) -> None:
        self.clock.setText(self._bridge.world.moment(self._bridge.pace.now))
        self.clock.setToolTip(tooltip(self._bridge.world.state.calendar.in_full(self._bridge.pace.now)))

    def _make_room(self) -> None:
        """For the calendar's longest date."""
        self._calendar = self._bridge.world.state.calendar
        for role in ("title", "figure", ""):
            set_role(self.clock, role)
            self.clock.ensurePolished()
            self._width = date_width(self.clock, self._calendar, _LEAST_WIDTH - _BUTTONS_WIDTH) + _BUTTONS_WIDTH
            if self._width <= _MOST_WIDTH:
                break
        # The menu bar asks for a corner's size only when it is given one.
        if isinstance(bar := self.parent(), QMenuBar):
            bar.setCornerWidget(self)

    def _refresh(self) -> None:
        if self._calendar != self._bridge.world.state.calendar:
            self._make_room()
        self._tick()
        for name, step in self._steps.items():
            reason = step.objection()
            self.buttons[name].forbid(reason)
            self.buttons[name].setToolTip(tooltip(reason or step.text))


class AsTallAsItFits(QScrollArea):
    """A damaged ship's panel scrolls on a small screen. Otherwise it would push the window off the screen."""

    def __init__(self, panel: QWidget, window: QWidget) -> None:
        super().__init__()
        self._panel, self._window = panel, window
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(300)
        self.setWidget(panel)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            room = max(_OTHER_PANELS // 2, self._window.height() - _OTHER_PANELS)
            self.setFixedHeight(min(self._panel.sizeHint().height(), room))
        return super().eventFilter(watched, event)


def put_in_title(dock: QDockWidget, controls: QWidget) -> None:
    """The panel is still dragged by its name, and floated by a double click on it."""
    title, close = QFrame(), QToolButton()
    title.setProperty("role", "titlebar")
    close.setIcon(icon("close"))
    close.setAccessibleName("Close the panel")
    close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    close.clicked.connect(dock.close)
    name = Label(dock.windowTitle(), "heading")
    dock.windowTitleChanged.connect(name.setText)
    pieces = row(name, controls, close, grow=controls)
    pieces.setContentsMargins(10, 2, 2, 0)
    controls.setMinimumHeight(_TITLE_HEIGHT)
    title.setLayout(pieces)
    dock.setTitleBarWidget(title)


class PanelWindow(QMainWindow, Dated, PlacesDialogs):
    opening = Signal(Path)
    leaving = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.bridge = bridge
        bridge.setParent(self)
        self.map, self.strip = MapPanel(bridge), HelmStrip(bridge)
        self.ship, self.data, self.plotter = ShipPanel(bridge), DataClock(bridge), Plotter(bridge)
        self.log, self.cockpit, self.clock = EventLog(bridge), CockpitLink(bridge, self), ClockAndUndo(bridge)
        centre = boxed(column(safety.SaveBanner(bridge), self.map, self.strip, spacing=0, grow=self.map))
        self.setCentralWidget(LayoutBarrier(centre, 600, 330))
        self.toast = Toast(bridge, centre, self.strip)
        self.commands: list[Command] = []
        self.right = RightColumn(bridge, self.strip, self.plotter, lambda: self.commands)
        self._beside_ship = BesideShip(self.map)
        self.story = StoryPanel(bridge, self)
        panels = {
            "Ship": AsTallAsItFits(self.ship, self),
            "Data age": self.data,
            "Route plotter": LayoutBarrier(self.plotter, 330, 360),
            "Event log": self.log,
            "Cockpit": self.cockpit.panel,
            "Story": self.story,
        }
        self.docks = {name: self._dock(name, panel) for name, panel in panels.items()}
        titled = {
            "Ship": QWidget(),
            "Data age": self.data.tools,
            "Route plotter": self.right,
            "Event log": self.log.tools,
            "Cockpit": self.cockpit.panel.status,
            "Story": QWidget(),
        }
        for name, controls in titled.items():
            put_in_title(self.docks[name], controls)
        self.right.titled.connect(self.docks["Route plotter"].setWindowTitle)
        self.setTabPosition(_AREA.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.resize(*SIZE)
        self.reset_panels()
        self.menuBar().setCornerWidget(self.clock)
        self.strip.came_to_rest.connect(self.plotter.search.setFocus)
        for turned_to in (self.strip.came_to_rest, self.right.scene_began):
            turned_to.connect(self.docks["Route plotter"].raise_)
        for wanted, name in ((self.plotter.wanted, "Route plotter"), (self.story.wanted, "Story")):
            wanted.connect(self.docks[name].show)
            wanted.connect(self.docks[name].raise_)
        self.strip.take_focus()

    def today(self) -> Today:
        return self.bridge.campaign.state.calendar, self.bridge.campaign.state.now

    def watch(self, dialog: QDialog) -> None:
        dialog.installEventFilter(self._beside_ship)

    def _dock(self, name: str, panel: QWidget) -> QDockWidget:
        dock = QDockWidget(name.upper(), self)
        dock.setObjectName(name)
        dock.setAccessibleName(name)
        # Qt then needn't repaint the dock behind it. A fill from the style sheet wouldn't tell it so.
        panel.setAutoFillBackground(True)
        dock.setWidget(panel)
        return dock

    def reset_panels(self) -> None:
        ship, data, plotter, log, cockpit, story = self.docks.values()
        for dock in self.docks.values():
            dock.setFloating(False)
            on_right = dock in (plotter, story)
            self.addDockWidget(_AREA.RightDockWidgetArea if on_right else _AREA.LeftDockWidgetArea, dock)
            dock.setVisible(dock is not story)
        # A laptop has no room for a fourth column.
        self.tabifyDockWidget(plotter, story)
        column_width = _COLUMN + max(-20, (self.width() - SIZE[0]) // 6)
        self.resizeDocks([ship, plotter], [column_width, column_width], Qt.Orientation.Horizontal)
        preview = 120 + max(0, self.height() - SIZE[1]) // 5
        others = (
            self.ship.sizeHint().height()
            + _TITLE_HEIGHT
            + data.sizeHint().height()
            + self.menuBar().sizeHint().height()
        )
        self.resizeDocks([log, cockpit], [self.height() - others - preview, preview], Qt.Orientation.Vertical)

    def restore_layout(self) -> None:
        geometry, panels = settings().value("gm/geometry"), settings().value("gm/panels")
        if isinstance(geometry, QByteArray):
            self.restoreGeometry(geometry)
        else:
            self.resize(self.screen().availableSize())
            self.setWindowState(Qt.WindowState.WindowMaximized)
        if not (isinstance(panels, QByteArray) and self.restoreState(panels, _LAYOUT)):
            self.reset_panels()

    def save_layout(self) -> None:
        saved = settings()
        saved.setValue("gm/geometry", self.saveGeometry())
        saved.setValue("gm/panels", self.saveState(_LAYOUT))

    def open_path(self, path: Path) -> None:
        self.opening.emit(path)
