"""What the cockpit asks of the players while a question is open. It is worked out from what the crew knows.

A roll prompts the players by itself if the first `Kind.ROLL` entry after it has words for the crew.
"""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import Pool, chance_for, glyphs
from navicomputer.engine.model.prompt import CalledRoll, Prompt, Purchase
from navicomputer.engine.model.state import Pending
from navicomputer.engine.model.terms import signed
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.replay import Question, Script, replay
from navicomputer.engine.procedures.requests import Choose, Offer, Roll, Roller, Spend
from navicomputer.engine.procedures.results import latest_result
from navicomputer.refusal import Refusal

_SYMBOLS_ON_A_FACE = 2


def open_prompt(world: World, question: Question | None, script: Script, picked: tuple[str, ...] = ()) -> Prompt | None:
    """Returns None where the question has nothing for the players. `picked` are the offers bought so far."""
    pending = world.state.pending
    if not question or not pending or question.ship != world.state.aboard or (question.alert and not question.playing):
        return None
    world, last = world.with_question(None).for_crew, latest_result(question.draft.events)
    so_far = (last or Prompt()).but(progress=question.progress, waiting=True)
    asked = question if question.playing else _as_the_crew_knows_it(world, pending, question, script)
    request = _request_id(world, question)
    match asked.exchanges[-1].request if asked else None:
        case Roll(by=Roller.PLAYER) as roll if _is_told(world, pending, question, script):
            return so_far.but(called=_called(roll), request=request, audience=_audience(world, roll.who))
        case Choose(for_crew=decision) if decision:
            return so_far.but(decision=decision, result=decision.after, request=request, audience=_audience(world))
        case Spend() as spend if last and last.result and (offers := _crews_offers(spend)):
            own = tuple(key for key in picked if any(key == offer.key for offer in offers))
            good = [symbol for symbol in spend.symbols if symbol.good]
            return so_far.but(
                share=glyphs(good, "".join(spend.left_after(own).elements())),
                purchases=_purchases(spend, own),
                picked=own,
                request=request,
                audience=_audience(world, last.result.who),
            )
    return so_far if last and (question.playing or question.progress) else last


def _audience(world: World, who: str = "") -> tuple[str, ...]:
    """What is nobody's own is everyone's."""
    everyone = tuple(member.name for member in world.ship.crew)
    return (who,) if who in everyone else everyone


def _request_id(world: World, question: Question) -> str:
    """It goes by the rolls of this name alone, so that no secret roll shifts it, and not by a time in flight."""
    asked, ship = question.exchanges[-1], world.ship
    since = ship.voyage.departed if ship.voyage else world.now
    choices = asked.request.for_crew if isinstance(asked.request, Choose) else None
    seen = f"{ship.name}/{since}/{ship.rolls_made.get(asked.request.name, 0)}/{asked.key}/{choices}"
    return f"{zlib.crc32(seen.encode()):08x}"


def _as_the_crew_knows_it(world: World, pending: Pending, question: Question, script: Script) -> Question | None:
    """The same question without any secret term, if it would still be asked."""
    try:
        known = replay(world.ruleset.as_the_crew_knows_it(world), pending, script)
    except Refusal:
        return None
    same = isinstance(known, Question) and not known.alert and known.exchanges[-1].key == question.exchanges[-1].key
    return known if same and isinstance(known, Question) else None


def _is_told(world: World, pending: Pending, question: Question, script: Script) -> bool:
    """Whether the crew's log will tell of the open roll, which is found by playing on."""
    try:
        return question.exchanges[-1].key in replay(world, pending, replace(script, unattended=True)).told
    except Refusal:
        return False


def _called(roll: Roll) -> CalledRoll:
    called = CalledRoll(who=roll.who, label=roll.label, dice=roll.dice.shown, written="")
    if isinstance(pool := roll.dice, Pool):
        letters = "".join(symbol.letter for symbol in pool.symbols)
        return called.but(added=glyphs(pool.symbols, pool.added), symbols=glyphs(pool.symbols, letters))
    return called.but(written=f"{pool} {signed(roll.bonus)}" if roll.bonus else str(pool), order=pool.order)


def entered_answer(world: World, question: Question, called: CalledRoll, entered: Sequence[int]) -> Answer:
    """Given each numbered die's face, or a count of each symbol. The program adds any die that the crew can't see."""
    roll = question.exchanges[-1].request
    assert isinstance(roll, Roll)
    if not isinstance(pool := roll.dice, Pool):
        return Answer(value=pool.typed(entered), entered=True)
    if len(entered) != len(pool.symbols) or min(entered) < 0 or sum(entered) > _SYMBOLS_ON_A_FACE * len(called.dice):
        raise Refusal("These dice can't show that many symbols.")
    seen = Counter(die.name for die in called.dice)
    unseen = Pool(tuple((die, max(0, count - seen[die.name])) for die, count in pool.dice), pool.symbols)
    chance = chance_for(world.state.seed, f"unseen {roll.name}", world.ship.rolls_made.get(roll.name, 0))
    face = "".join(symbol.letter * count for symbol, count in zip(pool.symbols, entered, strict=True))
    return Answer(value=face + unseen.roll(chance) or "-", entered=True)


def with_crews_picks(question: Question, picked: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    """The GM's own picks stay, and have no say in whether the crew's are allowed."""
    spend = question.exchanges[-1].request
    assert isinstance(spend, Spend)
    crews = replace(spend, offers=_crews_offers(spend))
    if objection := crews.objection(Answer(value=theirs)):
        raise Refusal(objection)
    return (*(key for key in picked if all(key != offer.key for offer in crews.offers)), *theirs)


def _crews_offers(spend: Spend) -> tuple[Offer, ...]:
    """The players spend the good symbols, and the GM the rest."""
    letters = {symbol.letter for symbol in spend.symbols if symbol.good}
    return tuple(offer for offer in spend.offers if offer.cost and set(offer.cost) <= letters)


def _purchases(spend: Spend, picked: tuple[str, ...]) -> tuple[Purchase, ...]:
    alike: dict[str, list[Offer]] = {}
    for offer in _crews_offers(spend):
        alike.setdefault(offer.label, []).append(offer)
    return tuple(
        Purchase(
            label=label,
            prices=[glyph for offer in offers for glyph in glyphs(spend.symbols, offer.cost)],
            bought=sum(picked.count(offer.key) for offer in offers),
            keys=[offer.key for offer in offers],
            affordable=[not spend.objection(Answer(value=(*picked, offer.key))) for offer in offers],
        )
        for label, offers in alike.items()
    )
