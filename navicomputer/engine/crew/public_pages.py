"""The half of each dossier that the crew may read."""

from functools import lru_cache

from navicomputer.engine.crew.view import PublicPage
from navicomputer.engine.model.dossiers import charted_page, described, dossier_of, page_of
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.known_world import KnownWorld, keeps_its_port_secret
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.pages import Page, PortClass
from navicomputer.galaxy.places import System


def public_page(world: World, system: System) -> PublicPage:
    dossier = dossier_of(world.state, system)
    return _public(system, Page(description=dossier.description, holder=dossier.holder, port=dossier.port))


def _public(system: System, page: Page) -> PublicPage:
    port = page.port if system.port else PortClass.NONE
    facts = (port.label if port and not keeps_its_port_secret(system) else "", page.holder and f"Held by {page.holder}")
    return PublicPage(" · ".join(filter(None, facts)), page.description or "")


def pages_on_the_map(world: World, picked: System | None = None) -> dict[int, PublicPage]:
    """By position in the map's columns, for those that anyone has written about. The picked one has its territory."""
    chart = KnownWorld.of(world).chart
    positions, charted = _charted(chart)
    written = (chart.systems[system] for system in world.state.dossiers if system in positions)
    pages = charted | {positions[system.id]: _public(system, page_of(world.state, system)) for system in written}
    if picked and picked.id in positions:
        held = page_of(world.state, picked).but(holder=dossier_of(world.state, picked).holder)
        pages[positions[picked.id]] = _public(picked, held)
    # A blank page would tell that the GM has written something secret there.
    return {position: page for position, page in pages.items() if any(page)}


@lru_cache(maxsize=1)
def _charted(chart: Chart) -> tuple[dict[str, int], dict[int, PublicPage]]:
    positions = {system: position for position, system in enumerate(chart.systems)}
    return positions, {positions[system.id]: _public(system, charted_page(system)) for system in described(chart)}


def chart_to_export(world: World) -> Chart:
    """The players' chart, with the public half of each dossier. Tags are the GM's own notes."""
    known = KnownWorld.of(world).chart
    written = {system.id for system in described(known)} | world.state.dossiers.keys()

    def shown(system: System) -> System:
        page = page_of(world.state, system) if system.id in written else Page()
        public = Page(description=page.description, holder=page.holder, port=page.port)
        # Even an empty page would add columns to the file, and so show that a secret has been written.
        kept = None if public == Page() else public
        return system.model_copy(update={"tags": (), "page": kept}) if system.tags or system.page != kept else system

    return Chart(known.kind, map(shown, known.systems.values()), known.lanes)
