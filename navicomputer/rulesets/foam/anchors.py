"""Bodies heavy enough to anchor a coordinate: adding, moving and breaking them."""

from typing import Annotated

from pydantic import AfterValidator, Field

from navicomputer.engine import effects
from navicomputer.engine.fields import Name, SystemName
from navicomputer.engine.log import Kind
from navicomputer.engine.play import Play
from navicomputer.engine.procedure import Group, Steps, procedure
from navicomputer.engine.world import World
from navicomputer.frozen import Frozen
from navicomputer.galaxy.names import fold
from navicomputer.refusal import Refusal
from navicomputer.rulesets.foam import berth, tome
from navicomputer.rulesets.foam.entries import unused_name
from navicomputer.rulesets.foam.sheet import Options
from navicomputer.rulesets.foam.tome import Body, Matter, Piece

LIGHTEST = 1e20


def _heavy_enough(mass: float) -> float:
    if mass < LIGHTEST:
        raise ValueError("an anchor weighs at least 1e20 kg, which is 100 quintillion")
    return mass


class NewBody(Frozen):
    name: Name = Field(title="Name")
    system: SystemName = Field(title="System")
    mass: Annotated[float, AfterValidator(_heavy_enough)] = Field(
        default=6e24, title="Mass in kg", description="At least 1e20. The Earth is 6e24."
    )


class Move(Frozen):
    system: SystemName = Field(title="To")


class Break(Frozen):
    percent: float = Field(default=100, gt=0, le=100, title="Percent of it that breaks away")
    system: SystemName = Field(default="", title="Carried off to", description="Leave it empty if it stays nearby.")
    debris: bool = Field(default=False, title="Debris fills its orbits")


def _bodies(world: World) -> dict[str, Body]:
    """Even those whose star has gone from the chart, so that they can be moved to another."""
    return {body.name: body for body in tome.tome_of(world).bodies}


def _needs_a_body(world: World) -> None:
    if not _bodies(world):
        raise Refusal("Add a body first. A star is moved on the chart itself.")


def _choose_body(play: Play) -> Steps[Body]:
    bodies = _bodies(play.world)
    labels = {name: f"{name} ({body.system}), {body.mass * body.left:.3g} kg" for name, body in bodies.items()}
    return bodies[(yield from play.choose("body", "Which body?", labels))]


def _replace(play: Play, body: Body) -> None:
    tome.rewrite(play, bodies=tuple(body if b.name == body.name else b for b in tome.tome_of(play.world).bodies))


@procedure("Add a body", Group.GM)
def add_body(play: Play, args: NewBody) -> None:
    bodies, star = tome.tome_of(play.world).bodies, play.world.chart.find(args.system)
    name = unused_name(args.name, [*(body.name for body in bodies), *play.world.chart.systems])
    tome.rewrite(play, bodies=(*bodies, Body(name=name, mass=args.mass, system=star.id)))
    play.log(Kind.DATA, f"{name}, at {star.name}, can now anchor coordinates")


@procedure("Move a body", Group.GM, needs=_needs_a_body)
def move_body(play: Play, args: Move) -> Steps[None]:
    star = play.world.chart.find(args.system)
    body = yield from _choose_body(play)
    if body.system == star.id:
        raise Refusal(f"{body.name} is at {star.name} already.")
    _replace(play, body.but(system=star.id))
    if (here := berth.berth_of(play.world)).anchor == body.name:
        berth.settle(play, here.but(anchor=None))
    anchored = {fold(each.name) for each in tome.tome_of(play.world).coordinates if each.anchor == body.name}
    if (plan := play.world.state.plan) and fold(plan.read(Options).coordinate) in anchored:
        play.do(effects.SetPlan(trip=plan.but(destination=star.id)))
    play.log(Kind.DATA, f"{body.name} is now at {star.name}, and its coordinates lead there")


@procedure("Break a body", Group.GM, needs=_needs_a_body)
def break_body(play: Play, args: Break) -> Steps[None]:
    away = play.world.chart.find(args.system).id if args.system.strip() else None
    body = yield from _choose_body(play)
    if not body.left:
        raise Refusal(f"Nothing is left of {body.name} to break.")
    body = body.but(lost=(*body.lost, Piece(system=away or body.system, share=body.left * args.percent / 100)))
    _replace(play, body)
    if args.debris:
        strewn = (
            each.but(matter=Matter.LOOSE, clearance=0)
            if (each.anchor, each.matter) == (body.name, Matter.NONE)
            else each
            for each in tome.tome_of(play.world).coordinates
        )
        tome.rewrite(play, coordinates=tuple(strewn))
    follow = "follow its centre of mass" if body.left < tome.STILL_WHOLE else "stay with the rest"
    play.log(Kind.DATA, f"{body.name} has lost {100 * (1 - body.left):g}% of itself. Its coordinates {follow}")


PROCEDURES = (add_body, move_body, break_body)
