"""What is prepared and not yet in play: beginning it, ending it, and what leads to what.

A deadline, a job, a ship or a blockade waits as its entry in an adventure, and is loaded when it is begun. So its
times count from then, and nothing else in the campaign can show it or act on it before.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.model.adventure import BlockadeEntry, DeadlineEntry, JobEntry, ShipEntry
from navicomputer.engine.model.fields import Credits, Name, Seconds, SystemName
from navicomputer.engine.model.incidents import Begin, End
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.planned import PlannedEvent, When
from navicomputer.engine.model.played import WaitingEntry
from navicomputer.engine.model.rivals import Orders
from navicomputer.engine.model.supplies import Passengers
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.story import deadlines, events, jobs, rivals
from navicomputer.engine.story.adventures import places
from navicomputer.engine.story.adventures.entries import Change, Loader, same_name
from navicomputer.engine.story.adventures.holding import KINDS, hold, put_in_play
from navicomputer.engine.story.play_record import jobs_in_hand, record
from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY, duration
from navicomputer.refusal import Refusal, checked


class Thing(NamedTuple):
    kind: str
    """`Event`, or one of `KINDS`."""
    name: str
    """As the GM knows it, which is what `begin` and `end` take."""
    event: PlannedEvent | None = None
    entry: WaitingEntry | None = None
    """Of anything else that waits."""


class Lead(NamedTuple):
    event: PlannedEvent
    by: str
    """The choice, and how its check goes. Empty where the event itself does it."""
    begins: bool
    """Otherwise it ends it."""
    name: str


def what_waits(world: World) -> list[Thing]:
    state = world.state
    found = [Thing("Event", each.label, each) for each in state.planned.events if each.waiting and not each.done]
    return found + [Thing(KINDS[table], it.name, entry=it) for table, listed in state.played.waiting for it in listed]


def in_play(world: World) -> list[Thing]:
    state = world.state
    return [
        *(Thing("Event", each.label, each) for each in state.planned.events if each.is_armed),
        *(Thing("Deadline", each.name) for each in state.deadlines if each.reached is None),
        *(Thing("Job", each.name) for each in jobs_in_hand(state)),
        *(Thing("Ship", each.name) for each in state.rivals),
        *(Thing("Blockade", name) for name in state.edits.blockades.plus(state.planned.blockades).names),
    ]


def leads(world: World) -> list[Lead]:
    """Every `begin` and `end` of the planned events."""
    return [
        Lead(event, by, isinstance(effect, Begin), effect.name)
        for event in world.state.planned.events
        for by, effect in event.every_effect
        if isinstance(effect, Begin | End)
    ]


def named(things: Sequence[Thing], name: str) -> list[Thing]:
    """An event with a title answers to its name as well, where nothing else has that."""
    found = [each for each in things if same_name(each.name, name)]
    return found or [each for each in things if each.event and same_name(each.event.name, name)]


def _table(thing: Thing) -> str:
    return next(table for table, kind in KINDS.items() if kind == thing.kind)


def _loader(play: Play) -> Loader:
    return Loader(play, play.world.state.calendar, {})


def _stop_waiting(play: Play, table: str, entry: WaitingEntry) -> None:
    played = play.world.state.played
    record(play, waiting=played.waiting.without(table, entry.name), begun=played.begun.plus(table, entry))


def _comes_round(world: World, event: PlannedEvent) -> bool:
    """Whether beginning it can lead to beginning it again, which with nobody at the table would never stop."""
    waiting, reached, to_follow = what_waits(world), set[int](), [event]
    while to_follow:
        begun = (effect.name for _, effect in to_follow.pop().every_effect if isinstance(effect, Begin))
        for each in (thing.event for name in begun for thing in named(waiting, name) if thing.event):
            if each.id not in reached:
                reached.add(each.id)
                to_follow.append(each)
    return event.id in reached


def _begin_event(play: Play, event: PlannedEvent) -> None:
    if event.happens_when_begun and event.repeats and _comes_round(play.world, event):
        event = event.but(every_time=False)
    elif not event.happens_when_begun:
        record(play, waited=play.world.state.played.waited | {event.id: event.when})
        after = event.when.after
        event = event.but(waiting=False, when=event.when if after is None else When(date=play.now + after))
    events.start(play, event)


class Naming(Frozen):
    name: Name = Field(title="What")


def _labels(things: Sequence[Thing]) -> dict[str, dict[str, str]]:
    return {"name": {each.name: f"{each.name} ({each.kind.lower()})" for each in things}}


def _endable(world: World) -> list[Thing]:
    return in_play(world) + what_waits(world)


@procedure(
    "begin",
    "Begin something that waits",
    Group.GM,
    needs=requires(what_waits, "Nothing is waiting to be begun."),
    choices=lambda world: _labels(what_waits(world)),
    campaign_wide=True,
)
def begin(play: Play, args: Naming) -> None:
    if not (things := named(what_waits(play.world), args.name)):
        raise Refusal(f"Nothing called {args.name} is waiting.")
    for thing in things:
        play.log(Kind.NOTE, f"Begun: {thing.name}")
        if thing.event:
            _begin_event(play, thing.event)
        elif thing.entry:
            _stop_waiting(play, _table(thing), thing.entry)
            list(put_in_play(_loader(play), _table(thing), [thing.entry.but(waiting=False)]))


@procedure(
    "end",
    "End something prepared",
    Group.GM,
    needs=requires(_endable, "Nothing is prepared."),
    choices=lambda world: _labels(_endable(world)),
    campaign_wide=True,
)
def end(play: Play, args: Naming) -> None:
    if not (things := named(_endable(play.world), args.name)):
        raise Refusal(f"Nothing called {args.name} is waiting or in play.")
    for thing in things:
        play.log(Kind.NOTE, f"Ended: {thing.name}")
        if thing.event:
            events.start(play, thing.event.but(done=True))
        elif thing.entry:
            _stop_waiting(play, _table(thing), thing.entry)
        else:
            _take_out_of_play(play, thing)


def _take_out_of_play(play: Play, thing: Thing) -> None:
    state = play.world.state
    if thing.kind == "Job":
        jobs.end_job.body(play, jobs.Ending(name=thing.name))
    elif thing.kind == "Ship":
        rivals.remove_rival.body(play, rivals.WhichRival(name=thing.name))
    elif thing.kind == "Deadline":
        deadline = next(each for each in state.deadlines if each.name == thing.name and each.reached is None)
        deadlines.call_off(play, deadline)
    else:
        held = state.edits.blockades.plus(state.planned.blockades)
        sort = next(sort for sort in places.SORTS.values() if held.holds(sort, thing.name))
        edit_chart.lift_blockade.body(play, edit_chart.Target(sort=sort, name=thing.name))


@procedure("remove_waiting", "Remove something that waits", campaign_wide=True)
def remove_waiting(play: Play, args: Naming) -> None:
    """Unlike ending it, this leaves it out of an export. An event has `remove_event`."""
    if not (things := [each for each in named(what_waits(play.world), args.name) if each.entry]):
        raise Refusal(f"Nothing called {args.name} is waiting.")
    for thing in things:
        record(play, waiting=play.world.state.played.waiting.without(_table(thing), thing.name))
        play.log(Kind.NOTE, f"No longer prepared: {thing.name}")


class LaterDeadline(Frozen):
    name: Name = Field(title="Name")
    at: SystemName = Field(default="", title="Destination (optional)")
    after: Seconds = Field(default=3 * DAY, title="Time allowed, once begun")
    secret: bool = Field(default=True, title="Secret", description="Otherwise the cockpit counts down to it.")


class LaterJob(Frozen):
    name: Name = Field(title="Cargo or passengers")
    to: SystemName = Field(title="To")
    after: Seconds = Field(default=10 * DAY, title="Time allowed")
    pay: Credits = Field(default=0, title="Pay in credits")
    passengers: Passengers = Field(default=0, title="Living passengers")
    offered_at: SystemName = Field(default="", title="Offered at (optional)", description="On that port's board.")


class LaterBlockade(Frozen):
    system: SystemName = Field(default="", title="A system")
    lane: str = Field(default="", max_length=200, title="Or a lane")
    region: str = Field(default="", max_length=200, title="Or a region")
    secret: bool = Field(default=True, title="Secret")


def _prepare(play: Play, table: str, model: type[WaitingEntry], args: Frozen) -> None:
    """One of the same name that waits already is replaced."""
    values = {key: duration(value, units=4) if key == "after" else value for key, value in args if value != ""}
    loaded = hold(_loader(play), table, checked(model, values | {"waiting": True}))
    if loaded.change is Change.PLAYED:
        raise Refusal(f"{loaded.name} is in play already, or is over. Give this one another name.")
    play.log(Kind.NOTE, f"Prepared, and waiting: {loaded.name}")


@procedure("prepare_deadline", "Prepare a deadline for later", Group.GM, campaign_wide=True)
def prepare_deadline(play: Play, args: LaterDeadline) -> None:
    _prepare(play, "deadlines", DeadlineEntry, args)


@procedure("prepare_job", "Prepare a job for later", Group.GM, campaign_wide=True)
def prepare_job(play: Play, args: LaterJob) -> None:
    _prepare(play, "jobs", JobEntry, args)


@procedure("prepare_ship", "Prepare a ship for later", Group.GM, campaign_wide=True)
def prepare_ship(play: Play, args: Orders) -> None:
    _prepare(play, "ships", ShipEntry, args)


@procedure("prepare_blockade", "Prepare a blockade for later", Group.GM, campaign_wide=True)
def prepare_blockade(play: Play, args: LaterBlockade) -> None:
    _prepare(play, "blockades", BlockadeEntry, args)


PROCEDURES = (begin, end, remove_waiting, prepare_deadline, prepare_job, prepare_ship, prepare_blockade)
