"""Making good lost hull, for rules that count it in points and print no repair."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from navicomputer.engine.model.fields import Credits, Origin, Seconds, rule
from navicomputer.engine.model.house_rules import HouseRules
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.losses import Loss, Remedy
from navicomputer.engine.model.ship import Repair, Values
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.ports import Service, offers, why_not_here
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import needs_port
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY, HOUR, duration
from navicomputer.refusal import Refusal

HULL = "hull"
_AT_A_PORT = "At a port, for each quarter of the whole hull, or part of one."
_AWAY = "Away from a port the hull can be patched once, and not again until the ship has been to one."


class HullRules(HouseRules):
    hull_time: Seconds = rule(Origin.OURS, DAY, "Lost hull: repair time", _AT_A_PORT)
    hull_price: Credits = rule(Origin.OURS, 1000, "Lost hull: repair price", _AT_A_PORT)
    patch_time: Seconds = rule(Origin.OURS, 8 * HOUR, "Hull patch: time", _AWAY)
    patch_percent: Annotated[int, Field(ge=1, le=100)] = rule(Origin.OURS, 10, "Hull patch: percent given back", _AWAY)


class Regained(Frozen):
    points: int | None = None
    """None is all of them."""


def loss(world: World, label: str, points: int, most: int, is_out: bool, sheet_at: Callable[[int], Values]) -> Loss:
    rules, quarters = world.rules(HullRules), -(-4 * points // max(1, most))
    job = Repair(seconds=quarters * rules.hull_time, credits=quarters * rules.hull_price, at_port=True)
    patch = None
    if _may_patch(world):
        title = f"Patch {_patched_points(world, points, most)} of the hull"
        patch = Remedy(title, Repair(seconds=rules.patch_time), patch_hull())
    return Loss(HULL, label, points, most, is_out, sheet_at, Remedy("Repair the hull", job, repair_hull()), patch)


def _can_be_repaired_here(world: World) -> bool:
    return offers(world, world.system, Service.HULL_REPAIR)


def _needs_repair_port(world: World) -> None:
    needs_port(world)
    if reason := why_not_here(world, Service.HULL_REPAIR):
        raise Refusal(reason)


def _may_patch(world: World) -> bool:
    return not _can_be_repaired_here(world) and not world.ship.hull_patched


def _patched_points(world: World, lost: int, most: int) -> int:
    return min(lost, max(1, most * world.rules(HullRules).patch_percent // 100))


def _lost(world: World) -> Loss | None:
    return next((each for each in world.ruleset.losses(world) if each.system == HULL), None)


def work_at_hand(world: World) -> tuple[int, Repair]:
    """The points that can be given back where the ship is, and what that takes."""
    lost = _lost(world)
    if lost is None:
        raise Refusal("The hull is sound.")
    if _can_be_repaired_here(world):
        return lost.points, lost.remedy.job
    if lost.stopgap is None:
        raise Refusal("The hull has been patched once already. The rest takes a port.")
    return _patched_points(world, lost.points, lost.most), lost.stopgap.job


def note_patch(play: Play) -> None:
    if not _can_be_repaired_here(play.world):
        play.set_ship(hull_patched=True)


def forget_patch_at_port(play: Play) -> None:
    if play.ship.hull_patched and _can_be_repaired_here(play.world):
        play.set_ship(hull_patched=False)


def _patch_title(world: World) -> str:
    try:
        points, job = work_at_hand(world)
    except Refusal:
        return "Patch the hull"
    return f"Patch the hull: +{points}, {job.but(at_port=False).summary(world.ruleset.dc_name)}"


def _begin_work(play: Play) -> None:
    points, job = work_at_hand(play.world)
    play.do(effects.Pay(credits=job.credits), effects.SetAlert(alert=None))
    play.announce(Kind.SHIP, f"Repair work, {duration(job.seconds)}: hull")
    play.finish_after(job.seconds, finish_hull(points=points))


@procedure("patch_hull", _patch_title, Group.SHIP)
def patch_hull(play: Play) -> None:
    _begin_work(play)


@procedure("repair_hull", "Repair the hull", needs=_needs_repair_port)
def repair_hull(play: Play) -> None:
    _begin_work(play)


@procedure("finish_hull", "Patch the hull")
def finish_hull(play: Play, args: Regained) -> None:
    if lost := _lost(play.world):
        play.do(effects.SetSheet(values=lost.sheet_at(0 if args.points is None else max(0, lost.points - args.points))))
        note_patch(play)


PROCEDURES = (patch_hull, repair_hull, finish_hull)
