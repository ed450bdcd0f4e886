"""The dialog for spending symbols."""

from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.procedures.replay import Question
from navicomputer.engine.procedures.requests import Spend
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.helm.question_dialog import QuestionDialog
from navicomputer.ui.gm.helm.symbol_boxes import SpendBox
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import STRETCH, column, empty, row


class SpendDialog(QuestionDialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        super().__init__(bridge, window)
        self.setWindowTitle("Spend the symbols")
        self.title, self._holder = Label(role="title", wrap=True), column()
        self.spend = Button("Done", lambda: self._answer(self.box.answer()), "primary")
        self.yes = Button("Yes", lambda: self._answer(Answer(value=(self.outcome.value(),))))
        self.no = Button("No", lambda: self._answer(Answer(value=())), "primary")
        offers = self.scroller(self._holder)
        self.setLayout(
            column(
                self.title, offers, self.problem, row(STRETCH, self.yes, self.no, self.spend), margin=14, grow=offers
            )
        )
        self._asked: object = None

    def show_question(self, question: Question) -> None:
        exchange = question.exchanges[-1]
        assert isinstance(exchange.request, Spend)
        self.problem.say(None)
        if (asked := (exchange, self.bridge.campaign.log_length)) != self._asked:
            self._asked, spend = asked, exchange.request
            self.title.setText(spend.label)
            empty(self._holder)
            for button in (self.yes, self.no, self.spend):
                button.setVisible(spend.yes_or_no != (button is self.spend))
            (self._ask_yes_or_no if spend.yes_or_no else self._offer)(spend)
        if not exchange.request.yes_or_no and self.box.bought != (picked := self.bridge.table.spending):
            # A player has picked on their datapad.
            self.box.show_answer(Answer(value=picked))
            self._retitle()

    def _ask_yes_or_no(self, spend: Spend) -> None:
        names = {symbol.letter: symbol.name for symbol in spend.symbols}
        priced = {each.key: f"{each.label} ({len(each.cost)} {names[each.cost[0]]})" for each in spend.offers}
        self.outcome = Choice(priced, "If yes")
        for widget in (Label("If yes, this is what happens:", "dim"), self.outcome):
            self._holder.addWidget(widget)
            widget.show()
        self._holder.addStretch()
        self.no.setDefault(True)
        self.no.setFocus()
        self.fit_content(560)

    def _offer(self, spend: Spend) -> None:
        self.box = SpendBox(spend)
        self._holder.addWidget(self.box)
        self.box.edited.connect(self._retitle)
        self.box.edited.connect(self.spend.setFocus)
        self.box.edited.connect(lambda: self.bridge.table.show_spending(self.box.bought))
        self.spend.setDefault(True)
        self._retitle()
        self.spend.setFocus()
        self.box.show()
        self.fit_content(940 if self.box.columns > 1 else 560)

    def _answer(self, answer: Answer) -> None:
        self.bridge.attempt(self.bridge.do, lambda campaign: campaign.answer(answer))

    def _retitle(self) -> None:
        self.spend.retitle("Done" if self.box.answer().value else "Buy nothing")
