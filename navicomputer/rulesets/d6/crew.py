"""A skill roll, and the GM's choice when the wild die shows a 1."""

from collections.abc import Callable
from dataclasses import replace

from navicomputer.engine.model.called_checks import ROLL, CalledCheck
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import CrewMember, Station
from navicomputer.engine.model.terms import Tally, Term, plain
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.talents import Named, for_check, with_talents
from navicomputer.engine.procedures.play import Play, working
from navicomputer.engine.procedures.requests import Rolled, Roller, Steps
from navicomputer.engine.rulekit import checks
from navicomputer.refusal import Refusal
from navicomputer.rulesets.d6.dice import MOST_DICE, Code, WildDice
from navicomputer.rulesets.d6.sheet import UNTRAINED, Skills

_ON_A_ONE = {
    "count": "Count it",
    "drop": "Drop it and the highest die",
    "complication": "Count it, with a complication",
}


def code_of(member: CrewMember | None, skill: str) -> Code:
    return Code.read(getattr(member.read(Skills), skill) if member and skill else UNTRAINED)


def _best(world: World, skill: str, station: Station) -> CrewMember | None:
    return checks.best(checks.able(world), lambda member: code_of(member, skill), station)


def astrogator(world: World) -> CrewMember | None:
    return _best(world, "astrogation", Station.ASTROGATOR)


def dice_and_pips(
    member: CrewMember | None, skill: str, talents: Named, code: Code | None = None
) -> tuple[WildDice, list[Term]]:
    """A talent's dice are named among the terms, and add no pips."""
    code, added = code or code_of(member, skill), with_talents(talents, "dice", [])
    pips = Term(label=f"{member.name if member else 'The crew'}, {code}", value=code.pips)
    named = [Term(label=f"{term.label}, +{term.value}D", value=0) for term in added]
    return WildDice(count=min(MOST_DICE, code.dice + sum(term.value for term in added))), [pips, *named]


def outcome(rolled: Rolled) -> str:
    return "success" if rolled.passed else f"failed by {-rolled.margin}"


def roll(
    play: Play,
    skill: str,
    dice: WildDice,
    pips: Tally,
    difficulty: Tally,
    means: Callable[[Rolled], str] = outcome,
    label: str = "",
) -> Steps[Rolled]:
    """The crew is told what the dice showed, and never what the GM made of a 1."""
    label = label or f"{Skills.model_fields[skill].title} check"
    rolled = yield from play.roll(skill, label, dice, pips.terms, difficulty.total, Roller.PLAYER, pips.who)
    each = f" (wild die first: {' '.join(map(str, rolled.each))})" if rolled.each else ""
    told = f"{label}{each}: {working(rolled)} against difficulty {plain(difficulty.total)}, {outcome(rolled)}"
    play.log(Kind.ROLL, told, public=f"{label}: {plain(rolled.total)}", tallies=(difficulty, pips))
    if rolled.each[:1] != (1,):
        return rolled
    lost = 1 + max(rolled.each[1:], default=0)
    ways = dict.fromkeys(_ON_A_ONE, rolled) | {
        "drop": replace(rolled, face=rolled.face - lost, total=rolled.total - lost)
    }
    options = {key: f"{_ON_A_ONE[key]}: {plain(way.total)}, {means(way)}" for key, way in ways.items()}
    chosen = yield from play.choose("wild-one", "The wild die shows a 1.", options)
    play.log(Kind.ROLL, f"A 1 on the wild die. {options[chosen]}")
    return ways[chosen]


def repair_check(play: Play, dc: int) -> Steps[Rolled]:
    engineer = _best(play.world, "repair", Station.ENGINEER)
    return (
        yield from roll(play, "repair", *_terms(play.world, engineer, "repair", Term(label="The repair", value=dc)))
    )


def _terms(
    world: World, member: CrewMember | None, skill: str, task: Term, code: Code | None = None
) -> tuple[WildDice, Tally, Tally]:
    """The dice, the pips and the difficulty, with talents."""
    talents = for_check(world, member, skill) if skill else []
    dice, pips = dice_and_pips(member, skill, talents, code)
    bonus = checks.tally(f"Roll {dice}", member, *with_talents(talents, "bonus", pips))
    return dice, bonus, Tally(key="dc", title="Difficulty", terms=tuple(with_talents(talents, "dc", [task])))


def called_check(play: Play, check: CalledCheck) -> Steps[bool]:
    try:
        code = Code.read(check.rating) if check.rating else None
    except (ValueError, Refusal) as error:
        raise Refusal(f"Under these rules a rating is a die code such as 4D+1, not {check.rating!r}.") from error
    terms = _terms(play.world, check.member, check.skill, Term(label="The task", value=check.against), code)
    return (yield from roll(play, ROLL, *terms, label=check.label)).passed
