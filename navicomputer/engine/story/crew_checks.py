"""Calling on one of the crew for a check. The ruleset has the dice, and says what each difficulty comes to."""

from pydantic import Field

from navicomputer.engine.model.called_checks import CalledCheck, Difficulty
from navicomputer.engine.model.ship import CrewMember, Station
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.procedure import Choices, Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal

_UNLISTED = {
    Station.PILOT: "Piloting",
    Station.ENGINEER: "Engineering",
    Station.COMMS: "Comms",
    Station.GUNNER: "Gunnery",
    Station.PASSENGER: "Ability",
}
"""What a station's skill is called, under rules whose sheet has none for it."""


class Calling(Frozen):
    who: str = Field(default="", max_length=200, title="Who")
    skill: str = Field(default="", max_length=80, title="Skill")
    difficulty: Difficulty = Field(default=Difficulty.AVERAGE, title="Difficulty")
    other: str = Field(default="", max_length=40, title="Or another skill", description="Any name, such as Deception.")
    rating: str = Field(
        default="",
        max_length=12,
        title="Their rating",
        description="In place of the sheet's: a bonus such as +5, a die code such as 4D+1, or 3/2 for narrative dice.",
    )
    against: int | None = Field(
        default=None, ge=0, le=100, title="Or your own difficulty", description="A DC, or a number of difficulty dice."
    )


def _able(world: World) -> list[CrewMember]:
    return [member for member in world.ship.crew if world.ruleset.is_able(world, member)]


def _skills(world: World) -> dict[str, str]:
    rules = world.ruleset
    title = rules.skills.model_fields[rules.plot_skill].title or rules.plot_skill
    return {rules.plot_skill: title.removesuffix(" ranks"), **rules.checked_skills}


def _skill_of(world: World, station: Station) -> tuple[str, str]:
    """Its field, if the sheet has one, and its name."""
    rules = rules_of(world)
    skill = rules.plot_skill if station is Station.ASTROGATOR else rules.station_skills.get(station, "")
    return skill, _skills(world)[skill] if skill else _UNLISTED[station]


def _against(world: World, difficulty: Difficulty) -> int:
    return rules_of(world).difficulties[list(Difficulty).index(difficulty)]


def station_check(play: Play, station: Station, difficulty: Difficulty) -> Steps[bool]:
    """Whoever has that station makes it or, if nobody does, the best at its skill."""
    world, rules = play.world, rules_of(play.world)
    skill, name = _skill_of(world, station)
    member = max(
        _able(world), key=lambda each: (each.station is station, skill and rules.merit(each, skill)), default=None
    )
    return (
        yield from rules.called_check(play, CalledCheck(member, skill, f"{name} check", _against(world, difficulty)))
    )


def _form(world: World) -> Choices:
    return {
        "who": {member.name: f"{member.name} ({member.station})" for member in _able(world)},
        "skill": {"": "That of their station", **_skills(world)},
    }


@procedure(
    "call_for_check",
    "Call for a check",
    Group.STORY,
    needs=requires(_able, "Nobody aboard is fit to make a check."),
    suggests=lambda world: {"who": next((member.name for member in _able(world)), "")},
    choices=_form,
)
def call_for_check(play: Play, args: Calling) -> Steps[None]:
    world, skills = play.world, _skills(play.world)
    member = next((each for each in _able(world) if args.who in ("", each.name)), None)
    if member is None:
        raise Refusal(f"Nobody aboard who is fit to make a check is called {args.who}.")
    if args.skill and args.skill not in skills:
        raise Refusal(f"These rules have no skill called {args.skill!r}. Choose from: {', '.join(skills)}.")
    skill, name = (args.skill, skills[args.skill]) if args.skill else _skill_of(world, member.station)
    if other := args.other.strip():
        skill, name = next((each for each in skills.items() if each[1].casefold() == other.casefold()), ("", other))
    against = _against(world, args.difficulty) if args.against is None else args.against
    called = CalledCheck(member, skill, f"{name} check", against, args.rating.strip())
    yield from rules_of(world).called_check(play, called)
