"""The daily mishap roll, and its exact odds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import prod

from navicomputer.engine.model.assessment import Bar, Odds, d20_chance
from navicomputer.engine.model.dice import D20
from navicomputer.engine.rulekit.exposure import Day
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import DAY
from navicomputer.rulesets.d20.sheet import Rules

EASY_DAYS = 10
_MOST_BARS = 28


def strain_on(number: int, resting: bool = False) -> int:
    return 0 if resting else max(0, number - EASY_DAYS)


def days_of(rules: Rules, route: Route, leg_seconds: Sequence[int], resting: bool = False) -> list[Day]:
    """One for each day begun."""
    exposed: set[int] = set()
    for leg, seconds, end in zip(route.legs, leg_seconds, accumulate(leg_seconds), strict=True):
        if seconds and not rules.shelters(leg.way):
            exposed.update(range((end - seconds) // DAY, (end - 1) // DAY + 1))
    return [Day(strain_on(index + 1, resting), index not in exposed) for index in range(-(-sum(leg_seconds) // DAY))]


def only_a_twenty(rules: Rules, day: Day, shortfall: int) -> bool:
    """A lane is never riskier than open space, even where a house rule puts a mishap past the die's reach."""
    possible = 20 + shortfall + day.strain >= rules.mishap_on
    return possible and day.sheltered and not (shortfall and rules.bad_plot_loses_shelter)


def verdict(rules: Rules, days: Sequence[Day], shortfall: int) -> str:
    """What a plot's shortfall does on these days."""
    if not shortfall:
        return "A sound plot."
    counted = sum(not only_a_twenty(rules, day, shortfall) for day in days)
    if not counted:
        return f"Missed by {shortfall}, but the lanes are safe enough: only a daily roll of 20 is a mishap."
    some = f" on {counted} of the {len(days)} days; the lanes shelter the rest" if counted < len(days) else ""
    return f"Missed by {shortfall}: +{shortfall} on the daily mishap rolls{some}."


def _safe_faces(rules: Rules, day: Day, shortfall: int) -> int:
    if only_a_twenty(rules, day, shortfall):
        return 19
    return min(20, max(0, rules.mishap_on - 1 - shortfall - day.strain))


def shortfalls(bonus: int, dc: int) -> Counter[int]:
    """How many faces of the check give each shortfall."""
    return Counter(max(0, dc - face - bonus) for face in D20.faces)


def chance_of_mishap(rules: Rules, days: Iterable[Day], faces: Counter[int]) -> Fraction:
    alike = Counter(days)
    clear = sum(
        count * prod(_safe_faces(rules, day, shortfall) ** repeats for day, repeats in alike.items())
        for shortfall, count in faces.items()
    )
    return 1 - Fraction(clear, faces.total() * 20 ** alike.total())


def odds(rules: Rules, days: list[Day], bonus: int, dc: int) -> Odds:
    faces = shortfalls(bonus, dc)
    clear = {shortfall: count / 20 for shortfall, count in faces.items()}
    bars = []
    for number, day in enumerate(days[:_MOST_BARS], start=1):
        before = sum(clear.values())
        clear = {shortfall: chance * _safe_faces(rules, day, shortfall) / 20 for shortfall, chance in clear.items()}
        bars.append(Bar(str(number), before - sum(clear.values()), good=False))
    return Odds(d20_chance(bonus, dc), chance_of_mishap(rules, days, faces), "First mishap, by day", tuple(bars))
