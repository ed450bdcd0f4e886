"""The menu of what symbols can buy."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.ports import ports_along
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.requests import Offer, Spend, Steps
from navicomputer.engine.rulekit.mishaps import tables_of
from navicomputer.rulesets.narrative import KEY
from navicomputer.rulesets.narrative.dice import ADVANTAGE, DESPAIR, SYMBOLS, THREAT, TRIUMPH, Result
from navicomputer.rulesets.narrative.difficulty import is_direct
from navicomputer.rulesets.narrative.house import Rules
from navicomputer.rulesets.narrative.mishaps import ENDINGS
from navicomputer.rulesets.narrative.sheet import Fate

_JUMP_ANYWAY = "jump-anyway"
MOST_OFF_A_TRIP = 90
_SYMBOL_NAMES = {symbol.letter: symbol.name for symbol in SYMBOLS}
_STANDS_IN = {ADVANTAGE: TRIUMPH, THREAT: DESPAIR}


def fates(world: World, bought: Counter[str]) -> tuple[str, ...]:
    """The GM's own come first, since each printed one ends the jump."""
    return tuple(key for key in (*_added_endings(world), *Fate) if bought[key])


def _added_endings(world: World) -> dict[str, str]:
    """The names of the GM's own rows, by key."""
    return {key: name for key, name in world.table(ENDINGS).names.items() if key not in ENDINGS.picks}


def shop(play: Play, course: Course, result: Result, outcome: str) -> Steps[Counter[str]]:
    """Counts what is bought. After a failure, whether the ship jumps is settled first: half the menu hangs on it."""
    purse, bought = result.purse, Counter[str]()
    endings = list(_endings(play.world, result.passed))
    if not result.passed:
        bought, purse = yield from _buy(play, _JUMP_ANYWAY, f"{outcome}. Does the ship jump anyway?", purse, endings)
    flies = result.passed or bool(bought)
    menu = list(_menu(play.world, course, flies))
    if flies:
        menu += (offer for offer in endings if not bought[offer.key.partition("/")[0]])
    more, _ = yield from _buy(play, "spend", outcome, purse, sorted(menu, key=_by_cost))
    return bought + more


def _by_cost(offer: Offer) -> tuple[int, int]:
    return [symbol.letter for symbol in SYMBOLS].index(offer.cost[0]), len(offer.cost)


def _buy(play: Play, name: str, label: str, purse: str, menu: list[Offer]) -> Steps[tuple[Counter[str], str]]:
    priced = ((offer, min(offer.most, purse.count(offer.cost[0]) // len(offer.cost))) for offer in menu)
    request = Spend(name, label, purse, tuple(replace(offer, most=most) for offer, most in priced if most), SYMBOLS)
    request = replace(request, yes_or_no=name == _JUMP_ANYWAY)
    keys = (yield from play.spend(request)) if request.offers else ()
    offers = {offer.key: offer for offer in menu}
    for key, count in Counter(keys).items():
        offer, times = offers[key], (f" (×{count})" if count > 1 else "")
        text = f"Bought with {_SYMBOL_NAMES[offer.cost[0]]}{times}. {offer.label}"
        # The players spend the good symbols, and the GM the bad.
        told = None if offer.cost[0] in (THREAT, DESPAIR) else tables_of(KEY)["told"].get(key.partition("/")[0])
        play.log(Kind.ROLL, text, public=None if any(event.public == told for event in play.events) else told)
    return Counter(key.partition("/")[0] for key in keys), "".join(request.left_after(keys).elements())


def _from_table(key: str, label: str, cost: str, most: int = 1) -> tuple[Offer, Offer]:
    """A row of the spending table, and the same row paid for with a Triumph or a Despair."""
    wild = _STANDS_IN[cost[0]]
    twin = f"{key}/{wild}"
    once = most == 1
    return Offer(key, label, cost, most, (twin,) * once), Offer(twin, label, wild, most, (key,) * once)


def _menu(world: World, course: Course, flies: bool) -> Iterator[Offer]:
    rules = world.rules(Rules)
    holds = {
        "trip": flies,
        "basic": rules.basic,
        "higher tier": not rules.basic,
        "direct": is_direct(course.route),
        "ports on the way": flies and ports_along(world, course),
        "threat slows": rules.threat_slows,
        "threat speeds": not rules.threat_slows,
    }
    limits = {
        "quicker": ceil((100 - rules.quickest_plot) / rules.success_saves),
        "piloting up": min(2, int(MOST_OFF_A_TRIP // rules.piloting_percent)),
        **dict.fromkeys(("faster", "faster/T", "slower/T"), int(MOST_OFF_A_TRIP // rules.symbol_percent)),
    }
    for row in tables_of(KEY)["spending"]:
        if all(holds[each] for each in row.get("when", ())):
            most = limits.get(row["key"], row.get("most", 1))
            offer = row["key"], row["label"].format_map(dict(rules)), row["cost"], most
            yield from _from_table(*offer) if row.get("in_table") else [Offer(*offer, tuple(row.get("excludes", ())))]


def _endings(world: World, passed: bool) -> Iterator[Offer]:
    rules, added, names = world.rules(Rules), _added_endings(world), world.table(ENDINGS).names
    rewritten = {key: name for key, name in names.items() if name != ENDINGS.names.get(key)}
    labels = tables_of(KEY)["offered"] | rewritten
    if rules.basic:
        # The basic tier says only that a Despair may be a disaster, so any of these will do for one.
        yield from (Offer(key, label, "D") for key, label in labels.items())
        return
    for fate in (Fate.ABORT,) if passed else (Fate.OFF_COURSE, Fate.ABORT):
        yield from _from_table(fate.value, labels[fate], "TTT")
    yield Offer(Fate.DRIVE_DAMAGE.value, labels[Fate.DRIVE_DAMAGE], "D")
    yield Offer(Fate.COLLISION.value, labels[Fate.COLLISION], "DD")
    for key, name in added.items():
        yield from _from_table(key, name, "TTT")
