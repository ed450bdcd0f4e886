"""A campaign in play: its actions, its open question, and undo."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.log import Event, Kind, LogFilter
from navicomputer.engine.model.planned import Scene
from navicomputer.engine.model.settled import Verdict
from navicomputer.engine.model.state import JUMP, Appointment, Call, GameState, GoingOn, Pending
from navicomputer.engine.model.world import AnyRules, World
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.rehearsal import Stretch, next_stretch, open_question
from navicomputer.engine.procedures.replay import Question, Script, replay
from navicomputer.engine.procedures.settling import settle, with_settled
from navicomputer.engine.procedures.turn import Turn
from navicomputer.engine.session.history import Archive, Step
from navicomputer.engine.session.packing import Packer
from navicomputer.engine.story.scenes import Changeable
from navicomputer.refusal import Refusal

TRAVEL = "Travel"

BETWEEN_EVENINGS = 6 * 3600
"""Real seconds. The first action after a longer break begins an evening."""


class Campaign:
    """Each action either commits whole or raises a `Refusal` and changes nothing."""

    def __init__(
        self, archive: Archive, ruleset_named: Callable[[str], AnyRules], script: Script | None = None
    ) -> None:
        self.archive, self._ruleset_named, self.script = archive, ruleset_named, script or Script()
        self._packer = Packer()
        self._steps, current = archive.history()
        self._index = current - self._steps[0].number
        self.world = self._world_after(self._steps[self._index])
        self.latest: Sequence[Event] = ()
        """What the last action logged."""
        self.latest_call: Call | None = None
        """The procedure that the last action began or went on with."""

    @staticmethod
    def begin(archive: Archive, world: World) -> None:
        """Writes a new campaign's first step."""
        text = f"{world.ship.name} is at {world.ship.place.name}"
        public = None if world.state.setting_up else text
        event = Event(time=world.now, kind=Kind.TRAVEL, text=text, public=public, ship=world.ship.id)
        step = Step(0, "New campaign", world.state.chart, Packer().pack(world.state), 1)
        archive.record(step, [event], world.base_chart)

    @property
    def state(self) -> GameState:
        return self.world.state

    @cached_property
    def _ahead(self) -> Stretch | None:
        """The stretch that the GM is being asked about, if they are."""
        if self.state.going_on is None or self.state.pending:
            return None
        with suppress(Refusal):
            stretch = next_stretch(self.world, self.script, self.state.going_on)
            return stretch if stretch.question else None
        return None

    @cached_property
    def question(self) -> Question | None:
        """The one that is open now, or else the next that is to come before the GM can go on."""
        return self._ahead.question if self._ahead else open_question(self.world, self.script)

    @property
    def asked_in(self) -> World:
        """The world as it is, or will be, when the question comes."""
        return self._ahead.world if self._ahead else self.world

    @property
    def step(self) -> int:
        return self._steps[self._index].number

    @property
    def log_length(self) -> int:
        return self._steps[self._index].log_length

    def events(self, wanted: LogFilter, most: int | None = None, before: int | None = None) -> list[tuple[int, Event]]:
        """Newest first, with their numbers."""
        last = self.log_length if before is None else min(self.log_length, before - 1)
        return self.archive.events(last, self._as_reworded(wanted), most)

    def _as_reworded(self, wanted: LogFilter) -> LogFilter:
        return replace(wanted, told=self.state.log_edits.told)

    @property
    def last_evening(self) -> int:
        """The latest that has any entries; or the first."""
        return max(1, sum(first <= self.log_length for first in self.state.log_edits.evenings))

    @contextmanager
    def at_table(self) -> Iterator[None]:
        """Within this, the GM sets the pace."""
        usual, self.script = self.script, replace(self.script, at_table=True)
        try:
            yield
        finally:
            self.script = usual

    def turn(self) -> Turn:
        return Turn(self.world, self.script)

    def do(self, call: Call, ship: int | None = None) -> None:
        """For that ship, or else for the one that the GM is looking at."""
        procedure = rules_of(self.world).procedure(call.procedure)
        turn = self.turn()
        turn.start(call, ship)
        self.commit(procedure.title(self.world), turn, procedure.id if procedure.merges else None)
        self.latest_call = call

    def objection(self, call: Call, ship: int | None = None) -> str | None:
        """Why that would be refused, if it would."""
        try:
            if self.state.pending or (call == JUMP and not self.world.crew_is_aboard):
                self.turn().start(call, ship)
            else:
                replay(self.world, Pending(call=call, ship=ship), self.script)
        except Refusal as refusal:
            return str(refusal)
        return None

    def pass_time(self, until: int, stretch: int | None = 0, ends_scene: bool = False) -> None:
        """Passings with the same `stretch` are one step of undo. With None, the time is a part of the last action."""
        turn = self.turn()
        if ends_scene:
            turn.end_scene()
        turn.pass_time(until)
        name = TRAVEL if self.state.crews_ship.voyage else "Go on"
        self.amend(turn) if stretch is None else self.commit(name, turn, merges_with=f"{TRAVEL} {stretch}")

    def ask_before(self, going_on: GoingOn | None, rehearsed: Stretch | None = None) -> None:
        """Opens the first question of what the GM is going on to, or with None closes it."""
        if going_on != self.state.going_on:
            turn = self.turn()
            turn.set(going_on=going_on)
            self.amend(turn)
        if rehearsed:
            self._ahead = rehearsed

    def answer_open_request(self, answer: Answer | None) -> None:
        """The last that the question has reached, whether it stands alone or is a step of a mishap being played out."""
        question = self._open()[0]
        if not question.playing:
            self.answer(answer)
            return
        if answer:
            self.answer(answer, question.exchanges[-1].key)
        self.play_out()

    def answer(self, answer: Answer | None = None, key: str | None = None) -> None:
        """Answers the open request, by default as the dice would; or changes that roll or choice of a mishap."""
        question, pending = self._open()
        keys = [each.key for each in question.exchanges]
        if (key is None) != (question.alert is None) or (key and key not in keys):
            raise Refusal("That is no longer being asked.")
        index = keys.index(key) if key else len(keys) - 1
        exchange = question.exchanges[index]
        if objection := exchange.request.objection(answer := answer or exchange.answer):
            raise Refusal(objection)
        answers = pending.answers
        if exchange in question.tables:
            answers = {key: value for key, value in answers.items() if key in keys[:index]}
        pending = pending.but(answers=answers | {exchange.key: answer})
        if not question.playing:
            self._resume(exchange.request.label, pending)
        elif exchange in question.tables and not exchange.in_sight:
            # Another row is another mishap, which the GM reads before the crew sees it.
            self._resume(exchange.request.label, pending.but(played=None))
        else:
            self._play_on(pending)

    def play_out(self) -> None:
        """Shows the crew the mishap, and stops at its first step; or, once begun, takes the step as it stands."""
        question, pending = self._open()
        if not question.may_play:
            raise Refusal("This mishap has nothing to play out.")
        self._play_on(pending, *([question.exchanges[-1].key] if question.playing else []))

    def take_back(self) -> None:
        """Puts a mishap that is being played out before the GM again, with none of it done."""
        self._resume(f"Take back: {self._mishap()}", self._open()[1].but(played=None))

    def _play_on(self, pending: Pending, *steps: str) -> None:
        """All the steps are one action, so one undo takes back the whole."""
        pending = pending.but(played=(*(pending.played or ()), *steps))
        self._resume(f"Play out: {self._mishap()}", pending, merges_with=f"play out {self.log_length}")

    def accept(self) -> None:
        question, pending = self._open()
        if question.playing:
            self._play_on(pending.but(verdict=Verdict.ACCEPTED))
        else:
            self._resume(self._mishap(), pending.but(verdict=Verdict.ACCEPTED))

    def wave_off(self) -> None:
        self._resume(f"Wave off: {self._mishap()}", self._open()[1].but(verdict=Verdict.WAVED_OFF))

    def reroll(self) -> None:
        name, (question, pending) = self._mishap(), self._open()
        earlier = {each.key: each.answer for each in question.exchanges if not each.under_review}
        rerolled = pending.but(answers=earlier, rerolls=pending.rerolls + 1, played=None)
        self._resume("Reroll the mishap", rerolled, note=f"Rerolled: {name}")

    def change_event(self, scene: Scene) -> None:
        """For this one time."""
        pending = self._open_event()
        call = pending.call.but(args=pending.call.args | {"instead": scene.model_dump(mode="json")})
        self._resume("Change what happens", pending.but(call=call, answers={}))

    def put_off(self, seconds: int) -> None:
        if seconds < 1:
            raise Refusal("Say for how long to put it off.")
        self._resume(f"Put off: {self._mishap()}", self._open_event().but(put_off=seconds))

    def _open_event(self) -> Pending:
        pending = self._open()[1]
        if not issubclass(rules_of(self.world).procedure(pending.call.procedure).args, Changeable):
            raise Refusal("No event is waiting.")
        return pending

    def cancel(self) -> None:
        question = self._open()[0]
        if not question.may_cancel:
            raise Refusal("That has to be settled.")
        if self._ahead:
            self.ask_before(None)
            return
        turn = self.turn()
        turn.cancel()
        self.commit(f"Cancel: {question.title}", turn)

    def _open(self) -> tuple[Question, Pending]:
        if self.question is None or self.asked_in.state.pending is None:
            raise Refusal("Nothing is being asked.")
        return self.question, self.asked_in.state.pending

    def _mishap(self) -> str:
        alert = self._open()[0].alert
        if alert is None:
            raise Refusal("No mishap is waiting.")
        return alert.name

    def _resume(self, name: str, pending: Pending, merges_with: str | None = None, note: str = "") -> None:
        turn, question = self.turn(), self._open()[0]
        if note:
            turn.note(Kind.MISHAP, note, question.ship)
        if ahead := self._ahead:
            answer = settle(ahead.world, ahead.came_as, question, pending)
            turn.set(settled=with_settled(self.state, [answer]).settled)
        else:
            turn.resume(pending)
        self.commit(name, turn, merges_with)
        self.latest_call = pending.call

    def commit(self, name: str, turn: Turn, merges_with: str | None = None) -> None:
        if turn.state == self.state and not turn.events:
            self.latest = ()
            return
        current = self._steps[self._index]
        merging = merges_with is not None and merges_with == current.merges_with
        if self.script.at_table and self.archive.seconds_since_saving() > BETWEEN_EVENINGS:
            edits = turn.state.log_edits
            turn.set(log_edits=edits.but(evenings=sorted({*(edits.evenings or [1]), current.log_length + 1})))
        number, log_length = current.number + (not merging), current.log_length + len(turn.events)
        step = Step(number, name, turn.state.chart, self._packer.pack(turn.state), log_length, merges_with)
        events = list(turn.events)
        self.archive.record(step, events, turn.world.base_chart)
        self._steps, self.latest = self.archive.history()[0], events
        self._show(len(self._steps) - 1, turn.world)

    def amend(self, turn: Turn) -> None:
        """Makes the turn a part of the last action, so that undo takes back both."""
        if turn.state == self.state and not turn.events:
            return
        last, call = self._steps[self._index], self.latest_call
        step = replace(last, state=self._packer.pack(turn.state), log_length=last.log_length + len(turn.events))
        self.archive.record(step, turn.events, turn.world.base_chart)
        self._steps, self.latest = self.archive.history()[0], (*self.latest, *turn.events)
        self._show(len(self._steps) - 1, turn.world)
        self.latest_call = call

    @property
    def undoes(self) -> str | None:
        return self._steps[self._index].name if self._index else None

    @property
    def redoes(self) -> str | None:
        return self._steps[self._index + 1].name if self._index + 1 < len(self._steps) else None

    def undo(self) -> None:
        if self.undoes is None:
            raise Refusal("There is nothing to undo.")
        self._step_to(self._index - 1)

    def redo(self) -> None:
        if self.redoes is None:
            raise Refusal("There is nothing to redo.")
        self._step_to(self._index + 1)

    def _step_to(self, index: int) -> None:
        world = self._world_after(self._steps[index])
        self.archive.move_to(self._steps[index].number)
        self.latest = ()
        self._show(index, world)

    def _show(self, index: int, world: World) -> None:
        self._index, self.world, self.latest_call = index, world, None
        for worked_out in ("question", "_ahead"):
            self.__dict__.pop(worked_out, None)

    def _world_after(self, step: Step) -> World:
        state = self._packer.unpack(step.state)
        world = World(state, self.archive.chart(state.chart), self._ruleset_named(state.ruleset))
        if state.pending is None:
            return world
        with suppress(Refusal):
            if isinstance(replay(world.with_question(None), state.pending, self.script), Question):
                return world
        # A later version's rules no longer ask this. It has changed nothing, so it can be dropped or done afresh.
        due = (
            (Appointment(at=state.now, call=state.pending.call, ship=state.pending.ship),)
            if state.pending.from_agenda
            else ()
        )
        return world.with_state(state.but(pending=None, agenda=(*due, *state.agenda)))
