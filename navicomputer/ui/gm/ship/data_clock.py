"""The data-age clock."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from navicomputer.engine.actions import gm
from navicomputer.engine.model.assessment import Dial
from navicomputer.engine.procedures.procedure import Group
from navicomputer.gametime import duration
from navicomputer.ui.art.dial import band_colour, paint_dial
from navicomputer.ui.art.ink import Ink
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands import actions
from navicomputer.ui.gm.commands.menus import menu_button
from navicomputer.ui.widgets.controls import Button, Line, swatch, tooltip, unmarked
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, row


def _colours(dial: Dial) -> list[QColor]:
    ink = Ink()
    return [
        band_colour(index, len(dial.bands), ink) if band.good is None else QColor(ink.good if band.good else ink.bad)
        for index, band in enumerate(dial.bands)
    ]


class _Face(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Data age")
        self.setFixedSize(76, 66)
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
        dial, area = self._dial, QRectF(self.rect())
        paint_dial(QPainter(self), area, len(dial.bands), self._position(), self._age(), "", Ink(), _colours(dial))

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
        self._bridge, self.face = bridge, _Face()
        self.outlook, self.source = Line(), Line(role="dim")
        sources = [*actions.actions_in(bridge, self, Group.DATA), actions.action(bridge, self, gm.set_data_age)]
        self.get_data = menu_button("Get data", bridge, sources, "flat")
        self.ages, self.ladder = Button("What age does…", lambda: None, "flat"), QMenu(self)
        self.ages.setMenu(self.ladder)
        self.ladder.aboutToShow.connect(self._list_ages)
        self.tools = boxed(row(STRETCH, self.ages, self.get_data, spacing=0))
        words = column(STRETCH, self.outlook, self.source, STRETCH, spacing=0)
        self.setLayout(row(self.face, words, spacing=10, grow=words))
        self.setContentsMargins(10, 0, 10, 4)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        bridge.answered.connect(self._refresh)
        bridge.ticked.connect(self._tick)
        self._refresh()

    def _refresh(self) -> None:
        world, planned = self._bridge.planning, self._bridge.planned()
        route = planned.route if planned else world.ship.course.route if world.ship.course else None
        self._dial = world.ruleset.dial(world, route)
        self.source.setText(self._dial.source)
        age_matters = len({band.effect for band in self._dial.bands}) > 1
        self.face.setVisible(age_matters)
        self.ages.setVisible(age_matters)
        self._tick()

    def _list_ages(self) -> None:
        self.ladder.clear()
        for band, colour in zip(self._dial.bands, _colours(self._dial), strict=True):
            item = self.ladder.addAction(swatch(colour), unmarked(f"{band.label}\t{band.effect}"))
            if band == self._dial.band_at(self._bridge.pace.now):
                self.ladder.setDefaultAction(item)

    def _tick(self) -> None:
        dial, now = self._dial, self._bridge.pace.now
        band = dial.band_at(now)
        effect = band.effect[:1].upper() + band.effect[1:] if band else ""
        self.face.show_dial(dial, now)
        if band is None or dial.dated is None:
            self.outlook.setText(dial.without_data)
        elif band.until is None:
            self.outlook.setText(effect)
        else:
            change = "better" if dial.bands[dial.bands.index(band) + 1].good and not band.good else "worse"
            left = dial.dated + band.until - now
            self.outlook.setText(f"{effect}; {change} " + (f"in {duration(left)}" if left > 1 else "after any wait"))
