"""The data-age clock."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from navicomputer.engine.actions import gm
from navicomputer.engine.model.assessment import Dial
from navicomputer.engine.procedures.procedure import Group
from navicomputer.gametime import duration
from navicomputer.ui import theme
from navicomputer.ui.art.dial import band_colour, paint_dial
from navicomputer.ui.art.ink import Ink
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands import actions
from navicomputer.ui.gm.commands.menus import menu_button
from navicomputer.ui.widgets.controls import Line, tooltip, write_pair
from navicomputer.ui.widgets.layout import column, row


class _Face(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Data age")
        self.setMinimumSize(250, 96)
        self._dial, self._now = Dial((), None), 0.0

    def show_dial(self, dial: Dial, now: float) -> None:
        if dial != self._dial:
            self.setToolTip(tooltip("\n".join(f"{band.label}: {band.effect}" for band in dial.bands)))
        before = self._dial, self._age(), self._dial.band_at(self._now)
        self._dial, self._now = dial, now
        if before != (dial, self._age(), dial.band_at(now)):
            self.setAccessibleDescription(self._age())
            self.update()

    def _age(self) -> str:
        return "No data" if self._dial.dated is None else duration(max(0, self._now - self._dial.dated))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, dial, ink = QPainter(self), self._dial, Ink()
        side = min(self.height() * 1.12, self.width() * 0.42)
        age, caption = self._age(), "" if dial.dated is None else "old"
        colours = [
            band_colour(index, len(dial.bands), ink)
            if band.good is None
            else QColor(ink.good if band.good else ink.bad)
            for index, band in enumerate(dial.bands)
        ]
        face = QRectF(0, 0, side, self.height())
        paint_dial(painter, face, len(dial.bands), self._position(), age, caption, ink, colours)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        step = min(19.0, self.height() / max(1, len(dial.bands)))
        for index, band in enumerate(dial.bands):
            current = band == dial.band_at(self._now)
            top = self.height() / 2 + (index - len(dial.bands) / 2) * step
            area = QRectF(side + 4, top, self.width() - side - 4, step)
            painter.setPen(Qt.PenStyle.NoPen)
            if current:
                painter.setBrush(QColor(theme.SELECTED))
                painter.drawRoundedRect(area, 3, 3)
            painter.setBrush(colours[index])
            painter.drawEllipse(QPointF(area.left() + 7, area.center().y()), 2.5, 2.5)
            painter.setFont(theme.text_font(11, bold=current))
            colour = theme.TEXT if current else theme.DIM
            write_pair(painter, area.adjusted(15, 0, -4, 0), band.label, band.effect, colour, colour)

    def _position(self) -> float | None:
        band, dial = self._dial.band_at(self._now), self._dial
        if band is None or dial.dated is None:
            return None
        index, age = dial.bands.index(band), max(0, self._now - dial.dated)
        since = (dial.bands[index - 1].until or 0) if index else 0
        return index + ((age - since) / (band.until - since) if band.until else 0.5)


class DataClock(QFrame):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._face = bridge, _Face()
        self.outlook, self.source = Line(), Line(role="dim")
        sources = [*actions.actions_in(bridge, self, Group.DATA), actions.action(bridge, self, gm.set_data_age)]
        self.get_data = menu_button("Get data", bridge, sources)
        words = column(self.outlook, self.source, spacing=0)
        self.setLayout(column(self._face, row(words, self.get_data, grow=words), margin=8, spacing=2, grow=self._face))
        bridge.answered.connect(self._refresh)
        bridge.ticked.connect(self._tick)
        self._refresh()

    def _refresh(self) -> None:
        world, planned = self._bridge.planning, self._bridge.planned()
        route = planned.route if planned else world.ship.course.route if world.ship.course else None
        self._dial = world.ruleset.dial(world, route)
        self.source.setText(self._dial.source)
        self._tick()

    def _tick(self) -> None:
        dial, now = self._dial, self._bridge.pace.now
        band = dial.band_at(now)
        self._face.show_dial(dial, now)
        if band is None or dial.dated is None:
            self.outlook.setText(dial.without_data)
        elif band.until is None:
            self.outlook.setText(band.effect)
        else:
            change = "better" if dial.bands[dial.bands.index(band) + 1].good and not band.good else "worse"
            left = dial.dated + band.until - now
            self.outlook.setText(
                f"{band.effect}; {change} " + (f"in {duration(left)}" if left > 1 else "after any wait")
            )
