"""Makes pairs of campaigns for any ruleset, by rehearsing its demo jump and noting what it asks for.

Both share the plot's options, the players' rolls, and the rolls for amounts in plotting, such as its minutes. They
differ in their seeds, the DC, the GM's checks and rolls in flight, and the GM's answers to what a bad plot asks.
A rehearsal reads only the true state, and never what the crew is shown, which is what is under test.
"""

import random
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import cache

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import Pool
from navicomputer.engine.model.state import JUMP, PLOT, Asking
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.procedures.requests import Amount, Choose, Roll, Roller, Spend
from navicomputer.refusal import Refusal
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.campaigns import create_campaign
from navicomputer.storage.samples import demo_world
from tests.rulesets.arbitrary import arbitrary_values

PAIRS = 8
TRIES = 60
REPEATS = 30
"""How many rolls of one name are fixed."""


@dataclass(frozen=True)
class Fate:
    """All that decides how one campaign's jump goes."""

    key: str
    seed: int
    options: dict
    dc: int
    faces: dict = field(default_factory=dict)
    answers: dict = field(default_factory=dict)
    """The GM's, by the request's name. Any other request gets its usual answer."""
    seconds: int | None = None
    """The trip's time, if the GM sets it."""

    def world(self):
        world = demo_world(ruleset_named(self.key), seed=self.seed)
        return world.with_state(world.state.with_ship(plan=world.ship.plan.but(options=self.options)))

    def script(self):
        return Script({name: [face] * REPEATS for name, face in self.faces.items()})

    def adjusted(self, trip):
        return trip.but(adjustments={"dc": {"total": self.dc}, "time": {"total": self.seconds}})

    def answer(self, request):
        answer = self.answers.get(request.name)
        return None if answer is None or request.objection(answer) else answer


@dataclass
class Rehearsal:
    in_port: dict = field(default_factory=dict)
    in_flight: dict = field(default_factory=dict)
    """The requests, by name."""
    overt: list = field(default_factory=list)
    """What the crew can't help knowing, after the plot and after the jump."""


def _begun(fate):
    world = fate.world()
    state = world.state.with_ship(plan=fate.adjusted(world.ship.plan)).but(asking=Asking.ALL)
    return closing(create_campaign(None, world.with_state(state), fate.script()))


def rehearse(fate, flying=False):
    """Refuses if the ship doesn't get into hyperspace."""
    seen = Rehearsal()
    with _begun(fate) as campaign:
        for call in (PLOT, JUMP):
            campaign.do(call)
            _settle(campaign, fate, seen.in_port)
            ship = campaign.state.ship
            if not ship.course:
                raise Refusal("No course.")
            seen.overt.append((campaign.state.now, ship.design, ship.faults, ship.alert, ship.course.seconds))
        if not campaign.state.ship.voyage:
            raise Refusal("No jump.")
        if flying:
            campaign.pass_time(campaign.state.ship.voyage.arrives - 1)
            if question := campaign.question:
                seen.in_flight = {each.request.name: each.request for each in question.exchanges}
    return seen


def _settle(campaign, fate, requests):
    for _ in range(REPEATS):
        if not (question := campaign.question):
            return
        for each in question.exchanges:
            requests.setdefault(each.request.name, each.request)
        if question.alert:
            campaign.wave_off()
        else:
            campaign.answer(fate.answer(question.exchanges[-1].request))
    raise Refusal("It asks for ever.")


def _any_face(chance, dice):
    if isinstance(dice, Pool):
        # Any symbols at all, since the rare ones are those that buy a secret fate.
        return "".join(symbol.letter * chance.choice((0, 0, 1, 2, 3)) for symbol in dice.symbols) or "-"
    return dice.roll(chance)


def _any_answer(chance, request):
    if isinstance(request, Spend):
        bad = {symbol.letter for symbol in request.symbols if not symbol.good}
        bought = [(offer.key,) for offer in request.offers if set(offer.cost) <= bad]
        return Answer(
            value=chance.choice([each for each in bought if not request.objection(Answer(value=each))] or [()])
        )
    if isinstance(request, Choose):
        return Answer(value=chance.choice(list(request.options)))
    return Answer(value=min(request.most, request.default + chance.randint(1, 6)))


def _rolls(requests):
    return [each for each in requests.values() if isinstance(each, Roll) and each.by is not Roller.CHANCE]


def _candidate(key, number, chance):
    ruleset = ruleset_named(key)
    options = arbitrary_values(chance, ruleset.options, demo_world(ruleset), share=0.3) if number % 2 else {}
    clean = Fate(key, seed=chance.getrandbits(30), options=options, dc=1)
    usual = rehearse(clean, flying=True)
    ours, theirs = {}, {}
    for roll in _rolls(usual.in_flight | usual.in_port):
        if roll.by is Roller.PLAYER or (roll.target is None and roll.name in usual.in_port):
            ours[roll.name] = theirs[roll.name] = _any_face(chance, roll.dice)
        else:
            # Under some rules a high roll is the bad one.
            ends = roll.dice.faces[-1], roll.dice.faces[0]
            ours[roll.name], theirs[roll.name] = ends if number % 4 < 2 else reversed(ends)
    clean = replace(clean, faces=ours)
    doomed = replace(clean, seed=clean.seed + 1, dc=chance.randint(15, 45), faces=theirs)
    usual, answers = rehearse(clean), {}
    for name, request in _asked_of(doomed).items():
        if isinstance(request, Roll):
            if name not in theirs and request.target is not None:
                # A check that only a bad plot calls for, such as to notice it, would tell of it by succeeding.
                theirs[name] = request.dice.faces[0]
        elif isinstance(request, Spend | Amount) or name not in usual.in_port:
            answers[name] = _any_answer(chance, request)
    doomed = replace(doomed, answers=answers)
    if rehearse(doomed).overt != usual.overt:
        raise Refusal("The rules let the crew know.")
    return clean, doomed


def _asked_of(fate):
    requests = {}
    with _begun(fate) as campaign:
        campaign.do(PLOT)
        _settle(campaign, fate, requests)
    return requests


@cache
def pair(key, number):
    """The fate of the campaign without the secrets, and of the one with them."""
    chance = random.Random(f"{key}/{number}")
    for _ in range(TRIES):
        with suppress(Refusal):
            return _candidate(key, number, chance)
    raise AssertionError(f"Under {key}, no bad plot in {TRIES} passed for a good one.")
