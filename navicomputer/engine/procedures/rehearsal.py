"""Playing ahead on the side: to ask the GM beforehand, to list what is coming, to estimate odds, or with no table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from navicomputer.engine.model.state import JUMP, GoingOn, Pending
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.replay import Question, Script, replay
from navicomputer.engine.procedures.requests import Choose, Roll, Roller, Spend
from navicomputer.engine.procedures.turn import Turn, goes_straight_on, next_due
from navicomputer.galaxy.pacing import in_steps


class Policy:
    """What a rehearsal does at each point. This one flies until the ship comes out or something is asked."""

    def answer(self, turn: Turn, question: Question) -> Pending | None:
        """Returns how the question is answered, or None to end the rehearsal there."""
        return None

    def act(self, turn: Turn) -> bool:
        """Called when the clock can't run. Returns False to end the rehearsal."""
        return False

    def until(self, turn: Turn) -> float:
        """The rehearsal ends when the clock gets there."""
        return math.inf


def rehearse(turn: Turn, policy: Policy) -> Iterator[None]:
    """Plays that turn on, and pauses after each short step."""
    while True:
        if question := open_question(turn.world, turn.script):
            if not (answered := policy.answer(turn, question)):
                return
            turn.resume(answered)
        elif turn.clock_can_run:
            until, due = policy.until(turn), next_due(turn.world)
            if turn.state.now >= until:
                return
            turn.pass_time(min(until, due.at) if due else until)
        elif not (yield from in_steps(partial(turn.attempt, policy.act))):
            return
        yield


def open_question(world: World, script: Script) -> Question | None:
    if world.state.pending is None:
        return None
    outcome = replay(world.with_question(None), world.state.pending, script)
    assert isinstance(outcome, Question)
    return outcome


def is_for_the_crew(world: World, question: Question) -> bool:
    """A player's roll or a choice of the crew's. All of a hangar ship's questions are the GM's."""
    if question.ship != world.state.aboard or question.alert:
        return question.playing
    assert world.state.pending
    match question.exchanges[-1].request:
        case Roll(by=by):
            return by is Roller.PLAYER
        case Spend():
            return True
        case Choose(for_crew=decision) if decision:
            return True
    return rules_of(world).procedure(world.state.pending.call.procedure).crews_choice


@dataclass(frozen=True)
class Stretch:
    """What going on would do, as far as the next scene or the first thing that the GM has yet to decide."""

    world: World
    """As it will be then."""
    question: Question | None
    """What the GM has yet to decide."""
    came_as: str
    is_seen: bool
    """The crew would see something happen."""


def next_stretch(world: World, script: Script, going_on: GoingOn) -> Stretch:
    """Refuses a jump that can't be made."""
    script = replace(script, at_table=True)
    turn = first = Turn(world, script)
    if going_on.is_a_jump:
        turn.start(JUMP, world.state.aboard)
        if not turn.state.pending and goes_straight_on(world, turn.world):
            turn = Turn(turn.world, script)
    elif going_on is GoingOn.NEXT_SCENE:
        turn.end_scene()
    if turn is not first or not going_on.is_a_jump:
        turn.pass_time(turn.state.now)
        for _ in rehearse(turn, Policy()):
            pass
    question = open_question(turn.world, script)
    is_seen = turn is not first or any(event.public for event in turn.events)
    if question and is_for_the_crew(turn.world, question):
        return Stretch(turn.world, None, "", is_seen=True)
    return Stretch(turn.world, question and replace(question, may_cancel=True), turn.came_as, is_seen)
