"""What jumping early does to a ship."""

from navicomputer.engine.actions import incidents
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.status import Condition, Part
from navicomputer.engine.model.terms import Term
from navicomputer.engine.navigation import astray
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import OwnOutcome
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import checks, drives, hit_points, lasting, mishaps, salvage
from navicomputer.rulesets.sw5e import KEY, ship
from navicomputer.rulesets.sw5e.sheet import Rules, Sheet

TABLE, BLIND = (mishaps.printed_table(KEY, key) for key in ("mishaps", "blind"))
(LOST,) = BLIND.picks
NOTHING = "nothing"
SAVE_DC, CARGO_DICE = 15, 3


def jump_early(play: Play, done: int = 0) -> Steps[None]:
    terms = (Term(label="Equations done", value=done),) * bool(done)
    with mishaps.under_one_headline(play):
        while drawn := (yield from mishaps.draw_with_roll(play, TABLE, terms)):
            row, rolled = drawn
            yield from incidents.apply(play, row)
            if NOTHING in row.outcomes and not done:
                yield from mishaps.pick(play, BLIND, LOST)
            # A row that the GM picked was no natural 1.
            if rolled.face > 1 or rolled.overwritten:
                return


def _lasts(play: Play, label: str, part: Part, effect: str, **modifiers: int) -> None:
    mishaps.add_named_fault(play, lasting.fault(label, part.value, f"{effect}, until a refit", modifiers))


def _hinders(label: str, part: Part, checks_named: str, *skills: str) -> OwnOutcome:
    modifiers = dict.fromkeys(map(ship.disadvantage_on, skills), 1)
    return lambda play: _lasts(play, label, part, f"disadvantage on {checks_named}", **modifiers)


def _drive_out(play: Play) -> None:
    if drives.working(play.world):
        out = drives.wrecked(play.world, Condition.DISABLED)
        play.do(effects.AddFault(fault=out.but(kind=lasting.KIND, effect="out until a refit", repair=None)))


def _surge(play: Play) -> None:
    hit_points.lose_hull(play, play.world.sheet(Sheet).hull_most // 10)
    if Part.SHIELDS in play.world.fitted:
        _lasts(play, "Power surge", Part.SHIELDS, "shields recover at half rate", **{ship.SLOW_SHIELDS: 1})


def _cargo(play: Play) -> Steps[None]:
    bonus = checks.tally("Constitution save", None).plus("The ship", play.world.sheet(Sheet).constitution_save)
    saved = (yield from play.check("save", "Constitution save", bonus, SAVE_DC)).passed
    rolled = yield from play.roll("damage", "Collision damage", ship.hull_dice(play.world, CARGO_DICE))
    damage = rolled.total // 2 if saved else rolled.total
    play.announce(Kind.SHIP, f"Collision: {damage} damage")
    hit_points.suffer(play, damage)
    yield from salvage.find(play)


def _lost(play: Play) -> Steps[None]:
    aim = play.ship.course.route.destination if play.ship.course else play.ship.place
    place = yield from astray.far_from(play, aim, play.world.rules(Rules).lost_squares)
    play.do(effects.Relocate(place=place, position_known=False))
    play.log(Kind.TRAVEL, f"The ship came out at {place.name}", public="The ship came out at an unknown place")


OUTCOMES: dict[str, OwnOutcome] = {
    "drive out": mishaps.dropping_out(_drive_out),
    "surge": _surge,
    "armour": lambda play: _lasts(play, "Stripped armour", Part.HULL, "AC −2", **{ship.ARMOUR: -2}),
    "thrusters": _hinders("Twisted thrusters", Part.ENGINES, "Maneuver", "maneuver"),
    "computers": _hinders(
        "Corrupted computers", Part.COMPUTER, "Intelligence checks", "astrogation", "probe", "intelligence"
    ),
    "sensors": _hinders("Burnt sensors", Part.SENSORS, "Scan and Probe", "scan", "probe"),
    "cargo": mishaps.dropping_out(_cargo),
    NOTHING: mishaps.NoMishap(),
    LOST: mishaps.dropping_out(_lost),
}
cause_mishap = mishaps.caused_by_gm(jump_early)
