"""Tapping in a roll of symbol dice, and spending it."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import Pool, Symbol
from navicomputer.engine.procedures.requests import Offer, Request, Roll, Spend
from navicomputer.ui.gm.helm.answer_box import AnswerBox
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.layout import STRETCH, column, row
from navicomputer.ui.widgets.symbols import symbol_icon


class _Tap(Button):
    """Enter goes to the form, so that a tap is never mistaken for it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()


class SymbolsBox(AnswerBox):
    """Tap each symbol that the dice show, or type its letter. Backspace takes the last one back."""

    def __init__(self, pool: Pool) -> None:
        super().__init__()
        self._pool, self._tapped = pool, ""
        self.taps = {symbol.letter: _Tap("0", partial(self._tap, symbol.letter)) for symbol in pool.symbols}
        for symbol in pool.symbols:
            self.taps[symbol.letter].setIcon(symbol_icon(symbol))
            self.taps[symbol.letter].setToolTip(f"{symbol.name.capitalize()}: tap it, or type {symbol.letter}")
            self.taps[symbol.letter].setAccessibleName(symbol.name)
        self.blank = _Tap("Blank", partial(self._set, "-"), "flat", "The dice show no symbols")
        self.clear = _Tap("Clear", partial(self._set, ""), "flat")
        self.setLayout(row(*self.taps.values(), self.blank, self.clear, STRETCH, spacing=3))
        self.setFocusProxy(next(iter(self.taps.values())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = next((each for each in (event.text(), event.text().swapcase()) if each in self.taps), None)
        if letter:
            self._tap(letter)
        elif event.key() == Qt.Key.Key_Backspace:
            self._set(self._tapped[:-1])
        else:
            event.ignore()

    def start_over(self, request: Request | None) -> bool:
        self.show_answer(Answer(value=""))
        return (
            isinstance(request, Roll) and isinstance(request.dice, Pool) and request.dice.symbols == self._pool.symbols
        )

    def _tap(self, letter: str) -> None:
        self._set(self._tapped.replace("-", "") + letter)

    def _set(self, tapped: str) -> None:
        self.show_answer(Answer(value=tapped))
        self.edited.emit()
        self.settled.emit()

    def answer(self) -> Answer | None:
        return Answer(value=self._tapped) if self._tapped else None

    def show_answer(self, answer: Answer) -> None:
        self._tapped = str(answer.value)
        for letter, tap in self.taps.items():
            tap.setText(str(self._tapped.count(letter)))


class SpendBox(AnswerBox):
    """Offers only what the symbols can buy."""

    def __init__(self, spend: Spend) -> None:
        super().__init__()
        self._spend = spend
        self.bought: tuple[str, ...] = ()
        self.left = Label(role="figure", wrap=True)
        self.buy: dict[str, Button] = {}
        self.give_back: dict[str, Button] = {}
        symbols = {symbol.letter: symbol for symbol in spend.symbols}
        sides: dict[bool, list[Offer]] = {}
        for offer in spend.offers:
            if not spend.objection(Answer(value=(offer.key,))):
                sides.setdefault(all(symbols[letter].good for letter in offer.cost), []).append(offer)
        self.columns, lists = len(sides), row(spacing=16)
        for good in sorted(sides, reverse=True):
            lists.addLayout(column(self._list(sides[good], symbols), STRETCH), 1)
        self.setLayout(column(self.left, lists, STRETCH, spacing=8))
        self.show_answer(Answer(value=()))

    def _list(self, offers: list[Offer], symbols: dict[str, Symbol]) -> QGridLayout:
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setVerticalSpacing(3)
        for line, offer in enumerate(offers):
            buy = self.buy[offer.key] = Button(self._named(offer.cost) or "Free", partial(self._change, offer.key, 1))
            buy.setAccessibleName(f"Buy: {offer.label}")
            if offer.cost:
                buy.setIcon(symbol_icon(symbols[offer.cost[0]]))
            self.give_back[offer.key] = Button("", partial(self._change, offer.key, -1), "flat", "Take it back")
            self.give_back[offer.key].setFixedWidth(76)
            for place, widget in enumerate((buy, Label(offer.label, wrap=True), self.give_back[offer.key])):
                grid.addWidget(widget, line, place)
        return grid

    def _named(self, letters: str) -> str:
        counts = Counter(letters)
        return ", ".join(f"{counts[each.letter]} {each.name}" for each in self._spend.symbols if counts[each.letter])

    def _change(self, key: str, by: int) -> None:
        counts = Counter(self.bought)
        counts[key] += by
        self.show_answer(Answer(value=tuple(counts.elements())))
        self.edited.emit()
        self.settled.emit()

    def answer(self) -> Answer:
        return Answer(value=self.bought)

    def show_answer(self, answer: Answer) -> None:
        assert isinstance(answer.value, tuple)
        self.bought = answer.value
        left = self._named("".join(self._spend.left_after(self.bought).elements()))
        self.left.setText(f"To spend: {left}" if left else "All spent")
        for key, buy in self.buy.items():
            count = self.bought.count(key)
            buy.forbid(self._spend.objection(Answer(value=(*self.bought, key))))
            self.give_back[key].setText(f"✓ {count} · undo" if count else "")
            self.give_back[key].forbid(None if count else "It hasn't been bought.")
