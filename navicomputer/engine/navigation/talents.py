"""The crew's talents, as terms of a check."""

from navicomputer.engine.model.ship import CrewMember
from navicomputer.engine.model.talents import Talent, TalentEffect
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.world import World
from navicomputer.gametime import ROUND

_LOWERS_TO = {TalentEffect.SETBACKS: 0, TalentEffect.DIFFICULTY: 1}
Named = list[tuple[str, Talent]]
"""Each with its label."""


def _in_play(world: World, roller: CrewMember | None) -> Named:
    """That one's own, and those with which anyone fit to work helps."""
    return [
        (f"{member.name}, {talent.name}", talent)
        for member in world.ship.crew
        for talent in member.talents
        if member == roller or (talent.helps and world.ruleset.is_able(world, member))
    ]


def for_check(world: World, roller: CrewMember | None, skill: str) -> Named:
    return [(label, talent) for label, talent in _in_play(world, roller) if talent.skill == skill]


def helpers(world: World) -> list[CrewMember]:
    """Those who are helping with the plot, and are still fit to."""
    helping = [each for each in world.ship.crew if each.id in world.ship.helpers and world.ruleset.is_able(world, each)]
    return [each for each in helping if each != world.ruleset.astrogator(world)]


def for_plot(world: World) -> Named:
    def find() -> Named:
        talented = any(member.talents for member in world.ship.crew)
        astrogator = world.ruleset.astrogator(world) if talented else None
        skills = ("", world.ruleset.plots_with(world, astrogator)) if astrogator else ("",)
        gives = world.ruleset.help_gives
        return [(f"{each.name}, helping", gives) for each in helpers(world) if gives] + [
            (label, talent)
            for label, talent in _in_play(world, astrogator)
            if talent.skill in skills or talent.effect is TalentEffect.TIME
        ]

    return world.once("talents", find)


def with_talents(talents: Named, key: str, terms: list[Term]) -> list[Term]:
    """The terms of the tally with that key, and then one for each talent that bears on it."""
    for label, talent in talents:
        if key in talent.effect.numbers:
            value = talent.amount
            if talent.effect in _LOWERS_TO:
                value = -min(value, max(0, sum(term.value for term in terms) - _LOWERS_TO[talent.effect]))
            terms = [*terms, Term(label=label, value=value)]
    return terms


def halving(world: World) -> list[str]:
    """The labels of the talents that halve the plotting time."""
    return [label for label, talent in for_plot(world) if talent.effect is TalentEffect.TIME]


def plotting_time(world: World, usual: int) -> Tally:
    """No talent takes it under a round."""
    tally = Tally(key="plotting", title="Plotting time", terms=(Term(label="Usual", value=usual),), unit="time")
    for label in halving(world):
        tally = tally.plus(label, -max(0, min(tally.total // 2, tally.total - ROUND)))
    return tally
