"""Flying the crew's jump on the side with the campaign's own dice, so that the GM can settle what is to come."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from navicomputer.engine.model.settled import Settled, Verdict
from navicomputer.engine.model.state import JUMP, GameState, Pending
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.rehearsal import Policy, rehearse
from navicomputer.engine.procedures.replay import Question, Script, replay
from navicomputer.engine.procedures.requests import Roll
from navicomputer.engine.procedures.settling import as_settled, digest, settle, with_settled
from navicomputer.engine.procedures.turn import Turn
from navicomputer.engine.story.scenes import Changeable
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal

MOST_STEPS = 2_000
MOST_FORESEEN = 40


@dataclass(frozen=True)
class Foreseen:
    world: World
    """As it will be, with the question open."""
    question: Question
    is_mishap: bool
    settled: Settled | None
    name: str
    """As it was settled, if it was."""

    @property
    def at(self) -> int:
        return self.world.now

    def settled_as(self, pending: Pending, question: Question, verdict: Verdict = Verdict.ACCEPTED) -> Settled:
        """With the GM's changes, which that question shows."""
        return settle(self.world, digest(self.question), question, pending.but(verdict=verdict))

    def accepted(self) -> Settled:
        assert self.world.state.pending
        return self.settled_as(self.world.state.pending, self.question)


def foresee(world: World, script: Script) -> Generator[Foreseen | None, None, Turn | None]:
    """Soonest first, with None after each short step. With a course laid in, it is as if the crew jumped now.

    What is unsettled is taken to be accepted. Mishaps are left out unless the GM has chosen to see them, and from the
    first roll that the program doesn't make. It returns the flight, if it has got to its end.
    """
    world = world.for_crew
    if not world.ship.course or world.state.pending:
        return None
    policy = _Foresight(world.state)
    turn = Turn(world.with_state(world.state.but(settled=(), waiting_until=None)), replace(script, at_table=False))
    with suppress(Refusal):
        if not world.ship.voyage:
            turn.start(JUMP)
        given = 0
        for _ in islice(rehearse(turn, policy), MOST_STEPS):
            yield from policy.found[given:]
            yield None
            if (given := len(policy.found)) >= MOST_FORESEEN:
                return None
        return None if turn.state.crews_ship.voyage else turn
    return None


class _Foresight(Policy):
    def __init__(self, state: GameState) -> None:
        self._settled, self._sees_mishaps = state.settled, state.foreseeing
        self.found: list[Foreseen] = []

    def answer(self, turn: Turn, question: Question) -> Pending:
        world, pending = turn.world, turn.state.pending
        assert pending
        then = world.with_state(world.state.but(settled=self._settled)) if self._settled else world
        settled, answered = as_settled(then, pending, question, turn.script) or (None, pending)
        if not question.alert:
            asked = question.exchanges[-1]
            self._sees_mishaps &= bool(settled) or not isinstance(asked.request, Roll)
            return answered if settled else pending.but(answers=pending.answers | {asked.key: asked.answer})
        is_mishap = not issubclass(rules_of(world).procedure(pending.call.procedure).args, Changeable)
        if is_mishap and not self._sees_mishaps and not settled:
            return pending.but(verdict=Verdict.WAVED_OFF)
        shown = replay(world.with_question(None), answered.but(verdict=None, played=None), turn.script)
        alert = shown.alert if isinstance(shown, Question) and shown.alert else question.alert
        is_judged = settled is not None and bool(settled.verdict or settled.played_out or settled.put_off)
        self.found.append(Foreseen(world, question, is_mishap, settled if is_judged else None, alert.name))
        return answered.but(verdict=answered.verdict or Verdict.ACCEPTED, played=None)


class Settling(Frozen):
    add: tuple[Settled, ...] = ()
    remove: tuple[Settled, ...] = ()


class Foreseeing(Frozen):
    on: bool


@procedure("settle_ahead", "Settle beforehand", campaign_wide=True)
def settle_ahead(play: Play, args: Settling) -> None:
    if any(each.at < play.now for each in args.add):
        raise Refusal("That has come already.")
    play.set(settled=with_settled(play.world.state, args.add, args.remove).settled)


@procedure("show_mishaps_ahead", "Show or hide the mishaps to come", campaign_wide=True)
def show_mishaps_ahead(play: Play, args: Foreseeing) -> None:
    play.set(foreseeing=args.on)


PROCEDURES = (settle_ahead, show_mishaps_ahead)
