"""What starhopping does to a ship and its droids, and what an inspector makes of it."""

from math import inf

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import needs_port, needs_realspace
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Amount, Steps
from navicomputer.engine.rulekit.checks import change_skills
from navicomputer.engine.rulekit.mishaps import tables_of
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal
from navicomputer.rulesets.mm3e import KEY, data
from navicomputer.rulesets.mm3e.house import Era, Rules
from navicomputer.rulesets.mm3e.sheet import Sheet, Skills
from navicomputer.rulesets.mm3e.ship import faults, safety
from navicomputer.words import counted

QUIRKS = tables_of(KEY)["wear"]["quirks"]


def count_hop(play: Play) -> None:
    rules, hops = play.world.rules(Rules), play.world.sheet(Sheet).hops_flown + 1
    play.do_unlisted(effects.SetSheet(values={"hops_flown": hops}))
    if rules.wear_impairs and hops % rules.worn_hops == 0:
        play.do(effects.AddFault(fault=faults.worn(play.world)))
    if hops % rules.quirk_hops == 0:
        play.do(change_skills(play.world, lambda m: {"quirks": m.read(Skills).quirks + 1} if m.astromech else {}))


def hops_until_impaired(world: World) -> float:
    rules = world.rules(Rules)
    return rules.worn_hops - world.sheet(Sheet).hops_flown % rules.worn_hops if rules.wear_impairs else inf


def quirks(world: World) -> dict[str, str]:
    """Of each astromech that has any, the latest."""
    counts = {member.name: member.read(Skills).quirks for member in world.ship.crew if member.astromech}
    return {
        name: QUIRKS[(count - 1) % len(QUIRKS)] + (f", and {count - 1} more" if count > 1 else "")
        for name, count in counts.items()
        if count
    }


def infractions(world: World) -> list[str]:
    sheet, imperial = world.sheet(Sheet), world.rules(Rules).era is Era.EMPIRE
    found = {
        f"the hyperdrive's safety is {sheet.safety}": not safety.is_active(world),
        "the ship has no data licence": imperial and not sheet.licence,
        "the data banks hold illicit data": any(record.kind in data.ILLICIT for record in world.ship.data),
    }
    return [what for what, is_so in found.items() if is_so]


def signs_of_hopping(world: World) -> list[str]:
    hops = world.sheet(Sheet).hops_flown
    signs = [f"the drive and navicomputer show {counted(hops, 'starhop')}"] if hops else []
    return signs + [f"{name} has a starhopper's quirks" for name in quirks(world)]


@procedure("inspect", "Inspect the ship", Group.GM, needs=needs_realspace)
def inspect(play: Play) -> Steps[None]:
    illegal, signs = infractions(play.world), signs_of_hopping(play.world)
    findings = "; ".join(illegal + signs)
    play.announce(Kind.SHIP, f"Inspection: {findings or 'nothing to report'}")
    if findings:
        # Hopping is legal, but an inspector who sees it finds something to fine.
        usual, purse = play.world.rules(Rules).fine * (len(illegal) + bool(signs)), play.ship.credits
        short = f", but the crew has only {purse:,}" if purse < usual else ""
        label = f"The usual fine is {usual:,} cr{short}: {findings}. What they pay"
        paid = yield from play.amount(Amount("fine", label, min(usual, purse), 0, purse))
        play.do(effects.Pay(credits=paid))
        play.announce(Kind.SHIP, "Fined by the inspector" if paid else "The inspector collected no fine")


def _overhaul_title(world: World) -> str:
    rules = world.rules(Rules)
    return f"Overhaul the drive, {duration(rules.overhaul_time)}, {rules.overhaul_price:,} cr"


@procedure("overhaul", _overhaul_title, Group.SHIP, needs=needs_port)
def overhaul(play: Play) -> None:
    rules = play.world.rules(Rules)
    if not play.world.sheet(Sheet).hops_flown:
        raise Refusal("The drive shows no wear from starhopping.")
    play.do(effects.Pay(credits=rules.overhaul_price), effects.SetSheet(values={"hops_flown": 0}))
    play.do(*(effects.ClearFault(id=fault.id) for fault in play.ship.faults if fault.kind == faults.WORN))
    play.do(effects.TakeTime(seconds=rules.overhaul_time))
    play.announce(Kind.SHIP, f"Overhaul of the drive, {duration(rules.overhaul_time)}")
