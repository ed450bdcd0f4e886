"""The Destiny pool. A point that one side spends goes over to the other."""

from typing import Annotated

from pydantic import Field

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.status import Fact
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal

MOST_POINTS = 40
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]


class Pool(Frozen):
    """While it is empty, the table keeps its own."""

    light: Points = Field(default=0, title="Light side, the crew's")
    dark: Points = Field(default=0, title="Dark side, yours")

    def __str__(self) -> str:
        return f"{self.light} light, {self.dark} dark"


class CampaignMemory(Frozen):
    destiny: Pool = Field(default_factory=Pool)


def _pool(world: World) -> Pool:
    return world.campaign_memory(CampaignMemory).destiny


def _is_kept(world: World) -> bool:
    return _pool(world) != Pool()


def shown(world: World) -> list[Fact]:
    return [Fact(label="Destiny", value=str(_pool(world)))] if _is_kept(world) else []


def spend(play: Play, light: bool, dark: bool) -> None:
    """Neither side can spend the point that the other has just flipped. A ship of the hangar has no part in it."""
    pool = _pool(play.world)
    if not ((light or dark) and _is_kept(play.world) and play.world.crew_is_aboard):
        return
    if light > pool.light or dark > pool.dark:
        raise Refusal(f"The Destiny pool has no {'light' if light > pool.light else 'dark'} side point to spend.")
    _keep(play, Pool(light=pool.light - light + dark, dark=pool.dark - dark + light), "Destiny is spent")


def _keep(play: Play, pool: Pool, told: str) -> None:
    play.remember_of_campaign(destiny=pool)
    play.announce(Kind.SHIP, f"{told}: {pool}")


def _as_it_is(world: World) -> Values:
    return _pool(world).model_dump()


_KEPT = requires(_is_kept, "Set the Destiny pool first.")


@procedure("set_destiny", "Set the Destiny pool", Group.GM, suggests=_as_it_is, campaign_wide=True)
def set_destiny(play: Play, args: Pool) -> None:
    if args.light + args.dark > MOST_POINTS:
        raise Refusal(f"The Destiny pool holds {MOST_POINTS} points at most.")
    _keep(play, args, "The Destiny pool")


@procedure("spend_light_side", "Flip a light side point", Group.GM, needs=_KEPT, campaign_wide=True)
def spend_light_side(play: Play) -> None:
    spend(play, light=True, dark=False)


@procedure("spend_dark_side", "Flip a dark side point", Group.GM, needs=_KEPT, campaign_wide=True)
def spend_dark_side(play: Play) -> None:
    spend(play, light=False, dark=True)


PROCEDURES = (set_destiny, spend_light_side, spend_dark_side)
