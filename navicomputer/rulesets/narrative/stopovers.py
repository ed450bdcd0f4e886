"""Ports on the way, where the ship may put in and then go on without a new check."""

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.ports import nearest_after, ports_along
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.galaxy.places import System
from navicomputer.galaxy.routes import Route
from navicomputer.rulesets.narrative.sheet import Secrets


def find(play: Play, course: Course) -> Steps[str]:
    ports = ports_along(play.world, course)
    options = {port.id: f"{port.name}, {port.address}" for port in ports}
    chosen = yield from play.choose("stopover", "Which stopover", options, ports[len(ports) // 2].id)
    play.announce(Kind.TRAVEL, f"Found a stopover: {options[chosen]}")
    return chosen


def _planned(world: World) -> System | None:
    return world.chart.systems.get(world.ship.course.read(Secrets).stopover or "") if world.ship.course else None


def watch_for(play: Play) -> None:
    """Books the moment at which the ship passes nearest to its stopover."""
    course, port = play.ship.course, _planned(play.world)
    if course and port:
        play.schedule(pass_stopover(), after=nearest_after(course, port), in_flight=True)


@procedure("pass_stopover", "Stopover", crews_choice=True)
def pass_stopover(play: Play) -> Steps[None]:
    course, port = play.ship.course, _planned(play.world)
    if not course or not port:
        return
    play.remember_of_course(stopover=None)
    options = {"on": "Fly on", "in": f"Put in at {port.name}"}
    if (yield from play.choose("put-in", f"The ship is passing {port.name}", options)) == "on":
        return
    play.do(effects.DropOut())
    rest = play.course
    first, *later = rest.route.legs
    play.do(effects.Relocate(place=port.place, on_the_way=True))
    play.do(effects.LayCourse(course=rest.but(route=Route(legs=(first.but(start=port.place), *later)))))
    play.announce(Kind.TRAVEL, f"Put in at {port.name}. The rest of the course is still good")
