"""Plays each moment in the room, for as long as the lights are on."""

import math
from functools import partial

from navicomputer.outputs.lights.colours import Fader, Levels, colours, trial_colours
from navicomputer.outputs.lights.network import Request, Stream
from navicomputer.outputs.lights.setup import Setup
from navicomputer.table.cues import RoomCue, room_cues
from navicomputer.table.timeline import SHORTEST_SCENE, Moment

_PHASES = (RoomCue.COUNTDOWN, RoomCue.HYPERSPACE, RoomCue.AT_REST)


class Room:
    def __init__(self, setup: Setup, moment: Moment) -> None:
        """It joins in mid-scene, and calls nothing until the cue changes."""
        self.setup, self._fader = setup, Fader(setup.count)
        self.stream = Stream(setup.address) if setup.address else None
        self.answers: dict[RoomCue, str] = {}
        """What went wrong with each cue's last call, which is empty if nothing did."""
        self.waiting: dict[RoomCue, Request] = {}
        self.tried_at = self._cued_at = -math.inf
        self._cue = self._cue_at(moment)

    def show(self, moment: Moment, calm: bool) -> None:
        now = moment.seconds
        if self.stream:
            self.stream.send(self._fader.follow(partial(self._wanted, moment, calm), now, calm))
        for ended in [cue for cue, request in self.waiting.items() if not request.is_alive()]:
            self.answers[ended] = self.waiting.pop(ended).problem
        # A call may switch a lamp, so they are spaced as the cockpit's scenes are.
        if (cue := self._cue_at(moment)) not in (None, self._cue) and now >= self._cued_at + SHORTEST_SCENE:
            self._cue, self._cued_at = cue, now
            if cue in self.setup.calls:
                self.call(cue)

    def call(self, cue: RoomCue) -> None:
        """An address that has yet to answer is not called again."""
        if cue not in self.waiting:
            self.waiting[cue] = Request(self.setup.calls[cue])

    @property
    def problems(self) -> list[str]:
        named = {"Lights": self.stream and self.stream.problem}
        named |= {f"{cue.capitalize()} cue": problem for cue, problem in self.answers.items()}
        return [f"{name}: {problem}" for name, problem in named.items() if problem]

    def close(self) -> None:
        if self.stream:
            self.stream.close()

    def _wanted(self, moment: Moment, calm: bool) -> Levels:
        trial = trial_colours(moment.seconds - self.tried_at, self.setup.count, calm)
        return colours(moment, self.setup.count, calm) if trial is None else trial

    def _cue_at(self, moment: Moment) -> RoomCue | None:
        """A passing cue with no address interrupts nothing, so the music doesn't begin again after it."""
        return next((cue for cue in room_cues(moment) if cue in self.setup.calls or cue in _PHASES), None)
