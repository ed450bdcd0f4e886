"""The ten equations: how many a check solves, and the exact odds of what is left."""

from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product

from navicomputer.engine.model.assessment import Bar, Odds, d20_chance
from navicomputer.engine.model.dice import Dice

EQUATIONS = 10
_TOTALS = (10, 16, 21, 26, 30)
"""The least total that solves one, two, three, four and five."""
NOTHING_FROM = 20


def solved_by(total: int) -> int:
    return bisect_right(_TOTALS, total)


def fewest_rounds(done: int) -> int:
    return -(-(EQUATIONS - done) // len(_TOTALS))


def risk(done: int) -> Fraction:
    """Of a mishap, on jumping with that many. With none, even the clear row is one."""
    if done == EQUATIONS:
        return Fraction(0)
    return 1 - d20_chance(done, NOTHING_FROM) if done else Fraction(1)


@lru_cache(maxsize=256)
def odds(dice: Dice, bonus: int, done: int, rounds: int) -> Odds:
    """For a crew that goes on until it has all ten or its rounds are used, and then jumps."""
    throws = product(range(1, dice.sides + 1), repeat=dice.count)
    gains, ways = Counter(solved_by(dice.face_of(each) + bonus) for each in throws), Counter([done])
    for _ in range(rounds):
        before, ways = ways, Counter()
        for (had, count), (gain, more) in product(before.items(), gains.items()):
            ways[min(EQUATIONS, had + gain)] += count * more
    chances = [Fraction(ways[count], ways.total()) for count in range(EQUATIONS + 1)]
    return Odds(
        success=chances[EQUATIONS],
        mishap=sum(chance * risk(count) for count, chance in enumerate(chances)),
        title="Equations done in time",
        bars=tuple(Bar(str(count), float(chance), count == EQUATIONS) for count, chance in enumerate(chances)),
    )
