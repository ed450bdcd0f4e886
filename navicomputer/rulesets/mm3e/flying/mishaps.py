"""What each mishap does."""

from functools import partial

from pydantic import Field

from navicomputer.engine.actions import incidents
from navicomputer.engine.model.dice import d
from navicomputer.engine.model.fields import SystemName
from navicomputer.engine.model.status import Condition, Part
from navicomputer.engine.model.terms import Term
from navicomputer.engine.navigation import astray
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import needs_hyperspace
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import OwnOutcome
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import mishaps
from navicomputer.engine.rulekit.mishaps import dropping_out
from navicomputer.frozen import Frozen
from navicomputer.rulesets.mm3e import KEY
from navicomputer.rulesets.mm3e.checks import degrees
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.journeys import journey
from navicomputer.rulesets.mm3e.sheet import Mode, Secrets, planned_seconds
from navicomputer.rulesets.mm3e.ship import faults, systems

MISHAPS = mishaps.printed_table(KEY, "mishaps")


class Failure(Frozen):
    degrees: int = Field(default=1, ge=1, le=4, title="Degrees of failure")


class Landing(Frozen):
    system: SystemName = Field(title="The jump ends at")


@mishaps.caused_by_gm
def cause_mishap(play: Play, args: Failure) -> Steps[None]:
    yield from _suffer(play, args.degrees, extra_ranks=0)


@procedure("strike", "Mishap")
def strike(play: Play) -> Steps[None]:
    secrets = play.course.read(Secrets)
    slower = secrets.mode is not Mode.STARHOP or play.world.rules(Rules).failed_hop_adds_rank
    hidden_time = secrets.seconds - planned_seconds(play.course)
    yield from _suffer(play, -secrets.degree, int(slower), hidden_time)


def _suffer(play: Play, failures: int, extra_ranks: int, hidden_time: int = 0) -> Steps[None]:
    """`hidden_time` is how much longer a failed hop is than the crew was shown."""
    counted = failures - (not play.world.rules(Rules).every_degree_counts)
    terms = (Term(label="Degrees of failure", value=-counted),) if counted else ()
    if row := (yield from mishaps.draw(play, MISHAPS, terms)):
        _change_time_rank(play, extra_ranks, hidden_time)
        yield from incidents.apply(play, row)


def _change_time_rank(play: Play, by: int, hidden_time: int = 0) -> None:
    if (course := play.ship.course) and (voyage := play.ship.voyage):
        change = degrees.doubled if course.read(Secrets).mode is Mode.STANDARD else degrees.shifted
        play.do(effects.Retime(arrives=voyage.departed + change(voyage.arrives - voyage.departed + hidden_time, by)))


def _lose_power(play: Play, condition: Condition) -> None:
    mishaps.add_named_fault(play, faults.power_loss(play.world, condition))


def _warp_hull(play: Play) -> None:
    play.do(effects.AddFault(fault=faults.of_system(play.world, Part.HULL, Condition.DISABLED)))


def _break_drive(play: Play, condition: Condition) -> None:
    drive = systems.drive_in_use(play.world) or Part.HYPERDRIVE
    play.do(effects.AddFault(fault=faults.of_system(play.world, drive, condition)))


def _hit_one(play: Play, among: tuple[Part, ...], condition: Condition) -> Steps[None]:
    options = {system.value: system.label for system in systems.fitted(play.world, among)}
    chosen = Part((yield from mishaps.by_chance(play, "system", "system-hit", f"The system {condition}", options)))
    play.do(effects.AddFault(fault=faults.of_system(play.world, chosen, condition)))


def _radiation(play: Play) -> Steps[None]:
    if not play.ship.voyage:
        return
    rolled = yield from play.roll("radiation", "The time rank goes down on a 1, and up on a 2", d(2))
    if journey.under_way(play.world):
        play.remember_of_course(needs_new_route=True)
        play.foretell("A new route must be worked out when this jump ends")
    _change_time_rank(play, 1 if rolled.total > 1 else -1)


def _off_course(play: Play) -> Steps[None]:
    if not (play.ship.voyage and play.ship.course):
        return
    trek, destination = journey.under_way(play.world), play.ship.course.route.destination
    end = trek.next_end(play.world.chart) if trek else destination
    near = astray.systems_near(play.world, end, destination, play.world.rules(Rules).off_course_squares)
    _come_out_at(play, (yield from astray.one_of(play, near)).id or "")
    if play.incident and incidents.does_only(play, play.incident, incidents.Unnoticed):
        play.remember_of_course(untold=f"{play.incident.name}. {play.incident.line}")
        play.foretell("The crew learns of it only on coming out, so keep the line until then")


def _come_out_at(play: Play, name: str) -> None:
    system = play.world.chart.find(name)
    play.remember_of_course(comes_out_at=system.id)
    play.foretell(f"The jump will end at {system.name}")


@procedure("send_off_course", "Send the ship off course", Group.GM, needs=needs_hyperspace)
def send_off_course(play: Play, args: Landing) -> None:
    _come_out_at(play, args.system)


OUTCOMES: dict[str, OwnOutcome] = {
    "destroyed": dropping_out(faults.destroy),
    "wrecked": dropping_out(faults.wreck),
    "wracked": dropping_out(faults.wrack),
    "collision": dropping_out(lambda play: faults.take_hit(play, play.world.rules(Rules).collision_rank)),
    "supernova": lambda play: mishaps.add_named_fault(play, faults.irradiated(play.world)),
    "drive destroyed": dropping_out(partial(_break_drive, condition=Condition.DESTROYED)),
    "black hole": _warp_hull,
    "drive damaged": dropping_out(partial(_break_drive, condition=Condition.DAMAGED)),
    "major power loss": partial(_lose_power, condition=Condition.DISABLED),
    "gas": faults.corrode,
    "non-critical disabled": partial(_hit_one, among=systems.NON_CRITICAL, condition=Condition.DISABLED),
    "critical impaired": partial(_hit_one, among=systems.CRITICAL, condition=Condition.IMPAIRED),
    "minor power loss": partial(_lose_power, condition=Condition.IMPAIRED),
    "non-critical impaired": partial(_hit_one, among=systems.NON_CRITICAL, condition=Condition.IMPAIRED),
    "radiation": _radiation,
    "off course": incidents.Unnoticed(_off_course),
    "cut-out": dropping_out(),
}
