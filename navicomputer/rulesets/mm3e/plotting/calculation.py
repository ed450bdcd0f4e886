"""The numbers of one plot: its DC, its bonus and its times."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from navicomputer.engine.model.ship import CrewMember
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.rulekit import checks
from navicomputer.rulesets.mm3e import data
from navicomputer.rulesets.mm3e.checks import degrees
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.journeys import starhop
from navicomputer.rulesets.mm3e.journeys.journey import Journey, carried_on_by
from navicomputer.rulesets.mm3e.sheet import Mode, Options
from navicomputer.rulesets.mm3e.ship import crew, systems
from navicomputer.words import counted

LEAST_BLIND_RANK, MIDDLING_BLIND_RANK, MOST_BLIND_RANK = 10, 13, 16


@dataclass(frozen=True)
class Calculation:
    world: World
    trip: Trip
    later: int = 0
    """Seconds from now until the plot starts, for the odds of hops to come."""

    @property
    def starts(self) -> int:
        return self.world.now + self.later

    @cached_property
    def options(self) -> Options:
        return self.trip.read(Options)

    @property
    def rules(self) -> Rules:
        return self.world.rules(Rules)

    @cached_property
    def data_dated(self) -> int | None:
        return data.dial(self.world, self.world.chart.find(self.trip.destination)).dated

    @cached_property
    def mode(self) -> Mode:
        if self.options.mode is not Mode.AUTO:
            return self.options.mode
        return Mode.STANDARD if data.age_term(self.data_dated, self.starts) else Mode.BLIND

    @cached_property
    def age(self) -> Term | None:
        """None where the plot is made without data."""
        return None if self.mode is Mode.BLIND else data.age_term(self.data_dated, self.starts)

    @cached_property
    def journey(self) -> Journey | None:
        """The one under way, if this plot carries it on."""
        return carried_on_by(self.world, self.trip, self.mode)

    @cached_property
    def helpers(self) -> list[tuple[CrewMember, Tally]]:
        members = crew.helpers(self.world) if self.options.team else []
        return [(member, checks.tally("Help", member, *crew.plotting_terms(self.world, member))) for member in members]

    @cached_property
    def helpers_bonuses(self) -> tuple[int, ...]:
        return tuple(bonus.total for _, bonus in self.helpers)

    def dc(self) -> Tally:
        if self.mode is Mode.STANDARD:
            return self.dc_from(Term(label="Standard jump", value=self.rules.standard_dc))
        if self.mode is Mode.BLIND:
            return self.dc_from(Term(label="Blind jump", value=self.rules.blind_dc))
        if self.journey and self.journey.made:
            region = starhop.region_of(self.world.chart, self.journey.next_end(self.world.chart))
            return self.dc_from(starhop.dc_term(self.rules, first=False, region=region))
        return self.dc_from(starhop.dc_term(self.rules, first=True))

    def dc_from(self, base: Term) -> Tally:
        return checks.plot_dc(
            self.world, self.trip, [base, *([self.age] if self.age and not self.rules.age_on_check else [])]
        )

    def bonus(self, hops: int | None = None) -> Tally:
        """As things stand, or with that many hops since the last full stop."""
        if self.options.early:
            return Tally(key="bonus", title="Check", terms=(Term(label="No check is made", value=0),), unit="bonus")
        if hops is None:
            hops = starhop.earlier_hops(self.world) if self.mode is Mode.STARHOP else 0
        strain = Term(label=counted(hops, "earlier hop"), value=-hops * self.rules.hop_penalty)
        return checks.plot_bonus(self.world, self.trip, [*self._steady_terms, *([strain] if hops else [])])

    @cached_property
    def _steady_terms(self) -> list[Term]:
        rules, terms = self.rules, crew.plotting_terms(self.world, crew.astrogator(self.world))
        if self.age and rules.age_on_check:
            terms.append(self.age)
        if self.options.rush:
            penalty = rules.blind_rush_penalty if self.mode is Mode.BLIND else rules.option_penalty
            terms.append(Term(label="Rushed plot", value=-penalty))
        if self.options.shortcut and self.mode is Mode.STANDARD:
            terms.append(Term(label="Shortcut", value=-rules.option_penalty))
        return terms

    def chances(self, lead: int) -> dict[int, Fraction]:
        """Of each degree, where the bonus less the DC is `lead`."""
        if self.options.early:
            return {degree: Fraction(degree == -self.rules.early_degrees) for degree in degrees.DEGREES}
        return degrees.chances(lead, self.helpers_bonuses, self.options.routine)

    @property
    def plot_seconds(self) -> int:
        usual = self.rules.blind_plot_time if self.mode is Mode.BLIND else self.rules.plot_time
        return 0 if self.options.early else degrees.shifted(usual, -self.options.rush)

    def time(self) -> Tally:
        """What the crew may expect. Only a standard jump's time is known before the dice are rolled."""
        if self.mode is Mode.BLIND:
            return self.time_at(MIDDLING_BLIND_RANK, "A typical blind jump,")
        if self.mode is Mode.STARHOP:
            return self.hop_time(1, "One hop if the check just succeeds,")
        usual = max(1, self.rules.standard_time)
        saving = [Term(label="Shortcut", value=degrees.doubled(usual, -1) - usual)] if self.options.shortcut else []
        return self.trip.tally("time", "Time", [Term(label="Standard jump", value=usual), *saving], "time")

    def hop_time(self, degree: int, label: str = "Time") -> Tally:
        return self.time_at(starhop.hop_rank(degree, bool(self.age)), label)

    def time_at(self, rank: int, label: str = "Time") -> Tally:
        terms = [Term(label=f"{label} rank {rank}", value=degrees.time_of(rank))]
        return self.trip.tally("time", f"Time of one {self.step}", terms, "time")

    @property
    def step(self) -> str:
        """What each of a journey's jumps is called. Empty where one jump is the whole trip."""
        return {Mode.STARHOP: "hop", Mode.BLIND: "jump"}.get(self.mode, "")

    @property
    def obstacle(self) -> str | None:
        if self.mode is Mode.STANDARD and not self.age:
            return "A standard jump takes data no more than 24 hours old. Get new data, jump blind or starhop."
        if self.options.shortcut and self.mode is not Mode.STANDARD:
            return f"Only a standard jump can take a shortcut, and this is a {self.kind}."
        if self.options.team and not self.helpers:
            return "A team check takes a helper. Mark who helps among the crew's skills."
        return systems.grounded(self.world) or crew.why_nobody_can_plot(self.world)

    @property
    def kind(self) -> str:
        return "starhop" if self.mode is Mode.STARHOP else f"{self.mode} jump"
