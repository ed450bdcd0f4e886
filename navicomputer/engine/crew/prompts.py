"""What the cockpit asks of the players while a question is open. It is worked out from what the crew knows."""

from collections import Counter
from dataclasses import replace

from navicomputer.engine.model.dice import Pool, glyphs
from navicomputer.engine.model.prompt import CalledRoll, Prompt, Purchase
from navicomputer.engine.model.state import Pending
from navicomputer.engine.model.terms import signed
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.replay import Question, Script, replay
from navicomputer.engine.procedures.requests import Choose, Roll, Roller, Spend
from navicomputer.engine.procedures.results import latest_result
from navicomputer.refusal import Refusal


def open_prompt(world: World, question: Question | None, script: Script, picked: tuple[str, ...] = ()) -> Prompt | None:
    """Returns None where the question has nothing for the players. `picked` are the offers bought so far."""
    pending = world.state.pending
    if not question or not pending or question.ship != world.state.aboard or (question.alert and not question.playing):
        return None
    world, last = world.with_question(None).for_crew, latest_result(question.draft.events)
    so_far = (last or Prompt()).but(progress=question.progress, waiting=True)
    everyone = tuple(member.id for member in world.ship.crew)
    asked = question if question.playing else _as_the_crew_knows_it(world, pending, question, script)
    match asked.exchanges[-1].request if asked else None:
        case Roll(by=Roller.PLAYER) as roll if _is_told(world, pending, question, script):
            own = tuple(member.id for member in world.ship.crew if member.name == roll.who)
            return so_far.but(called=_called(roll), request=_request_id(world, question), audience=own or everyone)
        case Choose(for_crew=decision) if decision:
            return so_far.but(
                decision=decision, result=decision.after, request=_request_id(world, question), audience=everyone
            )
        case Spend() as spend if last and (purchases := _purchases(spend, picked)):
            good = [symbol for symbol in spend.symbols if symbol.good]
            left = spend.left_after(tuple(key for key in picked if any(key == each.key for each in spend.offers)))
            return so_far.but(share=glyphs(good, "".join(left.elements())), purchases=purchases)
    return so_far if last and (question.playing or question.progress) else last


def _request_id(world: World, question: Question) -> str:
    """It goes by the rolls of this name alone, so that no secret roll shifts it."""
    asked, rolls = question.exchanges[-1], world.ship.rolls_made
    return f"{world.ship.id}/{world.now}/{rolls.get(asked.request.name, 0)}/{asked.key}"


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
    if isinstance(roll.dice, Pool):
        return called.but(added=glyphs(roll.dice.symbols, roll.dice.added))
    return called.but(written=f"{roll.dice} {signed(roll.bonus)}" if roll.bonus else str(roll.dice))


def _purchases(spend: Spend, picked: tuple[str, ...]) -> tuple[Purchase, ...]:
    """The players spend the good symbols, and the GM the rest."""
    good = [symbol for symbol in spend.symbols if symbol.good]
    letters, costs = {symbol.letter for symbol in good}, dict[str, list[str]]()
    for offer in spend.offers:
        if offer.cost and set(offer.cost) <= letters:
            costs.setdefault(offer.label, []).append(offer.cost)
    bought = Counter(
        offer.label for offer in spend.offers for key in picked if key == offer.key and set(offer.cost) <= letters
    )
    return tuple(
        Purchase(
            label=label, prices=tuple(glyph for cost in prices for glyph in glyphs(good, cost)), bought=bought[label]
        )
        for label, prices in costs.items()
    )
