"""What a crew can do between the jumps of a journey."""

from pydantic import Field

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import ports
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import needs_realspace
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Amount, Steps
from navicomputer.engine.rulekit import checks
from navicomputer.frozen import Frozen
from navicomputer.gametime import duration
from navicomputer.marks import SystemId
from navicomputer.refusal import Refusal
from navicomputer.rulesets.mm3e.checks import degrees
from navicomputer.rulesets.mm3e.flying.voyage import LONGEST_SUBLIGHT, needs_journey
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.journeys import journey, starhop
from navicomputer.rulesets.mm3e.ship import crew, systems

_MOST_OFFERED = 8


class JumpsToGo(Frozen):
    count: int = Field(default=1, ge=1, le=journey.MOST_JUMPS, title="Jumps to go, with any under way")


class Haven(Frozen):
    system: SystemId


@procedure("full_stop", "Come to a full stop", Group.TRAVEL, needs=needs_realspace)
def full_stop(play: Play) -> None:
    if not starhop.earlier_hops(play.world):
        raise Refusal("The astrogator has no starhop penalty to shake off.")
    seconds = starhop.rest_needed(play.world)
    play.do(effects.TakeTime(seconds=seconds), effects.SetAlert(alert=None))
    play.announce(Kind.TRAVEL, f"Came to a full stop for {duration(seconds)}, which clears the starhop penalty")


@procedure("change_course", "Give up the course and begin again", Group.TRAVEL, needs=needs_journey)
def change_course(play: Play) -> None:
    needs_realspace(play.world)
    play.do(effects.LayCourse(course=None))
    play.announce(Kind.TRAVEL, "Gave up the course")
    journey.give_up(play)


def _jumps_to_go(world: World) -> Values:
    trek = journey.under_way(world)
    return {"count": trek.to_go} if trek else {}


@procedure("set_jumps_to_go", "Set the jumps to go", Group.GM, needs=needs_journey, suggests=_jumps_to_go)
def set_jumps_to_go(play: Play, args: JumpsToGo) -> None:
    trek = journey.under_way(play.world)
    assert trek
    play.remember(journey=trek.but(to_go=args.count))
    play.log(Kind.NOTE, f"{trek.noun.capitalize()}s to go: {trek.to_go} → {args.count}")


def _outlook(world: World) -> str:
    """What a review has to go on. It changes with each jump and stop, and with each square flown into."""
    ship = world.ship
    return f"{ship.place.point} {bool(ship.voyage)} {world.chart.deep_space(*world.position(world.now)).square}"


def _needs_something_to_review(world: World) -> None:
    if world.system:
        raise Refusal(f"The ship is at {world.system.name}, not in deep space.")
    if reason := systems.immobile(world):
        raise Refusal(reason)
    if world.memory(journey.Memory).fruitless_review == _outlook(world):
        raise Refusal("The course has been reviewed from here already. That stands until the ship has moved on.")


@procedure("break_off", "Break off to look for new data", Group.TRAVEL, needs=_needs_something_to_review)
def break_off(play: Play) -> Steps[None]:
    rules, astrogator = play.world.rules(Rules), crew.astrogator(play.world)
    havens = ports.havens(play.world, rules.break_off_squares)[:_MOST_OFFERED]
    if astrogator is None:
        raise Refusal(crew.NOBODY_FIT)
    bonus = checks.bonus(play.world, astrogator, "perception")
    review = yield from degrees.check(play, "review", "Reviewing the course", bonus, rules.notice_dc)
    # The crew can't tell an empty sky from one that they misread.
    if not (review.passed and havens):
        play.announce(Kind.TRAVEL, f"{astrogator.name} found no port or major lane within reach")
        play.remember(fruitless_review=_outlook(play.world))
        if not play.ship.voyage:
            play.do(effects.TakeTime(seconds=rules.plot_time))
        return
    chosen = yield from play.choose("haven", "Break off toward", {system.id: system.name for system in havens})
    asked = Amount("sublight", "Sublight time", min(rules.break_off_time, LONGEST_SUBLIGHT), 0, LONGEST_SUBLIGHT, True)
    seconds = yield from play.amount(asked)
    play.do(effects.DropOut(keep_course=False) if play.ship.voyage else effects.LayCourse(course=None))
    journey.give_up(play)
    play.announce(
        Kind.TRAVEL, f"Broke off toward {play.world.chart.find(chosen).name}, {duration(seconds)} at sublight"
    )
    play.finish_after(seconds, reach_haven(system=chosen))


@procedure("reach_haven", "Sublight flight")
def reach_haven(play: Play, args: Haven) -> None:
    system = play.world.chart.find(args.system)
    play.do(effects.Relocate(place=system.place), effects.SetAlert(alert=None))
    play.leave_scene()
    play.announce(Kind.TRAVEL, f"Reached {system.name} at sublight")


PROCEDURES = (full_stop, change_course, break_off, reach_haven, set_jumps_to_go)
