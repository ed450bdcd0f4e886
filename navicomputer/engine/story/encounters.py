"""Encounters: drawn by the GM, or rolled for a jump, from those that suit where the crew is."""

import tomllib
from functools import cache

from navicomputer.engine.model.dice import chance_for
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.planned import ENCOUNTER, Encounter, Encounters
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.procedures.triggers import Occasion, Trigger
from navicomputer.engine.story.scenes import Changeable, play_scene
from navicomputer.galaxy.places import Way
from navicomputer.galaxy.routes import locate
from navicomputer.refusal import Refusal
from navicomputer.resources import RESOURCES

WHICH = "which-encounter"


@cache
def shipped() -> tuple[Encounter, ...]:
    listed = tomllib.loads((RESOURCES / "encounters.toml").read_text(encoding="utf-8"))
    return tuple(map(Encounter.model_validate, listed["encounters"]))


def shipped_for(world: World) -> tuple[Encounter, ...]:
    """Without those that came for another kind of chart."""
    return tuple(each for each in shipped() if each.chart in (None, world.chart.kind))


def table_of(world: World) -> tuple[Encounter, ...]:
    own = world.state.encounters.table
    return shipped_for(world) if own is None else own


def suitable(world: World) -> list[Encounter]:
    """For where the crew is now."""
    world = world.for_crew
    course, voyage, place, way = world.ship.course, world.ship.voyage, world.ship.place, None
    if course and voyage:
        leg = course.route.legs[locate(course.leg_seconds, voyage.share_at(world.now) * course.seconds)[0]]
        place, way = world.chart.deep_space(*world.position(world.now)), Way.OPEN if leg.way is Way.INSIDE else leg.way
    return [
        each
        for each in table_of(world)
        if each.during == ("jump" if voyage else "stop")
        and (not each.regions or place.region in each.regions or place.rules_region in each.regions)
        and (not each.ways or way is None or way in each.ways)
    ]


def _draw(play: Play, args: Changeable, choices: list[Encounter]) -> Steps[None]:
    scene = args.instead
    if scene is None:
        # So that Reroll draws again.
        play.under_review = True
        drawn = yield from play.pick("encounter", len(choices))
        names = {str(number): each.name for number, each in enumerate(choices)}
        scene = choices[int((yield from play.choose(WHICH, "Encounter", names, str(drawn))))]
    yield from play_scene(play, scene, ENCOUNTER)


@procedure("draw_encounter", "Draw an encounter", campaign_wide=True)
def draw_encounter(play: Play, args: Changeable) -> Steps[None]:
    if not (choices := suitable(play.world)):
        raise Refusal("No encounter in the table suits where the ship is.")
    yield from _draw(play, args, choices)


@procedure("rolled_encounter", "Encounter", campaign_wide=True)
def rolled_encounter(play: Play, args: Changeable) -> Steps[None]:
    if play.ship.voyage and play.world.state.encounters.chance and (choices := suitable(play.world)):
        yield from _draw(play, args, choices)


@procedure("set_encounters", "Edit the encounters", campaign_wide=True)
def set_encounters(play: Play, args: Encounters) -> None:
    play.set(encounters=args)
    rolled = f"one is rolled on {args.chance}% of jumps" if args.chance else "none is rolled"
    play.log(Kind.NOTE, f"The table has {len(table_of(play.world))} encounters, and {rolled}")


def _roll_for_the_jump(before: World, play: Play) -> None:
    state, course, voyage = play.world.state, play.ship.course, play.ship.voyage
    if not (state.encounters.chance and play.world.crew_is_aboard and course and voyage):
        return
    if course.resumed and before.ship.alert:
        # Or each that stopped the ship could bring on another.
        return
    dice = chance_for(state.seed, "encounter on the way", voyage.departed, 0)
    # One of a journey's many short jumps has its share of the chance.
    if dice.random() * 100 < state.encounters.chance * voyage.reach:
        after = int(dice.uniform(0.15, 0.85) * (voyage.arrives - voyage.departed))
        play.schedule(rolled_encounter(), after=after, in_flight=True)


PROCEDURES = (draw_encounter, rolled_encounter, set_encounters)
TRIGGERS = (Trigger(Occasion.DEPARTING, _roll_for_the_jump),)
