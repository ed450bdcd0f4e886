"""Planned events: making them, and setting them off. Only the crew's ship sets one off."""

from collections.abc import Callable, Iterator, Sequence

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.incidents import Begin, End
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.planned import MOST_EVENTS, Firing, PlannedEvent, When
from navicomputer.engine.model.state import Appointment, Call
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.following import followed
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.procedures.triggers import Occasion, Trigger
from navicomputer.engine.story.event_times import areas, company, event_index, event_times, meeting_times
from navicomputer.engine.story.rivals import rival_named
from navicomputer.engine.story.scenes import Changeable, play_scene
from navicomputer.frozen import Frozen
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.regions import region_named
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal


class Which(Frozen):
    id: int


class Happening(Changeable, Which):
    pass


class Saving(Frozen):
    event: PlannedEvent


def event_with(world: World, event_id: int) -> PlannedEvent | None:
    position = event_index(world).by_id.get(event_id)
    return None if position is None else world.state.planned.events[position]


def described(world: World, when: When) -> str:
    """As it reads in a list."""
    if when.after is not None:
        return f"{duration(when.after, units=4)} after it is begun" if when.after else "When it is begun"
    if when.date is not None:
        return world.state.calendar.moment(when.date)
    if when.into_jump is not None:
        return f"{duration(when.into_jump, units=4)} into a jump"
    name = getattr(when, when.kind) or ("any ship" if when.meeting is not None else "any system")
    return f"{when.kind.capitalize()} {'at ' if when.arriving is not None else ''}{name}"


def how_often(event: PlannedEvent) -> str:
    if event.every:
        return f"Every {duration(event.every, units=4)}"
    return "Every time" if event.repeats else "Once"


def when_for(world: World, time: int) -> When:
    """So far into the crew's jump, if that time falls in it; or else that date."""
    ship = world.state.crews_ship
    if ship.voyage and ship.course and time < ship.voyage.arrives:
        return When(into_jump=max(time, world.now + 1) - ship.voyage.departed + world.state.planned.flown)
    return When(date=max(time, world.now))


def understood(world: World, when: When) -> When:
    """With its place as the chart names it. Refuses one that could never come."""
    kind = when.kind
    name = getattr(when, kind)
    if kind == "passing" and not name:
        raise Refusal("Name the system that is passed.")
    if kind in ("leaving", "passing", "arriving") and name:
        return when.but(**{kind: whole_chart(world).find(name).id})
    if kind == "entering":
        if not (area := next((each for each in areas(world) if fold(each) == fold(name)), region_named(name))):
            raise Refusal(f"No region or territory is called {name!r}.")
        return When(entering=str(area))
    if kind == "meeting" and name:
        own = next((ship for ship in world.state.fleet if fold(ship.name) == fold(name)), None)
        later = next((it for it in world.state.played.later_ships if fold(it.name) == fold(name)), None)
        if not (met := rival_named(world, name) or own or later):
            raise Refusal(f"No other ship is called {name!r}.")
        return When(meeting=met.name)
    return when


def add_events(play: Play, events: Sequence[PlannedEvent]) -> None:
    """Each gets a new id. One whose date has come is put before the GM at once."""
    planned = play.world.state.planned
    if len(planned.events) + len(events) > MOST_EVENTS:
        raise Refusal(f"A campaign holds {MOST_EVENTS:,} planned events at most.")
    added = [e.but(id=n, when=understood(play.world, e.when)) for n, e in enumerate(events, start=planned.ever + 1)]
    play.set(planned=planned.but(events=(*planned.events, *added), ever=planned.ever + len(added)))
    _set_off_if_due(play, added)


def _set_off_if_due(play: Play, events: Sequence[PlannedEvent]) -> None:
    for event in events:
        if event.when.date is not None and event.when.date <= play.now and event.is_armed:
            _set_off(play, event)


def _set_off(play: Play, event: PlannedEvent) -> None:
    state, call = play.world.state, _call(event)
    if all(entry.call != call for entry in state.agenda) and not (state.pending and state.pending.call == call):
        play.do(effects.Schedule(appointment=Appointment(at=play.now, call=call)))


def set_off(play: Play, fits: Callable[[When], bool]) -> None:
    for event in play.world.state.planned.events:
        if event.is_armed and fits(event.when):
            _set_off(play, event)


def _call(event: PlannedEvent) -> Call:
    return Call(procedure=happen.id, args={"id": event.id})


def _existing(world: World, event_id: int) -> PlannedEvent:
    if event := event_with(world, event_id):
        return event
    raise Refusal("That event is no longer planned.")


def _replace(play: Play, event: PlannedEvent) -> None:
    """`but` would check every other event again, which takes 2 ms among 2,000."""
    planned, at = play.world.state.planned, event_index(play.world).by_id[event.id]
    play.set(planned=planned.model_copy(update={"events": (*planned.events[:at], event, *planned.events[at + 1 :])}))


def start(play: Play, event: PlannedEvent) -> None:
    """Puts it in the place of its older self, and sets it off if its moment is now."""
    _replace(play, event)
    if event.happens_when_begun and not event.done:
        _set_off(play, event)
    _set_off_if_due(play, [event])


def _follow_rename(play: Play, old: str, new: str) -> None:
    """What began or ended it goes on doing so."""

    def renamed(effect: Begin | End) -> Begin | End:
        return effect.but(name=new) if effect.name.casefold() == old.casefold() else effect

    if all(old not in (each.label, each.name) for each in play.world.state.planned.events):
        state = followed(play.world, {Begin: renamed, End: renamed})
        play.set(planned=state.planned, encounters=state.encounters)


@procedure("save_event", "Plan an event", campaign_wide=True)
def save_event(play: Play, args: Saving) -> None:
    """Adds one that has no id, and changes one that has."""
    event = args.event.but(when=understood(play.world, args.event.when))
    if event.when.date is not None and event.when.date < play.now and event.is_armed:
        moment = play.world.state.calendar.moment
        raise Refusal(f"{moment(event.when.date)} has passed. It is now {moment(play.now)}.")
    if event.id:
        old = _existing(play.world, event.id)
        _replace(play, event)
        _follow_rename(play, old.label, event.label)
        _set_off_if_due(play, [event])
    else:
        add_events(play, [event])
    play.log(Kind.NOTE, f"Planned: {event.label} ({described(play.world, event.when)})")


@procedure("remove_event", "Remove an event", campaign_wide=True)
def remove_event(play: Play, args: Which) -> None:
    planned, event = play.world.state.planned, _existing(play.world, args.id)
    play.set(planned=planned.but(events=[each for each in planned.events if each is not event]))
    play.log(Kind.NOTE, f"No longer planned: {event.label}")


@procedure("happen_now", "Make an event happen now", campaign_wide=True)
def happen_now(play: Play, args: Which) -> None:
    event = _existing(play.world, args.id).but(done=False)
    _replace(play, event)
    _set_off(play, event)


@procedure("happen", "Planned event", campaign_wide=True)
def happen(play: Play, args: Happening) -> Steps[None]:
    event, voyage = event_with(play.world, args.id), play.ship.voyage
    if event is None or event.done:
        return
    if event.when.meeting is not None and voyage and voyage.arrives <= play.now:
        # The other ship is waiting at the end of the jump, so the crew arrives first.
        play.schedule(_call(event), after=0)
        return
    if not event.repeats:
        _replace(play, event.but(done=True))
    elif voyage and not event.every:
        planned = play.world.state.planned
        here = Firing(departed=voyage.departed, share=voyage.share_at(play.now), point=play.world.position(play.now))
        play.set(planned=planned.but(recent=planned.recent | {event.id: here}))
    scene, free = event.but(**dict(args.instead or {})), play.now
    if (yield from play_scene(play, scene)) and scene.delay and (event.every or event.when.meeting is not None):
        planned = play.world.state.planned
        free = max(free, planned.delayed_until or free) + scene.delay
        play.set(planned=planned.but(delayed_until=free))
    if event.every and (date := event.when.date) is not None:
        # One that is made to happen early keeps its date, and one that is long overdue comes just once.
        gone_by = max(0, (free - date) // event.every + 1)
        _replace(play, event.but(when=When(date=date + gone_by * event.every)))


def forecast(world: World) -> Iterator[Appointment]:
    return (Appointment(at=at, call=_call(event)) for at, event in event_times(world))


def meetings_forecast(world: World) -> Iterator[Appointment]:
    return (Appointment(at=at, call=_call(event)) for at, event in meeting_times(world))


def _on_departing(before: World, play: Play) -> None:
    planned, course, left = play.world.state.planned, play.ship.course, before.ship.place.id
    if not play.world.crew_is_aboard or not course:
        return
    play.set(planned=planned.on_departing(course, from_a_system=bool(left)))
    if left:
        set_off(play, lambda when: when.leaving in ("", left))


def _on_leaving_hyperspace(before: World, play: Play) -> None:
    planned, voyage, reached = play.world.state.planned, before.ship.voyage, play.ship.place.id
    if not play.world.crew_is_aboard or not voyage:
        return
    if play.ship.course and play.ship.course.resumed:
        play.set(planned=planned.but(flown=planned.flown + play.now - voyage.departed))
    if reached:
        set_off(play, lambda when: when.arriving in ("", reached))


def _on_being_moved(before: World, play: Play) -> None:
    """No forecast sees a ship that is thrown, or put, where another is."""
    world = play.world
    if not (world.state.planned.events and world.ship.id == world.state.aboard == before.state.aboard):
        return
    if before.position(world.now) != world.position(world.now) and (met := company(world) - company(before)):
        any_ship = any(rival.name in met for rival in world.state.rivals)
        set_off(play, lambda when: when.meeting in met or (when.meeting == "" and any_ship))


PROCEDURES = (save_event, remove_event, happen_now, happen)
FORECASTS = (forecast, meetings_forecast)
TRIGGERS = (
    Trigger(Occasion.DEPARTING, _on_departing),
    Trigger(Occasion.LEAVING_HYPERSPACE, _on_leaving_hyperspace),
    Trigger(Occasion.ANY_CHANGE, _on_being_moved),
)
