"""Checks by degree: 1 to 4 for success, −1 to −4 for failure."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from navicomputer.engine.model.dice import D20
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.terms import Tally, Term, plain, signed
from navicomputer.engine.procedures.play import Play, working
from navicomputer.engine.procedures.requests import Roller, Steps
from navicomputer.engine.rulekit.sums import ways_to_sum
from navicomputer.gametime import DAY, HOUR, LONGEST, MINUTE

_TIMES = (
    *(6, 12, 30),
    *(count * MINUTE for count in (1, 2, 4, 8, 15, 30)),
    *(count * HOUR for count in (1, 2, 4, 8, 16)),
    *(count * DAY for count in (1, 2, 4, 7, 14)),
)
# Past the table, which only the GM's own times reach, each rank doubles.
_TIMES += tuple(min(LONGEST, _TIMES[-1] * 2**beyond) for beyond in range(1, 21))
DEGREES = (-4, -3, -2, -1, 1, 2, 3, 4)
ROUTINE = 10
TEAM_DC = 10


def time_of(rank: int) -> int:
    return _TIMES[min(max(rank, 0), len(_TIMES) - 1)]


def rank_of(seconds: int) -> int:
    """A time between two rows takes the higher rank."""
    return bisect_left(_TIMES, seconds)


def shifted(seconds: int, ranks: int) -> int:
    """That many rows up or down the table."""
    return time_of(rank_of(seconds) + ranks) if ranks and seconds else seconds


def doubled(seconds: int, ranks: int) -> int:
    """A standard jump is off the table, so each rank doubles or halves it."""
    return min(LONGEST, max(1, seconds << ranks if ranks >= 0 else seconds >> -ranks))


class Result(NamedTuple):
    degree: int
    margin: int
    natural_twenty: bool = False

    @property
    def passed(self) -> bool:
        return self.degree > 0


def degree_of(margin: int, natural_twenty: bool = False) -> int:
    degree = min(4, 1 + margin // 5) if margin >= 0 else max(-4, margin // 5)
    return DEGREES[min(DEGREES.index(degree) + natural_twenty, len(DEGREES) - 1)]


def in_words(degree: int) -> str:
    count = ("one degree", "two degrees", "three degrees", "four degrees")[abs(degree) - 1]
    return f"{count} of {'success' if degree > 0 else 'failure'}"


def team_bonus(summed_degrees: int) -> int:
    if summed_degrees > 0:
        return 5 if summed_degrees >= 3 else 2
    return -2 if summed_degrees <= -2 else 0


def _by_face(lead: int) -> list[int]:
    return [degree_of(face + lead, face == 20) for face in D20.faces]


@lru_cache(maxsize=64)
def _team_bonuses(helpers: tuple[int, ...]) -> Counter[int]:
    """How many ways the helpers' dice can give each bonus."""
    bonuses: Counter[int] = Counter()
    for total, ways in ways_to_sum(_by_face(bonus - TEAM_DC) for bonus in helpers).items():
        bonuses[team_bonus(total)] += ways
    return bonuses


def team_term(helpers: tuple[int, ...]) -> Term:
    """Before the helpers roll: the likeliest bonus, and the range of it."""
    ways = _team_bonuses(helpers)
    spread = f", likeliest of {signed(min(ways))} to {signed(max(ways))}" if len(ways) > 1 else ""
    return Term(label=f"Team check{spread}", value=max(sorted(ways), key=ways.__getitem__))


@lru_cache(maxsize=1024)
def chances(lead: int, helpers: tuple[int, ...] = (), routine: bool = False) -> dict[int, Fraction]:
    """Of each degree, for a check whose bonus less its DC is `lead`, with helpers of those bonuses."""
    found: Counter[int] = Counter()
    for bonus, ways in _team_bonuses(helpers).items():
        for degree in [degree_of(ROUTINE + lead + bonus)] if routine else _by_face(lead + bonus):
            found[degree] += ways
    return {degree: Fraction(found[degree], found.total()) for degree in DEGREES}


def success(by_degree: dict[int, Fraction]) -> Fraction:
    return sum((chance for degree, chance in by_degree.items() if degree > 0), Fraction())


def check(
    play: Play, name: str, label: str, bonus: Tally, dc: int, secret: bool = False, by: Roller = Roller.PLAYER
) -> Steps[Result]:
    """Logged by degree. The crew's log has its total; of a secret one, nothing."""
    rolled = yield from play.roll(name, label, D20, bonus.terms, dc, by, bonus.who)
    # A total that the GM wrote past what the die can reach is no natural 20.
    natural = rolled.face == 20 and rolled.total == 20 + bonus.total
    result = Result(degree_of(rolled.margin, natural), rolled.margin, natural)
    outcome = in_words(result.degree) + (" (natural 20)" if natural else "")
    text = f"{label}: {working(rolled)} against DC {plain(dc)}, {outcome}"
    play.log(Kind.ROLL, text, None if secret else f"{label}: {plain(rolled.total)}", tallies=(bonus,))
    return result
