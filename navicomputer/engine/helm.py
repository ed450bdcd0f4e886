"""Real time: the countdown and the transit clock. The windows drive a campaign through this."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from navicomputer.engine.campaign import Campaign
from navicomputer.engine.log import LogFilter
from navicomputer.engine.state import Call
from navicomputer.engine.turn import ANSWER_FIRST
from navicomputer.engine.view import LogLine, PlayerView
from navicomputer.engine.viewing import player_view
from navicomputer.refusal import Refusal

COUNTDOWN = 5
TRIP_LENGTH = 30
"""Real seconds that a jump takes at normal speed."""
SKIP_LENGTH = 1.0
COMMIT_EVERY = 5.0
CREW_LOG_LINES = 8
REAL_TIME = 0.0
JUMP = Call(procedure="jump")


@dataclass(frozen=True)
class _Run:
    """The clock as the players see it. Nothing secret moves it, so it runs on while the GM reads a dialog."""

    game: int
    wall: float
    rate: float
    skipping: bool = False

    def at(self, wall: float) -> float:
        return self.game + (wall - self.wall) * self.rate


class Helm:
    def __init__(self, campaign: Campaign, wall: Callable[[], float] = time.monotonic) -> None:
        self.campaign, self.wall = campaign, wall
        self.speed = 1.0
        """A multiple of normal speed, or `REAL_TIME`."""
        self.on_change: Callable[[], None] = lambda: None
        self._run: _Run | None = None
        self._countdown_ends: float | None = None
        self._committed = 0.0

    @property
    def running(self) -> bool:
        return self._run is not None

    @property
    def countdown_left(self) -> float | None:
        return None if self._countdown_ends is None else max(0.0, self._countdown_ends - self.wall())

    @property
    def now(self) -> float:
        """The true game time, between commits."""
        state = self.campaign.state
        if self._run is None or state.pending or not state.agenda:
            return state.now
        return max(state.now, min(self._run.at(self.wall()), state.agenda[0].at))

    def view(self) -> PlayerView:
        told = self.campaign.events(LogFilter(secret=False), most=CREW_LOG_LINES)
        log = tuple(LogLine(time=event.time, text=event.public or "") for _, event in reversed(told))
        state = self.campaign.state
        # A mishap that cuts a wait short must not show as the clock stopping early.
        shown, rate = (self._run.game, self._run.rate) if self._run else (state.busy_until or state.now, 0.0)
        countdown = None if self._countdown_ends is None else COUNTDOWN
        return player_view(self.campaign.world, shown, rate, countdown, log)

    def act(self, action: Callable[[Campaign], None]) -> None:
        """Brings the clock up to date, does something to the campaign, and lets the clock follow."""
        try:
            self._commit_time()
            before = self.campaign.state
            action(self.campaign)
            after = self.campaign.state
            if after.ship != before.ship or after.pending or after.now != before.now:
                self._countdown_ends = None
            if after.ship.voyage and not before.ship.voyage:
                self._start()
            else:
                self._follow()
        finally:
            self.on_change()

    def do(self, call: Call) -> None:
        self.act(lambda campaign: campaign.do(call))

    def undo(self) -> None:
        self._step(self.campaign.undo)

    def redo(self) -> None:
        self._step(self.campaign.redo)

    def _step(self, step: Callable[[], None]) -> None:
        self.halt()
        step()
        self.on_change()

    def start_countdown(self) -> None:
        if objection := self.campaign.objection(JUMP):
            raise Refusal(objection)
        self._countdown_ends = self.wall() + COUNTDOWN
        self.on_change()

    def jump_now(self) -> None:
        self._countdown_ends = None
        self.do(JUMP)

    def halt(self) -> None:
        """Pauses the clock and aborts a countdown."""
        self._commit_time()
        self._run = self._countdown_ends = None
        self.on_change()

    def resume(self, skipping: bool = False) -> None:
        if self.campaign.state.pending:
            raise Refusal(ANSWER_FIRST)
        if not self.campaign.state.ship.voyage:
            raise Refusal("The ship is not in hyperspace.")
        self._commit_time()
        self._start(skipping)
        self.on_change()

    def skip(self) -> None:
        """Races the clock to the next thing that happens, so it looks the same whatever that is."""
        self.resume(skipping=True)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if self._run and not self.campaign.state.pending:
            self.resume()

    def tick(self) -> None:
        """Call each frame while the clock or a countdown runs."""
        if self.countdown_left == 0:
            self.jump_now()
        state = self.campaign.state
        if self._run and not state.pending:
            due = state.agenda and self._target(self._run) >= state.agenda[0].at
            if due or self.wall() - self._committed >= COMMIT_EVERY:
                self._commit_time()
                self.on_change()

    def _target(self, run: _Run) -> int:
        voyage = self.campaign.state.ship.voyage
        skipped = voyage and run.skipping and self.wall() - run.wall >= SKIP_LENGTH
        return voyage.arrives if voyage and skipped else int(run.at(self.wall()))

    def _commit_time(self) -> None:
        if self._run and not self.campaign.state.pending:
            self.campaign.fly_until(self._target(self._run))
            self._committed = self.wall()
            self._follow()

    def _follow(self) -> None:
        if not self.campaign.state.ship.voyage:
            self._run = None
        elif self._run and any(event.public for event in self.campaign.latest):
            self._start()

    def _start(self, skipping: bool = False) -> None:
        state = self.campaign.state
        if not (state.ship.course and state.ship.voyage):
            return
        promised = state.ship.course.seconds
        if skipping:
            rate = max(1.0, state.ship.voyage.departed + promised - state.now) / SKIP_LENGTH
        else:
            rate = 1.0 if self.speed == REAL_TIME else max(1.0, promised / TRIP_LENGTH * self.speed)
        self._run = _Run(state.busy_until or state.now, self.wall(), rate, skipping)
        self._committed = self.wall()
