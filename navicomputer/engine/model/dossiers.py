"""A system's dossier: the GM's page, over the chart's, over the one that ships for a world of that name."""

import tomllib
import zlib
from functools import cache, lru_cache
from typing import Any

from navicomputer.engine.model.state import GameState
from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.pages import Page, PortClass
from navicomputer.galaxy.places import System
from navicomputer.galaxy.territories import holders, public
from navicomputer.marks import PictureId
from navicomputer.resources import RESOURCES
from navicomputer.world_looks import Body, Sun, Terrain, WorldLook

_BROWN_DWARF_SURVEYS = ("wise", "2mass", "ugps")
_BLANK = Page()
_COMMON = (
    Terrain.TEMPERATE,
    Terrain.OCEAN,
    Terrain.FOREST,
    Terrain.DESERT,
    Terrain.ICE,
    Terrain.BARREN,
    Terrain.ICE_GIANT,
)


def star_look(name: str) -> WorldLook:
    usual = Sun.BROWN_DWARF if name.casefold().startswith(_BROWN_DWARF_SURVEYS) else Sun.RED
    return WorldLook(body=Body.STAR, suns=_listed().get(fold(name), (usual,)))


@cache
def _listed() -> dict[str, list[str]]:
    listed = tomllib.loads((RESOURCES / "star_colours.toml").read_text(encoding="utf-8"))
    return {fold(name): suns for name, suns in listed.items()}


class Dossier(Frozen):
    description: str
    """What the crew knows. Only `secrets` is kept from them."""
    secrets: str
    holder: str
    port: PortClass
    look: WorldLook
    picture: PictureId | None


def dossier_of(state: GameState, system: System) -> Dossier:
    page = page_of(state, system)
    port = _class_of(page, system)
    look = page.look or (_look_by_name if system.square else star_look)(system.name)
    return Dossier(
        description=page.description or "",
        secrets=page.secrets or "",
        holder=page.holder or next((each.name for each in holders(public(state.territories), system)), ""),
        port=port,
        look=look.but(traffic=0 if system.classified else port.rank),
        picture=page.picture,
    )


def port_class(state: GameState, system: System | None) -> PortClass:
    """It is NONE in deep space, and just where the chart says that there is no port."""
    return _class_of(page_of(state, system), system) if system else PortClass.NONE


def page_of(state: GameState, system: System) -> Page:
    under, written = charted_page(system), state.dossiers.get(system.id)
    return written.over(under) if written else under


def charted_page(system: System) -> Page:
    """Without the GM's changes."""
    page = shipped_page(system.name)
    tags = {tag.casefold() for tag in system.tags}
    tagged = next((terrain for terrain in Terrain if terrain in tags), None) if tags else None
    if tagged and not (page.look and page.look.terrain is tagged):
        page = page.but(look=(page.look or _look_by_name(system.name)).but(terrain=tagged, colours=(), air=None))
    return system.page.over(page) if system.page else page


@lru_cache(maxsize=2)
def described(chart: Chart) -> list[System]:
    """The systems that have a page before the GM has written any."""
    shipped = _shipped()
    return [system for system in chart.systems.values() if system.page or fold(system.name) in shipped]


def with_own_pages(state: GameState, chart: Chart) -> Chart:
    """To export, with the GM's pages laid over the chart's. Pictures stay in the campaign."""
    written = ((chart.systems[key], page) for key, page in state.dossiers.items() if key in chart.systems)
    changed = {it.id: it.but(page=page.over(it.page or _BLANK).but(picture=None)) for it, page in written}
    return Chart(chart.kind, (chart.systems | changed).values(), chart.lanes) if changed else chart


def shipped_page(name: str) -> Page:
    key = fold(name)
    return _shipped_page(key) if key in _shipped() else _BLANK


def _class_of(page: Page, system: System) -> PortClass:
    if not system.port:
        return PortClass.NONE
    return PortClass.STANDARD if page.port in (None, PortClass.NONE) else page.port


def _look_by_name(name: str) -> WorldLook:
    """For a world that nobody has described, so that it is the same at every visit."""
    chance, terrain = divmod(zlib.crc32(name.casefold().encode()), len(_COMMON))
    return WorldLook(terrain=_COMMON[terrain], moons=chance % 3, rings=chance % 11 == 0)


@cache
def _shipped() -> dict[str, dict[str, Any]]:
    listed = tomllib.loads((RESOURCES / "dossiers.toml").read_text(encoding="utf-8"))
    return {fold(each): entry for name, entry in listed.items() for each in (name, *entry.pop("also", ()))}


@cache
def _shipped_page(key: str) -> Page:
    look = dict(_shipped()[key])
    description, port = look.pop("text", None), look.pop("port", None)
    return Page(description=description, port=port, look=look or None)
