"""The welcome screen."""

import math
import random
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRadialGradient
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from navicomputer.refusal import Refusal
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.samples import create_demo
from navicomputer.ui import theme
from navicomputer.ui.gm.files.start import files
from navicomputer.ui.gm.files.start.new import RulesChoice
from navicomputer.ui.gm.files.start.recent import is_missing, recent_campaigns
from navicomputer.ui.widgets.controls import Button, Label, tooltip
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, row

NOTICE = "An unofficial fan tool, not made or endorsed by the owners of any game or film."


class Welcome(QWidget):
    opening = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Navicomputer")
        self.demo = Button("Fly the demo", self._fly_demo, "primary")
        self.demo_rules = RulesChoice("Rules of the demo")
        self.new = Button("New campaign…", partial(files.ask_for_new, self, self.open_path))
        self.open = Button("Open…", partial(files.ask_to_open, self, self.open_path))
        self.problem = Label(role="bad", wrap=True)
        self.problem.hide()
        self.recent, self._paths = QListWidget(), recent_campaigns()
        self.recent.setAccessibleName("Recent campaigns")
        for path in self._paths:
            name = f"{path.stem} (missing: restore a backup)" if is_missing(path) else path.stem
            QListWidgetItem(name, self.recent).setToolTip(tooltip(str(path)))
        self.recent.setCurrentRow(0)
        self.recent.itemActivated.connect(self._reopen)
        self.recent.itemClicked.connect(self._reopen)
        none_yet = Label("None yet. A campaign saves itself as you play.", "dim")
        card = column(
            Label("NAVICOMPUTER", "banner"),
            Label("Hyperspace travel for the gaming table", "dim"),
            row(self.demo, self.demo_rules, grow=self.demo_rules),
            row(self.new, self.open, Button("Manual", partial(files.show_manual, self))),
            self.problem,
            Label("RECENT CAMPAIGNS", "heading"),
            self.recent if self._paths else none_yet,
            STRETCH,
            Label(NOTICE, "dim", wrap=True),
            margin=28,
            spacing=12,
        )
        self.setLayout(row(boxed(card, "panel"), STRETCH))
        self.resize(980, 560)
        (self.recent if self._paths else self.demo).setFocus()

    def open_path(self, path: Path) -> None:
        self.opening.emit(path)

    def _reopen(self) -> None:
        self.open_path(self._paths[self.recent.currentRow()])

    def _fly_demo(self) -> None:
        try:
            self.open_path(create_demo(ruleset_named(self.demo_rules.value())))
        except Refusal as refusal:
            self.problem.say(str(refusal))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, chance = QPainter(self), random.Random(7)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        centre, reach = QPointF(self.width() * 0.72, self.height() / 2), self.width() * 0.55
        glow = QRadialGradient(centre, reach)
        glow.setColorAt(0, QColor(theme.SELECTED))
        glow.setColorAt(0.7, QColor(theme.VOID))
        painter.fillRect(self.rect(), glow)
        for _ in range(420):
            angle, start = chance.random() * math.tau, 12 + reach * chance.random() ** 1.7
            outward = QPointF(math.cos(angle), math.sin(angle))
            colour = theme.faded(chance.choice((theme.ACCENT, theme.TEXT)), 0.15 + 0.65 * chance.random())
            painter.setPen(QPen(colour, 0.5 + 1.6 * start / reach, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(centre + outward * start, centre + outward * start * (1.15 + 0.6 * chance.random()))
