"""The panels of the GM screen, and how they are arranged."""

from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.link import CockpitLink
from navicomputer.ui.gm.files import safety
from navicomputer.ui.gm.helm.strip import HelmStrip
from navicomputer.ui.gm.log.event_log import EventLog
from navicomputer.ui.gm.map.panel import MapPanel
from navicomputer.ui.gm.plotter.panel import Plotter
from navicomputer.ui.gm.shell.clock_and_undo import ClockAndUndo
from navicomputer.ui.gm.shell.title_bar import put_in_title
from navicomputer.ui.gm.shell.toast import Toast
from navicomputer.ui.gm.ship.data_clock import DataClock
from navicomputer.ui.gm.ship.panel import ShipPanel
from navicomputer.ui.settings import settings
from navicomputer.ui.widgets.dates import Dated, Today
from navicomputer.ui.widgets.layout import LayoutBarrier, boxed, column

SIZE = (1366, 768)
_AREA = Qt.DockWidgetArea


class PanelWindow(QMainWindow, Dated):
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
        panels = {
            "Ship": self.ship,
            "Data age": self.data,
            "Route plotter": LayoutBarrier(self.plotter, 330, 360),
            "Event log": self.log,
            "Cockpit": self.cockpit.panel,
        }
        self.docks = {name: self._dock(name, panel) for name, panel in panels.items()}
        put_in_title(self.docks["Event log"], self.log.filters)
        self.resize(*SIZE)
        self.reset_panels()
        self.menuBar().setCornerWidget(self.clock)
        self.strip.came_to_rest.connect(self.plotter.search.setFocus)
        self.plotter.wanted.connect(self.docks["Route plotter"].show)
        self.plotter.wanted.connect(self.docks["Route plotter"].raise_)
        self.strip.take_focus()

    def today(self) -> Today:
        return self.bridge.campaign.state.calendar, self.bridge.campaign.state.now

    def _dock(self, name: str, panel: QWidget) -> QDockWidget:
        dock = QDockWidget(name.upper(), self)
        dock.setObjectName(name)
        dock.setAccessibleName(name)
        # Qt then needn't repaint the dock behind it. A fill from the style sheet wouldn't tell it so.
        panel.setAutoFillBackground(True)
        dock.setWidget(panel)
        return dock

    def reset_panels(self) -> None:
        ship, data, plotter, log, cockpit = self.docks.values()
        self.setCorner(Qt.Corner.BottomLeftCorner, _AREA.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, _AREA.RightDockWidgetArea)
        left, bottom = _AREA.LeftDockWidgetArea, _AREA.BottomDockWidgetArea
        for dock, area in (
            (ship, left),
            (data, left),
            (plotter, _AREA.RightDockWidgetArea),
            (log, bottom),
            (cockpit, bottom),
        ):
            dock.setFloating(False)
            self.addDockWidget(area, dock)
            dock.show()
        across, down = self.width(), self.height()
        side = max(0, across - SIZE[0]) // 10
        self.resizeDocks([ship, plotter], [304 + side, 340 + side], Qt.Orientation.Horizontal)
        self.resizeDocks([log, cockpit], [max(200, across - 870 - 3 * side), 220 + side], Qt.Orientation.Horizontal)
        self.resizeDocks(
            [ship, data, log], [down * 66 // 100, down * 27 // 100, down * 30 // 100], Qt.Orientation.Vertical
        )

    def restore_layout(self) -> None:
        geometry, panels = settings().value("gm/geometry"), settings().value("gm/panels")
        if isinstance(geometry, QByteArray) and isinstance(panels, QByteArray):
            self.restoreGeometry(geometry)
            self.restoreState(panels)
        else:
            self.resize(self.screen().availableSize())
            self.setWindowState(Qt.WindowState.WindowMaximized)
            self.reset_panels()

    def save_layout(self) -> None:
        saved = settings()
        saved.setValue("gm/geometry", self.saveGeometry())
        saved.setValue("gm/panels", self.saveState())

    def open_path(self, path: Path) -> None:
        self.opening.emit(path)
