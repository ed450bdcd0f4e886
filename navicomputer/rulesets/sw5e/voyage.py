"""The plot, a round at a time; the jump; and the arrival."""

from navicomputer.engine.model.assessment import Assessment, percent
from navicomputer.engine.model.dice import Dice
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.prompt import Decision, Progress, RollResult
from navicomputer.engine.model.state import PLOT
from navicomputer.engine.model.terms import Tally, plain
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.navigation import flight
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play, working
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Choose, Roller, Steps
from navicomputer.engine.rulekit import mishaps
from navicomputer.engine.rulekit.ruleset import arrive
from navicomputer.frozen import Frozen
from navicomputer.gametime import ROUND
from navicomputer.rulesets.sw5e import astrogation, early, equations
from navicomputer.rulesets.sw5e.astrogation import Work
from navicomputer.rulesets.sw5e.equations import EQUATIONS
from navicomputer.rulesets.sw5e.sheet import Options, Rules
from navicomputer.words import counted

GO_ON, JUMP_NOW = "go on", "jump"


class Secrets(Frozen):
    early_with: int | None = None
    """The equations of a course that lacks some, until its mishap has been rolled."""


@procedure("plot", "Plot a course", optional=True)
def plot(play: Play) -> Steps[None]:
    """One round. It calls itself for the next, so that each can be undone and the fight can go on between them."""
    trip, assessment = flight.begin_plot(play)
    for due in play.world.state.agenda:
        if (due.call, due.ship) == (PLOT, play.ship.id):
            play.do(effects.Unschedule(appointment=due))
    spare, work = trip.read(Options).rounds, astrogation.work_on(play.world, trip)
    if spare is None:
        _lay_in(play, trip, assessment, EQUATIONS, play.world.rules(Rules).unhurried_time)
        return
    (bonus,), (dice, _) = assessment.tallies, astrogation.dice(play.world, assessment.route, work)
    play.progress = _progress(work.done)
    has_a_choice = work.rounds or not spare
    if has_a_choice and (yield from _go_on_or_jump(play, work, spare - work.rounds, dice, bonus)) == JUMP_NOW:
        _lay_in(play, trip, assessment, work.done, 0)
        return
    work = yield from _round(play, work, dice, bonus)
    if work.done == EQUATIONS:
        _lay_in(play, trip, assessment, EQUATIONS, ROUND)
    else:
        play.do(effects.LayCourse(course=None), effects.SetAlert(alert=None))
        play.remember(work=work)
        play.finish_after(ROUND, PLOT)


def _check_of(round_number: int) -> str:
    return f"Astrogation check, round {round_number}"


def _progress(done: int) -> Progress:
    return Progress(label="Equations", done=done, of=EQUATIONS)


def _go_on_or_jump(play: Play, work: Work, left: int, dice: Dice, bonus: Tally) -> Steps[str]:
    later = equations.odds(dice, bonus.total, work.done, max(1, left))
    more = f"Go on, {counted(left, 'round')} left" if left > 0 else "Risk one more round"
    options = {
        GO_ON: f"{more}: {percent(later.success)} to finish, {percent(later.mishap)} mishap",
        JUMP_NOW: f"Jump now: {percent(equations.risk(work.done))} mishap",
    }
    done = "are done" if left > 0 else "are done, and time is up"
    label = f"{work.done} of {EQUATIONS} equations {done}. What does the crew do?"
    number = play.ship.rolls_made.get("astrogation", 0) - 1
    last = RollResult(who=bonus.who, label=_check_of(work.rounds), number=number, total=work.last_total)
    question = "Go on, or jump?" if left > 0 else "Time is up. Jump?"
    decision = Decision(question=question, after=last) if work.rounds else None
    return str((yield Choose("go-on", label, options, GO_ON if left > 0 else JUMP_NOW, for_crew=decision)).value)


def _round(play: Play, work: Work, dice: Dice, bonus: Tally) -> Steps[Work]:
    label = _check_of(work.rounds + 1)
    rolled = yield from play.roll("astrogation", label, dice, bonus.terms, by=Roller.PLAYER, who=bonus.who)
    done = min(EQUATIONS, work.done + equations.solved_by(rolled.total))
    play.progress = _progress(done)
    count = f"{done - work.done or 'none'} solved, {done} of {EQUATIONS} done"
    play.log(Kind.ROLL, f"{label}: {working(rolled)}, {count}", f"{label}: {plain(rolled.total)}, {count}", (bonus,))
    return work.but(done=done, rounds=work.rounds + 1, last_total=rolled.total)


def _lay_in(play: Play, trip: Trip, assessment: Assessment, done: int, seconds: int) -> None:
    course = flight.course_from(play.world, trip, assessment, seconds, verdict=mishaps.SOUND)
    if done < EQUATIONS:
        play.announce(Kind.TRAVEL, f"The crew will jump with {done} of {EQUATIONS} equations")
        verdict = f"Only {done} of {EQUATIONS} equations: the mishap table is rolled on the way, at +{done}."
        secrets = Secrets(early_with=done).saved()
        course = course.but(sound=False, verdict=verdict, risk=float(equations.risk(done)), secrets=secrets)
    else:
        play.remember(work=None)
    play.set_ship(position_known=True)
    flight.lay_in(play, course)


@procedure("jump", "Jump")
def jump(play: Play) -> Steps[None]:
    course = flight.ready_to_jump(play.world)
    flight.depart(play)
    if course.read(Secrets).early_with is not None:
        yield from mishaps.strike_on_the_way(play, strike())


@procedure("strike", "Mishap")
def strike(play: Play) -> Steps[None]:
    course = play.ship.course
    assert course
    play.do(effects.LayCourse(course=course.but(risk=None)))
    mishaps.spend(play, early_with=None)
    yield from early.jump_early(play, course.read(Secrets).early_with or 0)


PROCEDURES = (plot, jump, strike, arrive)
