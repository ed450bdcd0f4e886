"""A trip is what the GM has in mind; a course is a trip that has been plotted; a voyage is a course being flown."""

from enum import StrEnum
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, JsonValue

from navicomputer.engine.model.fields import SystemName
from navicomputer.engine.model.status import Condition, Part
from navicomputer.engine.model.terms import Adjustment, Tally, Term, Unit
from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import Whereabouts
from navicomputer.galaxy.routes import Route, locate
from navicomputer.galaxy.squares import square_at
from navicomputer.marks import Declared, GameTime

M = TypeVar("M", bound=BaseModel)


class RouteChoice(StrEnum):
    BEST = "best"
    SAFEST = "safest"
    LANES = "lanes"
    DIRECT = "direct"


class Trip(Frozen):
    destination: SystemName
    route: RouteChoice = RouteChoice.BEST
    via: tuple[SystemName, ...] = Field(default=(), max_length=20)
    avoid: Avoid = Field(default_factory=Avoid)
    options: Annotated[dict[str, JsonValue], Declared.OPTIONS] = Field(default_factory=dict)
    adjustments: dict[str, Adjustment] = Field(default_factory=dict)
    hasty: bool = False
    """The crew is fleeing, so its options don't become their habits."""

    def read(self, options: type[M]) -> M:
        return options.model_validate(self.options)

    def still_ahead_on(self, rest: Route) -> "Trip":
        """Without the stops that the ship has passed."""
        ahead = {place.id for place in rest.places}
        return self.but(via=tuple(stop for stop in self.via if stop in ahead))

    def tally(self, key: str, title: str, terms: list[Term], unit: Unit = "number") -> Tally:
        """Adds up one of the plot's numbers, with the GM's word on it."""
        tally = Tally(key=key, title=title, terms=tuple(terms), unit=unit)
        return self.adjustments[key].applied_to(tally) if key in self.adjustments else tally


def shared_out(seconds: int, weights: list[float]) -> tuple[int, ...]:
    """Whole seconds in proportion to the weights, adding up exactly."""
    weights = weights if any(weights) else [1.0] * len(weights)
    whole, so_far, marks = sum(weights), 0.0, [0]
    for weight in weights:
        so_far += weight
        marks.append(round(seconds * (so_far / whole)))
    return tuple(marks[index + 1] - marks[index] for index in range(len(weights)))


def route_from(route: Route, index: int, along: float, chart: Chart) -> Route:
    """What is left of it from that share of that leg."""
    leg, here = route.legs[index], chart.deep_space(*route.legs[index].point_at(along))
    ahead = leg.squares[round(along * len(leg.squares)) :]
    first = leg.but(start=here, squares=tuple(square for square in ahead if square != square_at(here.x, here.y)))
    return Route(legs=(first, *route.legs[index + 1 :]))


class Drive(Frozen):
    """A hyperdrive, as far as the rules let it bear on a course."""

    system: str = Part.HYPERDRIVE.value
    rating: float = 1
    """Its class or, under rules with no classes, its speed."""
    range: float | None = None
    condition: Condition = Condition.OK

    @property
    def label(self) -> str:
        kind = "backup " if self.system == Part.BACKUP else ("damaged " if self.condition is Condition.DAMAGED else "")
        return f"Class {self.rating:g} {kind}drive"

    def timed(self, terms: list[Term], at_class: float = 1) -> list[Term]:
        """A time at that class, and what this drive adds to it."""
        base = sum(term.value for term in terms)
        change = max(1, round(base * self.rating / at_class)) - base
        return [*terms, Term(label=self.label, value=change)] if change else terms


class Basis(Frozen):
    """What a course was plotted on. It goes stale when any of these changes."""

    drive: Drive | None
    rules: dict[str, JsonValue]
    chart: str


class Course(Frozen):
    trip: Trip
    route: Route
    leg_seconds: tuple[int, ...]
    """As promised to the crew."""
    timed: bool = True
    """False where the crew can't tell how long it will take."""
    jump_seconds: int | None = None
    """What they are told of its next jump even so."""
    plotted_at: GameTime
    ready_at: GameTime
    data_dated: GameTime | None
    basis: Basis
    resumed: bool = False
    figures: tuple[int, ...] = ()
    tallies: tuple[Tally, ...] = ()
    verdict: str = ""
    """How the check went, for the GM alone."""
    sound: bool = True
    risk: float | None = None
    """The chance of a mishap now that the check is known."""
    secrets: Annotated[dict[str, JsonValue], Declared.SECRETS] = Field(default_factory=dict)

    @property
    def seconds(self) -> int:
        return sum(self.leg_seconds)

    def read(self, secrets: type[M]) -> M:
        return secrets.model_validate(self.secrets)

    def taking(self, seconds: int) -> "Course":
        return self.but(leg_seconds=shared_out(max(1, seconds), list(self.leg_seconds)))

    def point_at(self, share: float) -> tuple[float, float, float]:
        index, along = locate(self.leg_seconds, share * self.seconds)
        return self.route.legs[index].point_at(along)

    def rest_after(self, leg: int) -> "Course":
        """What is left of it from the end of that leg, which is not the last."""
        route = Route(legs=self.route.legs[leg + 1 :])
        return self.but(route=route, leg_seconds=self.leg_seconds[leg + 1 :], resumed=True)

    def rest_from(self, share: float, chart: Chart) -> "Course":
        """What is left of it once that share has been flown."""
        flown = min(round(share * self.seconds), self.seconds - 1)
        index, along = locate(self.leg_seconds, flown)
        return self.but(
            route=route_from(self.route, index, along, chart),
            leg_seconds=(sum(self.leg_seconds[: index + 1]) - flown, *self.leg_seconds[index + 1 :]),
            resumed=True,
        )


class BrokenJourney(Frozen):
    """What was still to fly when a ship left hyperspace early. It outlasts the course, which a mishap may scrap."""

    trip: Trip
    at: Whereabouts
    seconds: int
    rating: float
    """The class of the drive that the time is for."""


class Voyage(Frozen):
    departed: GameTime
    arrives: GameTime
    """The truth, which the crew may not know."""
    reach: float = Field(default=1.0, gt=0, le=1)
    """The share of the course that this one jump covers."""
    fix: tuple[GameTime, float]
    """A time and the share flown by then, so that the ship doesn't leap when its arrival is changed."""

    @property
    def length_at_this_pace(self) -> float:
        """What the whole jump would take, flown as fast as what is left of it."""
        since, flown = self.fix
        return (self.arrives - since) / (1 - flown / self.reach) if flown < self.reach else 0

    def share_at(self, time: float) -> float:
        since, flown = self.fix
        if time >= self.arrives:
            return self.reach
        return flown + (self.reach - flown) * max(0.0, time - since) / (self.arrives - since)
