"""Puts a campaign on a new base chart. The GM's edits, the ship and all that names a system are carried over."""

from collections.abc import Iterable, Iterator, Sequence

from pydantic import InstanceOf

from navicomputer.engine.actions import gm
from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.actions.follow_chart_changes import Redrawing, bound_for_nowhere
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Ship
from navicomputer.engine.model.state import GameState
from navicomputer.engine.model.world import AnyRules, World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.effects import Effect
from navicomputer.engine.procedures.following import mentioned
from navicomputer.engine.procedures.turn import ANSWER_FIRST, Turn
from navicomputer.engine.session.campaign import Campaign
from navicomputer.galaxy.chart import Chart, ChartKind
from navicomputer.galaxy.edits import ChartEdits
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.galaxy.territories import Territory, territory_named
from navicomputer.marks import Refers
from navicomputer.refusal import Refusal
from navicomputer.words import first_few

_KINDS = {"grid": "a grid of squares", "stars": "a field of stars in light years"}
_Heirs = dict[str, list[str]]
"""For a name that the new chart lacks, what it may be called there."""


class _SetChart(Effect):
    chart: InstanceOf[Chart]
    edits: ChartEdits
    redrawing: InstanceOf[Redrawing]

    def on(self, world: World) -> GameState:
        state, after = self.redrawing.followed_by(world), self.redrawing.after
        others = [_on_the_grid(ship, after) for ship in state.others]
        return state.but(chart=self.chart.id, edits=self.edits, ship=_on_the_grid(state.ship, after), others=others)

    def world_after(self, world: World) -> World:
        return World(self.on(world), self.chart, world.ruleset)


def check_chart_kind(ruleset: AnyRules, kind: ChartKind) -> None:
    if kind != ruleset.chart_kind:
        raise Refusal(f"These rules play on {_KINDS[ruleset.chart_kind]}, and that chart is {_KINDS[kind]}.")


def merge_base(world: World) -> Chart:
    """What a merge is laid on: the base chart and the GM's added systems, at which new lanes may stop."""
    base = world.base_chart
    own = [system for system in world.state.edits.systems if system.id not in base.systems]
    return Chart(base.kind, [*base.systems.values(), *own], base.lanes) if own else base


def rechart(
    campaign: Campaign, chart: Chart, hidden: ChartSelection, text: str, territories: Sequence[Territory] = ()
) -> None:
    """One step of undo, with that text in the GM's log."""
    turn = _recharted(campaign, chart, hidden, territories)
    turn.note(Kind.NOTE, " ".join([text, *_consequences(campaign.world, turn.world)]))
    campaign.commit("Import a chart", turn)


def consequences(
    campaign: Campaign, chart: Chart, hidden: ChartSelection, territories: Sequence[Territory] = ()
) -> list[str]:
    """What `rechart` would do besides changing the chart. It refuses what that would."""
    return list(_consequences(campaign.world, _recharted(campaign, chart, hidden, territories).world))


def _recharted(campaign: Campaign, chart: Chart, hidden: ChartSelection, territories: Sequence[Territory]) -> Turn:
    turn, world = campaign.turn(), campaign.world
    check_chart_kind(world.ruleset, chart.kind)
    if world.state.pending:
        raise Refusal(ANSWER_FIRST)
    systems, lanes = _system_heirs(world, chart), _lane_heirs(world, chart)
    edits = _carried(world.state.edits, chart, systems, lanes)
    edits = edits.but(hidden=edits.hidden.plus(hidden))
    redrawing = Redrawing(world.chart, edits.applied_to(chart), _sure(systems), _sure(lanes))
    if not redrawing.after.systems:
        raise Refusal("The players' chart needs at least one system.")
    for ship_id in bound_for_nowhere(world.state, redrawing.after, redrawing.renamed):
        turn.start(gm.drop_out(), ship_id)
    turn.do(_SetChart(chart=chart, edits=edits, redrawing=redrawing))
    turn.do(effects.Set(changes={"territories": joined(turn.world.state.territories, territories)}))
    return turn


def joined(ours: Sequence[Territory], theirs: Sequence[Territory]) -> tuple[Territory, ...]:
    """The campaign keeps its own territory of a name, and it becomes secret if the files say so."""
    secret = {each.name for each in theirs if each.secret}
    kept = (each.but(secret=True) if each.name in secret else each for each in ours)
    return (*kept, *(each for each in theirs if not territory_named(ours, each.name)))


def _system_heirs(world: World, chart: Chart) -> _Heirs:
    old, heirs = whole_chart(world), {}
    for system in (old.systems.keys() & mentioned(world, Refers.SYSTEM, Refers.TYPED_SYSTEM)) - chart.systems.keys():
        was = old.systems[system]
        named = [each for each in chart.names.exact(was.name) if each not in old.systems]
        near = [each for each in named if chart.systems[each].square == was.square]
        # A system of the GM's own making is another world than a namesake somewhere else.
        heirs[system] = near or (named if system in world.base_chart.systems else [])
    return heirs


def _lane_heirs(world: World, chart: Chart) -> _Heirs:
    spelt = {fold(lane.name): lane.name for lane in chart.lanes}
    lost = {lane.name for lane in whole_chart(world).lanes} - {lane.name for lane in chart.lanes}
    return {name: [spelt[fold(name)]] for name in lost if fold(name) in spelt}


def _sure(heirs: _Heirs) -> dict[str, str]:
    return {old: new[0] for old, new in heirs.items() if len(new) == 1}


def _carried(edits: ChartEdits, chart: Chart, systems: _Heirs, lanes: _Heirs) -> ChartEdits:
    ids, names = _sure(systems), _sure(lanes)
    own_systems = {ids.get(each.id, each.id): each for each in edits.systems}
    own_lanes = [
        lane.but(name=names.get(lane.name, lane.name), stops=[ids.get(stop, stop) for stop in lane.stops])
        for lane in edits.lanes
    ]
    charted_lanes = {lane.name for lane in (*chart.lanes, *own_lanes)}

    def followed(picks: ChartSelection) -> dict[str, list[str]]:
        """Where it is unsure which system is meant, all of them are: a secret stays one."""
        each_system = [heir for old in picks.systems for heir in (*systems.get(old, ()), old)]
        each_lane = [names.get(name, name) for name in picks.lanes]
        return {
            "systems": [each for each in dict.fromkeys(each_system) if each in chart.systems or each in own_systems],
            "lanes": [each for each in each_lane if each in charted_lanes],
        }

    return edits.but(
        systems=[system.but(id=new_id) for new_id, system in own_systems.items()],
        lanes=own_lanes,
        hidden=edits.hidden.but(**followed(edits.hidden)),
        blockades=edits.blockades.but(**followed(edits.blockades)),
    )


def _on_the_grid(ship: Ship, chart: Chart) -> Ship:
    """No route would lead from beyond the new chart's edge."""
    place = ship.place
    if ship.voyage or not place.square or place.square in chart.squares:
        return ship
    nearest = chart.nearest_port(place) or min(chart.systems.values(), key=place.distance_to)
    return ship.but(place=nearest.place, last_system=nearest.id, course=None, position_known=True)


def _consequences(before: World, after: World) -> Iterator[str]:
    old, new = before.ship, after.ship
    if old.voyage and not new.voyage:
        yield "The ship's destination is not on the new chart, so it drops out of hyperspace."
    if not new.voyage and (old.place.name, old.place.square) != (new.place.name, new.place.square):
        square = f" in {new.place.square}" if new.place.id and new.place.square else ""
        yield f"The ship is put at {new.place.name}{square}."
    if old.course and not new.course:
        yield "The course is scrapped."
    elif new.course and not new.voyage and after.ruleset.stale(after, new.course):
        yield "The course must be plotted again."
    if before.state.ship.plan and not after.state.ship.plan:
        yield f"The planned trip to {before.state.ship.plan.destination} is dropped."
    edits, whole = after.state.edits, whole_chart(after)
    unheard = [system for system in after.state.messages if system not in whole.systems]
    yield from _listing("Messages to spacers are kept for systems that are no longer charted", unheard)
    yield from _listing(
        "Your own versions stay", [*(s.name for s in edits.systems), *(lane.name for lane in edits.lanes)]
    )
    deleted = [*filter(after.base_chart.systems.__contains__, edits.deleted.systems)]
    deleted += filter(after.base_chart.lanes_named, edits.deleted.lanes)
    yield from _listing("What you deleted stays deleted", deleted)
    known = {each.name for each in before.state.territories}
    yield from _listing("New territories", (each.name for each in after.state.territories if each.name not in known))
    yield from _listing("Hidden from the players", edits.hidden.names)


def _listing(what: str, names: Iterable[str]) -> Iterator[str]:
    if unique := list(dict.fromkeys(names)):
        yield f"{what}: {first_few(unique, 5)}."
