"""Damage by the GM's hand, repairs, and the tow for a ship that can't jump."""

from dataclasses import dataclass, replace

from pydantic import Field

from navicomputer.engine.model.dice import Dice
from navicomputer.engine.model.fields import Credits, Seconds
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Fault, Repair
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.status import SystemStatus
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import why_too_dry
from navicomputer.engine.navigation.ports import Service, fuel_ports_near, offers, why_not_here
from navicomputer.engine.procedures import effects, needs
from navicomputer.engine.procedures.changes import damage_named
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.frozen import Frozen
from navicomputer.galaxy.places import System
from navicomputer.gametime import DAY, duration
from navicomputer.refusal import Refusal


@dataclass(frozen=True)
class Job:
    label: str
    effect: str
    systems: tuple[str, ...]
    repair: Repair | None
    mend: Call
    clear: Call
    """Takes the damage away at no cost."""
    is_stopgap: bool = False
    """It does part of another job, so it is no more damage and is in no total."""


def jobs(world: World) -> list[Job]:
    found = []
    for fault in world.ship.faults:
        mend, clear = repair(id=fault.id), clear_fault(id=fault.id)
        job, other = (
            Job(fault.label, fault.effect, fault.systems, fault.repair, mend, clear),
            world.ruleset.remedy(world, fault),
        )
        found.append(replace(job, repair=other.job, mend=other.call) if other else job)
    for loss in world.ruleset.losses(world):
        remedy, clear = loss.remedy, clear_loss(system=loss.system)
        found.append(whole := Job(loss.label, remedy.title, (loss.system,), remedy.job, remedy.call, clear))
        if part := loss.stopgap:
            found.append(replace(whole, label=part.title, effect="", repair=part.job, mend=part.call, is_stopgap=True))
    return found


def damage(world: World) -> list[Job]:
    return [job for job in jobs(world) if not job.is_stopgap]


_GONE = "That damage is already gone."


class NewFault(Frozen):
    fault: Fault


class WhichFault(Frozen):
    id: int


class WhichLoss(Frozen):
    system: str


class Tow(Frozen):
    time: Seconds = Field(default=DAY, title="Time until it reaches port")
    price: Credits = Field(default=1000, title="Price in credits")


def system_conditions(world: World) -> tuple[SystemStatus, ...]:
    """Each system with the worst of its faults and its lost points."""
    lost = {loss.system: loss.condition for loss in world.ruleset.losses(world)}

    def judged(system: SystemStatus) -> SystemStatus:
        faulty = world.ship.condition(system.key)
        return system.but(condition=max(faulty, lost.get(system.key, faulty), key=lambda each: each.severity))

    return tuple(map(judged, world.fitted.values()))


@procedure("inflict", "Damage a system")
def inflict(play: Play, args: NewFault) -> None:
    play.do(effects.AddFault(fault=args.fault))


@procedure("clear_fault", "Clear damage")
def clear_fault(play: Play, args: WhichFault) -> None:
    play.do(effects.ClearFault(id=_fault(play.world, args).id))


@procedure("clear_loss", "Clear damage")
def clear_loss(play: Play, args: WhichLoss) -> None:
    loss = next((each for each in play.world.ruleset.losses(play.world) if each.system == args.system), None)
    if loss is None:
        raise Refusal(_GONE)
    play.do(effects.SetSheet(values=loss.sheet_at(0)))


def _may_repair(world: World) -> None:
    if reason := world.ruleset.why_no_repairs(world):
        raise Refusal(reason)


@procedure("repair", "Repair", needs=_may_repair)
def repair(play: Play, args: WhichFault) -> Steps[None]:
    fault = _fault(play.world, args)
    job = _possible_repair(play.world, fault)
    yield from _work(play, fault, job.seconds, job.days)


@procedure("finish_repair", "Repair")
def finish_repair(play: Play, args: WhichFault) -> Steps[None]:
    fault = _fault(play.world, args)
    job = _possible_repair(play.world, fault)
    if job.dc is not None:
        rolled = yield from rules_of(play.world).repair_check(play, job.dc)
        if not rolled.passed:
            play.announce(Kind.SHIP, f"The repair failed: {damage_named(fault)}")
            if job.days_after_failure:
                yield from _work(play, fault, 0, job.days_after_failure)
            return
    put_right(play, fault, job.credits)


def put_right(play: Play, fault: Fault, price: int) -> None:
    play.do_unlisted(effects.Pay(credits=price), effects.ClearFault(id=fault.id))
    play.announce(Kind.SHIP, f"Repaired: {damage_named(fault)}")


def _fault(world: World, args: WhichFault) -> Fault:
    for fault in world.ship.faults:
        if fault.id == args.id:
            return fault
    raise Refusal(_GONE)


def _possible_repair(world: World, fault: Fault) -> Repair:
    if fault.repair is None:
        raise Refusal("No repair helps with that. It lasts until the GM clears it.")
    if fault.repair.at_port and not world.at_port:
        raise Refusal("That takes a shipyard, and the ship is not at a port.")
    if fault.repair.at_port and (reason := why_not_here(world, Service.SHIPYARD)):
        raise Refusal(reason)
    effects.apply(world, effects.Pay(credits=fault.repair.credits))
    return fault.repair


def _work(play: Play, fault: Fault, seconds: int, days: Dice | None) -> Steps[None]:
    if days:
        seconds = DAY * (yield from play.roll("repair-days", "Days of work", days)).total
    play.do(effects.SetAlert(alert=None))
    play.announce(Kind.SHIP, f"Repair work, {duration(seconds)}: {damage_named(fault)}")
    play.finish_after(seconds, finish_repair(id=fault.id))


def _port_for_a_tow(world: World) -> System:
    if world.ship.voyage:
        raise Refusal(needs.IN_HYPERSPACE)
    if offers(world, world.system, Service.SHIPYARD):
        raise Refusal("The ship is already at a port.")
    port = world.once("nearest port", lambda: _nearest_help(world))
    if port is None:
        raise Refusal("The chart has no port to be towed to.")
    return port


def _nearest_help(world: World) -> System | None:
    """From a port too small to help, it is one with a shipyard. An empty tank needs one that sells fuel."""
    if not world.at_port and not why_too_dry(world):
        return world.chart.nearest_port(world.ship.place)
    ports = fuel_ports_near(world, world.ship.place.point)
    return next((port for port in ports if not world.at_port or offers(world, port, Service.SHIPYARD)), None)


def _may_tow(world: World) -> None:
    _port_for_a_tow(world)


def _tow_title(world: World) -> str:
    try:
        return f"Call for a tow to {_port_for_a_tow(world).name}"
    except Refusal:
        return "Call for a tow"


@procedure("call_tow", _tow_title, Group.TRAVEL, needs=_may_tow)
def call_tow(play: Play, args: Tow) -> None:
    play.do(effects.Pay(credits=args.price))
    play.announce(Kind.TRAVEL, f"Called for a tow to {_port_for_a_tow(play.world).name}, {duration(args.time)} away")
    play.finish_after(args.time, end_tow())


@procedure("end_tow", "Tow")
def end_tow(play: Play) -> None:
    port = play.world.system if offers(play.world, play.world.system, Service.SHIPYARD) else _nearest_help(play.world)
    assert port
    play.do(effects.Relocate(place=port.place), effects.SetAlert(alert=None))
    play.leave_scene()
    play.announce(Kind.TRAVEL, f"Towed into {port.name}")


PROCEDURES = (inflict, clear_fault, clear_loss, repair, finish_repair, call_tow, end_tow)
