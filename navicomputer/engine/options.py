"""Plot options that describe one jump or one route, and must not outlive it."""

from enum import StrEnum

from pydantic import BaseModel

from navicomputer.engine import effects
from navicomputer.engine.play import Play
from navicomputer.engine.travel import Trip
from navicomputer.engine.world import World


class Lasts(StrEnum):
    """Marks an option's type, with `Annotated`."""

    JUMP = "until the ship jumps"
    ROUTE = "until the destination changes"


def marked(options: type[BaseModel], lasts: Lasts) -> list[str]:
    return [name for name, field in options.model_fields.items() if lasts in field.metadata]


def without(trip: Trip, names: list[str]) -> Trip:
    return trip.but(options={name: value for name, value in trip.options.items() if name not in names})


def forget(play: Play, names: list[str]) -> None:
    """In the course too, since a plan that differs from its course asks to be plotted again."""
    plan, course = play.world.state.plan, play.ship.course
    if plan and (plainer := without(plan, names)) != plan:
        play.do(effects.SetPlan(trip=plainer))
    if course and (plainer := without(course.trip, names)) != course.trip:
        play.do(effects.LayCourse(course=course.but(trip=plainer)))


def spend_options(before: World, play: Play) -> None:
    """If a procedure took the ship into hyperspace, unticks what was for that jump alone."""
    if play.ship.voyage and not before.ship.voyage and play.ship.id == before.ship.id:
        forget(play, marked(before.ruleset.options, Lasts.JUMP))
