"""Loading an adventure. What it brings takes the place of the same thing in the campaign, unless that is played."""

from collections.abc import Generator, Iterable, Iterator
from functools import partial
from typing import Any

from pydantic import Field

from navicomputer.dates.calendar import Calendar
from navicomputer.dates.reading import read_date
from navicomputer.dates.ready import ready_calendars
from navicomputer.engine.actions import date, gm
from navicomputer.engine.model.adventure import (
    Adventure,
    CalendarEntry,
    CallerEntry,
    DossierEntry,
    MessageEntry,
)
from navicomputer.engine.model.incidents import Begin, End
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.pictures import Underlay
from navicomputer.engine.model.planned import Encounter, Encounters
from navicomputer.engine.model.played import Premise
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.story import encounters, worlds
from navicomputer.engine.story.adventures import holding, timed
from navicomputer.engine.story.adventures.entries import (
    Change,
    Loaded,
    Loader,
    at_entry,
    at_key,
    each_of,
    name_key,
    replacing,
)
from navicomputer.engine.story.adventures.places import loading_chart
from navicomputer.engine.story.opening import begin_adventure
from navicomputer.engine.story.play_record import has_story, jobs_in_hand, record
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
    previewed = play.world.once(previewing, list[tuple[Loading, Play]])
    if ready := next((it for asked, it in previewed if it.at_table == play.at_table and asked == args), None):
        play.world, play.events, play.unlisted = ready.world, list(ready.events), list(ready.unlisted)
    else:
        for _ in loading(play, args):
            pass
    told = [event for event in play.events if event.public]
    play.events = []
    play.log(Kind.NOTE, f"Adventure: {args.adventure.title or 'untitled'}. {args.adventure.about}".strip())
    play.events += told


def previewing(world: World, args: Loading) -> Iterator[Loaded]:
    """Its result is kept with that world, so that the GM's confirming it doesn't stall the window to do it again."""
    play = Play(world.for_crew, at_table=True)
    yield from loading(play, args)
    world.for_crew.once(previewing, list[tuple[Loading, Play]]).append((args, play))


def loading(play: Play, args: Loading) -> Iterator[Loaded]:
    """Tells of each thing as it is loaded."""
    adventure = args.adventure
    if not has_story(play.world.state):
        record(play, began=play.now)
    loader = yield from _calendar(play, args)
    yield from loading_chart(loader, adventure)
    yield from holding.loading(loader, "blockades", adventure.blockades)
    yield from each_of("dossiers", adventure.dossiers, partial(_dossier, loader), "system")
    yield from each_of("messages", adventure.messages, partial(_message, loader), "system")
    yield from each_of("callers", adventure.callers, partial(_caller, loader), "name")
    yield from _map(loader, adventure)
    start = adventure.start and loader.system(adventure.start, "start")
    with at_key("start"):
        begin_adventure(
            play, Premise(title=adventure.title, about=adventure.about, start=start or None, opening=adventure.opening)
        )
    if adventure.opening or start:
        yield Loaded("Opening", start or "", adventure.opening)
    yield from holding.loading(loader, "ships", adventure.ships)
    yield from holding.loading(loader, "deadlines", adventure.deadlines)
    yield from holding.loading(loader, "jobs", adventure.jobs)
    yield from _encounters(loader, adventure)
    yield from timed.loading_events(loader, adventure.events)
    _check_leads(play.world, adventure)
    played = play.world.state.played
    others = {key: time for key, time in played.counted_from.items() if key not in loader.origins}
    record(play, counted_from=others | {key: time for key, time in loader.origins.items() if time != played.began})


def _check_leads(world: World, adventure: Adventure) -> None:
    """Last of all, since an event may begin one that is further down."""
    known = holding.known_names(world)
    for table in ("encounters", "events"):
        for index, scene in enumerate(getattr(adventure, table)):
            for by, effect in scene.every_effect:
                if isinstance(effect, Begin | End) and name_key(effect.name) not in known:
                    with at_entry(table, index, "choices" if by else "effects"):
                        raise Refusal(f"Nothing prepared is called {effect.name!r}, to {effect.kind}.")


def _calendar(play: Play, args: Loading) -> Generator[Loaded, None, Loader]:
    """An adventure's `today` is the day of its first import, so importing it again doesn't turn back the date."""
    entry, own, played = args.adventure.calendar, play.world.state.calendar, play.world.state.played
    key, origin = f"today {entry and entry.today}", play.now
    if _is_under_way(play.world, args.adventure):
        exported_from_here = calendar_of(own, entry, played.began) == own
        origin = played.began if exported_from_here else played.counted_from.get(key, origin)
    loader = Loader(play, calendar_of(own, entry, origin), args.pictures)
    if entry and entry.today:
        record(play, counted_from=played.counted_from | {key: origin})
    # The GM may have set the date since.
    wanted = loader.calendar.but(first_day=own.first_day) if origin < play.now else loader.calendar
    if wanted != own and not args.keep_calendar:
        date.set_calendar.body(play, date.NewCalendar(calendar=loader.calendar))
        detail = f"In place of {own.date(play.now)}"
        yield Loaded("Calendar", loader.calendar.date(play.now), detail, change=Change.REPLACES)
    return loader


def _is_under_way(world: World, adventure: Adventure) -> bool:
    """The campaign has, or has had, one of its events, deadlines, ships or jobs."""
    state, played = world.state, world.state.played
    tables: Iterable[tuple[Iterable[Any], Iterable[Any]]] = (
        (adventure.events, (*state.planned.events, *played.events)),
        (adventure.deadlines, (*state.deadlines, *played.deadlines)),
        (adventure.ships, (*state.rivals, *played.starts)),
        (adventure.jobs, (*jobs_in_hand(state), *played.jobs)),
    )
    return any({each.name for each in brought} & {each.name for each in held} for brought, held in tables)


def calendar_of(own: Calendar, entry: CalendarEntry | None, now: int) -> Calendar:
    """In which `now` is the entry's `today`. With none, a campaign that has that calendar already keeps its date."""
    if entry is None:
        return own
    ready = dict(zip(("days", "galactic", "12 months"), ready_calendars().values(), strict=True))
    given = entry.model_dump(exclude={"like", "today"}, exclude_defaults=True)
    with at_entry("calendar"):
        calendar = checked(Calendar, ready[entry.like or "days"].saved() | given)
        if entry.today is None:
            return own if calendar.but(first_day=own.first_day) == own else calendar
        with at_key("today"):
            days = read_date(entry.today, calendar, now) // DAY - now // DAY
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
    return Loaded("Dossier", system, entry.public or entry.secret or "", not entry.public, replacing(replaces))


def _message(loader: Loader, entry: MessageEntry) -> Loaded:
    system = loader.system(entry.system, "system")
    replaces = system in loader.world.state.messages
    gm.write_message.body(loader.play, checked(gm.Message, {"system": system, "text": entry.text}))
    return Loaded("Message", system, entry.text, change=replacing(replaces))


def _caller(loader: Loader, entry: CallerEntry) -> Loaded:
    replaces = entry.name in loader.world.state.faces
    if picture := loader.pictures.get(entry.picture):
        worlds.keep_face.body(loader.play, worlds.Face(caller=entry.name, picture=picture))
    return Loaded("Caller", entry.name, entry.picture, change=replacing(replaces))


def _map(loader: Loader, adventure: Adventure) -> Iterator[Loaded]:
    if adventure.map and (picture := loader.pictures.get(adventure.map.picture)):
        replaces = loader.world.state.underlay is not None
        with at_entry("map"), at_key("pins"):
            underlay = checked(Underlay, {"picture": picture, "pins": adventure.map.pins})
        worlds.lay_map.body(loader.play, worlds.NewUnderlay(underlay=underlay))
        yield Loaded("Map", adventure.map.picture, "Under the chart", change=replacing(replaces))


def _encounters(loader: Loader, adventure: Adventure) -> Iterator[Loaded]:
    world, was = loader.world, loader.world.state.encounters
    table = [] if adventure.only_these_encounters else list(encounters.table_of(world))
    places = {each.name: index for index, each in enumerate(table)}

    def load(entry: Encounter) -> Loaded:
        with at_key("effects"):
            timed.check_effects(world, entry)
        if (index := places.pop(entry.name, None)) is None:
            table.append(entry)
        else:
            table[index] = entry
        return Loaded("Encounter", entry.name, entry.line, secret=True, change=replacing(index is not None))

    yield from each_of("encounters", adventure.encounters, load)
    if adventure.only_these_encounters:
        yield Loaded("Encounters", "Only these", "The rest of the table is removed", change=Change.REPLACES)
    chance = was.chance if adventure.encounter_chance is None else adventure.encounter_chance
    if chance != was.chance:
        yield Loaded("Encounters", f"On {chance}% of jumps", secret=True, change=replacing(was.chance))
    changed = adventure.encounters or adventure.only_these_encounters
    with at_entry("encounters"):
        now = checked(Encounters, {"table": table if changed else was.table, "chance": chance})
    encounters.set_encounters.body(loader.play, now)
