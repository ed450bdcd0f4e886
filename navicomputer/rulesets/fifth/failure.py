"""The three grades of failure."""

from navicomputer.engine.model.dice import d
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.status import Condition
from navicomputer.engine.model.terms import plain
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import astray, flight
from navicomputer.engine.procedures.needs import barred_by
from navicomputer.engine.procedures.play import Play, working
from navicomputer.engine.procedures.playable import OwnOutcome
from navicomputer.engine.procedures.requests import Rolled, Steps
from navicomputer.engine.rulekit import drives, mishaps
from navicomputer.frozen import Frozen
from navicomputer.gametime import MINUTE, duration
from navicomputer.rulesets.fifth import KEY
from navicomputer.rulesets.fifth.plots import Memory
from navicomputer.rulesets.fifth.sheet import Rules

WAIT = d(6)


TABLE = mishaps.printed_table(KEY, "mishaps")
DAMAGED, DESTROYED, FAR_OFF, BOTH = TABLE.picks
AT_ONCE, ON_ARRIVAL = (DAMAGED, DESTROYED), (FAR_OFF, BOTH)
"""A row of the GM's own strikes on the way."""


def how_missed(rolled: Rolled) -> str:
    return f"The check, {working(rolled)} against DC {plain(rolled.target or 0)}, missed by {-rolled.margin}"


class Miss(Frozen):
    by: int
    risky: bool

    def is_for_the_gm(self, world: World) -> bool:
        return self.risky or self.by >= world.rules(Rules).disaster_from


def judge(play: Play, miss: Miss, check: str) -> Steps[str | None]:
    """Returns None where the ship merely doesn't jump."""
    lesser = DAMAGED if miss.by >= play.world.rules(Rules).damage_from else None
    if not miss.is_for_the_gm(play.world):
        return lesser
    names = play.world.table(TABLE).names
    disasters = {key: name for key, name in names.items() if key != DAMAGED}
    options = {"lesser": names[lesser] if lesser else "No jump"} | disasters
    label = f"{check}{' on a risky jump' if miss.risky else ''}. What happens?"
    chosen = yield from play.choose("failure", label, options)
    return lesser if chosen == "lesser" else chosen


def wait_left(world: World) -> int:
    next_try = world.memory(Memory).next_try
    return 0 if next_try is None else max(0, next_try - world.now)


def stay_put(play: Play, mishap: str | None, plot_seconds: int, check: str) -> Steps[None]:
    flight.find_no_course(play, plot_seconds)
    if mishap and (yield from suffer(play, mishap, check)):
        return
    minutes = (yield from play.roll("wait", "Minutes before the next try", WAIT)).total
    play.remember(next_try=play.now + plot_seconds + minutes * MINUTE)
    play.announce(Kind.TRAVEL, f"The plot failed. The crew can try again in {duration(minutes * MINUTE)}")


def suffer(play: Play, mishap: str, check: str) -> Steps[bool]:
    """False if the GM waves it off."""
    if (happens := (yield from mishaps.pick(play, TABLE, mishap))) and check:
        play.foretell(check)
    return happens


def _far_off(play: Play) -> Steps[None]:
    return astray.throw_off_course(play, play.world.rules(Rules).far_off_squares)


def _both(play: Play) -> Steps[None]:
    drives.wreck(play, Condition.DESTROYED)
    return _far_off(play)


OUTCOMES: dict[str, OwnOutcome] = {
    DAMAGED: lambda play: drives.wreck(play, Condition.DAMAGED),
    DESTROYED: lambda play: drives.wreck(play, Condition.DESTROYED),
    FAR_OFF: _far_off,
    BOTH: _both,
}
cause_mishap = mishaps.picked_by_gm(TABLE, needs=barred_by(drives.dead))
