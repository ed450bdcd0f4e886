"""The GM's own galaxy: adding, changing, hiding and blockading. The crew is told only of what is revealed."""

from collections.abc import Sequence
from functools import reduce
from itertools import count, groupby
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from navicomputer.engine.actions.follow_chart_changes import SetEdits, bound_for_nowhere
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.state import GameState
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import flight
from navicomputer.engine.procedures.effects import Effect
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.edits import ChartEdits
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.places import LANE_KINDS, Lane, System, Way
from navicomputer.galaxy.regions import Region, region_named
from navicomputer.galaxy.selection import ChartSelection, Sort
from navicomputer.galaxy.squares import COLUMNS, ROWS, Square, square_at
from navicomputer.refusal import Refusal

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
REVEALED = "revealed"
"""The key of a log entry's `detail` that holds the id of a system that the crew has just been told of."""


class Position(Frozen):
    x: Coordinate
    y: Coordinate
    z: Coordinate = 0.0


class SystemFacts(Position):
    name: Words
    region: Region | None = None
    """None takes that of its square."""
    own_region: str = Field(default="", max_length=200)
    sector: str = Field(default="", max_length=80)
    aliases: tuple[Words, ...] = ()
    tags: tuple[Words, ...] = ()
    port: bool = True
    classified: bool = False
    charted: bool = True
    buoys: bool = True
    hidden: bool = False


class SystemChange(SystemFacts):
    system: str


class SystemMove(Position):
    system: str


class LaneFacts(Frozen):
    name: Words
    kind: Way = Way.LOCAL
    stops: tuple[str, ...]
    hidden: bool = False


class LaneChange(LaneFacts):
    lane: Lane


class Target(Frozen):
    sort: Sort
    name: str


class Erasable(Target):
    sort: Literal["systems", "lanes"]


class _BlockadeInSecret(Target, Effect):
    held: bool

    def on(self, world: World) -> GameState:
        planned = world.state.planned
        return world.state.but(
            planned=planned.but(blockades=planned.blockades.marking(self.sort, self.name, self.held))
        )


def whole_chart(world: World) -> Chart:
    """With what is hidden."""
    return world.state.edits.with_secrets(world.base_chart)


@procedure("add_system", "Add a system", campaign_wide=True)
def add_system(play: Play, args: SystemFacts) -> None:
    add_systems(play, [(system_from(play.world, args, None), args.hidden)])


def add_systems(play: Play, systems: Sequence[tuple[System, bool]]) -> None:
    """Each with whether it is hidden. The chart is redrawn once for them all."""
    edits = _afresh(play.world, [system for system, _ in systems])
    hidden = edits.hidden.plus(ChartSelection(systems=[system.id for system, secret in systems if secret]))
    told = (f"the hidden system {_located(system)}" if secret else _located(system) for system, secret in systems)
    _redraw(play, edits.but(hidden=hidden), f"Added {', '.join(told)}")


@procedure("edit_system", "Edit a system", campaign_wide=True)
def edit_system(play: Play, args: SystemChange) -> None:
    chart, edits = whole_chart(play.world), play.world.state.edits
    old = chart.find(args.system)
    new = system_from(play.world, args, old)
    if new.id == old.id:
        edits = edits.with_system(new)
    else:
        touched = _lanes_through(chart, old.id)
        lanes = [lane.but(stops=[new.id if stop == old.id else stop for stop in lane.stops]) for lane in touched]
        edits = _afresh(play.world, [new]).with_lanes(lanes).renaming("systems", old.id, new.id)
    text = f"Edited {old.name}" + (f", now called {new.name}" if new.name != old.name else "")
    was_hidden = old.id in play.world.state.edits.hidden.systems
    if (new, args.hidden) != (old, was_hidden):
        _redraw(play, edits.hiding("systems", new.id, args.hidden), text, renamed={old.id: new.id})
    if was_hidden and not args.hidden:
        _tell_the_crew(play, "systems", new.id)


@procedure("move_system", "Move a system", campaign_wide=True)
def move_system(play: Play, args: SystemMove) -> None:
    old = whole_chart(play.world).find(args.system)
    new = _placed(play.world, old, args)
    if new.square and new.square != old.square:
        new = _in_region_of(play.world.chart, new.square, new)
    _redraw(play, play.world.state.edits.with_system(new), f"Moved {_located(new)}")


@procedure("add_lane", "Add a lane", campaign_wide=True)
def add_lane(play: Play, args: LaneFacts) -> None:
    lane = _lane_from(whole_chart(play.world), args, None)
    edits = play.world.state.edits.with_lanes([lane]).hiding("lanes", lane.name, args.hidden)
    _redraw(
        play,
        edits,
        f"Added the {'hidden ' if args.hidden else ''}{lane.kind} lane {lane.name}: {' › '.join(lane.stops)}",
    )


@procedure("edit_lane", "Edit a lane", campaign_wide=True)
def edit_lane(play: Play, args: LaneChange) -> None:
    chart, old = whole_chart(play.world), args.lane
    if old not in chart.lanes:
        raise Refusal(f"{old.name} has changed since it was opened.")
    new = _lane_from(chart, args, old)
    branches = [new if lane == old else lane.but(name=new.name) for lane in chart.lanes_named(old.name)]
    edits = play.world.state.edits.with_lanes(branches)
    if new.name != old.name:
        edits = edits.renaming("lanes", old.name, new.name)
    text = f"Edited the lane {new.name}: {new.kind}, {' › '.join(new.stops)}"
    was_hidden = old.name in play.world.state.edits.hidden.lanes
    _redraw(play, edits.hiding("lanes", new.name, args.hidden), text, renamed_lanes={old.name: new.name})
    if was_hidden and not args.hidden:
        _tell_the_crew(play, "lanes", new.name)


@procedure("delete", "Delete from the chart", campaign_wide=True)
def delete(play: Play, args: Erasable) -> None:
    name = charted_name(play.world, args)
    play.do(_BlockadeInSecret(sort=args.sort, name=name, held=False))
    _redraw(play, play.world.state.edits.without(args.sort, name), f"Deleted {name} from the chart")


@procedure("hide", "Hide from the players", campaign_wide=True)
def hide(play: Play, args: Erasable) -> None:
    name = charted_name(play.world, args)
    _redraw(play, play.world.state.edits.hiding(args.sort, name, True), f"Hid {name}")


def is_hidden(world: World, target: Erasable) -> bool:
    """False too if the chart has no such thing."""
    try:
        return world.state.edits.hidden.holds(target.sort, charted_name(world, target))
    except Refusal:
        return False


@procedure("reveal", "Reveal to the players", campaign_wide=True)
def reveal(play: Play, args: Erasable) -> None:
    name = charted_name(play.world, args)
    if is_hidden(play.world, args):
        _redraw(play, play.world.state.edits.hiding(args.sort, name, False), f"Revealed {name}")
        _tell_the_crew(play, args.sort, name)


def _tell_the_crew(play: Play, sort: Sort, name: str) -> None:
    """It goes on their map too, if that shows only what they have charted. A classified system is on no map."""
    system = play.world.chart.systems[name] if sort == "systems" else None
    if not play.world.crew_is_aboard or (system and system.classified):
        return
    if (charted := play.world.state.crew_chart) is not None:
        play.set(crew_chart=charted.plus(**{sort: [name]}))
    if system:
        play.announce(Kind.NOTE, f"New on the chart: {_located(system)}", {REVEALED: system.id})
    else:
        play.announce(Kind.NOTE, f"New on the chart: the lane {name}")


@procedure("blockade", "Set a blockade", campaign_wide=True)
def blockade(play: Play, args: Target) -> None:
    name = charted_name(play.world, args)
    play.do(_BlockadeInSecret(sort=args.sort, name=name, held=False))
    _redraw(play, play.world.state.edits.blockading(args.sort, name, True), f"Blockaded {name}")


@procedure("secret_blockade", "Set a secret blockade", campaign_wide=True)
def secret_blockade(play: Play, args: Target) -> None:
    name = charted_name(play.world, args)
    if play.world.state.edits.blockades.holds(args.sort, name):
        raise Refusal(f"The blockade of {name} is no secret. Lift it first.")
    play.do(_BlockadeInSecret(sort=args.sort, name=name, held=True))
    play.log(Kind.NOTE, f"Blockaded {name} in secret")


@procedure("lift_blockade", "Lift a blockade", campaign_wide=True)
def lift_blockade(play: Play, args: Target) -> None:
    edits, secret = play.world.state.edits, play.world.state.planned.blockades
    name = args.name if edits.blockades.plus(secret).holds(args.sort, args.name) else charted_name(play.world, args)
    if secret.holds(args.sort, name):
        play.do(_BlockadeInSecret(sort=args.sort, name=name, held=False))
        play.log(Kind.NOTE, f"Lifted the secret blockade of {name}")
    _redraw(play, edits.blockading(args.sort, name, False), f"Lifted the blockade of {name}")


def _redraw(play: Play, edits: ChartEdits, text: str, **renames: dict[str, str]) -> None:
    if edits == play.world.state.edits:
        return
    chart = edits.applied_to(play.world.base_chart)
    if not chart.systems:
        raise Refusal("The players' chart needs at least one system.")
    play.log(Kind.NOTE, text)
    for ship_id in bound_for_nowhere(play.world.state, chart, renames.get("renamed", {})):
        with play.acting_as(ship_id):
            flight.force_out(play, "The destination is not on the chart.")
    play.do(SetEdits(edits=edits, **renames))


def _lanes_through(chart: Chart, system: str) -> list[Lane]:
    """With all their branches."""
    names = {lane.name for lane in chart.lanes if system in lane.stops}
    return [lane for lane in chart.lanes if lane.name in names]


def _afresh(world: World, systems: Sequence[System]) -> ChartEdits:
    """With them added. A system that takes the name of a deleted one doesn't take its lanes."""
    edits, chart, ids = world.state.edits, whole_chart(world), {system.id for system in systems}
    touched = (lane.name for lane in (*world.base_chart.lanes, *edits.lanes) if not ids.isdisjoint(lane.stops))
    for name in dict.fromkeys(touched):
        edits = edits.with_lanes(lanes) if (lanes := chart.lanes_named(name)) else edits.without("lanes", name)
    return reduce(ChartEdits.with_system, systems, edits)


def charted_name(world: World, target: Target) -> str:
    chart = whole_chart(world)
    if target.sort == "systems":
        return chart.find(target.name).id
    if target.sort == "lanes":
        return chart.find_lane(target.name)
    if region := region_named(target.name):
        return region
    raise Refusal(f"No region is called {target.name!r}.")


def _placed(world: World, system: System, to: Position) -> System:
    if world.chart.kind == "stars":
        return system.but(x=to.x, y=to.y, z=to.z)
    square = square_at(to.x, to.y)
    if square.column not in COLUMNS or square.row not in ROWS:
        raise Refusal("That is off the grid, which runs from A-1 to Z-26.")
    system = system.but(x=to.x, y=to.y, square=square)
    return system if system.region or system.own_region else _in_region_of(world.chart, square, system)


def _in_region_of(chart: Chart, square: Square, system: System) -> System:
    return system.but(region=chart.region_of(square), own_region=chart.own_region_of(square))


def system_from(world: World, facts: SystemFacts, old: System | None) -> System:
    values = facts.model_dump(exclude={"hidden", "system", "z"})
    system = _placed(world, System(id=old.id if old else facts.name, page=old and old.page, **values), facts)
    if old and old.name == system.name:
        return system
    if fold(system.name) in map(fold, world.ruleset.names_in_use(world)):
        raise Refusal(f"The name {system.name!r} is taken by something other than a system.")
    chart = whole_chart(world)
    namesakes = [chart.systems[each] for each in chart.names.exact(system.name) if not old or each != old.id]
    if any(fold(each.name) == fold(system.name) and each.square == system.square for each in namesakes):
        where = f" in {system.square}" if system.square else ""
        raise Refusal(f"There is already a system called {system.name}{where}.")
    ids = (f"{system.name} ({system.square or ''}{f' {number}' * (number > 1)})" for number in count(1))
    taken = namesakes or (system.name in chart.systems and not (old and old.id == system.name))
    return system.but(id=next(each for each in ids if each not in chart.systems) if taken else system.name)


def _lane_from(chart: Chart, facts: LaneFacts, old: Lane | None) -> Lane:
    if chart.kind == "stars":
        raise Refusal("A star field has no lanes.")
    if facts.kind not in LANE_KINDS:
        raise Refusal(f"A lane is one of: {', '.join(LANE_KINDS)}.")
    if any(fold(lane.name) == fold(facts.name) for lane in chart.lanes if not old or lane.name != old.name):
        raise Refusal(f"There is already a lane called {facts.name}.")
    stops = tuple(stop for stop, _ in groupby(chart.find(name).id for name in facts.stops))
    if len(stops) < 2:
        raise Refusal("A lane needs at least two stops.")
    return Lane(name=facts.name, kind=facts.kind, stops=stops)


def _located(system: System) -> str:
    return f"{system.name} ({system.address or ', '.join(f'{each:.4g}' for each in system.point)})"


PROCEDURES = (
    add_system,
    edit_system,
    move_system,
    add_lane,
    edit_lane,
    delete,
    hide,
    reveal,
    blockade,
    secret_blockade,
    lift_blockade,
)
