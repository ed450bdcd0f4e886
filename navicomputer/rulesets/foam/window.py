"""What a plot holds, and the time and place for which it is good."""

import hashlib

from navicomputer.engine.model.assessment import Band, Dial
from navicomputer.engine.model.status import Fact, PlotWindow
from navicomputer.engine.model.timetable import Spread, Timetable
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.frozen import Frozen
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.vectors import Vector, kilometres, light_years
from navicomputer.gametime import duration
from navicomputer.rulesets.foam import formation, tome
from navicomputer.rulesets.foam.berth import berth_of
from navicomputer.rulesets.foam.sheet import Rules
from navicomputer.rulesets.foam.tome import Coordinate

FIGURES = 20


class Plot(Frozen):
    """A course's secrets."""

    coordinate: Coordinate
    wait: int
    """From the end of the plot until its window opens."""
    lasts: int
    position: Vector
    velocity: Vector
    exact: bool = False
    astray: Vector | None = None
    """Where on the chart a misjump under way will come out."""
    flung: Vector | None = None
    """Its velocity there, once the GM has accepted it."""

    def figures(self, origin: tuple[float, float, float], ready_at: int) -> tuple[int, ...]:
        """A hash of position, momentum, coordinate and window, and so the same for a good plot and a bad."""
        aim = self.coordinate
        numbers = (*origin, *self.position, *self.velocity, *aim.position, *aim.velocity, ready_at + self.wait)
        digest = hashlib.shake_128(repr((aim.anchor, *map(float, numbers))).encode()).digest(3 * FIGURES)
        return tuple(int.from_bytes(digest[start : start + 3]) % 1000 for start in range(0, len(digest), 3))


def window_of(course: Course) -> range:
    plot = course.read(Plot)
    return range(course.ready_at + plot.wait, course.ready_at + plot.wait + plot.lasts)


def timetable(world: World, course: Course) -> Timetable:
    """The ship waits for the window."""
    free = max(world.now, world.ship.busy_until or world.now)
    return Timetable.of(Spread.of(max(0, window_of(course).start - free)), course.seconds)


def dial(world: World) -> Dial:
    course, length = world.ship.course, world.rules(Rules).window
    bands, wait = [], 0
    if course:
        plot = course.read(Plot)
        wait, length = plot.wait, plot.lasts
    void = "Misjump" if world.rules(Rules).void_plot_misjumps else "No jump"
    if wait:
        bands.append(Band("Not open yet", wait, void, good=False))
    bands += [Band("In the window", wait + length, "Good", good=True), Band("Out of date", None, void, good=False)]
    source = f"Plot for {course.route.destination.name}" if course else ""
    return Dial(tuple(bands), course.ready_at if course else None, source, without_data="Plot first")


def _off_plan(world: World, plot: Plot) -> float:
    return round(berth_of(world).position.minus(plot.position).length, 6)


def wrong_place(world: World, plot: Plot) -> str | None:
    leeway = world.rules(Rules).leeway
    if berth_of(world).velocity != plot.velocity:
        return "The ship's momentum has changed since the plot."
    if (off := _off_plan(world, plot)) > leeway:
        return f"The ship is {kilometres(off)} from the planned place, and {kilometres(leeway)} is the limit."
    return None


def wrong_time(world: World, good: range) -> str | None:
    if world.now < good.start:
        return f"The plot's window doesn't open for {duration(good.start - world.now)}."
    return f"The plot's window closed at {world.moment(good.stop)}." if world.now >= good.stop else None


def stale(world: World, course: Course) -> str | None:
    """Only what the drive itself would refuse. A plot for the wrong time or place can still be tried."""
    if course.basis.drive != world.ruleset.drive(world):
        return "The drive changed after this course was plotted."
    return out_of_reach(world, tome.place_of(world, course.read(Plot).coordinate))


def out_of_reach(world: World, place: Place | None) -> str | None:
    drive = formation.drive_of(world)
    if place is None:
        return "The coordinate's anchor is no longer on the chart."
    if not drive.reaches(world.ship.place.distance_to(place)):
        return f"The coordinate now lies past the range of {light_years(drive.range)}."
    return None


def plot_window(world: World) -> PlotWindow | None:
    if world.ship.voyage or not world.ship.course:
        return None
    plot, good = world.ship.course.read(Plot), window_of(world.ship.course)
    displaced = wrong_place(world, plot) is not None
    return PlotWindow(
        coordinate=plot.coordinate.as_known.summary, opens=good.start, closes=good.stop, displaced=displaced
    )


def facts(world: World) -> list[Fact]:
    if world.ship.voyage or not world.ship.course:
        return []
    plot, good = world.ship.course.read(Plot), window_of(world.ship.course)
    found = {"Plot good from": world.moment(good.start)} if world.now < good.start else {}
    found["Plot good until" if world.now < good.stop else "Plot expired"] = world.moment(good.stop)
    if berth_of(world).velocity != plot.velocity:
        found["Out of position"] = "Momentum changed"
    elif off := _off_plan(world, plot):
        found["Out of position"] = kilometres(off)
    return Fact.each(found)
