"""Exact odds of dice that are added up.

icepool takes about 0.1 s to import, so only rules with exploding dice use that.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from navicomputer.engine.model.dice import Dice


def ways_to_sum(dice: Iterable[Iterable[int]]) -> Counter[int]:
    """In how many ways each total can come up. A die is given as the worth of each of its faces."""
    ways = Counter([0])
    for faces in map(Counter, dice):
        before, ways = ways, Counter()
        for total, reached in before.items():
            for value, sides in faces.items():
                ways[total + value] += reached * sides
    return ways


@cache
def ways_to_roll(dice: Dice) -> Counter[int]:
    return ways_to_sum([range(1, dice.sides + 1)] * dice.count)


def at_least(ways: Counter[int], least: int) -> Fraction:
    return Fraction(sum(count for total, count in ways.items() if total >= least), ways.total())
