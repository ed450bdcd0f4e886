"""Founding, painting and dissolving territories and regions of the GM's own. None of it goes in the crew's log."""

from collections.abc import Iterable
from typing import TypeVar

from navicomputer.engine.actions.edit_chart import Words, whole_chart
from navicomputer.engine.actions.follow_chart_changes import SetEdits
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.state import GameState
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.effects import Effect
from navicomputer.engine.procedures.following import followed
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.frozen import Frozen
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.own_regions import OwnRegion, own_regions
from navicomputer.galaxy.places import System
from navicomputer.galaxy.regions import Region, region_named
from navicomputer.galaxy.squares import Square
from navicomputer.galaxy.territories import COLOURS, MOST_PICKED, MOST_TERRITORIES, Colour, Territory
from navicomputer.marks import Refers
from navicomputer.refusal import Refusal, checked

T = TypeVar("T")


class _Rename(Effect):
    old: str
    new: str

    def on(self, world: World) -> GameState:
        return followed(world, {Refers.TERRITORY: lambda name: self.new if name == self.old else name})


class _StopAvoiding(Effect):
    name: str

    def on(self, world: World) -> GameState:
        return followed(world, {Avoid: lambda avoid: avoid.marking("territories", self.name, False)})


class Which(Frozen):
    name: str


class TerritoryFacts(Frozen):
    name: Words
    colour: Colour = COLOURS[0]
    secret: bool = False
    systems: tuple[str, ...] | None = None
    """None leaves them as they are."""
    was: str = ""
    """Blank for a new one."""


class RegionFacts(Frozen):
    name: Words
    counts_as: Region
    was: str = ""


class Stroke(Which):
    squares: tuple[Square, ...] = ()
    systems: tuple[str, ...] = ()
    erasing: bool = False

    def over(self, held: Iterable[T], touched: Iterable[T]) -> tuple[T, ...]:
        both, erased = dict.fromkeys((*held, *touched)), set(touched if self.erasing else ())
        return tuple(each for each in both if each not in erased)


def regions_of(world: World) -> dict[str, OwnRegion]:
    """With those that only hidden systems are in."""
    return own_regions(whole_chart(world), world.state.edits.regions)


@procedure("write_territory", "Edit a territory", campaign_wide=True)
def write_territory(play: Play, args: TerritoryFacts) -> None:
    world = play.world
    old = _territory(world, args.was) if args.was else Territory(name=args.name)
    _check_name(world, args.name, args.was)
    if not args.was and len(world.state.territories) >= MOST_TERRITORIES:
        raise Refusal(f"A campaign has at most {MOST_TERRITORIES} territories.")
    systems = old.systems if args.systems is None else _picked(world, args.systems)
    new = old.but(name=args.name, colour=args.colour, secret=args.secret, systems=systems)
    if args.was and new == old:
        return
    _put(play, old, new)
    play.do(_Rename(old=old.name, new=new.name))
    play.log(
        Kind.NOTE, f"{'Edited' if args.was else 'Added'} the {'secret ' if new.secret else ''}territory {new.name}"
    )


@procedure("paint_territory", "Paint a territory", campaign_wide=True)
def paint_territory(play: Play, args: Stroke) -> None:
    old = _territory(play.world, args.name)
    systems = args.over(old.systems, _picked(play.world, args.systems))
    _check_count(systems)
    _put(
        play, old, checked(Territory, dict(old) | {"squares": args.over(old.squares, args.squares), "systems": systems})
    )


@procedure("delete_territory", "Delete a territory", campaign_wide=True)
def delete_territory(play: Play, args: Which) -> None:
    old = _territory(play.world, args.name)
    kept = tuple(each for each in play.world.state.territories if each != old)
    play.set(territories=kept)
    play.do(_StopAvoiding(name=old.name))
    play.log(Kind.NOTE, f"Deleted the territory {old.name}")


@procedure("write_region", "Edit a region", campaign_wide=True)
def write_region(play: Play, args: RegionFacts) -> None:
    if play.world.chart.kind == "stars":
        raise Refusal("A star field has no regions.")
    _check_name(play.world, args.name, args.was)
    old = _region(play.world, args.was) if args.was else OwnRegion(name=args.name)
    new = old.but(name=args.name, counts_as=args.counts_as)
    own = play.world.state.edits.systems
    _redivide(play, old, new, [new.given_to(each) if each.own_region == old.name else each for each in own])
    play.do(_Rename(old=old.name, new=new.name))
    play.log(Kind.NOTE, f"{'Edited' if args.was else 'Added'} the region {new.name}, which counts as {new.counts_as}")


@procedure("paint_region", "Paint a region", campaign_wide=True)
def paint_region(play: Play, args: Stroke) -> None:
    world, old = play.world, _region(play.world, args.name)
    touched = checked(Territory, {"name": "Stroke", "squares": args.squares}).squares
    erased = args.but(erasing=not args.erasing).over(old.erased, touched) if old.imported_as else ()
    new = old.but(squares=args.over(old.squares, touched), erased=erased)

    def painted(system: System) -> System:
        if system.square not in touched or (args.erasing and system.own_region != old.name):
            return system
        return _as_charted(world, system) if args.erasing else new.given_to(system)

    _redivide(play, old, new, map(painted, world.state.edits.systems))


@procedure("delete_region", "Delete a region", campaign_wide=True)
def delete_region(play: Play, args: Which) -> None:
    world, old = play.world, _region(play.world, args.name)
    systems = [_as_charted(world, it) if it.own_region == old.name else it for it in world.state.edits.systems]
    _redivide(play, old, OwnRegion(name="", imported_as=old.imported_as), systems)
    play.do(_StopAvoiding(name=old.name))
    play.log(Kind.NOTE, f"Deleted the region {old.name}")


def _territory(world: World, name: str) -> Territory:
    for territory in world.state.territories:
        if territory.name == name:
            return territory
    raise Refusal(f"No territory is called {name!r}.")


def _region(world: World, name: str) -> OwnRegion:
    """As the GM's edits hold it, or would."""
    if name not in regions_of(world):
        raise Refusal(f"No region of your own is called {name!r}.")
    imported = OwnRegion(name=name, counts_as=regions_of(world)[name].counts_as, imported_as=name)
    return next((region for region in world.state.edits.regions if region.name == name), imported)


def _check_name(world: World, name: str, was: str) -> None:
    taken = {*(each.name for each in world.state.territories), *regions_of(world)} - {was}
    if name in taken or (fold(name) and fold(name) in map(fold, taken)):
        raise Refusal(f"There is already a territory or a region called {name}.")
    if region := region_named(name):
        raise Refusal(f"{region} is one of the galaxy's regions. Choose another name.")


def _check_count(systems: tuple[str, ...]) -> None:
    if len(systems) > MOST_PICKED:
        raise Refusal(f"A territory holds at most {MOST_PICKED:,} picked systems. Paint their squares instead.")


def _picked(world: World, names: tuple[str, ...]) -> tuple[str, ...]:
    _check_count(names)
    chart = whole_chart(world)
    return tuple(dict.fromkeys(chart.find(name).id for name in names))


def _put(play: Play, old: Territory, new: Territory) -> None:
    by_name = {each.name: each for each in play.world.state.territories} | {old.name: new}
    play.set(territories=tuple(by_name.values()))


def _as_charted(world: World, system: System) -> System:
    standard = system.square and world.base_chart.region_of(system.square)
    return system.but(own_region="", region=standard or system.region)


def _redivide(play: Play, old: OwnRegion, new: OwnRegion, systems: Iterable[System]) -> None:
    """A square is in only one region."""
    edits, taken = play.world.state.edits, set(new.squares)
    others = [it.but(squares=[s for s in it.squares if s not in taken]) for it in edits.regions if it != old]
    regions = sorted(others + [new] * bool(new.name or new.imported_as), key=lambda region: region.name)
    play.do(SetEdits(edits=edits.but(regions=regions, systems=systems)))


PROCEDURES = (write_territory, paint_territory, delete_territory, write_region, paint_region, delete_region)
