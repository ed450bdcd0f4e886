"""All that is prepared in a campaign, as an adventure."""

import math
from collections.abc import Iterator
from typing import Any

from navicomputer.dates.calendar import DAY_COUNT
from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.adventure import Adventure, SystemEntry
from navicomputer.engine.model.deadlines import MOST_DEADLINES
from navicomputer.engine.model.incidents import AnyEffect, Begin, Elsewhere, End, Reveal
from navicomputer.engine.model.planned import MOST_EVENTS, Check, Choice, PlannedEvent, Scene, When
from navicomputer.engine.model.played import Entries, Start, WaitingEntry
from navicomputer.engine.model.rivals import Order, Rival
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.tracks import from_time, track_of
from navicomputer.engine.story import encounters, events
from navicomputer.engine.story.adventures.entries import name_key
from navicomputer.engine.story.adventures.holding import PLACES
from navicomputer.engine.story.adventures.places import FACTS, SORTS
from navicomputer.engine.story.adventures.timed import check_effects, starts_of
from navicomputer.engine.story.play_record import jobs_in_hand
from navicomputer.engine.story.rival_routes import turning
from navicomputer.engine.story.rivals import described_as, rival_named
from navicomputer.engine.story.territories import regions_of
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.pages import Page
from navicomputer.galaxy.places import System
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.galaxy.squares import spot_for
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal, checked

Entry = dict[str, Any]


def as_prepared(world: World) -> World:
    """With the story as it was before any of it was played, and the clock at its beginning. It is only to be read."""
    state, played = world.state, world.state.played
    ships = [ship for start in starts_of(world).values() if (ship := _at_its_start(world, start))]
    world = world.with_state(state.but(rivals=ships))

    def to_come(event: PlannedEvent) -> PlannedEvent:
        if waited := played.waited.get(event.id):
            return event.but(done=False, waiting=True, when=waited)
        first = played.first_dates.get(event.id) if event.when.date is not None else None
        return event.but(done=False, when=event.when if first is None else When(date=first))

    planned = sorted((*played.events, *state.planned.events), key=lambda event: event.id)
    public = state.edits.blockades.plus(played.lifted).minus(played.once_secret)
    prepared = world.state.but(
        now=played.began,
        played=played.but(
            waiting=Entries(**{key: (*getattr(played.begun, key), *it) for key, it in played.waiting}),
        ),
        planned=state.planned.but(
            events=[to_come(each) for each in planned if _can_travel(world, each)][-MOST_EVENTS:],
            blockades=state.planned.blockades.plus(played.once_secret),
        ),
        deadlines=[each.but(reached=None) for each in (*played.deadlines, *state.deadlines)][-MOST_DEADLINES:],
        offers=(*played.jobs, *(job for job in jobs_in_hand(state) if job.posting or job in state.offers)),
        territories=[it.but(secret=it.secret or it.name in played.revealed_territories) for it in state.territories],
        edits=state.edits.but(hidden=state.edits.hidden.plus(played.revealed), blockades=public),
    )
    return world.with_state(prepared)


def _at_its_start(world: World, start: Start) -> Rival | None:
    """Where a place in its first orders has gone from the chart, it has the orders of today, if it is still there."""
    systems, played = whole_chart(world).systems, world.state.played
    present, orders = rival_named(world, start.name), start.orders
    if not all(each in systems for each in (orders.origin, orders.to) if each):
        return present and present.but(departs=max(present.departs, played.began))
    secret = (present.orders.secret or start.name in played.revealed_ships) if present else orders.secret
    orders = described_as(orders, present.orders) if present else orders
    path = (turning(0, systems[orders.origin].place),)
    return Rival(orders=orders.but(name=start.name, secret=secret), departs=max(start.departs, played.began), path=path)


def adventure_of(world: World, common: Chart) -> Adventure:
    """It starts now. `common` is the chart that whoever loads it is taken to have. Pictures go by their ids."""
    world = world.for_crew
    state, chart, now = world.state, whole_chart(world), world.now
    tables: dict[str, Any] = {
        "events": [_event(world, each) for each in state.planned.events if _can_travel(world, each)],
        "deadlines": [
            {"name": each.name, "at": each.at, "after": _length(each.due - now), "secret": each.secret}
            for each in state.deadlines
            if each.reached is None and each.due > now and (not each.at or each.at in chart.systems)
        ],
        "ships": [_ship(world, each) for each in state.rivals],
        "jobs": list(_jobs(world)),
        "messages": [{"system": key, "text": text} for key, text in state.messages.items() if key in chart.systems],
        "callers": [{"name": name, "picture": picture} for name, picture in state.faces.items()],
        "territories": [
            dict(each)
            | {"squares": list(map(str, each.squares)), "systems": [it for it in each.systems if it in chart.systems]}
            for each in state.territories
        ],
        "blockades": [
            *(entry | {"secret": False} for entry in _listed(state.edits.blockades, chart)),
            *_listed(state.planned.blockades, chart),
        ],
        **_encounters(world),
    }
    for table, waiting in state.played.waiting:
        # In the story as it was prepared, these stand in for what they have become.
        names = {each.name for each in waiting}
        kept = [each for each in tables[table] if _name_of(each) not in names]
        tables[table] = [*kept, *(dict(each) for each in waiting if _is_on_the_chart(each, chart))]
    start = state.played.premise.start if state.played.premise.start in chart.systems else None
    named = {*_names_in((tables, start)), *state.dossiers}
    lanes = [lane for lane in chart.lanes if lane.name in {*named, *state.edits.hidden.lanes}]
    own_lanes = {lane.name for lane in state.edits.lanes} | {it.name for it in lanes if not common.lanes_named(it.name)}
    named |= {stop for lane in chart.lanes if lane.name in own_lanes for stop in lane.stops}
    named |= set(state.edits.hidden.systems)
    own = [chart.systems[each.id] for each in state.edits.systems if each.id in chart.systems]
    foreign = (named & chart.systems.keys()) - common.systems.keys() - {each.id for each in own}
    own += [chart.systems[key] for key in sorted(foreign)]
    pages = {each.id: each.page for each in own if each.page}
    pages |= {key: page.over(pages.get(key, Page())) for key, page in state.dossiers.items() if key in chart.systems}
    regions = regions_of(world)
    wanted = named | {each.name for each in state.edits.regions}
    deleted = state.edits.deleted
    tables |= {
        "dossiers": [_dossier(key, page) for key, page in pages.items()],
        "systems": list(_systems(world, own, common)),
        "lanes": list(_lanes(world, own_lanes)),
        "regions": [
            {"name": name, "counts_as": each.counts_as, "squares": list(map(str, each.squares))}
            for name, each in regions.items()
            if name in wanted and each.counts_as
        ],
        "deleted": [
            *({"lane": name} for name in deleted.lanes if common.lanes_named(name)),
            *({"system": key} for key in deleted.systems if key in common.systems),
        ],
    }
    calendar = state.calendar.but(first_day=0)
    dated = None if calendar == DAY_COUNT else calendar.saved() | {"today": state.calendar.date(now)}
    premise = state.played.premise
    # The rest of an adventure has no use for its start and its opening.
    opening = {"about": premise.about} | (
        {} if now > state.played.began else {"start": start, "opening": premise.opening}
    )
    underlay = state.underlay and dict(state.underlay)
    adventure = checked(
        Adventure, {"title": premise.title or state.name, **opening, "calendar": dated, "map": underlay, **tables}
    )
    return _without_loose_ends(adventure)


def _is_on_the_chart(entry: WaitingEntry, chart: Chart) -> bool:
    lane = getattr(entry, "lane", None)
    systems = (name for key, name in entry if key in PLACES and name)
    return all(name in chart.systems for name in systems) and (not lane or bool(chart.lanes_named(lane)))


def _name_of(entry: Entry) -> str:
    return str(next(entry[key] for key in ("name", *SORTS) if key in entry))


def _without_loose_ends(adventure: Adventure) -> Adventure:
    """An effect that begins or ends what is not in the adventure does nothing, and an import would refuse it."""
    tables: tuple[Any, ...] = (
        adventure.events,
        adventure.deadlines,
        adventure.jobs,
        adventure.ships,
        adventure.blockades,
    )
    names = {name_key(each.name) for table in tables for each in table} | {
        name_key(it.label) for it in adventure.events
    }

    def is_tied(effect: AnyEffect) -> bool:
        return not isinstance(effect, Begin | End) or name_key(effect.name) in names

    return adventure.but(
        events=[each.keeping(is_tied) for each in adventure.events],
        encounters=[each.keeping(is_tied) for each in adventure.encounters],
    )


def _length(seconds: float) -> str:
    return duration(max(0, seconds), units=4)


def _names_in(value: Any) -> Iterator[str]:
    """Every text that could be the name of a system or a lane."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Elsewhere | Reveal):
        yield value.name if isinstance(value, Reveal) else value.system
    elif isinstance(value, Choice | Check):
        yield from _names_in(dict(value))
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _names_in(each)


def _can_travel(world: World, scene: Scene) -> bool:
    """One that names what is gone could not be loaded. If it is still to come, the GM must mend it."""
    try:
        check_effects(world, scene)
        if isinstance(scene, PlannedEvent):
            met = events.understood(world, scene.when).meeting
            later = world.state.played.later_ships
            if met and met not in [each.name for each in world.state.rivals] + [each.name for each in later]:
                raise Refusal(f"{met} is in the hangar, which an adventure doesn't hold.")
    except Refusal as refusal:
        if isinstance(scene, PlannedEvent) and scene.done:
            return False
        raise Refusal(f"Change or remove “{scene.name}” first. {refusal}") from refusal
    return True


def _event(world: World, event: PlannedEvent) -> Entry:
    when = event.when.saved()
    if event.when.date is not None and event.waiting:
        # For one that waits, `after` would count from when it is begun.
        when = {"date": world.moment(event.when.date)}
    elif event.when.date is not None:
        when = {"after": _length(event.when.date - world.now)}
    elif event.when.into_jump is not None:
        when = {"into_jump": _length(event.when.into_jump)}
    elif event.when.after is not None:
        when = {"after": _length(event.when.after)}
    timing: Entry = {"when": None, "waiting": False} if event.happens_when_begun else {"when": when}
    return (
        {key: value for key, value in event if key != "id"} | timing | {"every": event.every and _length(event.every)}
    )


def _ship(world: World, rival: Rival) -> Entry:
    """One that is under way starts from its next stop, when it would have got there. A patrol starts afresh."""
    orders, now, systems = rival.orders, world.now, whole_chart(world).systems
    origin, leaves = orders.origin, float(rival.departs)
    if orders.order is not Order.PATROL and rival.departs < now:
        stops = (fix for fix in from_time(track_of(world, rival), now) if fix.system in systems)
        origin, leaves = next(((fix.system or "", fix.time) for fix in stops), (origin, now))
    if gone := next((each for each in (origin, orders.to) if each and each not in systems), None):
        raise Refusal(f"Give {rival.name} new orders first. {gone} is no longer on the chart.")
    if orders.order is Order.PATROL and origin == orders.to:
        # It was sent from deep space, so the nearest system stands in for that end.
        others = (each for each in systems.values() if each.id != orders.to)
        origin = min(others, key=lambda each: math.dist(each.point, rival.path[0][1:4])).id
    return dict(orders) | {"origin": origin, "after": _length(leaves - now)}


def _jobs(world: World) -> Iterator[Entry]:
    state, now, systems, entries = world.state, world.now, whole_chart(world).systems, []
    for held in {job.name: job for job in jobs_in_hand(state)}.values():
        posting = held.posting if held in state.offers else None
        job = held.taken_at(now).but(pay=posting.pay) if posting else held
        if job.due >= now and job.destination in systems and (not posting or posting.port in systems):
            entry = {"to": job.destination, "after": _length(job.due - now), "offered_at": posting and posting.port}
            entries.append((job.due, job.name, job.model_dump(include={"name", "pay", "passengers"}) | entry))
    return (entry for *_, entry in sorted(entries))


def _encounters(world: World) -> Entry:
    table, usual = encounters.table_of(world), encounters.shipped_for(world)
    whole = [each.name for each in table[: len(usual)]] != [each.name for each in usual]
    return {
        "encounters": [dict(each) for each in table if (whole or each not in usual) and _can_travel(world, each)],
        "only_these_encounters": whole,
        "encounter_chance": world.state.encounters.chance or None,
    }


def _listed(selection: ChartSelection, chart: Chart) -> list[Entry]:
    """Without what is no longer on the chart, such as a lane that has lost its stops."""
    there = selection.but(
        systems=filter(chart.systems.__contains__, selection.systems), lanes=filter(chart.lanes_named, selection.lanes)
    )
    return [{key: str(name)} for key, sort in SORTS.items() for name in getattr(there, sort)]


def _dossier(system: str, page: Page) -> Entry:
    entry = dict(page)
    return {"system": system, "public": entry.pop("description"), "secret": entry.pop("secrets"), **entry}


def _systems(world: World, own: list[System], common: Chart) -> Iterator[SystemEntry]:
    chart, hidden = whole_chart(world), world.state.edits.hidden.systems
    for system in own:
        under = common.systems.get(system.id) or System(id=system.id, name=system.name, x=0, y=0)
        facts = {key: getattr(system, key) for key in FACTS if getattr(system, key) != getattr(under, key)}
        facts |= {"id": system.id} if system.id != system.name else {}
        yield SystemEntry(name=system.name, hidden=system.id in hidden or None, **facts, **_position(system))
    listed = {system.id for system in own}
    yield from (SystemEntry(name=key, hidden=True) for key in hidden if key in chart.systems and key not in listed)


def _position(system: System) -> Entry:
    def within(position: float, edge: int) -> float:
        short = round(position - edge, 6)
        return short if edge + short == position else position - edge

    if not (square := system.square):
        return dict(zip("xyz", system.point, strict=True))
    if (system.x, system.y) == spot_for(system.name, square):
        return {"square": str(square)}
    return {"square": str(square), "across": within(system.x, square.column), "down": within(system.y, square.row)}


def _lanes(world: World, own: set[str]) -> Iterator[Entry]:
    lanes, hidden = whole_chart(world).lanes, world.state.edits.hidden.lanes
    for lane in (each for each in lanes if each.name in own):
        yield {"name": lane.name, "kind": lane.kind.value, "stops": lane.stops, "hidden": lane.name in hidden or None}
    for name in dict.fromkeys(each.name for each in lanes if each.name in hidden and each.name not in own):
        yield {"name": name, "hidden": True}
