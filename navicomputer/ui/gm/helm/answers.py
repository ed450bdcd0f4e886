"""A widget for each kind of request."""

import re
from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QRadioButton

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import Dice, KeptDie, Pool, d
from navicomputer.engine.model.log import searchable
from navicomputer.engine.procedures.requests import Amount, Choose, Request, Roll, Spend
from navicomputer.gametime import duration, parse_duration
from navicomputer.refusal import Refusal
from navicomputer.typed_numbers import whole
from navicomputer.ui.gm.helm.answer_box import AnswerBox
from navicomputer.ui.gm.helm.symbol_boxes import SpendBox, SymbolsBox
from navicomputer.ui.widgets.controls import Entry, unmarked
from navicomputer.ui.widgets.dates import today_in
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import column, row

_FEW, _MANY = 5, 20
_NARROW, _WIDE = 64, 120
_WIDEST = 999_999_999
"""A request has narrower limits, and says them itself."""


def box_for(request: Request) -> AnswerBox:
    match request:
        case Roll(dice=Pool() as pool):
            return SymbolsBox(pool)
        case Roll():
            return FaceBox(request)
        case Choose() if request.anywhere:
            return WorldBox(request)
        case Choose() if len(request.options) <= _FEW:
            return FewChoicesBox(request)
        case Choose():
            return ChoiceBox(request)
        case Spend():
            return SpendBox(request)
    return AmountBox(request)


class TypedBox(AnswerBox):
    def __init__(self, name: str, example: str, hint: str, width: int) -> None:
        super().__init__()
        self.box = Entry(name=name, blank=example)
        self.box.setToolTip(hint)
        self.box.setMaxLength(80)
        self.box.setFixedWidth(width)
        self.box.textEdited.connect(self.edited)
        self.box.editingFinished.connect(self._finish)
        self.setLayout(row(self.box))
        self.setFocusProxy(self.box)

    @property
    def typing(self) -> bool:
        return self.box.isModified()

    def take(self, text: str) -> None:
        self.box.setFocus()
        if not self.typing:
            self.box.selectAll()
        self.box.insert(text)

    def finish_typing(self) -> None:
        # If it is refused, the next try replaces it.
        self.box.selectAll()
        self.box.setModified(False)

    def _finish(self) -> None:
        typed = self.typing
        self.finish_typing()
        if typed:
            self.settled.emit()


def _example(dice: Dice | Pool) -> str:
    """Short enough for the box."""
    return str(d(dice.sides, dice.count) if isinstance(dice, KeptDie) else dice)


class FaceBox(TypedBox):
    def __init__(self, roll: Roll) -> None:
        super().__init__(roll.label, "", "Type what the dice show, or =22 to set the total", _NARROW)
        self.start_over(roll)

    def start_over(self, request: Request | None) -> bool:
        if not (isinstance(request, Roll) and isinstance(request.dice, Dice)):
            return False
        self._dice: Dice = request.dice
        self.box.setFixedWidth(_WIDE if self._dice.order else _NARROW)
        self.box.setText("")
        self.box.setPlaceholderText(_example(request.dice))
        self.box.setAccessibleName(request.label)
        return True

    def answer(self) -> Answer | None:
        typed = self.box.text().strip().replace("−", "-")
        # Commas and spaces part the faces of dice. A total is one number, or a sum.
        parts = re.findall(r"[^+]+", typed[1:].strip()) if typed.startswith("=") else re.findall(r"[^\s,+]+", typed)
        try:
            numbers = [whole(part, -_WIDEST, _WIDEST) for part in parts]
        except Refusal:
            numbers = []
        if typed and not numbers:
            raise Refusal(f"{typed!r} is not a roll. Type what the dice show, or =22 to set the total.")
        if len(numbers) > 1 and not typed.startswith("="):
            return Answer(value=self._dice.typed(numbers))
        answer = Answer(value=sum(numbers), is_total=typed.startswith("=")) if typed else None
        if answer and not answer.is_total and (objection := self._dice.objection(answer.value)):
            raise Refusal(f"{objection} To set the total, type ={answer.value}.")
        return answer

    def show_answer(self, answer: Answer) -> None:
        self.box.setText(f"{'=' if answer.is_total else ''}{answer.value}")


class AmountBox(TypedBox):
    def __init__(self, amount: Amount) -> None:
        self._is_time = amount.is_time
        super().__init__(amount.label, self._written(amount.default), "", 110)

    def _written(self, value: int) -> str:
        return duration(value, units=4) if self._is_time else str(value)

    def answer(self) -> Answer | None:
        if not (typed := self.box.text().strip()):
            return None
        spans = today_in(self.box)[0].spans
        return Answer(value=parse_duration(typed, spans) if self._is_time else whole(typed, -_WIDEST, _WIDEST))

    def show_answer(self, answer: Answer) -> None:
        assert isinstance(answer.value, int)
        self.box.setText(self._written(answer.value))


class ChoiceBox(AnswerBox):
    def __init__(self, choose: Choose) -> None:
        super().__init__()
        self.choice = Choice(choose.options, choose.label)
        self.choice.setMinimumContentsLength(min(34, max(map(len, choose.options.values()))))
        self.choice.set_value(choose.default)
        if len(choose.options) > _MANY:
            self.choice.allow_search()
        self.choice.activated.connect(self.settled)
        self.setLayout(row(self.choice))
        self.setFocusProxy(self.choice)

    def answer(self) -> Answer:
        return Answer(value=self.choice.value())

    def show_answer(self, answer: Answer) -> None:
        self.choice.set_value(answer.value)


class WorldBox(AnswerBox):
    """The places that the rules suggest, and a box in which to name any other world."""

    def __init__(self, choose: Choose) -> None:
        super().__init__()
        self._choose = choose
        self.choice, self.other = Choice(choose.options, choose.label), Entry()
        self.choice.setMinimumContentsLength(16)
        self.choice.activated.connect(self._pick)
        self.other.setPlaceholderText("or any world")
        self.other.setFixedWidth(140)
        self.other.setAccessibleName("Any other world")
        self.other.textEdited.connect(self._suggest)
        self.other.editingFinished.connect(self._finish)
        self.setLayout(row(self.choice, self.other))
        self.setFocusProxy(self.choice)
        self.show_answer(Answer(value=choose.default or next(iter(choose.options))))

    def _suggest(self) -> None:
        # A chart may have tens of thousands, so they are listed only when wanted.
        if self.other.completer() is None:
            names = QCompleter(sorted(place.name for place in self._choose.anywhere.values()), self.other)
            names.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            names.activated.connect(self.settled)
            self.other.setCompleter(names)
        self.edited.emit()

    def _finish(self) -> None:
        if self.typing:
            self.settled.emit()

    def _pick(self) -> None:
        self.other.setText("")
        self.settled.emit()

    @property
    def typing(self) -> bool:
        return self.other.isModified()

    def finish_typing(self) -> None:
        self.other.selectAll()
        self.other.setModified(False)

    def answer(self) -> Answer:
        if not (typed := self.other.text().strip()):
            return Answer(value=self.choice.value())
        wanted, worlds = searchable(typed), self._choose.anywhere.items()
        exact = (key for key, place in worlds if place.name == typed)
        alike = (key for key, place in worlds if searchable(place.name) == wanted)
        if (found := next(chain(exact, alike), None)) is None:
            raise Refusal(f"There is no world called {typed!r}.")
        return Answer(value=found)

    def show_answer(self, answer: Answer) -> None:
        key, options = str(answer.value), self._choose.options
        self.choice.offer(options if key in options else {**options, key: self._choose.anywhere[key].name})
        self.choice.set_value(key)
        self.other.setText("")


class FewChoicesBox(AnswerBox):
    """All in view. The arrow keys move among them."""

    def __init__(self, choose: Choose) -> None:
        super().__init__()
        self.options = {key: QRadioButton(unmarked(label)) for key, label in choose.options.items()}
        for key, option in self.options.items():
            option.setAccessibleName(choose.options[key])
            option.clicked.connect(self.settled)
        self.setLayout(column(*self.options.values(), spacing=0))
        self.show_answer(Answer(value=choose.default or next(iter(choose.options))))

    def answer(self) -> Answer:
        return Answer(value=next(key for key, option in self.options.items() if option.isChecked()))

    def show_answer(self, answer: Answer) -> None:
        self.options[str(answer.value)].setChecked(True)
        self.setFocusProxy(self.options[str(answer.value)])
