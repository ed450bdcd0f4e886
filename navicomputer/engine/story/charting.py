"""The crew's map fills in as they travel, plot courses and buy charts."""

import heapq
from typing import Literal

from pydantic import Field

from navicomputer.engine.model.crew_chart import CrewChart
from navicomputer.engine.model.fields import Credits
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.regions import region_named
from navicomputer.galaxy.squares import squares_between
from navicomputer.refusal import Refusal

NEAREST_STARS, STARS_ON_A_CHART = 5, 20
"""How many of its neighbours in a star field are charted by visiting a star, and by buying a chart of it."""
Subject = Literal["system", "neighbourhood", "lane", "sector", "region"]


class Blank(Frozen):
    major_lanes: bool = False
    visited: tuple[str, ...] = ()


class Purchase(Frozen):
    of: Subject = Field(default="neighbourhood", title="A chart of")
    name: str = Field(min_length=1, max_length=200, title="Called")
    price: Credits = 0


@procedure("blank_crew_chart", "Start the crew's map nearly blank", campaign_wide=True)
def blank_crew_chart(play: Play, args: Blank) -> None:
    chart = play.world.chart
    lanes = [lane.name for lane in chart.lanes if args.major_lanes and lane.kind is Way.MAJOR]
    visited = filter(chart.systems.__contains__, args.visited)
    play.set(crew_chart=_with_surroundings(play.world, CrewChart().plus(lanes=lanes, systems=visited)))
    play.log(Kind.NOTE, "The crew's map now shows only what they have charted")


@procedure("fill_crew_chart", "Give the crew the whole map", campaign_wide=True)
def fill_crew_chart(play: Play) -> None:
    if play.world.state.crew_chart is not None:
        play.set(crew_chart=None)
        play.log(Kind.NOTE, "The crew's map now shows the whole chart")


def why_no_charts(world: World) -> str | None:
    return "The crew has the whole map already." if world.state.crew_chart is None else None


@procedure("buy_chart", "Buy a chart", campaign_wide=True)
def buy_chart(play: Play, args: Purchase) -> None:
    charted = play.world.state.crew_chart
    if charted is None:
        raise Refusal(str(why_no_charts(play.world)))
    name, more = _bought(play.world.chart, charted, args)
    if more == charted:
        raise Refusal(f"The crew has a chart of {name} already.")
    if args.price:
        play.do(effects.Pay(credits=args.price))
    play.set(crew_chart=more)
    play.announce(Kind.NOTE, f"Bought a chart of {name}" if args.price else f"Charted {name}")


def _bought(chart: Chart, charted: CrewChart, args: Purchase) -> tuple[str, CrewChart]:
    if args.of == "lane":
        lane = chart.find_lane(args.name)
        return f"the {lane}", charted.plus(lanes=[lane])
    if args.of == "sector":
        sector = _spelt(args, args.name, {system.sector for system in chart.systems.values()})
        return sector, charted.plus(sectors=[sector])
    if args.of == "region":
        names = {system.region_name for system in chart.systems.values()}
        region = _spelt(args, region_named(args.name) or args.name, names)
        return region, charted.plus(regions=[region])
    system = chart.find(args.name)
    if system.classified:
        raise Refusal(f"{system.name} is classified, so it is on no chart.")
    if args.of == "system":
        return system.name, charted.plus(systems=[system.id])
    return f"the space around {system.name}", _around(chart, charted, system, 1, STARS_ON_A_CHART)


def _spelt(args: Purchase, typed: str, names: set[str]) -> str:
    wanted = fold(typed).removesuffix(" sector")
    for name in sorted(filter(None, names)):
        if fold(name).removesuffix(" sector") == wanted:
            return name
    raise Refusal(f"No {args.of} is called {args.name!r}.")


def _around(chart: Chart, charted: CrewChart, place: Place, squares: int, stars: int) -> CrewChart:
    if centre := place.square:
        return charted.plus(squares=sorted(it for it in chart.squares if squares_between(it, centre) <= squares))
    known = (star for star in chart.systems.values() if not star.classified)
    return charted.plus(systems=[star.id for star in heapq.nsmallest(stars + 1, known, key=place.distance_to)])


def _with_surroundings(world: World, charted: CrewChart) -> CrewChart:
    """A crew that is lost learns nothing, or their map would show them where they are."""
    ship = world.ship
    if not ship.position_known:
        return charted
    if ship.course:
        charted = charted.plus(systems=[place.id for place in ship.course.route.places if place.id])
    return charted if ship.voyage else _around(world.chart, charted, ship.place, 0, NEAREST_STARS)


def chart_the_way(before: World, play: Play) -> None:
    """On any change to where the crew is, or to their course."""
    charted, was, ship = play.world.state.crew_chart, before.for_crew.ship, play.ship
    if charted is None or not play.world.crew_is_aboard:
        return
    changed = any(getattr(was, it) != getattr(ship, it) for it in ("place", "course", "position_known"))
    if changed and (more := _with_surroundings(play.world, charted)) != charted:
        play.do_unlisted(effects.Set(changes={"crew_chart": more}))


PROCEDURES = (blank_crew_chart, fill_crew_chart, buy_chart)
