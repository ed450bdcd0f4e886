"""What the chart says of a system, as the GM types it."""

from typing import Any

from pydantic import Field

from navicomputer.engine.model.fields import Name
from navicomputer.engine.model.world import World
from navicomputer.engine.story.territories import regions_of
from navicomputer.frozen import Frozen
from navicomputer.galaxy.places import System
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.squares import spot_for, square_at, square_named
from navicomputer.refusal import Refusal, checked


class _Named(Frozen):
    name: Name


class _OnGrid(_Named):
    square: str
    region: str | None = Field(default=None, description="With none, it takes that of its square.")
    sector: str = ""


class _InSpace(_Named):
    x: float = Field(title="X, in light years")
    y: float = Field(title="Y, in light years")
    z: float = Field(title="Z, in light years")


class _Facts(Frozen):
    aliases: str = Field(default="", title="Other names", description="With semicolons between them.")
    tags: str = Field(default="", description="With semicolons between them, such as Western Regions.")
    port: bool = Field(default=True, title="Has a port")
    charted: bool = True
    buoys: bool = Field(default=True, title="On the buoy network")
    classified: bool = False
    hidden: bool = Field(default=False, title="Hidden from the players")


class _GridSystem(_Facts, _OnGrid):
    pass


class _Star(_Facts, _InSpace):
    pass


def model_for(world: World) -> type[Frozen]:
    return _GridSystem if world.chart.kind == "grid" else _Star


def choices_for(world: World) -> dict[str, dict[str, str]]:
    return {"region": {str(name): str(name) for name in (*Region, *regions_of(world))}}


def values_of(world: World, system: System) -> dict[str, Any]:
    return system.model_dump(mode="json") | {
        "square": str(system.square or ""),
        "region": system.region_name or None,
        "aliases": "; ".join(system.aliases),
        "tags": "; ".join(system.tags),
        "hidden": system.id in world.state.edits.hidden.systems,
    }


def facts_from(
    world: World, values: dict[str, Any], spot: tuple[float, float] | None, old: System | None = None
) -> dict[str, Any]:
    """The arguments for adding or editing it. It is put at `spot` if that is in the square that was typed."""
    entered = checked(model_for(world), values)
    facts: dict[str, Any] = dict(entered) | {name: split(getattr(entered, name), ";") for name in ("aliases", "tags")}
    if isinstance(entered, _OnGrid):
        square = square_named(facts.pop("square"))
        if square is None:
            raise Refusal(f"{entered.square!r} is not a square. Write it like R-16.")
        if own := regions_of(world).get(entered.region or ""):
            standard = old.region if old and old.own_region == own.name else own.counts_as
            facts |= {"region": standard, "own_region": own.name}
        facts["x"], facts["y"] = spot if spot and square_at(*spot) == square else spot_for(entered.name, square)
    return facts


def split(text: str, separator: str) -> list[str]:
    return [part.strip() for part in text.split(separator) if part.strip()]
