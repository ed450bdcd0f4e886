"""All that is coming for the crew's jump, in order of time. It is for the GM alone."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.settled import Verdict
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.tracks import Track, other_ships
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.procedures.settling import left_to_players
from navicomputer.engine.procedures.turn import Turn
from navicomputer.engine.records.jumps import JUMP, Jump
from navicomputer.engine.story import race
from navicomputer.engine.story.arrival import flown_past
from navicomputer.engine.story.coming import coming, next_voyage, under_review
from navicomputer.engine.story.deadlines import spare_in_words, things_due
from navicomputer.engine.story.foresight import Foreseen, foresee
from navicomputer.engine.story.rival_routes import place_of


class Sort(StrEnum):
    EVENT = "Event"
    MISHAP = "Mishap"
    SHIP = "Ship"
    DATA = "Data"
    ARRIVAL = "Arrival"
    DEADLINE = "Deadline"


@dataclass(frozen=True)
class Mark:
    at: int
    sort: Sort
    name: str
    detail: str = ""
    late: bool = False
    event: PlannedEvent | None = None
    deadline: Deadline | None = None
    foreseen: Foreseen | None = None


def span(world: World) -> tuple[int, int] | None:
    """When the crew's jump begins and truly ends; with a course laid in, as if they jumped now."""
    ship = world.state.crews_ship
    voyage = ship.voyage or (ship.course and next_voyage(world.for_crew, ship.course))
    return (voyage.departed, voyage.arrives) if voyage else None


def marks_ahead(world: World, script: Script) -> Generator[None, None, list[Mark]]:
    """It pauses after each short step."""
    world = world.for_crew
    course, times = world.ship.course, span(world)
    if not course or not times:
        return []
    scenes = [Mark(each.at, Sort.EVENT, each.name, event=each.event) for each in coming(world)]
    yield
    flown = yield from _add_all_foreseen(world, script, scenes)
    end, reaches = _ending(world, course, times[1], flown)
    marks = [end, *_data(world, end.at), *_deadlines(world, course, end.at, reaches)]
    yield
    if (world.state.rivals or world.state.others) and (trip := race.course_as_flown(world)):
        yield from _add_ships(world, trip, marks)
    order = list(Sort)
    return sorted((*scenes, *marks), key=lambda mark: (mark.at, order.index(mark.sort)))


def _add_all_foreseen(world: World, script: Script, scenes: list[Mark]) -> Generator[None, None, Turn | None]:
    flight = foresee(world, script)
    while True:
        try:
            found = next(flight)
        except StopIteration as ended:
            flown: Turn | None = ended.value
            return flown
        if found:
            _add_foreseen(found, scenes)
        yield


def _ending(world: World, course: Course, ends: int, flown: Turn | None) -> tuple[Mark, str | None]:
    """With the system that the ship then reaches. A course that is only interrupted keeps its arrival."""
    if (world.ship.voyage or next_voyage(world, course)).reach < 1:
        return Mark(ends, Sort.ARRIVAL, "This jump ends"), None
    goal = course.route.destination
    if flown and not flown.state.crews_ship.course:
        place = flown.state.crews_ship.place
        own = (event for event in flown.events if JUMP in event.detail and event.ship == world.ship.id)
        ends = max((Jump.of(event).ended for event in own), default=ends)
        if place.point != goal.point:
            return Mark(ends, Sort.ARRIVAL, f"Come out at {place.name}", f"not at {goal.name}"), place.id
    return Mark(ends, Sort.ARRIVAL, f"Arrive at {goal.name}"), goal.id


def _deadlines(world: World, course: Course, ends: int, reaches: str | None) -> Iterator[Mark]:
    passed = flown_past(world, course.trip)
    for due in things_due(world):
        if due.at == reaches:
            yield Mark(
                due.time,
                Sort.DEADLINE,
                due.name,
                spare_in_words(due.time - ends),
                due.time < ends,
                deadline=due.deadline,
            )
        elif due.time >= world.now:
            detail = f"no stop at {due.at}" if due in passed else due.at and f"at {due.at}"
            yield Mark(due.time, Sort.DEADLINE, due.name, detail, deadline=due.deadline)


def _data(world: World, ends: int) -> Iterator[Mark]:
    """Each change during the jump, and the first after it."""
    if world.ruleset.jumps_in_a_moment:
        # Its dial is the plot's window, which is of no account once the ship has jumped.
        return
    dial = world.ruleset.dial(world, None)
    for band, following in pairwise(dial.bands):
        if dial.dated is not None and band.until is not None and (at := dial.dated + band.until) > world.now:
            yield Mark(at, Sort.DATA, f"Data gets older: {following.label}", following.effect)
            if at >= ends:
                return


def _add_ships(world: World, trip: Track, marks: list[Mark]) -> Iterator[None]:
    for ship in other_ships(world):
        standing = race.standing(world, ship, trip)
        if standing.meets and standing.meets.time > world.now:
            marks.append(Mark(round(standing.meets.time), Sort.SHIP, f"Meet {ship.name}"))
        if arrival := standing.arrival:
            marks.append(Mark(round(arrival.time), Sort.SHIP, f"{ship.name} reaches {place_of(world, arrival).name}"))
        yield


def _add_foreseen(found: Foreseen, scenes: list[Mark]) -> None:
    """In place of the event that it is, if that is listed."""
    detail = "you decide when it comes"
    if found.settled:
        waits = left_to_players(found.world, found.question)
        detail = (
            "waved off"
            if found.settled.verdict is Verdict.WAVED_OFF
            else "accepted; the players still roll"
            if waits
            else "accepted"
        )
    scene = under_review(found.world, found.question)
    event = scene if isinstance(scene, PlannedEvent) else None
    for index, mark in enumerate(scenes if scene else ()):
        same = mark.event.id == event.id if mark.event and event else mark.event is event and mark.at == found.at
        if same and not mark.foreseen:
            scenes[index] = replace(mark, at=found.at, name=found.name, detail=detail, foreseen=found)
            return
    sort = Sort.MISHAP if found.is_mishap else Sort.EVENT
    scenes.append(Mark(found.at, sort, found.name, detail, event=event, foreseen=found))
