"""Loading an adventure. What it brings takes the place of the same thing in the campaign, so it can be loaded again."""

from collections.abc import Iterator
from functools import partial

from pydantic import Field

from navicomputer.dates.calendar import Calendar
from navicomputer.dates.reading import read_date
from navicomputer.dates.ready import ready_calendars
from navicomputer.engine.actions import date, gm
from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.adventure import (
    Adventure,
    CalendarEntry,
    CallerEntry,
    DeadlineEntry,
    DossierEntry,
    EventEntry,
    JobEntry,
    MessageEntry,
    Mistake,
    ShipEntry,
)
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.incidents import Elsewhere, Reveal
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.pictures import Underlay
from navicomputer.engine.model.planned import Encounter, Encounters, PlannedEvent, Scene, When
from navicomputer.engine.model.rivals import Order, Orders
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.story import deadlines, encounters, events, jobs, rivals, worlds
from navicomputer.engine.story.adventures.entries import Loaded, Loader, at_entry, at_key, each_of, same_name
from navicomputer.engine.story.adventures.places import loading_chart
from navicomputer.engine.story.rival_words import doing
from navicomputer.frozen import Frozen
from navicomputer.galaxy.pages import Page
from navicomputer.gametime import DAY
from navicomputer.marks import PictureId
from navicomputer.refusal import Refusal, checked


class Loading(Frozen):
    adventure: Adventure
    pictures: dict[str, PictureId] = Field(default_factory=dict)
    """By their names in the adventure. One that isn't here is left out."""
    keep_calendar: bool = False


@procedure("load_adventure", "Import an adventure", campaign_wide=True)
def load_adventure(play: Play, args: Loading) -> None:
    for _ in loading(play, args):
        pass
    told = [event for event in play.events if event.public]
    play.events = []
    play.log(Kind.NOTE, f"Adventure: {args.adventure.title or 'untitled'}. {args.adventure.about}".strip())
    play.events += told


def loading(play: Play, args: Loading) -> Iterator[Loaded]:
    """Tells of each thing as it is loaded."""
    adventure, before = args.adventure, play.world.state.calendar
    loader = Loader(play, calendar_of(play.world, adventure.calendar), args.pictures)
    if loader.calendar != before and not args.keep_calendar:
        date.set_calendar.body(play, date.NewCalendar(calendar=loader.calendar))
        yield Loaded("Calendar", loader.calendar.date(play.now), f"In place of {before.date(play.now)}", replaces=True)
    yield from loading_chart(loader, adventure)
    yield from each_of("dossiers", adventure.dossiers, partial(_dossier, loader), "system")
    yield from each_of("messages", adventure.messages, partial(_message, loader), "system")
    yield from each_of("callers", adventure.callers, partial(_caller, loader), "name")
    yield from _map(loader, adventure)
    yield from each_of("ships", adventure.ships, partial(_ship, loader), "name")
    yield from each_of("deadlines", adventure.deadlines, partial(_deadline, loader, list(play.world.state.deadlines)))
    yield from each_of("jobs", adventure.jobs, partial(_job, loader), "name")
    yield from _encounters(loader, adventure)
    yield from _events(loader, adventure)


def calendar_of(world: World, entry: CalendarEntry | None) -> Calendar:
    """With no `today`, a campaign that has that calendar already keeps its date."""
    own = world.state.calendar
    if entry is None:
        return own
    ready = dict(zip(("days", "galactic", "12 months"), ready_calendars().values(), strict=True))
    given = entry.model_dump(exclude={"like", "today"}, exclude_defaults=True)
    with at_entry("calendar"):
        calendar = checked(Calendar, ready[entry.like or "days"].saved() | given)
        if entry.today is None:
            return own if calendar.but(first_day=own.first_day) == own else calendar
        with at_key("today"):
            days = read_date(entry.today, calendar, world.now) // DAY - world.now // DAY
    return calendar.but(first_day=calendar.first_day + days)


def _dossier(loader: Loader, entry: DossierEntry) -> Loaded:
    system = loader.system(entry.system, "system")
    old, picture = loader.world.state.dossiers.get(system, Page()), loader.pictures.get(entry.picture or "")
    page = Page(
        description=entry.public,
        secrets=entry.secret,
        holder=entry.holder,
        port=entry.port,
        look=entry.look,
        picture=picture,
    )
    worlds.write_dossier.body(loader.play, worlds.Writing(system=system, page=page))
    replaces = any(value is not None and getattr(old, name) is not None for name, value in page)
    return Loaded("Dossier", system, entry.public or entry.secret or "", not entry.public, replaces)


def _message(loader: Loader, entry: MessageEntry) -> Loaded:
    system = loader.system(entry.system, "system")
    replaces = system in loader.world.state.messages
    gm.write_message.body(loader.play, checked(gm.Message, {"system": system, "text": entry.text}))
    return Loaded("Message", system, entry.text, replaces=replaces)


def _caller(loader: Loader, entry: CallerEntry) -> Loaded:
    replaces = entry.name in loader.world.state.faces
    if picture := loader.pictures.get(entry.picture):
        worlds.keep_face.body(loader.play, worlds.Face(caller=entry.name, picture=picture))
    return Loaded("Caller", entry.name, entry.picture, replaces=replaces)


def _map(loader: Loader, adventure: Adventure) -> Iterator[Loaded]:
    if adventure.map and (picture := loader.pictures.get(adventure.map.picture)):
        replaces = loader.world.state.underlay is not None
        with at_entry("map"), at_key("pins"):
            underlay = checked(Underlay, {"picture": picture, "pins": adventure.map.pins})
        worlds.lay_map.body(loader.play, worlds.NewUnderlay(underlay=underlay))
        yield Loaded("Map", adventure.map.picture, "Under the chart", replaces=replaces)


def _ship(loader: Loader, entry: ShipEntry) -> Loaded:
    if entry.order is Order.FOLLOW and entry.to:
        raise Mistake("A ship that follows the crew goes where they go.", key="to")
    places = {"origin": loader.system(entry.origin, "from"), "to": entry.to and loader.system(entry.to, "to")}
    orders = checked(Orders, dict(entry) | places | {"after": loader.length(entry.after, "after")})
    if old := rivals.rival_named(loader.world, orders.name):
        rivals.order_rival.body(loader.play, rivals.NewOrders(name=old.name, orders=orders))
    else:
        rivals.add(loader.play, orders)
    rival = rivals.rival_named(loader.world, orders.name.strip())
    assert rival
    return Loaded("Ship", rival.name, doing(loader.world, rival), orders.secret, old is not None)


def _deadline(loader: Loader, earlier: list[Deadline], entry: DeadlineEntry) -> Loaded:
    at, due = entry.at and loader.system(entry.at, "at"), loader.time(entry)
    if old := next((each for each in earlier if each.at == at and same_name(each.name, entry.name)), None):
        earlier.remove(old)
    deadline = Deadline(name=entry.name, at=at, due=due, secret=entry.secret, id=old.id if old else 0)
    with at_key("after" if entry.date is None else "date"):
        deadlines.save_deadline.body(loader.play, deadlines.Setting(deadline=deadline))
    return Loaded("Deadline", entry.name, f"{at}, " * bool(at) + loader.world.moment(due), entry.secret, bool(old))


def _job(loader: Loader, entry: JobEntry) -> Loaded:
    to, due = loader.system(entry.to, "to"), loader.time(entry)
    if any(job.name == entry.name for job in loader.world.ship.jobs):
        return Loaded("Job", entry.name, "The crew has it already, and it stays as it is")
    terms = {"destination": to, "due": due, "pay": entry.pay, "passengers": entry.passengers}
    with at_key("to" if due > loader.world.now else "after"):
        jobs.take_job.body(loader.play, checked(jobs.Offer, terms | {"name": entry.name}))
    return Loaded("Job", entry.name, f"To {to} by {loader.world.moment(due)}, {entry.pay:,} cr")


def check_effects(world: World, scene: Scene) -> None:
    """Refuses one that names what isn't there."""
    chart, state = whole_chart(world), world.state
    for effect in scene.effects:
        if isinstance(effect, Elsewhere) and effect.system:
            chart.find(effect.system)
        if isinstance(effect, Reveal) and not (effect.name in chart.systems or chart.names.exact(effect.name)):
            names = (each.name for things in (state.rivals, state.territories, chart.lanes) for each in things)
            if not any(same_name(name, effect.name) for name in names):
                raise Refusal(f"No system, lane, ship or territory is called {effect.name!r}, to be revealed.")


def _encounters(loader: Loader, adventure: Adventure) -> Iterator[Loaded]:
    world, was = loader.world, loader.world.state.encounters
    table = [] if adventure.only_these_encounters else list(encounters.table_of(world))
    places = {each.name: index for index, each in enumerate(table)}

    def load(entry: Encounter) -> Loaded:
        with at_key("effects"):
            check_effects(world, entry)
        if (index := places.pop(entry.name, None)) is None:
            table.append(entry)
        else:
            table[index] = entry
        return Loaded("Encounter", entry.name, entry.line, secret=True, replaces=index is not None)

    yield from each_of("encounters", adventure.encounters, load)
    if adventure.only_these_encounters:
        yield Loaded("Encounters", "Only these", "The rest of the table is removed", replaces=True)
    chance = was.chance if adventure.encounter_chance is None else adventure.encounter_chance
    if chance != was.chance:
        yield Loaded("Encounters", f"On {chance}% of jumps", secret=True, replaces=bool(was.chance))
    changed = adventure.encounters or adventure.only_these_encounters
    with at_entry("encounters"):
        now = checked(Encounters, {"table": table if changed else was.table, "chance": chance})
    encounters.set_encounters.body(loader.play, now)


def _events(loader: Loader, adventure: Adventure) -> Iterator[Loaded]:
    def identity(event: PlannedEvent) -> tuple[str, When | None]:
        return event.name, event.when if event.when.date is None else None

    def load(entry: EventEntry) -> Loaded:
        moment = entry.when
        with at_key("effects"):
            check_effects(world, entry)
        with at_key("when"):
            if moment.after is not None or moment.date is not None:
                when = When(date=loader.time(moment))
            elif moment.into_jump is not None:
                when = When(into_jump=loader.length(moment.into_jump, "into_jump"))
            else:
                when = events.understood(world, When(**moment.saved()))
        with at_key("every"):
            every = None if entry.every is None else loader.length(entry.every, "every")
            added.append(event := checked(PlannedEvent, dict(entry) | {"when": when, "every": every}))
        detail = events.described(world, when)
        if event.repeats:
            detail += f", {events.how_often(event).lower()}"
        elif event.every_time:
            detail += ', once: to repeat, it needs an interval such as every = "30d"'
        if event.done:
            detail += " (has happened)"
        return Loaded("Event", entry.name, detail, secret=True, replaces=identity(event) in earlier)

    world, planned = loader.world, loader.world.state.planned
    earlier = set(map(identity, planned.events))
    added: list[PlannedEvent] = []
    yield from each_of("events", adventure.events, load)
    if added:
        replaced = set(map(identity, added))
        kept = [event for event in planned.events if identity(event) not in replaced]
        loader.play.do(events.SetPlanned(planned=planned.but(events=kept)))
        with at_entry("events"):
            events.add_events(loader.play, added)
