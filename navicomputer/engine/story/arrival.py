"""When the planned trip will end, and what that means for the deadlines and jobs along it."""

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.supplies import Job
from navicomputer.engine.model.timetable import Spread, Timetable
from navicomputer.engine.model.travel import Course, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.flight import course_timetable
from navicomputer.engine.story.deadlines import Due, due_at


def _course_for_the_plan(world: World) -> Course | None:
    """The one that is laid in, unless the GM is trying another trip."""
    course = world.ship.course
    return course if course and course.trip == world.ship.plan else None


def as_it_stands(world: World, planned: Assessment) -> tuple[Assessment | Course, Timetable]:
    """By the course that is laid in for it, since a new plot would take time, and might give another."""
    course = _course_for_the_plan(world)
    if course is None:
        return planned, planned.timetable
    timetable = course_timetable(world, course)
    if course.timed and course.route.destination.point == planned.route.destination.point:
        return course, timetable
    # Only the first of its jumps has been plotted.
    return planned, planned.timetable.after(timetable.wait)


def to_spare(world: World, due: int, timetable: Timetable) -> Spread:
    return timetable.seconds.through(lambda seconds: due - world.now - seconds)


def spare_text(spare: Spread) -> str:
    return spare.either_side("to spare", "late")


def job_outlook(job: Job, spare: Spread, cost: Spread) -> str:
    """What it would clear, by a trip that costs that."""
    if spare.least < 0:
        return f"{job.name}: {spare_text(spare)}, so its {job.pay:,} cr is in doubt"
    left = cost.through(lambda credits: job.pay - credits)
    gain = f"loses {left.through(abs).text()}" if left.most < 0 else f"clears {left.text()}"
    return f"{job.name}: {gain} cr, {spare_text(spare)}"


def flown_past(world: World, trip: Trip) -> list[Due]:
    """What is due at its waypoints, in their order. On a chart with no grid, the ship stops at each."""
    if world.chart.kind != "grid":
        return []
    ends = (world.ship.place.id, trip.destination)
    return [due for stop in dict.fromkeys(trip.via) if stop not in ends for due in due_at(world, stop)]


def passing_in_words(due: Due) -> str:
    return f"{due.name}: the ship passes {due.at}, but won't stop there"
