"""The dialog that puts a mishap before the GM."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import Dice
from navicomputer.engine.model.tables import MishapTable
from navicomputer.engine.model.terms import plain
from navicomputer.engine.procedures.replay import Exchange, Question
from navicomputer.engine.procedures.requests import Choose, Roll, Rolled, Roller
from navicomputer.engine.procedures.settling import left_to_players
from navicomputer.engine.session.campaign import Campaign
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.helm.answers import ChoiceBox, TypedBox, box_for
from navicomputer.ui.gm.helm.prompt import terms_of
from navicomputer.ui.gm.helm.question_dialog import QuestionDialog
from navicomputer.ui.widgets.controls import ENTER, Button, Label, set_role
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import STRETCH, column, inside, row

_MOST_LISTS = 3


def _begins_a_roll(event: QKeyEvent) -> bool:
    return event.text().isdecimal() or event.text() == "="


class _Line:
    """One of a mishap's rolls or choices."""

    def __init__(self, bridge: Bridge, exchange: Exchange) -> None:
        self._bridge, self.key, self.request = bridge, exchange.key, exchange.request
        self.label, self.box = Label(self.request.label, wrap=True), box_for(self.request)
        self.terms = Label(terms_of(self.request) if isinstance(self.request, Roll) else "", "dim")
        self.outcome = Label()
        self.box.edited.connect(lambda: self.outcome.say("press Enter", "dim"))
        if isinstance(self.request, Roll) and self.request.table and (typed := self.box.focusProxy()):
            # Tab goes first to the checks that players make. The list of rows does the same from the keyboard.
            typed.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.box.settled.connect(self.settle)
        self._shown: Answer | None = None
        self._refused = False

    @property
    def is_players_check(self) -> bool:
        return isinstance(self.request, Roll) and self.request.by is Roller.PLAYER

    @property
    def unsettled(self) -> bool:
        return self._refused or self.box.typing

    def settle(self) -> None:
        self.box.finish_typing()
        self._bridge.attempt(self._bridge.do, self._give)

    def _give(self, campaign: Campaign) -> None:
        # Set here, since the dialog is shown afresh before `act` returns.
        self._refused = True
        campaign.answer(self.box.answer(), self.key)
        self._refused = False

    def show(self, answer: Answer) -> None:
        if self.unsettled and answer == self._shown:
            return
        self._shown, self._refused = answer, False
        self.box.show_answer(answer)
        self.outcome.say(None)
        if isinstance(self.request, Roll) and isinstance(self.request.dice, Dice):
            rolled = Rolled.of(self.request, answer)
            verdict, role = (
                ("", "") if rolled.target is None else (", made", "good") if rolled.passed else (", failed", "bad")
            )
            self.outcome.say(f"{plain(rolled.total)}{verdict}" if verdict or self.request.terms else "", role)


class MishapDialog(QuestionDialog):
    """Everything is rolled already, so one key accepts it; any roll can be typed over."""

    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        super().__init__(bridge, window)
        self.setWindowTitle("Mishap")
        self.name, self.line = Label(role="alarm", wrap=True), Label(role="quote", wrap=True)
        self._lists: list[Choice] = []
        self._list_row = row()
        self.rows = self._add_list()
        self.changes = Label(wrap=True)
        self.lines: list[_Line] = []
        self._grid = QGridLayout()
        self._grid.setColumnStretch(0, 1)
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(3)
        self.accept_it = Button("Accept", self._accept, "primary")
        self.reroll = Button("Reroll", partial(bridge.attempt, bridge.do, Campaign.reroll))
        self.wave_off = Button("Wave off", partial(bridge.attempt, bridge.do, Campaign.wave_off))
        self.play = Button("Play it out", self._play, hint="Show the players the mishap, and take it a step at a time")
        self.take_back = Button("Undo it all", partial(bridge.attempt, bridge.do, Campaign.take_back))
        self._playing = False
        self._effects = Label(role="heading")
        self._checks = Label("ROLLS AND CHOICES  ·  change any of them", "heading")
        body = column(self._effects, self.changes, self._checks, self._grid, STRETCH, spacing=8)
        middle = self._middle = self.scroller(body)
        buttons = row(self._list_row, STRETCH, self.reroll, self.wave_off, self.take_back, self.play, self.accept_it)
        self.when, self.theirs = Label(role="secret", wrap=True), Label(role="dim", wrap=True)
        self.setLayout(
            column(
                self.name,
                self.when,
                self.line,
                middle,
                self.theirs,
                self.problem,
                buttons,
                margin=16,
                spacing=10,
                grow=middle,
            )
        )
        self._tables: list[Exchange] = []
        self._last_typed: _Line | None = None

    def show_question(self, question: Question) -> None:
        assert question.alert
        self.problem.say(None)
        self._last_typed = None
        state = self.bridge.world.state
        whose = "" if question.ship == state.aboard else f"{state.ship_with(question.ship).name}: "
        self.name.setText(whose + question.alert.name)
        self.line.say(question.alert.line)
        nothing = "Nothing yet." if question.playing else "Nothing changes."
        self.changes.setText("\n".join(f"•  {change}" for change in question.changes) or nothing)
        world = self.bridge.campaign.asked_in
        theirs = left_to_players(world, question) if self.is_beforehand else []
        names = ", ".join(dict.fromkeys(each.request.label for each in theirs))
        self.theirs.say(names and f"The players roll when it strikes, so the outcome may differ: {names}.")
        self.when.say(
            f"To come at {world.moment(world.now)}. Keep its line until then." if self.is_beforehand else None
        )
        was_playing = self._playing
        self._show_buttons(question)
        self._show_tables([each for each in question.tables if each.in_sight or not question.playing])
        self._show_lines([each for each in question.reviewed if each not in theirs])
        self.reroll.forbid(
            None
            if any(isinstance(each.request, Roll) for each in question.exchanges if each.under_review)
            else "This mishap has no dice to roll again."
        )
        for line in self.lines:
            now = self._playing and line is self.lines[-1]
            line.label.say(f"Now: {line.request.label}" if now else line.request.label, "figure" if now else "")
        self.fit_content(700)
        if not self.isVisible() or was_playing != self._playing:
            self._usual_button.setFocus()
        if self._playing:
            QTimer.singleShot(0, self, self._show_current_step)

    @property
    def is_beforehand(self) -> bool:
        return self.bridge.world.state.going_on is not None

    @property
    def _usual_button(self) -> Button:
        return self.play if self._playing else self.accept_it

    def _show_current_step(self) -> None:
        if self.lines:
            self._middle.ensureWidgetVisible(self.lines[-1].box)

    def _show_buttons(self, question: Question) -> None:
        self._playing = playing = question.playing
        self._effects.setText("SO FAR" if playing else "WHAT ACCEPTING DOES")
        self.play.retitle("Next step" if playing else "Play it out")
        self.accept_it.retitle("Accept the rest" if playing else "Accept")
        self.play.setVisible(question.may_play)
        self.take_back.setVisible(playing)
        for button in (self.reroll, self.wave_off):
            button.setVisible(not playing)
        for button in (self.play, self.accept_it):
            set_role(button, "primary" if button is self._usual_button else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _begins_a_roll(event):
            self._take_typing(event.text())
        elif event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._move_on()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A list would take a roll's digits as the start of one of its items."""
        if event.type() is QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and _begins_a_roll(event):
            self._take_typing(event.text())
            return True
        return super().eventFilter(watched, event)

    def _take_typing(self, text: str) -> None:
        """A roll typed outside any box corrects the last one typed, or else is the first player's check.

        While the mishap is played out, it is for the step that has been reached.
        """
        checks = (line for line in self.lines if line.is_players_check)
        lines = self.lines[-1:] if self._playing else [self._last_typed, *checks, *self.lines]
        boxes = (line.box for line in lines if line)
        if typed := next((box for box in boxes if isinstance(box, TypedBox)), None):
            typed.take(text)
        else:
            self.problem.say(f"This {'step' if self._playing else 'mishap'} has no roll to type.")
            # The Enter that follows was meant for the roll, and mustn't accept.
            self.setFocus()

    def _move_on(self) -> None:
        focused = QApplication.focusWidget()
        line = next((line for line in self.lines if focused and line.box.isAncestorOf(focused)), None)
        if line and line.unsettled:
            return
        if self._playing:
            self.play.setFocus()
            if line is self.lines[-1]:
                self._play()
            return
        later = self.lines[self.lines.index(line) + 1 :] if line else []
        next((each.box for each in later if each.is_players_check), self.accept_it).setFocus()
        self._last_typed = line or self._last_typed

    def _accept(self) -> None:
        if self._settle_all():
            self.bridge.attempt(self.bridge.do, Campaign.accept)

    def _play(self) -> None:
        if self._settle_all():
            self.bridge.attempt(self.bridge.do, Campaign.play_out)

    def _settle_all(self) -> bool:
        """What has been typed counts, and what was refused has to be put right first."""
        while line := next((line for line in self.lines if line.unsettled), None):
            line.settle()
            if line.unsettled:
                line.box.setFocus()
                return False
        return True

    def _show_lines(self, exchanges: list[Exchange]) -> None:
        """Lines that are still asked stay as they are, and so keep the focus."""
        kept = 0
        for line, exchange in zip(self.lines, exchanges, strict=False):
            if (line.key, line.request) != (exchange.key, exchange.request):
                break
            kept += 1
        for line in self.lines[kept:]:
            line.box.blockSignals(True)
            for widget in (line.label, line.terms, line.box, line.outcome):
                self._grid.removeWidget(widget)
                widget.hide()
                widget.deleteLater()
        self.lines[kept:] = [_Line(self.bridge, exchange) for exchange in exchanges[kept:]]
        for index, (line, exchange) in enumerate(zip(self.lines, exchanges, strict=True)):
            if index >= kept:
                self._place(line, index)
            line.show(exchange.answer)
        self._checks.setVisible(bool(exchanges))
        parts = (each for line in self.lines for each in inside(line.box, QWidget) if each.window() is self)
        boxes = [each for each in parts if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        buttons = self.reroll, self.wave_off, self.take_back, self.play
        for first, second in pairwise((self.accept_it, *boxes, *self._lists, *buttons)):
            self.setTabOrder(first, second)

    def _place(self, line: _Line, index: int) -> None:
        self._grid.addWidget(line.label, index, 0)
        if isinstance(line.request, Roll) and isinstance(line.request.dice, Dice):
            for place, widget in enumerate((line.terms, line.box, line.outcome), start=1):
                self._grid.addWidget(widget, index, place)
        else:
            self._grid.addWidget(line.box, index, 1, 1, 3)
        if isinstance(line.box, ChoiceBox) and not line.box.choice.isEditable():
            line.box.choice.installEventFilter(self)
        line.label.show()
        line.box.show()

    def _add_list(self) -> Choice:
        rows = Choice({}, "Row of the table")
        rows.setToolTip("Pick another row")
        rows.activated.connect(partial(self._pick_row, len(self._lists)))
        rows.installEventFilter(self)
        self._lists.append(rows)
        self._list_row.addWidget(rows)
        return rows

    def _show_tables(self, exchanges: list[Exchange]) -> None:
        """A list of rows for each table that the mishap has gone through, as far as there is room."""
        self._tables = exchanges[:_MOST_LISTS]
        while len(self._lists) < len(self._tables):
            self._add_list()
        for index, rows in enumerate(self._lists):
            rows.setVisible(index < len(self._tables))
            rows.setMinimumContentsLength((28, 28, 18, 12)[len(self._tables)])
        for rows, exchange in zip(self._lists, self._tables, strict=False):
            match exchange.request:
                case Roll(table=MishapTable() as table) as roll:
                    rows.offer({each.low: f"{each.span}: {each.name}" for each in table.rows})
                    rows.set_value(table.row(Rolled.of(roll, exchange.answer).total).low)
                case Choose(options=names):
                    rows.offer(names)
                    rows.set_value(exchange.answer.value)

    def _pick_row(self, index: int, _: int = 0) -> None:
        exchange = self._tables[index]
        answer = Answer(value=self._lists[index].value(), is_total=isinstance(exchange.request, Roll))
        self.bridge.attempt(self.bridge.do, lambda campaign: campaign.answer(answer, exchange.key))
