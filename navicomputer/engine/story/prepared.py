"""All that the GM has prepared, what has happened to each thing, and where it is. For the GM alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.adventure import Due
from navicomputer.engine.model.chapters import Key, Sort
from navicomputer.engine.model.log import searchable
from navicomputer.engine.model.planned import PlannedEvent, When
from navicomputer.engine.model.played import WaitingEntry
from navicomputer.engine.model.supplies import Job
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.passing import named_areas
from navicomputer.engine.navigation.tracks import fix_at, track_of
from navicomputer.engine.story import events
from navicomputer.engine.story.deadlines import spare_in_words
from navicomputer.engine.story.event_times import is_with_crew
from navicomputer.engine.story.rival_words import doing
from navicomputer.galaxy import selection
from navicomputer.galaxy.pages import Page
from navicomputer.gametime import from_now
from navicomputer.words import counted

Point = tuple[float, float, float]
BLOCKADES: dict[Sort, selection.Sort] = {
    Sort.SYSTEM_BLOCKADE: "systems",
    Sort.LANE_BLOCKADE: "lanes",
    Sort.REGION_BLOCKADE: "regions",
}


@dataclass(frozen=True)
class Item:
    key: Key
    name: str
    detail: str
    standing: str
    """What has happened to it."""
    thing: Any = None
    """The event, deadline, job, ship, territory, system or lane itself. A blockade has none."""
    at: str = ""
    """The system that it belongs to, if there is one."""
    notes: str = ""
    """More words to find it by."""
    secret: bool = False
    over: bool = False
    late: bool = False
    waiting: bool = False
    """It is not in play until it is begun. Unless it is an event, its `thing` is its entry in an adventure."""

    @property
    def sort(self) -> Sort:
        return self.key[0]

    @property
    def filed_as(self) -> Key:
        """A chapter knows a deadline by name, because its id is given out again once it is removed."""
        return (self.sort, self.name) if self.sort is Sort.DEADLINE else self.key

    @cached_property
    def words(self) -> str:
        text = f"{self.name} {self.detail} {self.standing} {self.sort} {self.notes}"
        return text.lower() if text.isascii() else searchable(text)


def prepared(world: World) -> list[Item]:
    """In the order of `Sort`."""
    state = world.state
    planned = world.following(prepared, (state.planned.events, state.calendar), lambda: list(_events(world)))
    listers = (_deadlines, _jobs, _ships, _blockades, _waiting, _territories, _systems, _lanes)
    others = [item for lister in listers for item in lister(world)]
    return [*planned, *(item for sort in Sort for item in others if item.sort is sort)]


def system_of(when: When) -> str:
    return when.passing or when.arriving or when.leaving or ""


def _events(world: World) -> Iterator[Item]:
    for event in sorted(world.state.planned.events, key=lambda event: event.done):
        to_come = "Waiting" if event.waiting else events.how_often(event) if event.repeats else "To come"
        yield Item(
            (Sort.EVENT, event.id),
            event.label,
            events.described(world, event.when),
            "Over" if event.done else to_come,
            event,
            system_of(event.when),
            " ".join((event.name, event.line, event.note, *(choice.name for choice in event.choices))),
            secret=True,
            over=event.done,
            waiting=event.waiting and not event.done,
        )


def _deadlines(world: World) -> Iterator[Item]:
    for each in sorted(world.state.deadlines, key=lambda each: each.due):
        if each.reached is not None:
            standing = f"Reached, {spare_in_words(each.due - each.reached)}"
        else:
            standing = f"Due {from_now(each.due - world.now)}" if each.is_open(world.now) else "Missed"
        yield Item(
            (Sort.DEADLINE, each.id),
            each.name,
            " · ".join(filter(None, (each.at, world.moment(each.due)))),
            standing,
            each,
            each.at,
            secret=each.secret,
            over=each.reached is not None,
            late=each.reached is None and each.due < world.now,
        )


def _jobs(world: World) -> Iterator[Item]:
    def item(job: Job, standing: str, **marks: Any) -> Item:
        load = counted(job.passengers, "passenger") if job.passengers else "Cargo"
        detail = f"{load} to {job.destination} · {job.pay:,} cr"
        return Item((Sort.JOB, job.name), job.name, detail, standing, job, job.destination, **marks)

    state = world.state
    for job in (job for ship in state.fleet for job in ship.jobs):
        standing = "To deliver" if job.reached is not None else f"Due {from_now(job.due - world.now)}"
        yield item(job, standing, late=job.due < world.now and not job.is_in_time)
    for job in state.offers:
        yield item(job, f"On offer at {job.posting.port}" if job.posting else "Not taken yet", secret=True)
    yield from (item(job, "Ended", over=True) for job in state.played.jobs)


def _ships(world: World) -> Iterator[Item]:
    for ship in world.state.rivals:
        secret = ship.orders.secret
        standing = "With the crew" if is_with_crew(world, ship) else "Secret" if secret else "Revealed"
        yield Item(
            (Sort.SHIP, ship.name), ship.name, doing(world, ship), standing, ship, notes=ship.orders.note, secret=secret
        )


def _blockades(world: World) -> Iterator[Item]:
    state = world.state
    secret, known, played = state.planned.blockades, state.edits.blockades, state.played
    for sort, of in BLOCKADES.items():
        for name in map(str, getattr(secret.plus(known).plus(played.lifted), of)):
            if secret.holds(of, name):
                standing = "Secret"
            elif known.holds(of, name):
                standing = "Found" if played.once_secret.holds(of, name) else "In force"
            else:
                standing = "Lifted"
            yield Item(
                (sort, name),
                f"Blockade of {name}",
                "The crew may pass this once" if state.planned.let_through.holds(of, name) else of[:-1].capitalize(),
                standing,
                at=name if of == "systems" else "",
                secret=standing == "Secret",
                over=standing == "Lifted",
            )


def _waiting(world: World) -> Iterator[Item]:
    def item(sort: Sort, entry: WaitingEntry, detail: str, at: str) -> Item:
        name = f"Blockade of {entry.name}" if sort in BLOCKADES else entry.name
        return Item((sort, entry.name), name, detail, "Waiting", entry, at, secret=True, waiting=True)

    def due(entry: Due) -> str:
        return f"{entry.after} once begun" if entry.after else f"by {entry.date}"

    held = world.state.played.waiting
    for deadline in held.deadlines:
        yield item(Sort.DEADLINE, deadline, " · ".join(filter(None, (deadline.at, due(deadline)))), deadline.at)
    for job in held.jobs:
        yield item(Sort.JOB, job, f"To {job.to} · {due(job)} · {job.pay:,} cr", job.to)
    for ship in held.ships:
        yield item(Sort.SHIP, ship, f"From {ship.origin} · {ship.order}", ship.origin)
    for each in held.blockades:
        sort = Sort.SYSTEM_BLOCKADE if each.system else Sort.LANE_BLOCKADE if each.lane else Sort.REGION_BLOCKADE
        yield item(sort, each, BLOCKADES[sort][:-1].capitalize(), each.system or "")


def _territories(world: World) -> Iterator[Item]:
    for each in world.state.territories:
        held = [counted(len(part), word) for part, word in ((each.squares, "square"), (each.systems, "system")) if part]
        revealed = each.name in world.state.played.revealed_territories
        standing = "Secret" if each.secret else "Revealed" if revealed else "Known"
        detail = " and ".join(held) or "Not painted yet"
        yield Item((Sort.TERRITORY, each.name), each.name, detail, standing, each, secret=each.secret)


def _systems(world: World) -> Iterator[Item]:
    state, chart = world.state, whole_chart(world)
    hidden, revealed = set(state.edits.hidden.systems), set(state.played.revealed.systems)
    own = (system.id for system in state.edits.systems)
    for key in sorted({*own, *hidden, *revealed, *state.dossiers, *state.messages} & chart.systems.keys()):
        system, page = chart.systems[key], state.dossiers.get(key) or Page()
        seen = "Visited" if key in state.visits else "Revealed" if key in revealed else "Not visited"
        yield Item(
            (Sort.SYSTEM, key),
            system.name,
            " · ".join(filter(None, (system.address, page.description or page.secrets))),
            "Hidden" if key in hidden else "The crew is here" if key == state.crews_ship.place.id else seen,
            system,
            key,
            " ".join(filter(None, ("dossier", page.secrets, page.holder, state.messages.get(key), *system.aliases))),
            secret=key in hidden,
        )


def _lanes(world: World) -> Iterator[Item]:
    state = world.state
    hidden, revealed = state.edits.hidden.lanes, state.played.revealed.lanes
    names = {*(lane.name for lane in state.edits.lanes), *hidden, *revealed}
    for name, lane in {lane.name: lane for lane in whole_chart(world).lanes if lane.name in names}.items():
        detail = f"{lane.kind.capitalize()} lane · {lane.stops[0]} to {lane.stops[-1]}"
        standing = "Hidden" if name in hidden else "Revealed" if name in revealed else "Known"
        yield Item((Sort.LANE, name), name, detail, standing, lane, secret=name in hidden)


def points_of(world: World, item: Item) -> list[Point]:
    """Where it is on the chart. Empty for a thing that has no place, such as an event on a date."""
    chart, (sort, name) = whole_chart(world), item.key
    if isinstance(item.thing, PlannedEvent) and not item.at:
        when = item.thing.when
        sort, name = (Sort.SHIP, when.meeting) if when.meeting else (Sort.TERRITORY, when.entering or "")
    if sort is Sort.SHIP and not item.at:
        return [fix_at(track_of(world, ship), world.now).point for ship in world.state.rivals if ship.name == name]
    systems, squares = [item.at], []
    if sort in (Sort.LANE, Sort.LANE_BLOCKADE):
        systems = [stop for lane in chart.lanes_named(str(name)) for stop in lane.stops]
    elif sort in (Sort.TERRITORY, Sort.REGION_BLOCKADE) and name:
        if area := next((each for each in named_areas(world) if each.name == name), None):
            systems, squares = list(area.systems), list(area.squares)
        else:
            squares = [square for square in chart.squares if chart.region_of(square) == name]
    return [
        *(chart.systems[key].point for key in systems if key in chart.systems),
        *(chart.deep_space(*square.centre).point for square in squares),
    ]
