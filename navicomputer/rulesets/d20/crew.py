"""Who makes a check, and with what bonus."""

from navicomputer.engine.model.ship import CrewMember, Station
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.world import World
from navicomputer.engine.rulekit import checks
from navicomputer.rulesets.d20.sheet import Sheet, Skills
from navicomputer.rulesets.d20.systems import has_navicomputer

_STATIONS = {
    "pilot": Station.PILOT,
    "mechanics": Station.ENGINEER,
    "computer_use": Station.COMMS,
    "gather_information": None,
}


def bonus(world: World, skill: str) -> Tally:
    return checks.bonus(world, checks.best_at(world, skill, _STATIONS[skill]), skill, *world.ship.modifiers(skill))


def from_memory(world: World, member: CrewMember) -> bool:
    """An astromech with no navicomputer to help uses up one of its jumps."""
    return member.astromech and not has_navicomputer(world)


def _ways_to_plot(world: World, member: CrewMember) -> list[str]:
    skills = member.read(Skills)
    trained = member.astromech or skills.astrogation_trained
    allowed = {
        "astrogation": world.sheet(Sheet).astromech_jumps if from_memory(world, member) else trained,
        "computer_use": skills.computer_use_trained and has_navicomputer(world),
    }
    return [skill for skill, may in allowed.items() if may]


def plots_with(world: World, member: CrewMember) -> str:
    return max(_ways_to_plot(world, member), key=lambda skill: checks.skill(world, member, skill).value)


def plotting_skill(world: World, member: CrewMember) -> Term:
    return checks.skill(world, member, plots_with(world, member))


def astrogator(world: World) -> CrewMember | None:
    able = (member for member in world.ship.crew if _ways_to_plot(world, member))
    return checks.best(able, lambda member: plotting_skill(world, member).value, Station.ASTROGATOR)


def why_nobody_can_plot(world: World) -> str:
    if has_navicomputer(world):
        return "Nobody aboard is trained in Astrogation or Computer Use."
    return "With no working navicomputer, it takes training in Astrogation or an astromech with a jump left."
