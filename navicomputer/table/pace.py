"""Real time. Play alternates between scenes, in which the clock stands, and stretches, in which it runs.

Going on rehearses the next stretch, and asks the GM all that is theirs to decide in it. Only then does it play, so it
never has to stop for a dialog, and the players are shown nothing but the campaign as it is.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from navicomputer.engine.crew.view import Clock
from navicomputer.engine.model.state import JUMP, Call, GoingOn
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.rehearsal import is_for_the_crew, next_stretch
from navicomputer.engine.procedures.turn import ANSWER_FIRST, goes_straight_on, next_due, promised_arrival
from navicomputer.engine.session.campaign import Campaign
from navicomputer.refusal import Refusal

COUNTDOWN = 5
TRIP_LENGTH, WAIT_LENGTH = 30, 4
"""Real seconds that a jump and a wait take at normal speed."""
VOID_LENGTH = 3.0
"""Real seconds that a jump takes at any speed, where it is a moment to those aboard."""
SKIP_LENGTH = 1.0
SAVE_EVERY = 5.0
REAL_TIME = 0.0

Action = Call | Callable[[Campaign], object]


@dataclass
class _Playing:
    """A stretch that has been decided."""

    began: int
    ends: int
    is_own_step: bool
    """Otherwise it is the time that the last action takes, and is undone with it."""
    skipped_from: int | None = None
    clock: Clock | None = None
    world: World | None = None
    """As it was when that clock was set. Nothing that the crew would notice has changed since."""
    saved: float = 0.0


class Pace:
    def __init__(self, campaign: Campaign, wall: Callable[[], float] = time.monotonic) -> None:
        self.campaign, self.wall = campaign, wall
        self.speed = 1.0
        """A multiple of normal speed, or `REAL_TIME`."""
        self.armed = False
        self.on_change: Callable[[], None] = lambda: None
        self._playing: _Playing | None = None
        self._countdown_ends: float | None = None
        self._decided_step = 0
        """The last step of the campaign at which the jump had nothing left to ask."""

    @property
    def running(self) -> bool:
        return self._playing is not None

    @property
    def countdown_left(self) -> float | None:
        return None if self._countdown_ends is None else max(0.0, self._countdown_ends - self.wall())

    @property
    def clock(self) -> Clock:
        return (self._playing and self._playing.clock) or Clock(time=self.campaign.state.now)

    @property
    def world(self) -> World:
        """Secret things happen in a stretch, and their times must not show in when the players' view changes."""
        return (self._playing and self._playing.world) or self.campaign.world

    @property
    def now(self) -> float:
        """The game time, between saves."""
        return self.clock.at(self.wall_in_stretch())

    def wall_in_stretch(self) -> float:
        """The wall clock, stopped at the stretch's end, so that no frame shows a time that will never be."""
        playing = self._playing
        if playing and (clock := playing.clock):
            return min(self.wall(), clock.since + (playing.ends - clock.time) / clock.rate)
        return self.wall()

    def do(self, action: Action) -> None:
        """Does something to the campaign. A change holds the clock, and any time that it takes is then gone through."""
        with self._announcing():
            self._catch_up()
            before, logged = self.campaign.world, self.campaign.log_length
            self.campaign.do(action) if isinstance(action, Call) else action(self.campaign)
            if self.campaign.log_length != logged or self.campaign.world.for_crew.state != before.for_crew.state:
                self._playing = None
                self._follow(before)

    def undo(self) -> None:
        self._step(self.campaign.undo)

    def redo(self) -> None:
        self._step(self.campaign.redo)

    def _step(self, step: Callable[[], None]) -> None:
        with self._announcing():
            self._catch_up()
            self._playing = None
            self._call_off_jump()
            step()

    def go_on(self) -> None:
        """Ends the scene, and plays as far as the next."""
        if not self._playing:
            self._begin(GoingOn.NEXT_SCENE)

    def hold(self) -> None:
        """Stops the clock, which makes a scene."""
        if self._playing:
            with self._announcing():
                self._catch_up()
                self._playing = None

    def skip(self) -> None:
        """Races towards the time that the crew expects, so that it looks the same whatever ends it sooner."""
        if not self._playing:
            self.go_on()
        elif self._playing.skipped_from is None and not self.campaign.world.in_void:
            with self._announcing():
                self._playing.skipped_from = math.ceil(self.now)
                self._catch_up()

    def set_speed(self, speed: float) -> None:
        with self._announcing():
            self.speed = speed
            if not self.campaign.world.in_void:
                self._catch_up()

    def arm(self, armed: bool = True) -> None:
        """Lets a player start the countdown."""
        if armed:
            self._begin(GoingOn.ARM)
        else:
            self.abort()

    def start_countdown(self) -> None:
        """Of the ship that the GM is looking at. One that the crew is not aboard needs none."""
        self._begin(GoingOn.COUNTDOWN) if self.campaign.world.crew_is_aboard else self.do(JUMP)

    def jump_now(self) -> None:
        is_crews = self.campaign.world.crew_is_aboard or self._countdown_ends is not None
        self._begin(GoingOn.JUMP) if is_crews else self.do(JUMP)

    def abort(self) -> None:
        with self._announcing():
            self._call_off_jump()

    def punch(self) -> bool:
        """A player's hand on the lever. Returns True if that took back a change that the GM had yet to decide on."""
        if not self.armed:
            return False
        with self._announcing():
            undecided = self._take_back_undecided()
            self.armed, self._countdown_ends = False, self.wall() + COUNTDOWN
        return undecided

    def tick(self) -> None:
        """Call each frame while the clock or a countdown runs."""
        if self.countdown_left == 0:
            with self._announcing():
                self._jump()
        elif (playing := self._playing) and (now := self.clock.at(self.wall())):
            world = self.campaign.world
            due = next_due(world)
            is_due = (due is not None and due.at <= now) or self.wall() - playing.saved >= SAVE_EVERY
            if now >= playing.ends or (is_due and not world.in_void):
                with self._announcing():
                    self._catch_up()

    @contextmanager
    def _announcing(self) -> Iterator[None]:
        try:
            with self.campaign.at_table():
                yield
        finally:
            self.on_change()

    def _begin(self, going_on: GoingOn) -> None:
        with self._announcing():
            if self.campaign.state.pending:
                raise Refusal(ANSWER_FIRST)
            self._rehearse(going_on)

    def _rehearse(self, going_on: GoingOn) -> None:
        """Leaves the GM's next question open or, if there is none, does what they were going on to."""
        campaign = self.campaign
        stretch = next_stretch(campaign.world, campaign.script, going_on)
        if stretch.question:
            campaign.ask_before(going_on, stretch)
            return
        campaign.ask_before(None)
        self._decided_step = campaign.step
        if not going_on.is_a_jump:
            self._play(going_on, stretch.world.now)
        elif going_on is GoingOn.JUMP or not stretch.is_seen:
            self._jump()
        elif going_on is GoingOn.COUNTDOWN:
            self.armed, self._countdown_ends = False, self.wall() + COUNTDOWN
        else:
            self.armed = self._countdown_ends is None

    def _follow(self, before: World) -> None:
        """After a change to the campaign."""
        campaign = self.campaign
        state, question = campaign.state, campaign.state.pending and campaign.question
        told = any(event.public for event in campaign.latest)
        # A secret change must not show as a lever that goes dead.
        if (told and state.crews_ship != before.state.crews_ship) or state.aboard != before.state.aboard:
            self._call_off_jump()
        if question and is_for_the_crew(campaign.world, question):
            self._call_off_jump()
        is_poised = self.armed or self._countdown_ends is not None
        if question:
            campaign.ask_before(None)
        elif state.aboard == before.state.aboard and goes_straight_on(before, campaign.world):
            self._call_off_jump()
            self._rehearse(GoingOn.WORK)
        elif going_on := state.going_on or (is_poised and GoingOn.ARM):
            try:
                self._rehearse(going_on)
            except Refusal:
                campaign.ask_before(None)
                self._call_off_jump()
        if self._countdown_ends is not None and self._take_back_undecided():
            raise Refusal("That would have to be decided before the jump. Abort the countdown first.")

    def _take_back_undecided(self) -> bool:
        """A change that raises a question for the jump counts only together with its answer."""
        if not self.campaign.question:
            return False
        while self.campaign.step > self._decided_step and self.campaign.undoes:
            self.campaign.undo()
        return True

    def _call_off_jump(self) -> None:
        self.armed, self._countdown_ends = False, None

    def _jump(self) -> None:
        before = self.campaign.world
        self._call_off_jump()
        self.campaign.do(JUMP, before.state.aboard)
        self._follow(before)

    def _play(self, going_on: GoingOn, ends: int) -> None:
        campaign, ends_scene = self.campaign, going_on is GoingOn.NEXT_SCENE
        self._playing = playing = _Playing(campaign.state.now, ends, is_own_step=ends_scene)
        if not ends_scene and (campaign.state.crews_ship.busy_until or campaign.state.wait_ends):
            # The crew sees the work begun before its time passes, whether or not the GM had anything to decide.
            self.on_change()
        if not campaign.world.in_void:
            campaign.pass_time(playing.began, playing.began if ends_scene else None, ends_scene)
        self._run_on(playing)

    def _catch_up(self) -> None:
        """Brings the campaign up to the clock. No scene opens in the void, so there the ship comes out."""
        if playing := self._playing:
            # Rounding down would turn back a clock that the players have seen.
            self._pass_time(playing, playing.ends if self.campaign.world.in_void else math.ceil(self.now))
            self._run_on(playing)

    def _pass_time(self, playing: _Playing, until: int) -> None:
        self.campaign.pass_time(min(until, playing.ends), playing.began if playing.is_own_step else None)

    def _run_on(self, playing: _Playing) -> None:
        """Work takes no real time. Flight and waiting run at a rate."""
        campaign, reached = self.campaign, self.campaign.state.now
        while not campaign.world.in_void and (busy_until := campaign.state.crews_ship.busy_until):
            was = campaign.state.now
            if was < playing.ends and not campaign.state.pending:
                self._pass_time(playing, busy_until)
            if campaign.state.now == was:
                break
        state = campaign.state
        if state.now >= playing.ends or state.pending or not (state.crews_ship.voyage or state.wait_ends):
            self._playing = None
            return
        rate, playing.saved = self._rate(playing), self.wall()
        if not playing.clock or rate != playing.clock.rate or state.now > reached:
            playing.clock, playing.world = Clock(time=state.now, rate=rate, since=self.wall()), campaign.world

    def _rate(self, playing: _Playing) -> float:
        """In game seconds to a real one. It goes only by what the crew expects, wherever they can see a clock."""
        world = self.campaign.world
        state, ship = world.state, world.state.crews_ship
        if world.in_void:
            return (playing.ends - state.now) / VOID_LENGTH
        if state.wait_ends:
            expected, usual = state.wait_ends, (state.wait_ends - playing.began) / WAIT_LENGTH
        else:
            assert ship.voyage and ship.course
            # With no clock to see, a jump's true length must not show in how long it plays.
            length = ship.course.seconds if ship.course.timed else ship.voyage.length_at_this_pace
            expected, usual = promised_arrival(world) or ship.voyage.arrives, length / TRIP_LENGTH
        if playing.skipped_from is not None:
            left = expected - playing.skipped_from
            return max(1.0, (left if left > 0 else usual * TRIP_LENGTH) / SKIP_LENGTH)
        return 1.0 if self.speed == REAL_TIME else max(1.0, usual * self.speed)
