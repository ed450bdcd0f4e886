"""One action and all that follows from it, worked out on the side. Nothing counts until a campaign commits it.

At a table, an action never moves the clock: only `pass_time` does, and it stops at whatever the crew would notice.
With no table, as on the command line, the crew's work is done at once and only a question stops the clock.
"""

import math
from collections.abc import Callable
from itertools import islice, takewhile
from typing import Any, TypeVar

from navicomputer.engine.model.log import Event, Kind
from navicomputer.engine.model.planned import CHOOSE
from navicomputer.engine.model.state import JUMP, Appointment, Call, GameState, Pending
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.replay import Outcome, Question, Script, replay
from navicomputer.engine.procedures.settling import as_settled, digest
from navicomputer.engine.procedures.triggers import forecast_times
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal, Stranding

T = TypeVar("T")
ANSWER_FIRST = "Settle the open question first."


class Turn:
    def __init__(self, world: World, script: Script) -> None:
        self.world, self.script = world, script
        self.events: list[Event] = []
        self.came_as = ""
        """The digest of the open question, from before any change that the GM made to it beforehand."""
        self._held = list(takewhile(lambda entry: entry.at <= world.now, world.state.agenda))
        """What is due already waits behind the scene until time passes."""
        self._passing_time = False
        self._noticed = False
        """The crew has noticed something, so the clock stops once all that is due at this instant is done."""
        self._scene_began = False
        """The clock stops at once, so that the crew meets one thing at a time."""

    @property
    def state(self) -> GameState:
        return self.world.state

    def do(self, effect: effects.Effect) -> None:
        self.world = effects.apply(self.world, effect)

    def set(self, **changes: Any) -> None:
        self.world = self.world.with_state(self.state.but(**changes))

    def note(self, kind: Kind, text: str, ship: int | None = None) -> None:
        whose = self.state.ship.id if ship is None else ship
        self.events.append(Event(time=self.state.now, kind=kind, text=text, ship=whose))

    def attempt(self, step: Callable[["Turn"], T]) -> T:
        """If the step raises anything, none of it has happened."""
        before, logged = self.world, len(self.events)
        try:
            return step(self)
        except Exception:
            self.world = before
            del self.events[logged:]
            raise

    def start(self, call: Call, ship: int | None = None) -> None:
        """For that ship, or else for the one that the GM is looking at."""
        waiting, begun = self.state.pending, Pending(call=call, ship=ship, at_table=self.script.at_table)
        if waiting is None:
            if not self._jump_when_ready(begun):
                self.resume(begun)
            return
        # Beside an open question, only what asks nothing, takes no time and leaves the ship where it is may be done.
        before = self.world
        outcome = replay(before, begun, self.script)
        if isinstance(outcome, Question) or _moves_anything(before.state, outcome.world.state):
            raise Refusal(ANSWER_FIRST)
        self._take(outcome)
        try:
            # The question has followed any rename.
            self.resume(self.state.pending or waiting)
        except Refusal as refusal:
            raise Refusal(ANSWER_FIRST) from refusal

    def resume(self, pending: Pending) -> None:
        self._run(pending)
        self._finish()

    def cancel(self) -> None:
        self.world = self.world.with_question(None)
        self._finish()

    def end_scene(self) -> None:
        """Any that fell in the void comes next, and is all that going on does."""
        if later := self.state.scenes[1:]:
            self._scene_began = True
        self.set(scenes=later, hurt=self.state.hurt and bool(later))

    def pass_time(self, until: float = math.inf) -> None:
        """Runs the clock, no further than that, for as long as the crew flies, works or waits."""
        self._passing_time = True
        self._run_due()
        while self.state.now < until and self.clock_can_run:
            self._pass_to_next(until)
        self._finish()

    @property
    def clock_can_run(self) -> bool:
        ship, stopped = self.state.crews_ship, self.state.pending or self._noticed or self._scene_began
        return not stopped and bool(ship.voyage or ship.busy_until is not None or self.state.wait_ends)

    def _jump_when_ready(self, begun: Pending) -> bool:
        """Returns True if that is the jump of a ship that is busy, which makes it when its work is done."""
        ship = self.state.ship if begun.ship is None else self.state.ship_with(begun.ship)
        if begun.call != JUMP or (ship.busy_until or 0) <= self.state.now:
            return False
        if any(entry.call == JUMP for entry in self.state.calls_ahead(ship.id)):
            raise Refusal(f"{ship.name} jumps as soon as it is ready.")
        replay(self.world, begun, self.script)
        self.do(effects.Schedule(appointment=Appointment(at=ship.busy_until or 0, call=JUMP, ship=ship.id)))
        return True

    def _run(self, pending: Pending, came_as: str = "") -> None:
        if self.state.pending:
            self.world = self.world.with_question(None)
        if pending.put_off:
            self.do(effects.Schedule(appointment=Appointment(at=self.state.now + pending.put_off, call=pending.call)))
            self.note(Kind.NOTE, f"An event is put off for {duration(pending.put_off)}")
            return
        outcome = replay(self.world, pending, self.script)
        if isinstance(outcome, Outcome):
            self._take(outcome)
        elif decided := as_settled(self.world, pending, outcome, self.script):
            settled, answered = decided
            self.set(settled=[each for each in self.state.settled if each is not settled])
            self._run(answered, settled.came_as if outcome.alert else "")
        else:
            given = outcome.exchanges if outcome.alert else outcome.exchanges[:-1]
            answers = {each.key: each.answer for each in given if each.answer.typed or not each.under_review}
            # What the GM has typed for a later step waits for that step.
            answers, played = (pending.answers | answers, pending.played) if outcome.playing else (answers, None)
            asked = pending.but(ship=outcome.ship, answers=answers, verdict=None, played=played)
            self.world, self.came_as = self.world.with_question(asked), came_as or digest(outcome)

    def _take(self, outcome: Outcome) -> None:
        before, self.world = self.world, outcome.world
        self.events += outcome.events
        if not self.script.at_table:
            return
        if self.state.wait_ends and self.state.crews_ship.busy_until == self.state.wait_ends:
            # A crew that is only waiting is free to do something else whenever the clock is held.
            self._end_work()
        if self.world.in_void:
            return
        if begins_a_scene(before, self.world):
            self._scene_began = True
        elif goes_straight_on(before, self.world):
            self._noticed = False
        elif any(event.public for event in outcome.events):
            self._noticed = True

    def _finish(self) -> None:
        self._run_due()
        while not self.script.at_table and not self.state.pending:
            if (until := self.state.crews_ship.busy_until) is None:
                return
            self._pass_to_next(until)

    def _pass_to_next(self, until: float) -> None:
        state, due = self.state, next_due(self.world)
        overdue = promised_arrival(self.world) if self.script.at_table else None
        times = (until, due.at if due else None, state.crews_ship.busy_until, state.wait_ends, overdue)
        time = int(min(each for each in times if each is not None and each > state.now))
        # What was forecast goes first, so that passing a system precedes arriving.
        come = takewhile(lambda entry: entry.at <= time, forecast_times(rules_of(self.world).forecasts, self.world))
        self.set(now=time, agenda=(*come, *state.agenda))
        if state.scenes and state.crews_ship.voyage and not self.world.in_void:
            self.set(scenes=(), hurt=False)
        self._noticed |= self.script.at_table and time in (overdue, state.wait_ends)
        self._run_due()

    def _run_due(self) -> None:
        while not self.state.pending:
            if self._open_fork():
                continue
            if self._scene_began:
                return
            due = list(takewhile(lambda entry: entry.at <= self.state.now, self.state.agenda))
            if entry := next(filter(self._may_run, due), None):
                self.do(effects.Unschedule(appointment=entry))
                self._keep(entry)
                continue
            busy_until = self.state.crews_ship.busy_until
            if not due and busy_until is not None and busy_until <= self.state.now:
                self._end_work()
                self._noticed |= self.script.at_table and not self._has_just_left
            return

    def _open_fork(self) -> bool:
        """A scene's choices are part of it, so they come as soon as it is on the cockpit. Returns True if any did."""
        planned, scenes = self.state.planned, [scene.name for scene in self.state.scenes]
        if not planned.forks:
            return False
        fork = planned.forks[0]
        if self.script.at_table and (self.world.in_void or (fork.name in scenes and fork.name != scenes[0])):
            return False
        self.set(planned=planned.but(forks=planned.forks[1:]))
        self._keep(Appointment(at=self.state.now, call=Call(procedure=CHOOSE, args=fork.model_dump(mode="json"))))
        return True

    @property
    def _has_just_left(self) -> bool:
        voyage = self.state.crews_ship.voyage
        return voyage is not None and (self.world.in_void or voyage.departed == self.state.now)

    def _may_run(self, entry: Appointment) -> bool:
        """The crew's jump waits for going on as well, so that the GM decides the flight before it begins."""
        if self._passing_time or not self.script.at_table:
            return True
        return not (entry in self._held or (entry.call, entry.ship) == (JUMP, self.state.aboard) or self.world.in_void)

    def _end_work(self) -> None:
        crew = self.world.for_crew
        self.world = crew.with_state(crew.state.with_ship(busy_until=None)).for_ship(self.state.ship.id)

    def _keep(self, due: Appointment) -> None:
        ship = self.state.aboard if due.ship is None else due.ship
        try:
            self._run(Pending(call=due.call, ship=ship, from_agenda=True, at_table=self.script.at_table))
        except Stranding as stranding:
            # Only the crew's ship uses fuel.
            text = f"Stranded, out of fuel. {stranding}"
            self.events.append(Event(time=self.state.now, kind=Kind.SHIP, text=text, public=text, ship=ship))
        except Refusal as refusal:
            if self.script.unattended:
                raise
            # Refusing the whole action would stop the clock here for good.
            known = rules_of(self.world).by_id.get(due.call.procedure)
            title = known.title(self.world.for_ship(ship)) if known else "Something that was due"
            self.note(Kind.NOTE, f"{title} couldn't happen: {refusal}", ship)


def next_due(world: World) -> Appointment | None:
    """On the agenda, or forecast."""

    def work_out() -> Appointment | None:
        listed = world.state.agenda[:1]
        if listed and listed[0].at <= world.now:
            return listed[0]
        timed = islice(forecast_times(rules_of(world).forecasts, world), 1)
        return min((*timed, *listed), key=lambda entry: entry.at, default=None)

    return world.once(next_due, work_out)


def promised_arrival(world: World) -> int | None:
    """Returns None out of hyperspace, and where the crew has no clock to go by."""
    ship = world.state.crews_ship
    if ship.voyage and ship.course and ship.course.timed and not world.in_void:
        return ship.voyage.departed + ship.course.seconds
    return None


def must_go_on(world: World) -> bool:
    """Whether the crew is in the middle of something, or the next thing is already due."""
    state = world.state
    is_due = any(entry.at <= state.now and entry.ship in (None, state.aboard) for entry in state.agenda[:20])
    return is_due or state.crews_ship.busy_until is not None


def begins_a_scene(before: World, after: World) -> bool:
    """What befalls in the void is kept until the ship comes out."""
    if after.in_void:
        return False
    if before.in_void:
        return bool(after.state.scenes)
    return after.state.crews_ship.alert not in (None, before.state.crews_ship.alert)


def goes_straight_on(before: World, after: World) -> bool:
    """Whether the crew has begun what runs with no more word from the GM: work, a wait, or a jump with no tunnel."""
    was, ship = before.state.crews_ship, after.state.crews_ship
    return not begins_a_scene(before, after) and bool(
        ship.busy_until not in (None, was.busy_until)
        or after.state.wait_ends not in (None, before.state.wait_ends)
        or _is_about_to_jump(after.state) > _is_about_to_jump(before.state)
        or (ship.voyage and not was.voyage and after.ruleset.flies_straight_on(after.for_crew))
    )


def _is_about_to_jump(state: GameState) -> bool:
    return any((entry.call, entry.ship) == (JUMP, state.aboard) for entry in state.agenda)


def _moves_anything(before: GameState, after: GameState) -> bool:
    was = {ship.id: (ship.place, ship.voyage, ship.busy_until) for ship in before.fleet}
    moved = any(was[ship.id] != (ship.place, ship.voyage, ship.busy_until) for ship in after.fleet if ship.id in was)
    return moved or (before.agenda, before.aboard) != (after.agenda, after.aboard)
