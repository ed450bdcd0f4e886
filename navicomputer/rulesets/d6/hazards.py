"""What each row of the mishap table does."""

from navicomputer.engine.actions import incidents
from navicomputer.engine.model.dice import d
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Repair
from navicomputer.engine.model.status import Condition, Part
from navicomputer.engine.navigation import astray
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import OwnOutcome
from navicomputer.engine.procedures.requests import Amount, Steps
from navicomputer.engine.rulekit import drives, mishaps
from navicomputer.engine.rulekit.faults import fault, system_fault
from navicomputer.galaxy.places import Place
from navicomputer.gametime import DAY, duration
from navicomputer.rulesets.d6 import KEY, damage
from navicomputer.rulesets.d6.sheet import Rules

TABLE, TWO_DICE = mishaps.printed_table(KEY, "mishaps"), d(6, 2)
_SPARED = (Part.HULL, Part.HYPERDRIVE, Part.BACKUP)
"""By a close call, since other rows damage them."""


def _cut_out(play: Play) -> None:
    if play.ship.voyage:
        play.do(effects.DropOut())
    play.do(effects.LayCourse(course=None))


def _drive_damaged(play: Play) -> None:
    _cut_out(play)
    if drives.working(play.world):
        rules = play.world.rules(Rules)
        repair = rules.usual_repair(Condition.DAMAGED).but(dc=rules.drive_difficulty)
        play.do(effects.AddFault(fault=drives.wrecked(play.world, Condition.DAMAGED).but(repair=repair)))


def radiation(play: Play, missed: int | None = None) -> Steps[None]:
    course, voyage = play.ship.course, play.ship.voyage
    if not (course and voyage):
        play.foretell("The ship is not in hyperspace, so no trip is changed")
        return
    if missed is None:
        missed = yield from play.amount(Amount("missed", "Points that the roll missed by", 2, least=1, most=99))
    rolled = yield from play.roll("hours", "Hours, 1D for each point missed", d(6, missed))
    seconds = rolled.total * play.world.rules(Rules).radiation_time
    if (yield from play.roll("longer", "Shorter on 1–3, longer on 4–6", d(6))).total > 3:
        incidents.delay(play, seconds)
        return
    seconds = max(0, min(seconds, voyage.arrives - play.now - 1))
    play.do(effects.LayCourse(course=course.taking(course.seconds - seconds)))
    play.do(effects.Retime(arrives=voyage.arrives - seconds))
    play.announce(Kind.TRAVEL, f"The trip is shorter by {duration(seconds)}")


def _off_course(play: Play) -> Steps[None]:
    end = play.course.route.destination if play.ship.voyage else play.ship.place
    place = yield from astray.one_of(play, astray.wrong_systems(play.world, end))
    incident = play.incident
    unnoticed = incident and incidents.does_only(play, incident, incidents.Unnoticed)
    untold = f"{incident.name}. {incident.line}".strip() if incident and unnoticed else ""
    if not play.ship.voyage:
        come_out_lost(play, place, untold)
        return
    play.remember_of_course(comes_out_at=place.id, untold=untold)
    play.foretell(f"The jump will end at {place.name}, after its whole time")
    if untold:
        play.foretell("The crew learns of it only on coming out, so keep the line until then")


def come_out_lost(play: Play, place: Place, untold: str) -> None:
    if untold:
        play.announce(Kind.MISHAP, untold)
    play.do(effects.Relocate(place=place, position_known=False))
    play.log(Kind.TRAVEL, f"The ship came out at {place.name}, lost", public="The ship came out in the wrong system")


def _mynocks(play: Play) -> Steps[None]:
    incidents.delay(play, DAY * (yield from play.roll("days", "More days", d(6))).total)


def _close_call(play: Play) -> Steps[None]:
    systems = {key: each.label for key, each in play.world.fitted.items() if each.part not in _SPARED}
    system = yield from mishaps.by_chance(play, "system", "damaged", "The system that is damaged", systems)
    light = {"effect": "the ship counts as lightly damaged", "modifiers": {damage.LEVEL: damage.LIGHT}}
    play.do(effects.AddFault(fault=system_fault(play.world, system, Condition.DAMAGED, **light)))


def _collision(play: Play) -> None:
    _cut_out(play)
    world = play.world
    sealing = {"effect": "no jump until it is sealed", "repair": Repair(seconds=world.rules(Rules).breach_time)}
    breach = fault(world, damage.BREACH, "Hull breach", Condition.DAMAGED, Part.HULL.value, **sealing)
    play.do(effects.AddFault(fault=damage.to_the_hull(world, damage.HEAVY)), effects.AddFault(fault=breach))


@mishaps.caused_by_gm
def cause_mishap(play: Play) -> Steps[None]:
    yield from mishaps.roll(play, TABLE, dice=TWO_DICE)


OUTCOMES: dict[str, OwnOutcome] = {
    "drive damaged": _drive_damaged,
    "radiation": radiation,
    "cut-out": _cut_out,
    "off course": incidents.Unnoticed(_off_course),
    "mynocks": _mynocks,
    "close call": _close_call,
    "collision": _collision,
}
