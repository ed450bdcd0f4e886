"""Asks the GM for a roll, a choice or an amount."""

from collections import Counter
from functools import partial

from PySide6.QtGui import QKeyEvent

from navicomputer.engine.actions.repairs import damage
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import Dice, Pool
from navicomputer.engine.model.state import PLOT
from navicomputer.engine.model.terms import plain, signed
from navicomputer.engine.procedures.requests import Request, Roll, Roller
from navicomputer.engine.session.campaign import Campaign
from navicomputer.refusal import Refusal
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.helm.answer_box import AnswerBox
from navicomputer.ui.gm.helm.answers import AmountBox, FaceBox, box_for
from navicomputer.ui.gm.helm.step import StripStep
from navicomputer.ui.gm.searches import SEARCHING
from navicomputer.ui.widgets.controls import ENTER, Button, tooltip

_LINES_FOR_A_CHOICE = 16
"""Enough for the votes, and for a note on each of six choices."""


def terms_of(roll: Roll) -> str:
    """`d20 +9 against 15`."""
    named = f"{roll.dice.target_name} " if roll.by is Roller.PLAYER and isinstance(roll.dice, Dice) else ""
    target = "" if roll.target is None else f" against {named}{plain(roll.target)}"
    return f"{roll.dice}{f' {signed(roll.bonus)}' if roll.bonus else ''}{target}"


def _how_to(roll: Roll) -> str:
    if isinstance(roll.dice, Pool):
        enter = "Tap the symbols rolled"
    else:
        enter = f"Type each die, {roll.dice.order}" if roll.dice.order else "Type what was rolled"
    who = f" ({roll.terms[0].label})" if roll.terms and roll.by is Roller.PLAYER else ""
    return f"{terms_of(roll)}{who}\n{enter}, or press Enter to roll."


class Asking(StripStep):
    """Enter gives the answer in the box or, with the box empty, rolls."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.box: AnswerBox | None = None
        self.go = Button("", self._go, "primary")
        self._asked: object = None

    def ask(self, request: Request | None, occasion: object) -> None:
        """The box keeps what has been typed while the request and the occasion stay the same."""
        if (request, occasion) != self._asked and not (self.box and self.box.start_over(request)):
            self._replace_box(box_for(request) if request else None)
        self._asked = request, occasion
        self._retitle()

    def _replace_box(self, box: AnswerBox | None) -> None:
        old, self.box, had_focus = self.box, box, self.isAncestorOf(self.window().focusWidget())
        self.setFocusProxy(box or self.go)
        if box:
            box.edited.connect(self._retitle)
            if isinstance(box, FaceBox | AmountBox):
                self.controls.insertWidget(self.controls.indexOf(self.go), box)
            else:
                self.beneath.addWidget(box)
            self.setTabOrder(box, self.go)
            box.show()
        if had_focus:
            self.setFocus()
        if old:
            old.hide()
            old.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.go.click()

    def _retitle(self) -> None:
        try:
            typed = self.box is not None and self.box.answer() is not None
        except Refusal:
            typed = True
        self.go.retitle(self.verb(typed))

    def _go(self) -> None:
        self.bridge.attempt(
            self.bridge.do, lambda campaign: self.give(campaign, self.box.answer() if self.box else None)
        )

    def verb(self, typed: bool) -> str:
        raise NotImplementedError

    def give(self, campaign: Campaign, answer: Answer | None) -> None:
        raise NotImplementedError


class Prompt(Asking):
    """The campaign's open question."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.cancel = Button("Cancel", self.escape)
        self.add(self.cancel, self.go)

    def refresh(self) -> None:
        question = self.bridge.campaign.question
        assert question
        self._request = request = question.exchanges[-1].request
        if isinstance(request, Roll):
            self.say(request.label, _how_to(request) + self._left_out(request))
            self.detail.setToolTip(tooltip("\n".join(f"{term.label}: {signed(term.value)}" for term in request.terms)))
        else:
            self.say(question.title, self._votes() + request.label, "", _LINES_FOR_A_CHOICE)
        self.cancel.setVisible(question.may_cancel)
        self.cancel.retitle("Not yet" if self.bridge.world.state.going_on else "Cancel")
        self.ask(request, (question.exchanges[-1].key, self.bridge.campaign.log_length))

    def _votes(self) -> str:
        decision = prompt.decision if (prompt := self.bridge.table.prompt) else None
        votes = zip(decision.options, decision.voters, strict=False) if decision else ()
        cast = " · ".join(f"{choice}: {', '.join(voters)}" for choice, voters in votes if voters)
        return cast and f"Votes. {cast}\n"

    def _left_out(self, roll: Roll) -> str:
        prompt = self.bridge.table.prompt
        unseen = Counter(roll.dice.shown) - Counter(prompt.called.dice) if prompt and prompt.called else {}
        dice = ", ".join(f"{count} {die.name}" for die, count in unseen.items())
        return dice and f"\nSecret, so not on the cockpit: {dice}. Add it yourself."

    def verb(self, typed: bool) -> str:
        return "OK" if not isinstance(self._request, Roll) else "Use this roll" if typed else "Roll"

    def give(self, campaign: Campaign, answer: Answer | None) -> None:
        campaign.answer(answer)

    def escape(self) -> None:
        self.bridge.attempt(self.bridge.do, Campaign.cancel)


class Plotting(Asking):
    """A trip that is planned and not yet plotted. The plot's first roll is offered here, which saves a step."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.back = Button("Keep the old course", self._back, hint="Go back to the course that is laid in")
        self.repairs = self.repairs_button()
        self.call = Button(
            "Ask the players",
            partial(bridge.attempt, bridge.plot),
            "flat",
            "Show the roll on the cockpit, for a player to make",
        )
        self.add(self.travel_menu(), self.repairs, self.back, self.call, self.go)
        self._roll: Roll | None = None

    def refresh(self) -> None:
        world, planned = self.bridge.world, self.bridge.planned()
        assert world.ship.plan
        first, reason = self.bridge.preview(PLOT)
        self._roll = first if isinstance(first, Roll) else None
        headline = f"To {world.ship.plan.destination}" + (f", {planned.time_text}" if planned else "")
        if reason:
            self.say(headline, reason, "bad")
        else:
            ready = " ".join(
                (*(planned.notes[:1] if planned else ()), SEARCHING if self.bridge.searching else "Ready to plot.")
            )
            self.say(headline, f"{self._roll.label}: {_how_to(self._roll)}" if self._roll else ready)
        self.go.forbid(reason)
        self.repairs.setVisible(bool(reason and damage(world)))
        is_players = bool(self._roll and self._roll.by is Roller.PLAYER and world.crew_is_aboard)
        self.call.setVisible(is_players and not self._is_for_a_datapad)
        self.back.setVisible(world.ship.course is not None)
        self.ask(self._roll, self.bridge.campaign.log_length)

    def verb(self, typed: bool) -> str:
        if not self._roll or typed:
            return "Plot"
        return f"Ask {self._roll.who}" if self._is_for_a_datapad else "Roll and plot"

    @property
    def _is_for_a_datapad(self) -> bool:
        roll = self._roll if self.bridge.world.crew_is_aboard else None
        return roll is not None and roll.by is Roller.PLAYER and roll.who in self.bridge.table.seated

    def _go(self) -> None:
        self.bridge.once_planned(super()._go)

    def give(self, campaign: Campaign, answer: Answer | None) -> None:
        roll, is_theirs = self._roll, self._is_for_a_datapad
        if roll and answer and (objection := roll.objection(answer)):
            raise Refusal(objection)
        campaign.do(PLOT)
        if roll and campaign.question and (answer or not is_theirs):
            campaign.answer(answer)

    def _back(self) -> None:
        if course := self.bridge.world.ship.course:
            self.bridge.attempt(self.bridge.plan, course.trip)
