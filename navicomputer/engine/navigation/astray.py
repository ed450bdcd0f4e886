"""Where a ship comes out when its jump goes badly astray."""

import math
from collections.abc import Mapping, Sequence

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.requests import Choose, Steps
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.squares import square_at, squares_between
from navicomputer.galaxy.vectors import Vector

SUGGESTIONS = 5
MOST_OFFERED = 12
SPREAD = 2
"""How many squares beyond the least a suggestion may lie, where the chart has enough systems there."""


def here(world: World) -> Place:
    """Where the ship really is, in hyperspace or out of it."""
    return world.chart.deep_space(*world.position(world.now)) if world.ship.voyage else world.ship.place


def far_from(play: Play, aim: Place, least: int) -> Steps[Place]:
    """The GM's pick of a few systems, or deep space, at least that many squares off or as far as the chart allows.

    They are the nearest such to where the ship really is, so that going astray is no shortcut.
    """
    chart, diagonal, ship = play.world.chart, play.world.house.diagonal, here(play.world)
    aimed, reached = square_at(aim.x, aim.y), square_at(ship.x, ship.y)
    off = {square: squares_between(aimed, square, diagonal) for square in sorted(chart.squares)}
    least = min(least, max(off.values()))
    away = {square: squares_between(reached, square, diagonal) for square in off if off[square] >= least}
    least, squares, known = min(away.values()), list(away), (aim.id, ship.id)
    systems = [s for at in squares for s in chart.by_square.get(at, ()) if s.id not in known and not s.classified]
    nearest = sorted(away[s.square] for s in systems if s.square)[:SUGGESTIONS]
    most = max([least + SPREAD, *nearest])
    squares = [square for square in squares if away[square] <= least + SPREAD]
    systems = [s for s in systems if s.square and away[s.square] <= most]
    places = []
    for _ in range(min(SUGGESTIONS, len(systems))):
        places.append(systems.pop((yield from play.pick("astray", len(systems)))).place)
    places.append(chart.deep_space(*squares[(yield from play.pick("astray", len(squares)))].centre))
    by_name = {place.id or place.name: place for place in places}
    options = {name: f"{place.name}, {place.address}" if place.id else name for name, place in by_name.items()}
    return (yield from _or_any_world(play, "emerge", "Where the ship comes out", options, by_name))


def _or_any_world(
    play: Play, name: str, label: str, options: Mapping[str, str], places: Mapping[str, Place]
) -> Steps[Place]:
    systems = play.world.chart.systems
    chosen = str((yield Choose(name, label, options, anywhere=systems)).value)
    return systems[chosen].place if chosen in systems else places[chosen]


def unless_overruled(play: Play, place: Place) -> Steps[Place]:
    """Where chance has put the ship, or any world that the GM prefers."""
    return (yield from _or_any_world(play, "thrown-to", "Where the ship comes out", {"": place.name}, {"": place}))


def systems_near(world: World, end: Place, aim: Place, squares: int | None = None) -> list[Place]:
    """Any but `aim` or a classified one, nearest to `end` first. With none in range, the nearest beyond it."""
    open_to_all = (s for s in world.chart.systems.values() if s.id != aim.id and not s.classified)
    others: list[Place] = sorted(open_to_all, key=end.distance_to)
    if squares is None:
        return others or [aim]
    diagonal = world.house.diagonal
    near = [s for s in others if s.square and end.square and squares_between(s.square, end.square, diagonal) <= squares]
    return near or others[:1] or [aim]


def wrong_systems(world: World, end: Place) -> list[Place]:
    """The few nearest to `end`, but for the one that the ship is bound for, or is at."""
    course = world.ship.course
    aim = course.route.destination if course and world.ship.voyage else world.ship.place
    return systems_near(world, end, aim)[:MOST_OFFERED]


def one_of(play: Play, places: Sequence[Place]) -> Steps[Place]:
    """By chance, unless the GM prefers another. The first few are suggested."""
    drawn = places[(yield from play.pick("off-course", len(places)))]
    offered = {place.id or "": place for place in (drawn, *places[:MOST_OFFERED])}
    names = {key: place.name for key, place in offered.items()}
    return (yield from _or_any_world(play, "comes-out", "The jump ends at", names, offered))


def throw_off_course(play: Play, least: int) -> Steps[None]:
    """At least that many squares from where the ship is bound, or from where it is if it has no course."""
    aim = play.ship.course.route.destination if play.ship.course else play.ship.place
    if play.ship.voyage:
        play.do(effects.DropOut())
    come_out_at(play, (yield from far_from(play, aim, least)))


def come_out_at(play: Play, place: Place, on_the_way: bool = False) -> None:
    """Unlike an arrival, this leaves a ship in deep space the data of the course that it was on."""
    stranded = [record for record in play.ship.data if record.while_stranded and not place.id]
    play.do(
        effects.Relocate(place=place, on_the_way=on_the_way), *(effects.AddData(record=record) for record in stranded)
    )
    play.announce(Kind.TRAVEL, f"The ship came out at {place.name}")


def throw_anywhere(play: Play, drawn_as: str) -> Steps[None]:
    """To any square that has a system in it."""
    squares = sorted(play.world.chart.by_square)
    square = squares[(yield from play.pick(drawn_as, len(squares)))]
    place = yield from unless_overruled(play, play.world.chart.deep_space(*square.centre))
    play.do(effects.Relocate(place=place))
    play.announce(Kind.TRAVEL, f"The ship was thrown out at {place.name if place.id else square}")


def knock_aside(play: Play) -> Steps[None]:
    """In a system it is only a lurch; between the stars it lands the ship in the next square."""
    if play.world.system:
        return
    if play.ship.voyage:
        play.do(effects.DropOut())
    chart, own = play.world.chart, square_at(play.ship.place.x, play.ship.place.y)
    around = [square for square in sorted(chart.squares) if squares_between(own, square) == 1] or [own]
    square = around[(yield from play.pick("astray", len(around)))]
    come_out_at(play, chart.deep_space(*square.centre), on_the_way=True)


def any_direction(play: Play) -> Steps[Vector]:
    """Uniform on the sphere: bands of equal height have equal area."""
    height = 2 * (yield from play.fraction("direction")) - 1
    return Vector.toward(360 * (yield from play.fraction("direction")), math.degrees(math.asin(height)))
