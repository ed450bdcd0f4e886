"""Keeping an answer that the GM gives beforehand, and using it if its question still comes as it was rehearsed."""

import hashlib
from collections.abc import Iterable

from navicomputer.engine.model.settled import Settled, Verdict
from navicomputer.engine.model.state import Asking, GameState, Pending
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.replay import Exchange, Question, Script, replay
from navicomputer.engine.procedures.requests import Roll, Roller
from navicomputer.refusal import Refusal


def digest(question: Question) -> str:
    """Of all that the GM reads in the question."""
    asked = [(each.key, each.request.label, each.answer.value) for each in question.exchanges]
    numbers = [(r.bonus, r.target) for each in question.exchanges if isinstance(r := each.request, Roll)]
    name, line = (question.alert.name, question.alert.line) if question.alert else ("", "")
    read = (question.ship, name, line, question.changes, asked, numbers)
    return hashlib.sha256(repr(read).encode()).hexdigest()[:16]


def left_to_players(world: World, question: Question) -> list[Exchange]:
    """The rolls of a mishap that can't be settled beforehand, because the GM waits for the players' dice."""
    if world.state.asking is Asking.NONE:
        return []
    seen = (each for each in question.reviewed if each.in_sight)
    return [each for each in seen if isinstance(each.request, Roll) and each.request.by is Roller.PLAYER]


def _course_of(world: World, question: Question) -> int | None:
    course = world.state.ship_with(question.ship).course
    return course.plotted_at if course else None


def settle(world: World, came_as: str, question: Question, answered: Pending) -> Settled:
    """`world` is as it will be when the question comes, and `question` is as the GM last saw it."""
    return Settled(
        at=world.now,
        procedure=answered.call.procedure,
        came_as=came_as,
        left_as=digest(question),
        course=_course_of(world, question),
        args=answered.call.args,
        answers=answered.answers,
        rerolls=answered.rerolls,
        verdict=answered.verdict,
        played_out=answered.played is not None,
        put_off=answered.put_off,
    )


def with_settled(state: GameState, add: Iterable[Settled], remove: Iterable[Settled] = ()) -> GameState:
    """Each takes the place of any earlier answer to its question. Those whose time has gone are dropped."""
    add = tuple(add)
    replaced = {(each.at, each.came_as) for each in (*add, *remove)}
    kept = (each for each in state.settled if each.at >= state.now and (each.at, each.came_as) not in replaced)
    return state.but(settled=(*kept, *add))


def as_settled(world: World, pending: Pending, question: Question, script: Script) -> tuple[Settled, Pending] | None:
    """Returns what was settled of that question and how to go on with it, or None if it has to be asked."""
    due = [each for each in world.state.settled if (each.at, each.procedure) == (world.now, pending.call.procedure)]
    if question.playing or not due:
        return None
    came_as, course = digest(question), _course_of(world, question)
    settled = next((each for each in due if each.came_as == came_as and each.course in (None, course)), None)
    if settled is None:
        return None
    pending = pending.but(call=pending.call.but(args=settled.args), answers=settled.answers, rerolls=settled.rerolls)
    if settled.verdict is not Verdict.ACCEPTED and not settled.played_out:
        return settled, pending.but(verdict=settled.verdict, put_off=settled.put_off)
    try:
        changed = replay(world.with_question(None), pending, script)
    except Refusal:
        return None
    if not isinstance(changed, Question) or digest(changed) != settled.left_as:
        return None
    if settled.played_out:
        return settled, pending.but(played=())
    if theirs := left_to_players(world, changed):
        # The mishap strikes, and is played out from the first roll that is theirs.
        return settled, pending.but(played=tuple(each.key for each in changed.reviewed if each not in theirs))
    return settled, pending.but(verdict=Verdict.ACCEPTED)
