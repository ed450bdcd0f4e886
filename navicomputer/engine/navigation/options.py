"""How long a plot option lasts: some describe one jump or one route, and some are the way that a crew does things."""

from enum import StrEnum

from pydantic import BaseModel

from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play


class Lasts(StrEnum):
    """Marks an option's type, with `Annotated`."""

    JUMP = "until the ship jumps"
    ROUTE = "until the destination changes"
    HABIT = "from trip to trip"


def marked(options: type[BaseModel], lasts: Lasts) -> list[str]:
    return [name for name, field in options.model_fields.items() if lasts in field.metadata]


def without(trip: Trip, names: list[str]) -> Trip:
    return trip.but(options={name: value for name, value in trip.options.items() if name not in names})


def forget(play: Play, names: list[str]) -> None:
    """In the course too, since a plan that differs from its course asks to be plotted again."""
    plan, course = play.ship.plan, play.ship.course
    if plan and (plainer := without(plan, names)) != plan:
        play.set_ship(plan=plainer)
    if course and (plainer := without(course.trip, names)) != course.trip:
        play.do(effects.LayCourse(course=course.but(trip=plainer)))


def options_in_words(world: World, options: Values) -> str:
    """Those that are not as usual, by their titles."""
    fields, words = world.ruleset.options.model_fields, []
    for name, value in options.items():
        if value != fields[name].default:
            title = (fields[name].title or name).lower()
            words.append(title if value is True else f"no {title}" if value is False else f"{title} {value}")
    return ", ".join(words)


def habits(world: World) -> Values:
    """The options that a new trip starts with."""
    return world.ship.habits


def spend_options(before: World, play: Play) -> None:
    """On departing, unticks what was for that jump alone, and notes the habits."""
    course, options = play.ship.course, before.ruleset.options
    assert course
    forget(play, marked(options, Lasts.JUMP))
    used = play.ship.habits if course.trip.hasty else course.trip.options
    play.set_ship(habits={name: used[name] for name in marked(options, Lasts.HABIT) if name in used})
