"""Data: the ship's charts, the plots stored in its navicomputer and astromechs, and the HoloNet's public ones."""

from pydantic import Field

from navicomputer.engine.model.assessment import Band, Dial
from navicomputer.engine.model.fields import Credits, Seconds, SystemName
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import DATA_BANKS, DataRecord
from navicomputer.engine.model.status import Gauge
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import data_ages, drives
from navicomputer.engine.rulekit.data_sources import acquire
from navicomputer.frozen import Frozen
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration
from navicomputer.marks import CrewId, GameTime
from navicomputer.refusal import Refusal
from navicomputer.rulesets.fifth.sheet import Rules, Sheet

NAVICOMPUTER = 0
"""As a bank of plots. An astromech goes by its id."""


class Plot(DataRecord):
    """Its source is what its bank was called when it was stored."""

    bank: CrewId = NAVICOMPUTER
    failed: bool = False
    """The crew took it for a sound plot, and may store it like one, but it is of no use."""


class Memory(Frozen):
    stored_plots: tuple[Plot, ...] = ()
    """Kept apart from the ship's other data, so that setting the data's age erases none of them."""
    latest_plot: Plot | None = None
    """The crew may store it until it makes another."""
    next_try: GameTime | None = None


class GivenPlot(Frozen):
    origin: SystemName = Field(title="Between")
    destination: SystemName = Field(title="And")
    age: Seconds = Field(default=0, title="Age")
    price: Credits = Field(default=0, title="Price in credits")


def banks(world: World) -> dict[int, int]:
    """What can hold plots just now, and how many."""
    sheet, found = world.sheet(Sheet), {}
    if sheet.navicomputer and world.works(drives.NAVICOMPUTER):
        found[NAVICOMPUTER] = sheet.navicomputer_plots
    if world.works(drives.ASTROMECH):
        found |= {member.id: world.rules(Rules).astromech_plots for member in world.ship.crew if member.astromech}
    return found


def _bank_name(world: World, bank: int, if_gone: str = "") -> str:
    return ({NAVICOMPUTER: "Navicomputer"} | {member.id: member.name for member in world.ship.crew}).get(bank, if_gone)


def stored(world: World) -> tuple[Plot, ...]:
    return world.memory(Memory).stored_plots


def stored_for(world: World, route: Route) -> Plot | None:
    working = banks(world)
    sound = (plot for plot in stored(world) if not plot.failed)
    usable = (plot for plot in sound if plot.bank in working and plot.covers(route.origin, route.destination))
    return max(usable, key=lambda plot: plot.dated, default=None)


def dial(world: World, route: Route | None) -> Dial:
    if route and (plot := stored_for(world, route)):
        return Dial((Band("Any age", None, "DC −5"),), plot.dated, f"Stored plot ({_bank_name(world, plot.bank)})")
    return data_ages.dial([Band("Any age", None, "No change")], data_ages.covering(world, route), "Blind: DC +5")


def is_linked(world: World) -> bool:
    return world.sheet(Sheet).holonet_link and world.works(drives.COMMS)


def why_no_holonet(world: World, route: Route) -> str | None:
    if not is_linked(world):
        return "The ship has no working link to the HoloNet."
    for end in (route.origin, route.destination):
        system = world.chart.systems.get(end.id or "")
        if system is None or system.classified or not system.charted:
            return f"The HoloNet has plots only between open worlds, and {end.name} is not one."
    return None


def _free(world: World) -> dict[int, int]:
    held = [plot.bank for plot in stored(world)]
    return {bank: max(0, most - held.count(bank)) for bank, most in banks(world).items()}


def gauges(world: World) -> list[Gauge]:
    room = sum(banks(world).values())
    return [Gauge(label="Free plots", value=sum(_free(world).values()), most=room)] if room else []


def note_latest(play: Play, route: Route, failed: bool) -> None:
    a, b = route.origin.id, route.destination.id
    play.remember(
        latest_plot=Plot(source="", dated=play.now, ends=(a, b), failed=failed) if a and b and a != b else None
    )


def forget_bad(play: Play, course: Course) -> None:
    """A course that went astray is no plot to keep, even if the crew stored it while it looked sound."""

    def is_it(plot: Plot) -> bool:
        return (
            plot.failed
            and plot.dated == course.plotted_at
            and plot.covers(course.route.origin, course.route.destination)
        )

    play.remember(stored_plots=[plot for plot in stored(play.world) if not is_it(plot)])
    if (latest := play.world.memory(Memory).latest_plot) and is_it(latest):
        play.remember(latest_plot=None)


def all_taken_for_sound(world: World) -> World:
    if not any(plot.failed for plot in stored(world)):
        return world
    return effects.apply(
        world, effects.Remember(changes={"stored_plots": [p.but(failed=False) for p in stored(world)]})
    )


def _name(plot: Plot) -> str:
    return " – ".join(plot.ends or ())


def listed(world: World) -> str:
    return ", ".join(sorted({_name(plot) for plot in stored(world)})) or "None"


_has_a_plot = requires(lambda world: world.memory(Memory).latest_plot, "Plot a course between two systems first.")


@procedure("store_plot", "Store the last plot", Group.DATA, needs=_has_a_plot)
def store_plot(play: Play) -> Steps[None]:
    if plot := play.world.memory(Memory).latest_plot:
        yield from _store(play, plot)


@procedure("add_plot", "Add a stored plot: DC −5 on its route", Group.DATA)
def add_plot(play: Play, args: GivenPlot) -> Steps[None]:
    a, b = (play.world.chart.find(name).id for name in (args.origin, args.destination))
    if a == b:
        raise Refusal("A plot joins two different systems.")
    play.do(effects.Pay(credits=args.price))
    yield from _store(play, Plot(source="", dated=play.now - args.age, ends=(a, b)))


def _store(play: Play, plot: Plot) -> Steps[None]:
    """A bank holds one plot for a pair of systems, so a new one takes the old one's room, unless it failed."""
    held, free = stored(play.world), _free(play.world)
    same = {old.bank: old for old in held if set(old.ends or ()) == set(plot.ends or ())}
    named = {_bank_name(play.world, bank): bank for bank, room in free.items() if room or bank in same}
    options = {name: f"{name}, {free[bank]} free" for name, bank in named.items()}
    if not options:
        raise Refusal(
            "The memory is full. Erase a plot first." if free else "No navicomputer or astromech can store it."
        )
    name = (yield from play.choose("bank", "Store it in", options)) if len(options) > 1 else next(iter(options))
    bank = named[name]
    if not (plot.failed and bank in same):
        play.remember(stored_plots=[*(old for old in held if old != same.get(bank)), plot.but(source=name, bank=bank)])
    # Refusing a failed plot would tell the crew that its course is bad.
    told = f"Stored a plot ({name}): {_name(plot)}"
    play.log(Kind.DATA, told + (". It failed its check, so it counts for nothing" if plot.failed else ""), public=told)


@procedure("erase_plot", "Erase a stored plot", Group.DATA, needs=requires(stored, "No plots are stored."))
def erase_plot(play: Play) -> Steps[None]:
    held = {f"{_name(plot)} ({_bank_name(play.world, plot.bank, plot.source)})": plot for plot in stored(play.world)}
    options = {
        name: f"{name}, {duration(play.now - plot.dated)} old{', failed' if plot.failed else ''}"
        for name, plot in sorted(held.items())
    }
    name = yield from play.choose("erase", "Which plot to erase", options)
    play.remember(stored_plots=[plot for plot in stored(play.world) if plot != held[name]])
    play.announce(Kind.DATA, f"Erased a plot: {name}")


@procedure("update_charts", "Update the charts", Group.DATA)
def update_charts(play: Play) -> None:
    acquire(play, DATA_BANKS)
    play.announce(Kind.DATA, "Charts updated")


PROCEDURES = (store_plot, add_plot, erase_plot, update_charts)
