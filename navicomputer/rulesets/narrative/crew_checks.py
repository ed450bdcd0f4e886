"""Mechanics and Piloting checks, and the repairs that the crew makes with them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pydantic import Field

from navicomputer.engine.actions import hull, repairs
from navicomputer.engine.model.called_checks import ROLL, CalledCheck
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.losses import Loss, Remedy
from navicomputer.engine.model.ship import CrewMember, Fault, Repair
from navicomputer.engine.model.status import Condition
from navicomputer.engine.model.terms import Term
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.ports import Service, offers
from navicomputer.engine.navigation.talents import for_check, with_talents
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.changes import damage_named
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import faults
from navicomputer.frozen import Frozen
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal
from navicomputer.rulesets.narrative import destiny, systems
from navicomputer.rulesets.narrative.dice import ADVANTAGE, Result, pool_of
from navicomputer.rulesets.narrative.difficulty import AVERAGE, EASY, HARD, MOST_OF_A_KIND, NAMES
from navicomputer.rulesets.narrative.house import Rules
from navicomputer.rulesets.narrative.memory import Dice
from navicomputer.rulesets.narrative.sheet import Sheet
from navicomputer.rulesets.narrative.systems import MECHANICS, PILOTING, Skill

_BY_CONDITION = {Condition.IMPAIRED: EASY, Condition.DAMAGED: AVERAGE}
_SUCCESS_SAVES, _MOST_SAVED = 10, 50


@dataclass(frozen=True)
class Task:
    key: str
    title: str
    skill: Skill
    difficulty: int
    seconds: int = 0
    credits: int = 0
    fault: Fault | None = None

    @property
    def check(self) -> str:
        return f"{NAMES[self.difficulty]} {self.skill.name}"

    @property
    def remedy(self) -> Remedy:
        job = Repair(seconds=self.seconds, credits=self.credits, check=self.check)
        return Remedy(self.title, job, crew_check(task=self.key))


class CrewCheck(Frozen):
    task: str = Field(default="mechanics", title="Check")
    harder: int = Field(default=0, ge=-5, le=5, title="More difficulty dice")
    boosts: Dice = Field(default=0, title="Boosts")
    setbacks: Dice = Field(default=0, title="Setbacks")
    light_side: bool = Field(default=False, title="Crew's Destiny Point")
    dark_side: bool = Field(default=False, title="GM's Destiny Point")


class Mended(Frozen):
    hull: int = 0
    strain: int = 0
    fault: int | None = None
    credits: int = 0


def _fault_task(world: World, fault: Fault) -> Task | None:
    job, key = fault.repair, f"fault {fault.id}"
    if job is None or job.at_port or job.dc is not None or job.days:
        return None
    if fault.kind == systems.MYNOCKS:
        return Task(key, "Shake off the mynocks", PILOTING, AVERAGE, job.seconds, fault=fault)
    difficulty = _BY_CONDITION.get(fault.condition, HARD)
    return Task(key, f"Repair: {damage_named(fault)}", MECHANICS, difficulty, job.seconds, job.credits // 2, fault)


def _loss_task(world: World, loss: Loss) -> Task | None:
    rules, difficulty = world.rules(Rules), _BY_CONDITION.get(loss.condition, HARD)
    if loss.system != hull.HULL:
        return Task("strain", "Damage control", MECHANICS, difficulty, rules.round_time)
    return Task("hull", "Patch the hull", MECHANICS, difficulty, rules.patch_time) if loss.stopgap else None


def _tasks(world: World) -> dict[str, Task]:
    found = (
        *(_fault_task(world, fault) for fault in world.ship.faults),
        *(_loss_task(world, loss) for loss in world.ruleset.losses(world)),
        *(Task(skill.name.lower(), "Anything else", skill, AVERAGE) for skill in (MECHANICS, PILOTING)),
    )
    return {task.key: task for task in found if task}


def remedy(world: World, fault: Fault) -> Remedy | None:
    """With no shipyard at hand, a repair is the crew's own work."""
    task = None if offers(world, world.system, Service.SHIPYARD) else _fault_task(world, fault)
    return task.remedy if task else None


def with_own_work(world: World, losses: list[Loss]) -> Iterator[Loss]:
    for loss in losses:
        task = _loss_task(world, loss)
        yield replace(loss, stopgap=task.remedy if task else None)


def _choices(world: World) -> dict[str, dict[str, str]]:
    return {"task": {key: f"{task.title} ({task.check})" for key, task in _tasks(world).items()}}


@procedure("crew_check", "Mechanics or Piloting check", Group.SHIP, choices=_choices)
def crew_check(play: Play, args: CrewCheck) -> Steps[None]:
    task = _tasks(play.world).get(args.task)
    if task is None:
        raise Refusal("That work can't be done just now.")
    effects.apply(play.world, effects.Pay(credits=task.credits))
    destiny.spend(play, args.light_side, args.dark_side)
    successes = max(0, (yield from _roll(play, task, args)).successes)
    if task.key == "hull":
        hull.note_patch(play)
    if task.fault:
        seconds = task.seconds * (100 - min(_MOST_SAVED, _SUCCESS_SAVES * max(0, successes - 1))) // 100
        mended = finish_work(fault=task.fault.id, credits=task.credits)
    elif task.key in ("hull", "strain"):
        seconds, mended = task.seconds, finish_work(**{task.key: successes})
    else:
        return
    told = f"Repair work, {duration(seconds)}" + (", in vain" if not successes else "")
    faults.begin_repair(play, told, seconds, mended if successes else None)


def _roll(play: Play, task: Task, args: CrewCheck) -> Steps[Result]:
    skill = task.skill
    member = skill.best(play.world)
    if member is None:
        raise Refusal(f"Nobody aboard is fit to make a {skill.name} check.")
    check = CalledCheck(member, skill.name.lower(), f"{skill.name} check", task.difficulty)
    return (yield from _roll_pool(play, check.skill, check, args))


def merit(member: CrewMember, skill: str) -> list[int]:
    return systems.SKILLS[skill].dice(member)


def _rating(check: CalledCheck) -> list[int]:
    """The higher first. A skill that the sheet doesn't list has an average characteristic and no ranks."""
    if not check.rating:
        return merit(check.member, check.skill) if check.member and check.skill else [2, 0]
    if not (typed := re.fullmatch(r"([1-9]|10)(?: */ *([0-9]|10))?", check.rating)):
        raise Refusal(f"With narrative dice a rating is characteristic/ranks, such as 3/2, not {check.rating!r}.")
    return sorted(map(int, typed.groups("0")), reverse=True)


def called_check(play: Play, check: CalledCheck) -> Steps[bool]:
    if check.against > MOST_OF_A_KIND:
        raise Refusal(f"A check has {MOST_OF_A_KIND} difficulty dice at most.")
    return (yield from _roll_pool(play, ROLL, check, CrewCheck())).passed


def _roll_pool(play: Play, name: str, check: CalledCheck, args: CrewCheck) -> Steps[Result]:
    handling = max(-10, min(10, play.world.sheet(Sheet).handling)) if check.skill == "piloting" else 0
    (higher, lower), who = _rating(check), check.member.name if check.member else ""
    talents = for_check(play.world, check.member, check.skill) if check.skill else []

    def count(key: str, usual: int) -> int:
        return min(
            MOST_OF_A_KIND, sum(term.value for term in with_talents(talents, key, [Term(label=key, value=usual)]))
        )

    boosts = count("boosts", args.boosts + max(0, handling))
    setbacks = count("setbacks", args.setbacks + max(0, -handling))
    difficulty = count("difficulty", max(0, check.against + args.harder))
    added, upgrades = ADVANTAGE * count("automatic", 0), count("ability", int(args.light_side))
    pool = pool_of(higher, lower, difficulty, int(args.dark_side), boosts, setbacks, added, upgrades)
    face = yield from play.roll_pool(name, f"{who}'s {check.label}" if who else check.label, pool, who)
    result = Result.of(face + pool.added)
    outcome = "Success" if result.passed else "Failure"
    left = f", with {pool.read(result.purse)} left" if result.purse else ""
    made_with = "; ".join([str(pool), *(label for label, talent in talents if talent.effect.numbers)])
    told = f"{check.label}: {pool.read(face)}. {outcome}"
    play.log(Kind.ROLL, f"{check.label} ({made_with}): {pool.read(face)}. {outcome}{left}", told)
    return result


@procedure("finish_work", "Repair")
def finish_work(play: Play, args: Mended) -> None:
    systems.harm(play, -args.hull, -args.strain)
    for fault in play.ship.faults:
        if fault.id == args.fault:
            repairs.put_right(play, fault, args.credits)


PROCEDURES = (crew_check, finish_work)
