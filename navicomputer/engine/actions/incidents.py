"""Putting an incident before the GM, and doing what it says. An effect that can't apply says so, and stops nothing."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import JsonValue

from navicomputer.engine.actions import edit_chart, private_words
from navicomputer.engine.model import incidents
from navicomputer.engine.model.incidents import Incident
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.navigation import astray, flight
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import OwnOutcome, rules_of
from navicomputer.engine.procedures.requests import Steps
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.territories import territory_named
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal


@dataclass(frozen=True)
class Unnoticed:
    """Marks an outcome that the crew can't tell has happened."""

    outcome: OwnOutcome

    def __call__(self, play: Play) -> Steps[None] | None:
        return self.outcome(play)


def does_only(play: Play, incident: Incident, sort: type | tuple[type, ...]) -> bool:
    """Whether it has effects, and all are the ruleset's outcomes of that sort."""
    own = rules_of(play.world).outcomes
    return 0 < len(incident.effects) == sum(isinstance(own.get(name), sort) for name in incident.outcomes)


def present(play: Play, incident: Incident, roll: int | None = None) -> bool:
    """False if the GM waves it off."""
    return play.hazard(incident.name, incident.line, incident.look, roll, does_only(play, incident, Unnoticed))


def apply(play: Play, incident: Incident, instead: Mapping[str, OwnOutcome] | None = None) -> Steps[None]:
    """`instead` stands in for outcomes of which the caller knows more than the ruleset usually does."""
    own = {**rules_of(play.world).outcomes, **(instead or {})}
    outer, play.incident = play.incident, incident
    for effect in incident.effects:
        match effect:
            case incidents.DropOut():
                if play.ship.voyage:
                    flight.pull_out(play, incident.when.passing if isinstance(incident, PlannedEvent) else None)
            case incidents.Damage():
                yield from _damage(play, effect)
            case incidents.Delay():
                delay(play, effect.time)
            case incidents.Payment():
                _pay(play, effect.amount)
            case incidents.Reveal():
                yield from _reveal(play, effect.name)
            case incidents.Message() if effect.to:
                private_words.tell_by_name_or_station(play, effect.to, effect.text, effect.caller.strip())
            case incidents.Message() if caller := effect.caller.strip():
                call: JsonValue = {"text": effect.text, "caller": caller}
                play.announce(Kind.COMMS, f"Message from {caller}: {effect.text}", {incidents.CALL: call})
                play.foretold.append(f"The crew gets a call from {caller}: {effect.text}")
            case incidents.Message():
                play.announce(Kind.COMMS, f"Message: {effect.text}")
                play.foretold.append(f"The crew gets a message: {effect.text}")
            case incidents.Elsewhere():
                yield from _send_elsewhere(play, effect.system)
            case incidents.Begin() | incidents.End():
                yield from _begin_or_end(play, effect)
            case incidents.Outcome() if effect.name in own:
                yield from own[effect.name](play) or ()
            case incidents.Outcome():
                play.foretell(f"These rules have no outcome called {effect.name!r}")
    play.incident = outer


def _damage(play: Play, damage: incidents.Damage) -> Steps[None]:
    rules = rules_of(play.world)
    if damage.points:
        yield from rules.take_damage(play, damage.points) or ()
    if not damage.system:
        return
    hit = next((each for each in play.world.fitted.values() if each.part is damage.system), None)
    if faults := hit and rules.damage(play.world, hit):
        nearest = min(faults, key=lambda fault: abs(fault.condition.severity - damage.severity))
        play.do(effects.AddFault(fault=nearest))
    else:
        play.foretell(f"The ship has no {damage.system} to damage")


def delay(play: Play, seconds: int) -> None:
    course, voyage = play.ship.course, play.ship.voyage
    if course and voyage:
        if course.timed and not course.jump_seconds:
            course = course.taking(course.seconds + seconds)
        play.do(effects.LayCourse(course=course), effects.Retime(arrives=voyage.arrives + seconds))
    else:
        play.do(effects.TakeTime(seconds=max(0, (play.ship.busy_until or 0) - play.now) + seconds))
    play.announce(Kind.TRAVEL, f"Delayed by {duration(seconds)}")


def _pay(play: Play, amount: int) -> None:
    play.do(effects.Charge(credits=-amount))
    owed = f", and owes {play.ship.debt:,}" if play.ship.debt else ""
    play.foretold.append(f"The crew {'is charged' if amount < 0 else 'receives'} {abs(amount):,} credits{owed}")


def _reveal(play: Play, name: str) -> Steps[None]:
    for sort in ("systems", "lanes"):
        if edit_chart.is_hidden(play.world, edit_chart.Erasable(sort=sort, name=name)):
            yield from edit_chart.reveal.steps(play, edit_chart.reveal(sort=sort, name=name))
            play.foretold.append(f"{name} is revealed")
            return
    state = play.world.state
    territory = territory_named(state.territories, name)
    if any(rival.orders.secret and fold(rival.name) == fold(name) for rival in state.rivals):
        # By its id, since other ships are in a room above this one.
        reveal = rules_of(play.world).procedure("reveal_rival")
        yield from reveal.steps(play, reveal(name=name))
    elif territory and territory.secret:
        play.set(territories=[each.but(secret=False) if each is territory else each for each in state.territories])
        play.log(Kind.NOTE, f"Revealed {territory.name}", f"New on the chart: {territory.name}")
    else:
        play.foretell(f"Nothing called {name} is hidden")
        return
    play.foretold.append(f"{name} is revealed")


def _begin_or_end(play: Play, effect: incidents.Begin | incidents.End) -> Steps[None]:
    # By its id, since what is prepared is in a room above this one.
    procedure, before, logged = rules_of(play.world).procedure(effect.kind), play.world, len(play.events)
    try:
        yield from procedure.body(play, procedure.args.model_validate({"name": effect.name})) or ()
        play.foretold.append(f"{effect.name} {effect.kind}s")
    except Refusal as refusal:
        play.world = before
        del play.events[logged:]
        play.foretell(f"{effect.name} can't {effect.kind}. {refusal}")


def _send_elsewhere(play: Play, name: str) -> Steps[None]:
    try:
        place = edit_chart.whole_chart(play.world).find(name).place if name else None
    except Refusal as refusal:
        play.foretell(str(refusal))
        place = None
    if place and place.id and place.id not in play.world.chart.systems:
        yield from _reveal(play, place.id)
    if place is None:
        place = yield from astray.one_of(play, astray.wrong_systems(play.world, astray.here(play.world)))
    astray.come_out_at(play, play.world.chart.systems[place.id].place if place.id else place)
