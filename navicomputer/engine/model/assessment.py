"""What a ruleset says of a route before anything is rolled.

Every quoted arrival, race and price comes from its `Timetable`, which the conformance suite flies. A time that is still
to be rolled is given as its mean, with a `time_range`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from navicomputer.engine.model.dice import Pool
from navicomputer.engine.model.terms import Tally
from navicomputer.engine.model.timetable import Timetable
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration

Chance = Fraction | float
SAFEST_SO_FAR = "This is the safest route found so far; a safer one may exist."


@dataclass(frozen=True)
class Bar:
    label: str
    chance: float
    good: bool


@dataclass(frozen=True)
class Odds:
    success: Chance | None
    mishap: Chance | None
    """Of at least one, if the crew jumps whatever the check. None where symbols are spent by choice."""
    title: str = ""
    bars: tuple[Bar, ...] = ()
    """A small plot of what may happen."""
    flights: int | None = None
    """How many simulated flights it is estimated from; None where it is exact."""
    step: str = ""
    """On a journey of several, `hop` or `jump`: success and the time are for the next one, and a mishap for any."""

    @property
    def scopes(self) -> tuple[str, str]:
        """To follow the words for success and for a mishap."""
        return (f", next {self.step}", f", any {self.step}") if self.step else ("", "")

    @property
    def percents(self) -> list[str]:
        """Of success and of a mishap, marked where they are estimates."""
        chances = self.success, self.mishap
        return [f"~{percent(each)}" if self.flights and each is not None else percent(each) for each in chances]


@dataclass(frozen=True)
class Assessment:
    route: Route
    time: Tally
    leg_seconds: tuple[int, ...]
    tallies: tuple[Tally, ...]
    """The check's numbers. The one with the key `dc`, if any, is its DC."""
    odds: Odds
    timetable: Timetable
    """With the plot that is still to be made. Of a journey it is the whole, which the crew mustn't be told."""
    data_dated: int | None = None
    pool: Pool | None = None
    notes: tuple[str, ...] = ()
    obstacle: str | None = None
    """Why it can't be plotted as things are."""
    estimate: Callable[[], Iterator[Odds]] | None = None
    """Where exact odds are impractical: ever better ones, each a few milliseconds' work after the last."""
    time_range: tuple[int, int] | None = None
    """The least and the most, where the time is still to be rolled. `time` is then the mean."""
    unproven: bool = False
    """It was asked for as the safest, and a safer route may exist."""

    def tally(self, key: str) -> Tally | None:
        return next((tally for tally in self.tallies if tally.key == key), None)

    @property
    def timed(self) -> bool:
        """Whether its time is the whole trip's."""
        return not self.odds.step

    @property
    def time_text(self) -> str:
        if self.time_range:
            return "–".join(map(duration, self.time_range))
        return duration(self.time.total) + (f" a {self.odds.step}" if self.odds.step else "")

    @property
    def dc(self) -> int | None:
        tally = self.tally("dc")
        return tally.total if tally else None

    @property
    def dc_name(self) -> str:
        """What these rules call it."""
        tally = self.tally("dc")
        return tally.title if tally else "DC"


@dataclass(frozen=True)
class Band:
    label: str
    until: int | None
    """The first age that is past it; None for the last band."""
    effect: str
    good: bool | None = None
    """Where the bands don't simply go from best to worst."""


@dataclass(frozen=True)
class Dial:
    """The data-age clock."""

    bands: tuple[Band, ...]
    dated: int | None
    source: str = ""
    without_data: str = ""
    """The effect of having none."""

    def band_at(self, time: float) -> Band | None:
        if self.dated is None:
            return None
        return next(band for band in self.bands if band.until is None or time - self.dated < band.until)


def d20_chance(bonus: int, dc: int) -> Fraction:
    """That d20 + bonus meets the DC."""
    return Fraction(min(20, max(0, 21 + bonus - dc)), 20)


def percent(chance: Chance | None) -> str:
    """Never rounds a possible thing to impossible, or an unsure one to certain."""
    if chance is None:
        return "–"
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"
