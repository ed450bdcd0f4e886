"""Loading what has a time: other ships, deadlines, jobs and events. What has been played stays played."""

from collections.abc import Hashable, Iterator, Sequence

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.adventure import DeadlineEntry, EventEntry, JobEntry, Mistake, ShipEntry, Timed
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.incidents import Elsewhere, Reveal
from navicomputer.engine.model.planned import PlannedEvent, Scene, When
from navicomputer.engine.model.played import Start
from navicomputer.engine.model.rivals import Order, Orders, Rival
from navicomputer.engine.model.supplies import Job, Posting
from navicomputer.engine.model.world import World
from navicomputer.engine.story import deadlines, events, jobs, rivals
from navicomputer.engine.story.adventures.entries import (
    Change,
    Loaded,
    Loader,
    at_entry,
    at_key,
    each_of,
    name_key,
    same_name,
)
from navicomputer.engine.story.adventures.timing import Known, Timing, Wanted, timings
from navicomputer.engine.story.play_record import jobs_in_hand, record
from navicomputer.engine.story.rival_words import doing
from navicomputer.galaxy.network import Avoid
from navicomputer.refusal import Refusal, checked


def starts_of(world: World) -> dict[str, Start]:
    """A ship with no record is taken to have begun with the orders that it has."""
    present = (Start(name=each.name, orders=each.orders, departs=each.departs) for each in world.state.rivals)
    return {each.name: each for each in (*present, *world.state.played.starts)}


def loading_ships(loader: Loader, entries: Sequence[ShipEntry]) -> Iterator[Loaded]:
    starts = starts_of(loader.world).values()
    known = [Known(each, name_key(each.name), f"ship {each.name}", each.departs) for each in starts]
    times = timings(loader, "ships", [Wanted(name_key(each.name), Timed(after=each.after)) for each in entries], known)
    return each_of("ships", list(zip(entries, times, strict=True)), lambda pair: _ship(loader, *pair), "name")


def _ship(loader: Loader, entry: ShipEntry, timing: Timing[Start]) -> Loaded:
    if entry.order is Order.FOLLOW and entry.to:
        raise Mistake("A ship that follows the crew goes where they go.", key="to")
    play, now, start = loader.play, loader.world.now, timing.old and timing.old.thing
    old = rivals.rival_named(play.world, entry.name.strip())
    if start and not old:
        return Loaded("Ship", start.name, "It set off, and has been removed", entry.secret, Change.PLAYED)
    departs = start.departs if start and timing.time is None else timing.time or now
    places = {"origin": loader.system(entry.origin, "from"), "to": entry.to and loader.system(entry.to, "to")}
    secret = entry.secret and not (old and old.name in play.world.state.played.revealed_ships)
    given = {key: value for key, value in entry if key != "waiting"}
    orders = checked(Orders, given | places | {"after": max(0, departs - now), "secret": secret})
    change = Change.REPLACES if old else Change.NEW
    if not (old and start):
        _send(loader, orders, None)
    elif _has_set_off(old, start, now):
        departs = start.departs
        if _errand(orders) in (_errand(start.orders), _errand(old.orders)):
            change = Change.PLAYED
        else:
            _send(loader, orders.but(origin="", after=0), old)
            _restart(loader, start.but(orders=orders))
    elif (_errand(orders), orders.origin, departs) != (_errand(start.orders), start.orders.origin, start.departs):
        _send(loader, orders, old)
        _restart(loader, start.but(orders=orders, departs=max(departs, now)))
    if old:
        rivals.reveal(play, old.name, secret)
        rivals.describe(play, old.name, orders)
    rival = rivals.rival_named(play.world, orders.name.strip())
    assert rival
    if timing.time is None or change is not Change.PLAYED:
        loader.origins[f"ship {rival.name}"] = timing.counted_from
    return Loaded("Ship", rival.name, doing(play.world, rival), secret, change)


def _has_set_off(rival: Rival, start: Start, now: int) -> bool:
    return start.departs < now and (len(rival.path) > 1 or rival.path[0][4] != start.orders.origin)


def _errand(orders: Orders) -> tuple[float, Order, str]:
    return orders.drive_class, orders.order, orders.to


def _restart(loader: Loader, start: Start) -> None:
    starts = loader.world.state.played.starts
    record(loader.play, starts=tuple(start if each.name == start.name else each for each in starts))


def _send(loader: Loader, orders: Orders, old: Rival | None) -> None:
    """Where a blockade leaves it no way, it flies as it would have if it had had its orders first."""
    play, edits = loader.play, loader.world.state.edits

    def send() -> None:
        if old:
            rivals.order_rival.body(play, rivals.NewOrders(name=old.name, orders=orders))
        else:
            rivals.add(play, orders)

    try:
        send()
    except Refusal:
        play.world = play.world.with_state(play.world.state.but(edits=edits.but(blockades=Avoid())))
        send()
        play.world = play.world.with_state(play.world.state.but(edits=edits))


def loading_deadlines(loader: Loader, entries: Sequence[DeadlineEntry]) -> Iterator[Loaded]:
    def key(deadline: Deadline) -> str:
        return f"deadline {deadline.id} {name_key(deadline.name)}"

    def load(pair: tuple[DeadlineEntry, Timing[Deadline]]) -> Loaded:
        entry, timing = pair
        old, change = timing.old and timing.old.thing, _change(timing)
        at, due = entry.at and loader.system(entry.at, "at"), old.due if old and timing.time is None else timing.time
        assert due is not None
        if change is not Change.PLAYED:
            deadline = Deadline(name=entry.name, at=at, due=due, secret=entry.secret, id=old.id if old else 0)
            with at_key("after" if entry.date is None else "date"):
                deadlines.save_deadline.body(loader.play, deadlines.Setting(deadline=deadline))
        loader.origins[key(old or loader.world.state.deadlines[-1])] = timing.counted_from
        return Loaded("Deadline", entry.name, ", ".join(filter(None, (at, world.moment(due)))), entry.secret, change)

    world, wanted = loader.world, []
    for index, each in enumerate(entries):
        with at_entry("deadlines", index):
            wanted.append(Wanted((name_key(each.name), each.at and loader.system(each.at, "at")), each))
    known = [
        Known(each, (name_key(each.name), each.at), key(each), each.due, not each.is_open(world.now))
        for each in (*world.state.deadlines, *world.state.played.deadlines)
    ]
    return each_of("deadlines", list(zip(entries, timings(loader, "deadlines", wanted, known), strict=True)), load)


def _change(timing: Timing[Deadline] | Timing[PlannedEvent]) -> Change:
    if not timing.old:
        return Change.NEW
    return Change.PLAYED if timing.old.over else Change.REPLACES


def load_job(loader: Loader, entry: JobEntry) -> Loaded:
    world = loader.world
    waiting = any(job.name == entry.name for job in world.state.offers)
    if any(job.name == entry.name for job in world.state.played.jobs):
        return Loaded("Job", entry.name, "It is over", change=Change.PLAYED)
    if any(job.name == entry.name for job in jobs_in_hand(world.state)):
        detail = "It is waiting for the crew already" if waiting else "The crew has it already"
        return Loaded("Job", entry.name, detail, waiting, Change.PLAYED)
    to, due = loader.system(entry.to, "to"), loader.time_to_come(entry)
    assert due is not None
    job = Job(name=entry.name, destination=to, due=due, pay=entry.pay, passengers=entry.passengers)
    if entry.offered_at:
        port, allowed = loader.system(entry.offered_at, "offered_at"), due - world.now if entry.date is None else None
        jobs.offer(loader.play, job.but(posting=Posting(port=port, pay=entry.pay, allowed=allowed)))
        return Loaded("Job", entry.name, f"Offered at {port}, to {to}, {entry.pay:,} cr", secret=True)
    jobs.offer(loader.play, job)
    detail = f"To {to} by {world.moment(due)}, {entry.pay:,} cr"
    if job not in loader.world.state.offers:
        return Loaded("Job", entry.name, detail)
    until = "they have room" if to in world.chart.systems else f"{to} is revealed"
    return Loaded("Job", entry.name, f"{detail}. The crew takes it once {until}.", secret=True)


def check_effects(world: World, scene: Scene) -> None:
    """Refuses one that names what isn't there."""
    state = world.state
    for _, effect in scene.every_effect:
        if isinstance(effect, Elsewhere) and effect.system:
            whole_chart(world).find(effect.system)
        if isinstance(effect, Reveal):
            chart = whole_chart(world)
            later = state.played.later_ships
            names = (each.name for things in (later, state.rivals, state.territories, chart.lanes) for each in things)
            if not (
                effect.name in chart.systems
                or chart.names.exact(effect.name)
                or any(same_name(name, effect.name) for name in names)
            ):
                raise Refusal(f"No system, lane, ship or territory is called {effect.name!r}, to be revealed.")


def loading_events(loader: Loader, entries: Sequence[EventEntry]) -> Iterator[Loaded]:
    world, played = loader.world, loader.world.state.played
    whens, wanted = [], []
    for index, entry in enumerate(entries):
        with at_entry("events", index, "when"):
            whens.append(when := _undated(loader, entry))
        wanted.append(
            Wanted((entry.name, when), Timed() if entry.waiting or not entry.when else entry.when, _content(entry))
        )
    known = [
        Known(
            each,
            (each.name, None if each.when.kind in ("date", "after") else each.when),
            f"event {each.id}",
            None if each.waiting else played.first_dates.get(each.id, each.when.date),
            each.done,
            each.when.date,
            _content(each),
        )
        for each in (*world.state.planned.events, *played.events)
    ]
    changed, added = dict[int, PlannedEvent](), list[PlannedEvent]()

    def load(found: tuple[EventEntry, When | None, Timing[PlannedEvent]]) -> Loaded:
        entry, when, timing = found
        event = _event(loader, entry, when, timing)
        if timing.old:
            changed[event.id] = event
        else:
            added.append(event)
        loader.origins[f"event {event.id or world.state.planned.ever + len(added)}"] = (
            played.began if when else timing.counted_from
        )
        return Loaded("Event", entry.label, _in_words(world, event), True, _change(timing))

    times = timings(loader, "events", wanted, known, "when")
    yield from each_of("events", list(zip(entries, whens, times, strict=True)), load)
    if entries:
        planned, moved = world.state.planned, {each.old.thing.id for each in times if each.old and each.time}
        record(loader.play, first_dates={key: date for key, date in played.first_dates.items() if key not in moved})
        loader.play.set(planned=planned.but(events=[changed.get(e.id, e) for e in planned.events]))
        with at_entry("events"):
            events.add_events(loader.play, added)
        events.set_off(loader.play, lambda when: bool(moved) and when.date == world.now)


def _content(event: EventEntry | PlannedEvent) -> Hashable:
    return event.line, event.note, event.title, event.effects, bool(event.every)


def _undated(loader: Loader, entry: EventEntry) -> When | None:
    moment, world = entry.when, loader.world
    if moment is None or moment.after is not None or moment.date is not None:
        return None
    if moment.into_jump is not None:
        return When(into_jump=loader.length(moment.into_jump, "into_jump"))
    when = When(**moment.saved())
    if when.meeting and (start := next((it for it in starts_of(world) if same_name(it, when.meeting)), None)):
        # The ship may have been removed in play.
        return When(meeting=start)
    return events.understood(world, when)


def _event(loader: Loader, entry: EventEntry, when: When | None, timing: Timing[PlannedEvent]) -> PlannedEvent:
    old = timing.old and timing.old.thing
    if not (old and (old.done or old.every_effect == entry.every_effect)):
        with at_key("effects"):
            check_effects(loader.world, entry)
    is_begun = timing.old is not None and timing.old.thing.id in loader.world.state.played.waited
    waiting = (entry.waiting or entry.when is None) and not is_begun
    # A date is written to the minute.
    if old and entry.when and old.when.date is not None and entry.when.date == loader.world.moment(old.when.date):
        when = old.when
    elif waiting or (old and old.waiting):
        with at_key("when"):
            when = when or _undecided(loader, entry, waiting)
    when = when or (old.when if old and timing.time is None else When(date=timing.time))
    kept = {"id": old.id, "done": old.done or entry.done} if old else {}
    with at_key("every"):
        every = None if entry.every is None else loader.length(entry.every, "every")
        return checked(PlannedEvent, dict(entry) | {"when": when, "every": every, "waiting": waiting} | kept)


def _undecided(loader: Loader, entry: EventEntry, waiting: bool) -> When:
    """The time of an event that waits, or that did until this import."""
    moment = entry.when or Timed(after="0s")
    if waiting and moment.after is not None:
        return When(after=loader.length(moment.after, "after"))
    return When(date=loader.time(moment, loader.world.now))


def _in_words(world: World, event: PlannedEvent) -> str:
    detail = events.described(world, event.when)
    if event.waiting and event.when.after is None:
        detail += ", once it is begun"
    if event.repeats:
        detail += f", {events.how_often(event).lower()}"
    elif event.every_time:
        detail += ', once: to repeat, it needs an interval such as every = "30d"'
    return f"{detail} (has happened)" if event.done else detail
