"""The ship panel."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QWidget

from navicomputer.engine.actions.repairs import damage
from navicomputer.engine.crew.build_view import ship_status
from navicomputer.engine.crew.view import ShipStatus
from navicomputer.engine.model.status import Condition, Fact, Gauge, HullShape, SystemStatus
from navicomputer.engine.navigation.consumption import costs_apply
from navicomputer.engine.procedures.procedure import Group, Procedure
from navicomputer.engine.story import jobs, running_costs
from navicomputer.ui import theme
from navicomputer.ui.art.ink import Ink
from navicomputer.ui.art.schematic import Callout, callouts, paint_schematic, paint_small
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands import actions
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.commands.menus import CommandMenu, menu_button
from navicomputer.ui.gm.ship.repairs import RepairList, system_commands
from navicomputer.ui.gm.worlds.picture_box import ShipPicture
from navicomputer.ui.widgets.controls import ENTER, Button, Line, tooltip, write_pair
from navicomputer.ui.widgets.layout import STRETCH, column, row

_STEPS = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1, Qt.Key.Key_Up.value: -2, Qt.Key.Key_Down.value: 2}
_NODE_REACH = 9
_LINE, _GAUGE, _GUTTER, _TEXT = 17, 27, 14, 12


def _reading(gauge: Gauge) -> str:
    is_full = gauge.value == gauge.most and not gauge.counts_up
    return f"{gauge.value:,}" if is_full else f"{gauge.value:,}/{gauge.most:,}"


class Schematic(QWidget):
    picked = Signal(str, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Ship's systems")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumWidth(260)
        self.setFixedHeight(176)
        self.systems: Sequence[SystemStatus] = ()
        self.shape = HullShape.FREIGHTER
        self._lit: int | None = None

    def show_systems(self, shape: HullShape, systems: Sequence[SystemStatus]) -> None:
        if (shape, systems) != (self.shape, self.systems):
            self.shape, self.systems, self._lit = shape, systems, None
            self.setAccessibleDescription("; ".join(f"{each.label} {each.condition}" for each in systems))
            self.update()

    @property
    def callouts(self) -> list[Callout]:
        return callouts(self._area, self.shape, self.systems)

    @property
    def _area(self) -> QRectF:
        return QRectF(self.rect())

    def paintEvent(self, event: QPaintEvent) -> None:
        lit = None if self._lit is None else self.callouts[self._lit].system.key
        paint_schematic(QPainter(self), self._area, self.shape, self.systems, Ink(), 11, lit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._light(self._at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._light(self._at(event.position()))
        self._pick()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and self.systems:
            self._light(((self._lit or 0) + _STEPS[event.key()]) % len(self.systems))
        elif event.key() in (*ENTER, Qt.Key.Key_Space):
            self._pick()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self._light(None)
        elif event.type() is QEvent.Type.FocusIn and self.systems:
            self._light(self._lit or 0)
        return super().event(event)

    def _at(self, point: QPointF) -> int | None:
        for index, each in enumerate(self.callouts):
            if each.box.contains(point) or (each.node - point).manhattanLength() <= _NODE_REACH:
                return index
        return None

    def _light(self, index: int | None) -> None:
        if index != self._lit:
            self._lit = index
            system = None if index is None else self.callouts[index].system
            self.setToolTip(tooltip(f"{system.label}: {system.condition}" if system else ""))
            self.update()

    def _pick(self) -> None:
        if self._lit is not None:
            callout = self.callouts[self._lit]
            self.picked.emit(callout.system.key, self.mapToGlobal(callout.box.bottomLeft().toPoint()))


class SmallSchematic(QAbstractButton):
    """It stands for the schematic while nothing is damaged, and a click unfolds that."""

    def __init__(self) -> None:
        super().__init__()
        self.shape = HullShape.FREIGHTER
        self.setAccessibleName("Show the ship's systems")
        self.setToolTip("Show or hide the systems. Click one there to damage it.")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(108, 44)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, area = QPainter(self), QRectF(self.rect())
        if self.isChecked() or self.hasFocus():
            painter.fillRect(area, QColor(theme.SELECTED))
        paint_small(painter, area.adjusted(area.width() - 44, 2, 0, -2), self.shape, Ink())
        painter.setFont(theme.text_font(11))
        painter.setPen(QColor(theme.GOOD))
        sides = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(area.adjusted(0, 0, -46, 0), sides, "All systems\nworking")


class Figures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Ship's figures")
        self._gauges: tuple[Gauge, ...] = ()
        self._facts: tuple[Fact, ...] = ()

    def show_status(self, status: ShipStatus) -> None:
        crew = ", ".join(member.label for member in status.crew) or "none"
        purse = Fact(label="Credits", value=f"{status.debt:,} owed" if status.debt else f"{status.credits:,}")
        facts = (*status.facts, purse, Fact(label="Crew", value=crew))
        if (status.gauges, facts) != (self._gauges, self._facts):
            self._gauges, self._facts = status.gauges, facts
            lines = [f"{gauge.label}: {gauge.value} of {gauge.most}" for gauge in status.gauges]
            lines += [f"{fact.label}: {fact.value}" for fact in (*facts[:-1], *status.crew)]
            self.setToolTip(tooltip("\n".join(lines)))
            self.setAccessibleDescription("; ".join(lines))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(int(max((area.bottom() for _, area in self._placed()), default=0)))
        self.update()

    def _placed(self) -> Iterator[tuple[Gauge | Fact, QRectF]]:
        half, needs = (self.width() - _GUTTER) / 2, QFontMetrics(theme.text_font(_TEXT)).horizontalAdvance
        for index, gauge in enumerate(self._gauges):
            yield gauge, QRectF(index % 2 * (half + _GUTTER), index // 2 * _GAUGE, half, _GAUGE)
        top = (len(self._gauges) + 1) // 2 * _GAUGE
        short = [fact for fact in self._facts if needs(f"{fact.label}  {fact.value}") <= half]
        for index, fact in enumerate(short):
            yield fact, QRectF(index % 2 * (half + _GUTTER), top + index // 2 * _LINE, half, _LINE)
        top += (len(short) + 1) // 2 * _LINE
        for index, fact in enumerate(fact for fact in self._facts if fact not in short):
            yield fact, QRectF(0, top + index * _LINE, self.width(), _LINE)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setFont(theme.text_font(_TEXT))
        for figure, area in self._placed():
            value = figure.value if isinstance(figure, Fact) else _reading(figure)
            line = QRectF(area.left(), area.top(), area.width(), _LINE)
            critical = isinstance(figure, Gauge) and figure.is_critical
            colours = (theme.BAD, theme.BAD) if critical else (theme.DIM, theme.TEXT)
            write_pair(painter, line, figure.label, value, *colours)
            if isinstance(figure, Gauge):
                bar = QRectF(area.left(), line.bottom(), area.width(), 4)
                painter.fillRect(bar, theme.faded(theme.BAD, 0.35) if critical else QColor(theme.EDGE))
                bar.setWidth(bar.width() * min(1, max(0, figure.value) / max(1, figure.most)))
                painter.fillRect(bar, QColor(theme.BAD if critical else theme.WARN if figure.is_low else theme.ACCENT))


class ShipPanel(QFrame):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.name, self._model = Line(role="title"), Line(role="dim")
        self.schematic, self.figures = Schematic(), Figures()
        self.schematic.picked.connect(self._offer)
        self.small = SmallSchematic()
        self.small.toggled.connect(self._fold)
        self.repairs = Button("Repairs", self._list_repairs, "flat")
        buttons = [Button("Edit", self._edit, "flat"), self.repairs, Button("Hangar", self._open_hangar, "flat")]
        if own := actions.actions_in(bridge, self, Group.SHIP):
            buttons.append(menu_button("More", bridge, own, "flat"))
        self.restock = Button("Restock", lambda: bridge.attempt(bridge.do, running_costs.restock()))
        names, self.picture = column(self.name, self._model, spacing=2), ShipPicture(bridge)
        tools = row(*buttons, STRETCH, spacing=0)
        heading = row(names, self.small, self.picture, grow=names)
        self.setLayout(column(heading, self.schematic, self.figures, self.restock, tools, spacing=2))
        self.setContentsMargins(10, 0, 10, 2)
        bridge.answered.connect(self._refresh)
        self._refresh()
        self.picture.follow()

    def commands(self) -> list[Command]:
        return [
            Command(Menu.SHIP, "Edit the ship and crew…", self._edit, "Ctrl+E"),
            Command(Menu.UPKEEP, "Repairs…", self._list_repairs, "Ctrl+R"),
            Command(Menu.SHIP, "Hangar…", self._open_hangar, "Ctrl+H"),
            Command(Menu.SHIP, "Import a ship…", self._import),
            Command(Menu.UPKEEP, "Damage or mend a system", self._pick_a_system),
            replace(self._command(jobs.pay_or_receive), shortcut="Ctrl+Shift+P"),
            self._command(running_costs.restock),
            self._command(running_costs.buy_supplies),
            self._command(running_costs.set_supplies),
        ]

    def _command(self, procedure: Procedure) -> Command:
        return replace(actions.action(self._bridge, self, procedure), menu=Menu.MONEY)

    def _refresh(self) -> None:
        status, faults = ship_status(self._bridge.world), len(damage(self._bridge.world))
        self.name.setText(status.name)
        self._model.setText(status.model)
        self.schematic.show_systems(status.shape, status.systems)
        self.figures.show_status(status.but(gauges=[gauge.at(self._bridge.world.now) for gauge in status.gauges]))
        self.repairs.retitle(f"Repairs ({faults})" if faults else "Repairs")
        self.small.shape = status.shape
        self._fold()
        self._offer_to_restock()

    def _fold(self) -> None:
        damaged = any(system.condition is not Condition.OK for system in self.schematic.systems)
        self.schematic.setVisible(damaged or self.small.isChecked())
        self.small.setVisible(not damaged)
        self.small.update()

    def _pick_a_system(self) -> None:
        self.small.setChecked(True)
        self.schematic.setFocus()

    def _offer_to_restock(self) -> None:
        world = self._bridge.world
        in_port = costs_apply(world) and world.at_port
        self.restock.setVisible(offered := in_port and not self._bridge.campaign.objection(running_costs.restock()))
        if offered:
            self.restock.retitle(running_costs.restock_title(world))

    def _offer(self, system: str, where: QPoint) -> None:
        # A sound hull may have nothing of its own to offer, and is damaged by one of the ship's actions.
        commands = list(system_commands(self._bridge, system)) or actions.actions_in(self._bridge, self, Group.SHIP)
        menu = CommandMenu(self._bridge, commands, self)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(where)

    def _list_repairs(self) -> None:
        RepairList(self._bridge, self).open()

    def _edit(self) -> None:
        from navicomputer.ui.gm.ship.editor import edit_ship

        edit_ship(self._bridge, self)

    def _open_hangar(self) -> None:
        from navicomputer.ui.gm.ship.hangar import Hangar

        Hangar(self._bridge, self).open()

    def _import(self) -> None:
        from navicomputer.ui.gm.ship.hangar import import_ship

        import_ship(self._bridge, self)
