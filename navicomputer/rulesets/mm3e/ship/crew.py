"""Who makes a check, and with what bonus."""

from pydantic import Field

from navicomputer.engine.model.fields import Bonus
from navicomputer.engine.model.ship import CrewMember, Station
from navicomputer.engine.model.status import Part
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Choices, Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import checks
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal
from navicomputer.rulesets.mm3e.checks import degrees
from navicomputer.rulesets.mm3e.sheet import Skills
from navicomputer.rulesets.mm3e.ship import systems

NOBODY_FIT = "Nobody aboard is fit to work."


class SystemCheck(Frozen):
    system: Part = Field(default=Part.COMPUTER, title="Using")
    dc: Bonus = Field(default=15, title="DC")


def best_at(world: World, name: str, using: Part | None = None) -> Tally:
    """The check of the best aboard, with the penalty of the system that it uses."""
    if using and not world.works(using):
        raise Refusal(f"The ship has no working {using.label.lower()}.")
    if (member := checks.best_at(world, name)) is None:
        raise Refusal(NOBODY_FIT)
    return checks.bonus(world, member, name, *(systems.penalty(world, using) if using else ()))


def plots_with(world: World, member: CrewMember) -> str:
    skills = member.read(Skills)
    expert = skills.expertise is not None and skills.expertise > skills.technology
    return "expertise" if expert else "technology"


def plotting_skill(world: World, member: CrewMember) -> Term:
    return checks.skill(world, member, plots_with(world, member))


def astrogator(world: World) -> CrewMember | None:
    return checks.best(checks.able(world), lambda member: plotting_skill(world, member).value, Station.ASTROGATOR)


def helpers(world: World) -> list[CrewMember]:
    leader = astrogator(world)
    return [member for member in checks.able(world) if member is not leader and member.read(Skills).helps]


def plotting_terms(world: World, member: CrewMember | None) -> list[Term]:
    """With no navicomputer, an astromech works through the ship's computer."""
    using = Part.NAVICOMPUTER if world.works(Part.NAVICOMPUTER) else Part.COMPUTER
    return [*([plotting_skill(world, member)] if member else []), *systems.penalty(world, using)]


def why_nobody_can_plot(world: World) -> str | None:
    if not checks.able(world):
        return NOBODY_FIT
    if world.works(Part.NAVICOMPUTER) or any(member.astromech for member in checks.able(world)):
        return None
    return "Plotting takes a working navicomputer or an astromech."


def _systems_aboard(world: World) -> Choices:
    return {"system": {key: system.label for key, system in world.fitted.items()}}


@procedure("use_system", "Technology check with a system", Group.SHIP, choices=_systems_aboard)
def use_system(play: Play, args: SystemCheck) -> Steps[None]:
    bonus = best_at(play.world, "technology", args.system)
    yield from degrees.check(play, "technology", f"Technology check, {args.system.label.lower()}", bonus, args.dc)
