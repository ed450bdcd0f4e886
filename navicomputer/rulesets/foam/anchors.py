"""Bodies heavy enough to anchor a coordinate: adding, moving and breaking them."""

from typing import Annotated

from pydantic import AfterValidator, Field

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.fields import Name, SystemName
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.frozen import Frozen
from navicomputer.galaxy.names import fold, unused_name
from navicomputer.refusal import Refusal
from navicomputer.rulesets.foam import berth, tome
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


class WhichBody(Frozen):
    body: str = Field(default="", title="Body")
    """Asked for afterwards if it is empty."""


_KNOWN = Field(default=False, title="The crew knows", description="If not, they learn of it when they jump there.")


class Move(WhichBody):
    system: SystemName = Field(title="To")
    known: bool = _KNOWN


class Break(WhichBody):
    percent: float = Field(default=100, gt=0, le=100, title="Percent of it that breaks away")
    system: SystemName = Field(default="", title="Carried off to", description="Leave it empty if it stays nearby.")
    debris: bool = Field(default=False, title="Debris fills its orbits")
    known: bool = _KNOWN


def _bodies(world: World) -> dict[str, Body]:
    """Even those whose star has gone from the chart, so that they can be moved to another."""
    return {body.name: body for body in tome.tome_of(world).bodies}


_needs_a_body = requires(_bodies, "Add a body first. A star is moved on the chart itself.")


def _choices(world: World) -> dict[str, dict[str, str]]:
    bodies = _bodies(world).values()
    return {"body": {body.name: f"{body.name} ({body.system}), {body.mass * body.left:.3g} kg" for body in bodies}}


def _choose_body(play: Play, args: WhichBody) -> Steps[Body]:
    bodies = _bodies(play.world)
    name = args.body or (yield from play.choose("body", "Which body?", _choices(play.world)["body"]))
    if name not in bodies:
        raise Refusal(f"The tome has no body called {name!r}.")
    return bodies[name]


def _in_sight(world: World, body: Body) -> bool:
    return not world.ship.voyage and berth.berth_of(world).anchor == body.name


def _tell_the_crew(play: Play, body: Body) -> None:
    tome.reveal(play, body.name)
    anchored = {fold(each.name) for each in tome.tome_of(play.world).coordinates if each.anchor == body.name}
    if (plan := play.ship.plan) and fold(plan.read(Options).coordinate) in anchored:
        play.set_ship(plan=plan.but(destination=tome.star_of(play.world, body.name)))


def _replace(play: Play, body: Body) -> None:
    tome.rewrite(play, bodies=tuple(body if b.name == body.name else b for b in tome.tome_of(play.world).bodies))


@procedure("add_body", "Add a body", Group.GM)
def add_body(play: Play, args: NewBody) -> None:
    bodies, star = tome.tome_of(play.world).bodies, play.world.chart.find(args.system)
    name = unused_name(args.name, [*tome.body_names(play.world), *whole_chart(play.world).systems])
    tome.rewrite(play, bodies=(*bodies, Body(name=name, mass=args.mass, system=star.id)))
    play.log(Kind.DATA, f"{name}, at {star.name}, can now anchor coordinates")


@procedure("move_body", "Move a body", Group.GM, needs=_needs_a_body, choices=_choices)
def move_body(play: Play, args: Move) -> Steps[None]:
    star = play.world.chart.find(args.system)
    body = yield from _choose_body(play, args)
    if body.system == star.id and not (args.known and body.believed):
        raise Refusal(f"{body.name} is at {star.name} already.")
    _replace(play, body.changed_in_secret(system=star.id))
    # A crew in orbit sees the body go, but not where to.
    if body.system != star.id and (here := berth.berth_of(play.world)).anchor == body.name:
        berth.settle(play, here.but(anchor=None))
    if args.known:
        _tell_the_crew(play, body)
    secretly = "" if args.known else ", unknown to the crew"
    play.log(Kind.DATA, f"{body.name} is now at {star.name}, and its coordinates lead there{secretly}")


@procedure("break_body", "Break a body", Group.GM, needs=_needs_a_body, choices=_choices)
def break_body(play: Play, args: Break) -> Steps[None]:
    away = play.world.chart.find(args.system).id if args.system.strip() else None
    body = yield from _choose_body(play, args)
    if not body.left:
        raise Refusal(f"Nothing is left of {body.name} to break.")
    piece = Piece(system=away or body.system, share=body.left * args.percent / 100)
    body = body.changed_in_secret(lost=(*body.lost, piece))
    _replace(play, body)
    if args.debris:
        strewn = (
            each.but(matter=Matter.LOOSE, clearance=0, unseen=True)
            if (each.anchor, each.matter) == (body.name, Matter.NONE)
            else each
            for each in tome.tome_of(play.world).coordinates
        )
        tome.rewrite(play, coordinates=tuple(strewn))
    if args.known or _in_sight(play.world, body):
        _tell_the_crew(play, body)
    follow = "follow its centre of mass" if body.left < tome.STILL_WHOLE else "stay with the rest"
    play.log(Kind.DATA, f"{body.name} has lost {100 * (1 - body.left):g}% of itself. Its coordinates {follow}")


PROCEDURES = (add_body, move_body, break_body)
