"""Flying the crew's jump on the side with the campaign's own dice, so that the GM can settle what is to come."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass

from navicomputer.engine.model.settled import Settled
from navicomputer.engine.model.state import JUMP, GameState, Pending, Verdict
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.replay import Question, Script, replay
from navicomputer.engine.procedures.requests import Roll
from navicomputer.engine.procedures.settling import as_settled, digest
from navicomputer.engine.procedures.turn import Turn, next_due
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

    def settled_as(self, pending: Pending, question: Question, waved_off: bool = False) -> Settled:
        """With the GM's changes, which that question shows."""
        return Settled(
            at=self.at,
            procedure=pending.call.procedure,
            came_as=digest(self.question),
            left_as=digest(question),
            args=pending.call.args,
            answers=pending.answers,
            rerolls=pending.rerolls,
            waved_off=waved_off,
        )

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
    settled, sees_mishaps, found = world.state.settled, world.state.foreseeing, 0
    turn = Turn(world.with_state(world.state.but(settled=())), script)
    with suppress(Refusal):
        if not world.ship.voyage:
            turn.start(JUMP)
        for _ in range(MOST_STEPS):
            yield None
            if not (pending := turn.state.pending):
                due = next_due(turn.world)
                if not turn.state.crews_ship.voyage or not due or found >= MOST_FORESEEN:
                    return None if turn.state.crews_ship.voyage else turn
                turn.fly_until(due.at)
                continue
            question = replay(turn.world.with_question(None), pending, script)
            assert isinstance(question, Question)
            is_mishap = not issubclass(rules_of(world).procedure(pending.call.procedure).args, Changeable)
            if not question.alert:
                asked = question.exchanges[-1]
                sees_mishaps &= not isinstance(asked.request, Roll)
                turn.resume(pending.but(answers=pending.answers | {asked.key: asked.answer}))
                continue
            then = turn.world.with_state(turn.state.but(settled=settled)) if settled else turn.world
            decided, going_on = as_settled(then, pending, question, script) or (None, pending)
            if is_mishap and not sees_mishaps and not decided:
                turn.resume(pending.but(verdict=Verdict.WAVED_OFF))
                continue
            found += 1
            shown = replay(turn.world.with_question(None), going_on.but(verdict=None, played=None), script)
            alert = shown.alert if isinstance(shown, Question) and shown.alert else question.alert
            yield Foreseen(turn.world, question, is_mishap, decided, alert.name)
            turn.resume(going_on.but(verdict=going_on.verdict or Verdict.ACCEPTED, played=None))
    return None


class Settling(Frozen):
    add: tuple[Settled, ...] = ()
    remove: tuple[Settled, ...] = ()


class Foreseeing(Frozen):
    on: bool


class _Settle(effects.Effect, Settling):
    def on(self, world: World) -> GameState:
        if any(each.at < world.now for each in self.add):
            raise Refusal("That has come already.")
        replaced = {(each.at, each.came_as) for each in (*self.add, *self.remove)}
        kept = (
            each for each in world.state.settled if each.at >= world.now and (each.at, each.came_as) not in replaced
        )
        return world.state.but(settled=(*kept, *self.add))


class _SetForeseeing(effects.Effect):
    foreseeing: bool

    def on(self, world: World) -> GameState:
        return world.state.but(foreseeing=self.foreseeing)


@procedure("settle_ahead", "Settle beforehand", campaign_wide=True)
def settle_ahead(play: Play, args: Settling) -> None:
    play.do(_Settle(add=args.add, remove=args.remove))


@procedure("show_mishaps_ahead", "Show or hide the mishaps to come", campaign_wide=True)
def show_mishaps_ahead(play: Play, args: Foreseeing) -> None:
    play.do(_SetForeseeing(foreseeing=args.on))


PROCEDURES = (settle_ahead, show_mishaps_ahead)
