"""Who makes a check, and their bonus as terms.

Add up a plot's check with `plot_tally`, `plot_dc` and `plot_bonus`, so that it names the astrogator and counts talents.
`bonus` does so for any other check, whose skill goes in the ruleset's `checked_skills`.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from navicomputer.engine.model.called_checks import CalledCheck
from navicomputer.engine.model.ship import CrewMember, Station, Values
from navicomputer.engine.model.talents import TalentEffect
from navicomputer.engine.model.terms import Tally, Term, Unit
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.talents import for_check, for_plot, with_talents
from navicomputer.engine.procedures.effects import SetCrew
from navicomputer.refusal import Refusal


def change_skills(world: World, changes: Callable[[CrewMember], Values]) -> SetCrew:
    """`changes` gives the new values for one of the crew, or none."""
    return SetCrew(crew=tuple(member.but(skills=member.skills | changes(member)) for member in world.ship.crew))


def able(world: World) -> list[CrewMember]:
    return [member for member in world.ship.crew if world.ruleset.is_able(world, member)]


def best(among: Iterable[CrewMember], merit: Callable[[CrewMember], Any], station: Station | None) -> CrewMember | None:
    """Whoever has that station or, if nobody does, the best of them."""
    return max(among, key=lambda member: (member.station is station, merit(member)), default=None)


def best_at(world: World, name: str, station: Station | None = None) -> CrewMember | None:
    return best(able(world), lambda member: skill(world, member, name).value, station)


def skill(world: World, member: CrewMember, name: str, called: str = "") -> Term:
    skills = world.ruleset.skills
    label = f"{member.name}, {called or skills.model_fields[name].title}"
    return Term(label=label, value=getattr(member.read(skills), name))


def tally(title: str, member: CrewMember | None, *terms: Term) -> Tally:
    return Tally(key="bonus", title=title, terms=terms, unit="bonus", who=member.name if member else "")


def bonus(world: World, member: CrewMember | None, name: str, *others: Term) -> Tally:
    """Their skill, the other terms, and talents. On a d20 a lower DC is the same as a bonus."""
    talents = (
        Term(label=label, value=talent.amount)
        for label, talent in for_check(world, member, name)
        if talent.effect in (TalentEffect.BONUS, TalentEffect.DIFFICULTY)
    )
    own = [skill(world, member, name)] if member else []
    return tally(world.ruleset.skills.model_fields[name].title or name, member, *own, *others, *talents)


def called_bonus(world: World, check: CalledCheck) -> Tally:
    """A skill that the sheet doesn't list adds nothing, unless the GM gives a rating."""
    if check.skill and not check.rating:
        return bonus(world, check.member, check.skill, *world.ship.modifiers(check.skill))
    if not re.fullmatch(r"[+-]?[0-9]{1,2}", rating := check.rating.replace("−", "-") or "0"):
        raise Refusal(f"Under these rules a rating is a bonus such as +5, not {check.rating!r}.")
    faults = world.ship.modifiers(check.skill) if check.skill else ()
    who = check.member.name if check.member else "The crew"
    label = f"{who}, as rated" if check.rating else f"{who}, no bonus on the sheet"
    return tally(check.label, check.member, Term(label=label, value=int(rating)), *faults)


def plot_tally(world: World, trip: Trip, key: str, title: str, terms: list[Term], unit: Unit = "number") -> Tally:
    """Every number of a plot's check is added up here, with the crew's talents, in every ruleset."""
    astrogator = world.once("astrogator", lambda: world.ruleset.astrogator(world))
    terms = with_talents(for_plot(world), key, terms)
    return trip.tally(key, title, terms, unit).but(who=astrogator.name if astrogator else "")


def plot_dc(world: World, trip: Trip, terms: list[Term]) -> Tally:
    return plot_tally(world, trip, "dc", "DC", terms)


def plot_bonus(world: World, trip: Trip, terms: list[Term]) -> Tally:
    return plot_tally(world, trip, "bonus", "Check", terms, "bonus")
