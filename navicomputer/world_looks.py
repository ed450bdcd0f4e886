"""How a place looks from orbit. Anyone who is there can see all of it."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from navicomputer.frozen import Frozen

Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
MOST_SUNS, MOST_MOONS = 4, 99


class Terrain(StrEnum):
    """Each is also the tag that gives a system that look."""

    TEMPERATE = "temperate"
    OCEAN = "ocean"
    FOREST = "forest"
    DESERT = "desert"
    ICE = "ice"
    BARREN = "barren"
    VOLCANIC = "volcanic"
    CITY = "city"
    GAS_GIANT = "gas giant"
    ICE_GIANT = "ice giant"


class Body(StrEnum):
    """What a ship arrives at."""

    PLANET = "planet"
    MOON = "moon"
    STATION = "station"
    ASTEROIDS = "asteroid base"
    NEBULA = "nebula"
    BLACK_HOLES = "black holes"
    STAR = "star"
    """The first of its suns, with no world in sight."""

    @property
    def can_be_landed_on(self) -> bool:
        return self in (Body.PLANET, Body.MOON, Body.STATION, Body.ASTEROIDS)


class Setting(StrEnum):
    """Where in a system the ship is."""

    SPACE = "space"
    GROUND = "ground"
    HANGAR = "hangar"


class Sun(StrEnum):
    YELLOW = "yellow"
    WHITE = "white"
    ORANGE = "orange"
    RED = "red"
    BLUE = "blue"
    WHITE_DWARF = "white dwarf"
    BROWN_DWARF = "brown dwarf"

    @property
    def colour(self) -> str:
        return _SUNLIGHT[self]


_SUNLIGHT = dict(zip(Sun, ("#ffe9a8", "#f6f8ff", "#ffb060", "#ff6a4a", "#a8c8ff", "#dce8ff", "#b8345a"), strict=True))


class Globe(Frozen):
    terrain: Terrain = Terrain.TEMPERATE
    colours: tuple[Colour, ...] = Field(default=(), max_length=8)
    """Of the ground from the lowest to the highest, or of a giant's bands. With none, it has its terrain's."""
    air: Colour | None = None
    """The glow of the atmosphere, where it isn't its terrain's."""
    rings: bool = False


class WorldLook(Globe):
    body: Body = Body.PLANET
    suns: tuple[Sun, ...] = Field(default=(Sun.YELLOW,), max_length=MOST_SUNS)
    moons: int = Field(default=0, ge=0, le=MOST_MOONS)
    orbits: Globe | None = None
    """The planet that a moon or a station goes round."""
    station: bool = False
    """There is a station or a shipyard in orbit."""
    traffic: int = Field(default=0, ge=0, le=5)
    """How busy the port is, from 0 with none to 5 at the busiest. It follows from the port's class."""


_SEAS = ("#04173d", "#06245a", "#0a3a7c", "#146394")
_GROUND_AND_AIR = {
    Terrain.TEMPERATE: ((*_SEAS, "#4d7a3c", "#38602c", "#94865a", "#e8ecec"), "#5aa9ff"),
    Terrain.OCEAN: ((*_SEAS, "#1f93ad", "#8fd0b8"), "#5ac4ff"),
    Terrain.FOREST: (("#052630", "#0a4550", "#1c5c34", "#3a7d34", "#86a04c", "#c5c48a"), "#6fe8cf"),
    Terrain.DESERT: (("#4a2412", "#8f4e26", "#c98848", "#e6b878", "#f5dfb0"), "#ffb27a"),
    Terrain.ICE: (("#173a5c", "#4f86ad", "#a9cde2", "#eef7fb", "#ffffff"), "#a5dcff"),
    Terrain.BARREN: (("#1c1b1f", "#45403f", "#7a726b", "#a9a095", "#d6cfc4"), "#1c2028"),
    Terrain.VOLCANIC: (("#0c0606", "#241210", "#3a221c", "#5a4038"), "#ff5a2a"),
    Terrain.CITY: (("#141826", "#2f3447", "#575668", "#8f8790"), "#9fb4ff"),
    Terrain.GAS_GIANT: (("#4f2a1a", "#a5653a", "#ecd2a8", "#c08552", "#fff1d6"), "#ffd2a0"),
    Terrain.ICE_GIANT: (("#171a52", "#3345a0", "#7f9fe6", "#4c5cc0", "#dfe4ff"), "#93a8ff"),
}


def colours_of(globe: Globe) -> tuple[str, ...]:
    return globe.colours or _GROUND_AND_AIR[globe.terrain][0]


def air_of(globe: Globe) -> str:
    return globe.air or _GROUND_AND_AIR[globe.terrain][1]
