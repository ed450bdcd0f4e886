"""The GM's own scenes as the windows need them: those that are to come, and the one under review."""

from typing import NamedTuple

from navicomputer.engine.model.planned import PlannedEvent, Scene
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.travel import Course, Voyage
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.flight import course_timetable
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.replay import Question
from navicomputer.engine.procedures.triggers import forecast_times
from navicomputer.engine.story import blockades, encounters, events
from navicomputer.engine.story.scenes import Changeable


class Coming(NamedTuple):
    at: int
    name: str
    event: PlannedEvent | None = None
    """None for a secret blockade or a rolled encounter."""


def next_voyage(world: World, course: Course) -> Voyage:
    """As if the ship jumped as soon as it could. Of a journey of many jumps, it is only the next."""
    start = world.now + course_timetable(world, course).usual.wait
    seconds, reach = world.ruleset.next_jump(world, course)
    return Voyage(departed=start, arrives=start + max(1, seconds), reach=reach, fix=(start, 0.0))


def coming(world: World) -> list[Coming]:
    """Soonest first: on the crew's jump or, with a course laid in, as if they jumped now; and by date after that."""
    world, found = world.for_crew, []
    course = world.ship.course
    if course and not world.ship.voyage:
        voyage = next_voyage(world, course)
        found += _at_a_system(world, "leaving", world.ship.place.id, voyage.departed)
        planned = world.state.planned.on_departing(course, from_a_system=bool(world.ship.place.id))
        world = world.with_state(world.state.but(planned=planned).with_ship(voyage=voyage))
    for entry in (*forecast_times(rules_of(world).forecasts, world), *world.state.agenda):
        if entry.call.procedure == encounters.rolled_encounter.id and world.state.encounters.chance:
            found.append(Coming(entry.at, "An encounter"))
        elif scene := _scene_of(world, entry.call):
            found.append(Coming(entry.at, scene.label, scene if isinstance(scene, PlannedEvent) else None))
    if course and world.ship.voyage and world.ship.voyage.reach == 1:
        found += _at_a_system(world, "arriving", course.route.destination.id, world.ship.voyage.arrives)
    found.sort(key=lambda each: each.at)
    first = {each.event.id: each for each in reversed(found) if each.event}
    return [each for each in found if not each.event or each.event.every_time or first[each.event.id] is each]


def under_review(world: World, question: Question) -> Scene | None:
    """None where the question is about something else, such as a mishap."""
    pending = world.state.pending
    if not pending or not question.alert:
        return None
    if not issubclass(rules_of(world).procedure(pending.call.procedure).args, Changeable):
        return None
    if instead := pending.call.args.get("instead"):
        return Scene.model_validate(instead)
    drawn = next((each for each in question.exchanges if each.request.name == encounters.WHICH), None)
    return encounters.suitable(world)[int(str(drawn.answer.value))] if drawn else _scene_of(world, pending.call)


def _scene_of(world: World, call: Call) -> Scene | None:
    if call.procedure == blockades.run_into_blockade.id:
        return blockades.scene_of(world, blockades.RunningInto.model_validate(call.args))
    event = events.event_with(world, int(str(call.args["id"]))) if call.procedure == events.happen.id else None
    return event if event and not event.done else None


def _at_a_system(world: World, kind: str, system: str | None, at: int) -> list[Coming]:
    waiting = (event for event in world.state.planned.events if system and event.is_armed)
    return [Coming(at, event.label, event) for event in waiting if getattr(event.when, kind) in ("", system)]
