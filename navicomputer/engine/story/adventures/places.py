"""Loading what an adventure adds to the map."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.actions.edit_chart import SystemChange, SystemFacts, Target, whole_chart
from navicomputer.engine.actions.follow_chart_changes import SetEdits
from navicomputer.engine.model.adventure import (
    Adventure,
    BlockadeEntry,
    DeletedEntry,
    LaneEntry,
    Mistake,
    RegionEntry,
    SystemEntry,
    TerritoryEntry,
)
from navicomputer.engine.model.world import World
from navicomputer.engine.story import territories
from navicomputer.engine.story.adventures.entries import (
    Change,
    Loaded,
    Loader,
    at_key,
    each_of,
    name_key,
    replacing,
    same_name,
    squares_named,
)
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import Lane, System, Way
from navicomputer.galaxy.selection import Sort
from navicomputer.galaxy.squares import spot_for
from navicomputer.galaxy.territories import COLOURS, territory_named
from navicomputer.refusal import Refusal, checked

SORTS: dict[str, Sort] = {"system": "systems", "lane": "lanes", "region": "regions"}
FACTS = ("region", "own_region", "sector", "aliases", "tags", "port", "classified", "charted", "buoys")


def loading_chart(loader: Loader, adventure: Adventure) -> Iterator[Loaded]:
    yield from _systems(loader, adventure.systems)
    yield from _lanes(loader, adventure.lanes)
    yield from each_of("regions", adventure.regions, partial(_region, loader), "name")
    yield from each_of("deleted", adventure.deleted, partial(_delete, loader))
    yield from each_of("territories", adventure.territories, partial(_territory, loader), "name")


def _systems(loader: Loader, entries: Sequence[SystemEntry]) -> Iterator[Loaded]:
    """New ones are added in batches, since redrawing the chart for each takes longer and longer."""
    batch, names = list[tuple[System, bool]](), set[str]()

    def add_batch() -> None:
        if batch:
            edit_chart.add_systems(loader.play, batch)
        batch.clear()
        names.clear()

    def load(entry: SystemEntry) -> Loaded:
        if not names.isdisjoint(map(name_key, (entry.name, entry.id or entry.name))):
            add_batch()
        if old := _charted(whole_chart(loader.world), entry):
            add_batch()
            return _change_system(loader, entry, old)
        facts = checked(SystemFacts, {"name": entry.name} | _facts(loader, entry, None))
        system = edit_chart.system_from(loader.world, facts, None)
        batch.append((system, bool(entry.hidden)))
        names.update(map(name_key, (system.id, system.name, *system.aliases)))
        return Loaded("System", system.id, system.address, bool(entry.hidden))

    yield from each_of("systems", entries, load, "name")
    add_batch()


def _charted(chart: Chart, entry: SystemEntry) -> System | None:
    if entry.id or entry.name in chart.systems:
        return chart.systems.get(entry.id or entry.name)
    namesakes = [it for it in chart.names.exact(entry.name) if same_name(chart.systems[it].name, entry.name)]
    return chart.systems[namesakes[0]] if len(namesakes) == 1 else None


def _facts(loader: Loader, entry: SystemEntry, old: System | None) -> dict[str, Any]:
    return entry.model_dump(include=set(FACTS), exclude_none=True) | _position(loader, entry, old)


def _change_system(loader: Loader, entry: SystemEntry, old: System) -> Loaded:
    was_hidden = old.id in loader.world.state.edits.hidden.systems
    known = bool(entry.hidden and not was_hidden and _crew_knows(loader.world, old.id))
    hidden = was_hidden if entry.hidden is None else entry.hidden and not known
    facts = old.model_dump(include={"name", *FACTS, *"xyz"}) | _facts(loader, entry, old)
    edit_chart.edit_system.body(loader.play, checked(SystemChange, facts | {"system": old.id, "hidden": was_hidden}))
    if hidden != was_hidden:
        target = edit_chart.Erasable(sort="systems", name=old.id)
        (edit_chart.hide if hidden else edit_chart.reveal).body(loader.play, target)
    address = whole_chart(loader.world).systems[old.id].address
    return Loaded("System", old.id, address, hidden, Change.PLAYED if known else Change.REPLACES)


def _crew_knows(world: World, system: str) -> bool:
    """It was revealed to them, or they have been there, or one of their ships is there or on its way."""
    state = world.state
    bound_for = (ship.course.route.destination.id for ship in state.fleet if ship.course and ship.voyage)
    return system in (*state.played.revealed.systems, *state.visits, *(it.place.id for it in state.fleet), *bound_for)


def _position(loader: Loader, entry: SystemEntry, old: System | None) -> dict[str, float]:
    point = entry.model_dump(include=set("xyz"), exclude_none=True)
    if loader.world.chart.kind == "stars":
        if entry.square or not (old or len(point) == 3):
            raise Mistake("In a star field, a system is placed by x, y and z.", key="square" if entry.square else "")
        return point
    if point or not (old or entry.square):
        raise Mistake('On the grid, a new system is placed like this: square = "R-16".', key=next(iter(point), ""))
    if not entry.square:
        return {}
    (square,) = squares_named([entry.square], "square")
    x, y = (old.x, old.y) if old and old.square == square else spot_for(entry.name, square)
    return {
        "x": x if entry.across is None else square.column + entry.across,
        "y": y if entry.down is None else square.row + entry.down,
    }


def _lanes(loader: Loader, entries: Sequence[LaneEntry]) -> Iterator[Loaded]:
    """They are drawn together, since a course along a branch would not outlast a moment without it."""
    chart, state = whole_chart(loader.world), loader.world.state
    names = {name_key(lane.name): lane.name for lane in reversed(chart.lanes)}
    branches, hiding = dict[str, list[Lane]](), dict[str, bool]()

    def load(entry: LaneEntry) -> Loaded:
        if chart.kind == "stars":
            raise Refusal("A star field has no lanes.")
        stops = [loader.system(stop, "stops") for stop in entry.stops]
        if len(set(stops)) < 2 and (stops or name_key(entry.name) not in names):
            raise Mistake("A lane needs at least two stops.", key="stops")
        name = names.setdefault(name_key(entry.name), entry.name)
        change = replacing(chart.lanes_named(name))
        if stops:
            branches.setdefault(name, []).append(Lane(name=name, kind=Way(entry.kind), stops=tuple(stops)))
        if entry.hidden and name in state.played.revealed.lanes:
            change = Change.PLAYED
        elif entry.hidden is not None:
            hiding[name] = entry.hidden
        return Loaded("Lane", name, " › ".join(stops), hiding.get(name, name in state.edits.hidden.lanes), change)

    yield from each_of("lanes", entries, load)
    redrawn = (lanes for name, lanes in branches.items() if lanes != list(chart.lanes_named(name)))
    edits = state.edits.with_lanes([lane for lanes in redrawn for lane in lanes])
    for name in (name for name, hidden in hiding.items() if hidden):
        edits = edits.hiding("lanes", name, True)
    if edits != state.edits:
        loader.play.do(SetEdits(edits=edits))
    for name in (name for name, hidden in hiding.items() if not hidden and name in edits.hidden.lanes):
        edit_chart.reveal.body(loader.play, edit_chart.Erasable(sort="lanes", name=name))


def _region(loader: Loader, entry: RegionEntry) -> Loaded:
    squares = squares_named(entry.squares, "squares")
    was = next((name for name in territories.regions_of(loader.world) if same_name(name, entry.name)), "")
    facts = checked(territories.RegionFacts, {"name": entry.name, "counts_as": entry.counts_as, "was": was})
    with at_key("name"):
        territories.write_region.body(loader.play, facts)
    territories.paint_region.body(loader.play, territories.Stroke(name=facts.name, squares=squares))
    return Loaded("Region", facts.name, f"Counts as {entry.counts_as}", change=replacing(was))


def _target(entry: BlockadeEntry | DeletedEntry) -> tuple[str, Target]:
    key, name = next((key, name) for key, name in entry if key in SORTS and name is not None)
    return key, Target(sort=SORTS[key], name=name)


def _delete(loader: Loader, entry: DeletedEntry) -> Loaded:
    key, target = _target(entry)
    world = loader.world
    with at_key(key):
        try:
            edit_chart.delete.body(loader.play, target)
        except Refusal:
            # It may have gone already: deleted before, or a lane that has lost its stops.
            gone = (*world.state.edits.deleted.names, *(lane.name for lane in world.base_chart.lanes))
            if not any(same_name(name, target.name) for name in gone):
                raise
    return Loaded(key.capitalize(), target.name, "Deleted from the chart", change=Change.REPLACES)


def _territory(loader: Loader, entry: TerritoryEntry) -> Loaded:
    known, squares = loader.world.state.territories, squares_named(entry.squares, "squares")
    if squares and loader.world.chart.kind == "stars":
        raise Mistake("A star field has no squares. List its systems.", key="squares")
    old = territory_named(known, entry.name)
    known_to_crew = bool(entry.secret and old and old.name in loader.world.state.played.revealed_territories)
    values = {
        "name": entry.name,
        "colour": entry.colour or (old.colour if old else COLOURS[len(known) % len(COLOURS)]),
        "secret": entry.secret and not known_to_crew,
        "systems": [loader.system(name, "systems") for name in entry.systems],
        "was": old.name if old else "",
    }
    facts = checked(territories.TerritoryFacts, values)
    with at_key("name"):
        territories.write_territory.body(loader.play, facts)
    painted = (it.but(squares=squares) if it.name == facts.name else it for it in loader.world.state.territories)
    loader.play.set(territories=tuple(painted))
    change = Change.PLAYED if known_to_crew else replacing(old)
    return Loaded("Territory", facts.name, ", ".join((*entry.squares, *entry.systems)), facts.secret, change)


def load_blockade(loader: Loader, entry: BlockadeEntry) -> Loaded:
    key, target = _target(entry)
    state = loader.world.state
    with at_key(key):
        name = edit_chart.charted_name(loader.world, target)
    secret, public = (each.holds(target.sort, name) for each in (state.planned.blockades, state.edits.blockades))
    if state.played.lifted.holds(target.sort, name):
        return Loaded("Blockade", name, "It has been lifted", change=Change.PLAYED)
    if public and entry.secret:
        return Loaded("Blockade", name, "The crew knows of it", change=Change.PLAYED)
    (edit_chart.secret_blockade if entry.secret else edit_chart.blockade).body(loader.play, target)
    return Loaded("Blockade", name, "", entry.secret, replacing(secret or public))
