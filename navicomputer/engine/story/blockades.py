"""Secret blockades. No route goes round one, so the crew flies into it; from then on it is like any other."""

from collections.abc import Iterator
from typing import Annotated, get_args

from pydantic import Field

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.model.incidents import DropOut
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.planned import Scene
from navicomputer.engine.model.state import Appointment
from navicomputer.engine.model.status import HazardLook
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.known_world import KnownWorld
from navicomputer.engine.navigation.passing import SquaresFlown, time_at
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Choices, Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.procedures.triggers import Occasion, Trigger
from navicomputer.engine.story.event_times import within
from navicomputer.engine.story.scenes import Changeable, play_scene
from navicomputer.frozen import Frozen
from navicomputer.galaxy.selection import ChartSelection, Sort
from navicomputer.marks import Refers
from navicomputer.refusal import Refusal

_SHORT_OF_A_SYSTEM, _ONTO_A_LANE = 0.9, 0.1
"""Shares of a leg. A ship stopped there still has the blockade ahead of it, and can't just resume its course."""
_VERDICTS = {"back": "Turns them back", "through": "Lets them through this once"}


class RunningInto(Changeable, edit_chart.Target):
    name: Annotated[str, Refers.SYSTEM, Refers.LANE]


class Passing(Frozen):
    blockade: str = Field(title="Blockade", description="It holds again once their journey ends at a system.")


def _as_the_crew_calls_it(world: World, sort: Sort, name: str) -> str:
    if not KnownWorld.of(world).has_heard_of(sort, name):
        return "blockade"
    return f"blockade of the {name}" if sort == "lanes" else f"blockade of {name}"


def scene_of(world: World, target: edit_chart.Target) -> Scene:
    called = _as_the_crew_calls_it(world, target.sort, target.name)
    return Scene(
        name=(called[0].upper() + called[1:])[:80],
        line="The ship is dragged out of the jump. Warships lie across the way ahead.",
        look=HazardLook.INTERDICTOR,
        note=f"The blockade of {target.name} is no secret after this, and routes go round it until you lift it.",
        effects=(DropOut(),),
    )


@procedure("run_into_blockade", "Blockade", campaign_wide=True)
def run_into_blockade(play: Play, args: RunningInto) -> Steps[None]:
    blockades = play.world.state.planned.blockades.plus(play.world.blockades)
    if not play.ship.voyage or not blockades.holds(args.sort, args.name):
        return
    if (yield from play_scene(play, args.instead or scene_of(play.world, args))):
        yield from edit_chart.blockade.steps(play, edit_chart.blockade(sort=args.sort, name=args.name))
        if not play.ship.voyage and (yield from play.choose("verdict", "The blockade", _VERDICTS, "back")) == "through":
            let_through.body(play, Passing(blockade=args.name))


def _in_the_way(world: World) -> Choices:
    """Those on the crew's course first."""
    course, blockades = world.for_crew.ship.course, world.for_crew.blockades
    met = blockades.met_by(course.route, world.chart) if course else []
    return {"blockade": {name: name for name in (*met, *blockades.names)}}


@procedure(
    "let_through",
    "Let the crew through a blockade",
    Group.GM,
    needs=requires(lambda world: world.for_crew.blockades.names, "No blockade is stopping the crew."),
    choices=_in_the_way,
    campaign_wide=True,
)
def let_through(play: Play, args: Passing) -> None:
    planned, name = play.world.state.planned, args.blockade
    passed = planned.let_through
    for sort in get_args(Sort):
        if play.world.blockades.holds(sort, name):
            passed = passed.marking(sort, name, True)
    if passed == planned.let_through:
        raise Refusal(f"No blockade of {name} is stopping the crew.")
    play.set(planned=planned.but(let_through=passed))
    sort = next(sort for sort in get_args(Sort) if passed.holds(sort, name))
    told = f"Cleared to pass the {_as_the_crew_calls_it(play.world, sort, name)}"
    play.log(Kind.TRAVEL, f"Cleared to pass the blockade of {name}", told)
    play.foretold.append("The crew may pass until their journey ends at a system")


def _close_again(before: World, play: Play) -> None:
    planned, ship = play.world.state.planned, play.ship
    moved = before.ship.voyage or before.ship.place.point != ship.place.point
    if planned.let_through.names and play.world.crew_is_aboard and moved and ship.place.id and not ship.course:
        play.set(planned=planned.but(let_through=ChartSelection()))


def _met(world: World, track: SquaresFlown) -> Iterator[tuple[float, Sort, str]]:
    blockades, course = world.state.planned.blockades, track.course
    a_second, lane = 1 / max(1, course.seconds), None
    for index, leg in enumerate(course.route.legs):
        if leg.end.id and leg.end.id in blockades.systems:
            # A move inside a square takes no time.
            share = min(track.share_at(index, _SHORT_OF_A_SYSTEM), track.share_at(index, 1) - 2 * a_second)
            yield max(0.0, share), "systems", leg.end.id
        if course.leg_seconds[index]:
            if leg.lane and leg.lane != lane and leg.lane in blockades.lanes:
                yield track.share_at(index, _ONTO_A_LANE), "lanes", leg.lane
            lane = leg.lane
    for region in blockades.regions:
        yield from ((share, "regions", region) for share in track.entering(within(world, region), begun_inside=True))


def forecast(world: World) -> list[Appointment]:
    ship = world.state.crews_ship
    if not (ship.voyage and ship.course and world.state.planned.blockades.names):
        return []
    met = sorted(_met(world, SquaresFlown(ship.course, world.chart)))
    times = ((time_at(ship.voyage, share), sort, name) for share, sort, name in met)
    return [
        Appointment(at=at, call=run_into_blockade(sort=sort, name=name))
        for at, sort, name in times
        if at is not None and at > world.now
    ]


PROCEDURES = (run_into_blockade, let_through)
TRIGGERS = (Trigger(Occasion.ANY_CHANGE, _close_again),)
