"""The exact chance of getting through every check of a journey. Until one fails, the ship takes no damage."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import lcm

from navicomputer.rulesets.mm3e import data, starhop
from navicomputer.rulesets.mm3e.calculation import Calculation
from navicomputer.rulesets.mm3e.journey import Journey
from navicomputer.rulesets.mm3e.sheet import Mode, Sheet

MOST_EXACT_HOPS = 40


def success(chances: dict[int, Fraction]) -> Fraction:
    return sum((chance for degree, chance in chances.items() if degree > 0), Fraction())


def is_exact(plot: Calculation, hops: int) -> bool:
    """Not where wear or an unplanned full stop can change a later check, nor for a great many hops."""
    world, rules, plotting = plot.world, plot.rules, plot.plot_seconds
    rests = plotting >= rules.full_stop_time or (starhop.earlier_hops(world) and plotting >= starhop.rest_needed(world))
    wears = rules.wear_impairs and world.sheet(Sheet).hops_flown % rules.worn_hops + hops > rules.worn_hops
    return plot.mode is not Mode.STARHOP or hops == 1 or not (rests or wears or hops > MOST_EXACT_HOPS)


def clear_run(plot: Calculation, journeys: list[Journey]) -> Fraction:
    """Over journeys that are equally likely."""
    if plot.mode is Mode.BLIND:
        each = success(plot.chances(plot.bonus().total - plot.dc().total))
        return sum((each**journey.to_go for journey in journeys), Fraction()) / len(journeys)
    hopping = _Hopping(plot)
    return sum(map(hopping.clear_run, journeys), Fraction()) / len(journeys)


class _Hopping:
    """The data ages as the ship hops, by times that depend on each check's degree, so this follows the clock."""

    def __init__(self, plot: Calculation) -> None:
        self.plot = plot
        self._plots: dict[int, tuple[Calculation, dict[int, int]]] = {}

    def clear_run(self, journey: Journey) -> Fraction:
        plotting, dated = self.plot.plot_seconds, self.plot.data_dated
        # With too many hops to follow, a clock that stands still gives a first guess.
        ticking = journey.to_go <= MOST_EXACT_HOPS
        # How many ways the dice can bring the ship to a plot at that time, with that much of its work left to do.
        ways, out_of = Counter([(self.plot.starts, max(0, plotting - journey.head_start))]), 1
        for ahead in range(journey.to_go):
            bands = {time: data.band_of(dated, time) for time, _ in ways}
            times = {band: time for time, band in bands.items()}
            hops = {band: self._hop(band, time, journey, ahead) for band, time in times.items()}
            scale = lcm(*(chance.denominator for hop in hops.values() for _, chance in hop))
            counts = {band: [(seconds, int(chance * scale)) for seconds, chance in hop] for band, hop in hops.items()}
            before, ways, out_of = ways, Counter(), out_of * scale
            for (time, work), so_far in before.items():
                for seconds, count in counts[bands[time]]:
                    later = time + (work + seconds) * ticking
                    ways[later, max(0, plotting - seconds)] += so_far * count
        return Fraction(ways.total(), out_of)

    def _hop(self, band: int, time: int, journey: Journey, ahead: int) -> list[tuple[int, Fraction]]:
        """The time and the chance of each degree of success."""
        if band not in self._plots:
            plot = replace(self.plot, later=time - self.plot.world.now)
            self._plots[band] = plot, {degree: plot.hop_time(degree).total for degree in range(1, 5)}
        plot, times = self._plots[band]
        chances = plot.chances(plot.bonus(ahead).total - plot.dc(journey, ahead).total)
        return [(seconds, chances[degree]) for degree, seconds in times.items() if chances[degree]]
