"""Deadlines: setting them, and telling when one is met or missed. Only the crew's ship meets one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.deadlines import MOST_DEADLINES, Deadline
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.state import Appointment
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.story.events import Which
from navicomputer.engine.story.jobs import system_reached
from navicomputer.frozen import Frozen
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal


class Setting(Frozen):
    deadline: Deadline


class Due(NamedTuple):
    """A deadline or a job that the crew has still to get to."""

    time: int
    name: str
    at: str
    deadline: Deadline | None
    """None for a job."""


def things_due(world: World) -> list[Due]:
    """Soonest first. One that has passed stays until the crew gets there, unless it is for no place."""
    waiting = (d for d in world.state.deadlines if d.reached is None and (d.at or d.is_open(world.now)))
    found = [Due(each.due, each.name, each.at, each) for each in waiting]
    found += [Due(job.due, job.name, job.destination, None) for job in world.ship.jobs if not job.is_in_time]
    return sorted(found, key=lambda each: each.time)


def due_at(world: World, system: str | None) -> list[Due]:
    return [each for each in things_due(world) if each.at == system]


def spare_in_words(seconds: int) -> str:
    return f"{duration(-seconds)} late" if seconds < 0 else f"{duration(seconds)} to spare"


def add_deadlines(play: Play, deadlines: Sequence[Deadline]) -> None:
    """Each gets a new id, and its place as the chart names it."""
    known = play.world.state.deadlines
    if len(known) + len(deadlines) > MOST_DEADLINES:
        raise Refusal(f"A campaign holds {MOST_DEADLINES} deadlines at most.")
    first = max((each.id for each in known), default=0) + 1
    added = [_understood(play.world, each).but(id=number) for number, each in enumerate(deadlines, start=first)]
    play.set(deadlines=(*known, *added))


def _understood(world: World, deadline: Deadline) -> Deadline:
    return deadline.but(at=whole_chart(world).find(deadline.at).id if deadline.at.strip() else "")


def _existing(world: World, deadline_id: int) -> Deadline:
    for deadline in world.state.deadlines:
        if deadline.id == deadline_id:
            return deadline
    raise Refusal("That deadline is no longer set.")


def _replace(play: Play, deadline: Deadline) -> None:
    known = play.world.state.deadlines
    play.set(deadlines=tuple(deadline if each.id == deadline.id else each for each in known))


def _tell(play: Play, deadline: Deadline, text: str) -> None:
    play.log(Kind.NOTE, text, public=None if deadline.secret else text)


@procedure("save_deadline", "Set a deadline", campaign_wide=True)
def save_deadline(play: Play, args: Setting) -> None:
    """Adds one that has no id, and changes one that has."""
    world, deadline = play.world, _understood(play.world, args.deadline)
    old = _existing(world, deadline.id) if deadline.id else None
    if deadline.due <= play.now and not (old and old.due == deadline.due):
        raise Refusal(f"{world.moment(deadline.due)} is not in the future. It is now {world.moment(play.now)}.")
    if old:
        _replace(play, deadline.but(reached=old.reached if (old.at, old.due) == (deadline.at, deadline.due) else None))
    else:
        add_deadlines(play, [deadline])
    place = f"{deadline.at}, " if deadline.at else ""
    play.log(Kind.NOTE, f"Deadline: {deadline.name} ({place}{world.moment(deadline.due)})")


@procedure("remove_deadline", "Remove a deadline", campaign_wide=True)
def remove_deadline(play: Play, args: Which) -> None:
    deadline = _existing(play.world, args.id)
    play.set(deadlines=tuple(each for each in play.world.state.deadlines if each is not deadline))
    play.log(Kind.NOTE, f"No longer a deadline: {deadline.name}")


def call_off(play: Play, deadline: Deadline) -> None:
    """It is kept among what has been played, so that importing its adventure again doesn't bring it back."""
    state = play.world.state
    over = (*state.played.deadlines, deadline.but(reached=play.now))[-MOST_DEADLINES:]
    play.set(deadlines=[each for each in state.deadlines if each is not deadline])
    if deadline.is_open(play.now):
        play.set(played=state.played.but(deadlines=over))
        _tell(play, deadline, f"Called off: {deadline.name}")


@procedure("deadline_passes", "A deadline passes", campaign_wide=True)
def deadline_passes(play: Play, args: Which) -> None:
    for deadline in play.world.state.deadlines:
        if deadline.id == args.id and deadline.reached is None:
            _tell(play, deadline, f"Time is up: {deadline.name}")


def forecast(world: World) -> Iterator[Appointment]:
    """Arriving on the very second is in time, so one passes the second after."""
    still_open = sorted((d for d in world.state.deadlines if d.is_open(world.now)), key=lambda each: each.due)
    return (Appointment(at=each.due + 1, call=deadline_passes(id=each.id)) for each in still_open)


def meet(before: World, play: Play) -> None:
    here = system_reached(before, play.world) if play.world.state.deadlines and play.world.crew_is_aboard else None
    for deadline in play.world.state.deadlines if here else ():
        if deadline.at == here and deadline.reached is None:
            _replace(play, deadline.but(reached=play.now))
            # Its name may tell of what happens, as in "The ship sails", and mustn't read as news.
            how = "In time" if play.now <= deadline.due else "Too late"
            _tell(play, deadline, f"{how} for “{deadline.name}”: {spare_in_words(deadline.due - play.now)}")


PROCEDURES = (save_deadline, remove_deadline, deadline_passes)
