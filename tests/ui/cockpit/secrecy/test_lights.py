"""Campaigns that differ only in secrets send the same packets to the lights, and make the same calls."""

from contextlib import closing

import pytest

from navicomputer.engine.model.state import Asking
from navicomputer.outputs.lights.room import Room
from navicomputer.outputs.lights.setup import Call, Setup
from navicomputer.rulesets import catalogue
from navicomputer.table.cues import RoomCue
from navicomputer.table.timeline import Timeline
from tests.outputs.lights.listeners import Strip, answered, connected, service
from tests.support import Wall
from tests.ui.cockpit.secrecy.pairs import pair
from tests.ui.cockpit.secrecy.tables import Sitting


class LitSitting(Sitting):
    """The room is given the same time for each thing that the crew sees, since a scene's length is the GM's."""

    def __init__(self, fate, doomed, strip, server):
        self.strip, self.server, self.room, self.sent = strip, server, None, []
        super().__init__(fate, doomed, Asking.ALL)

    def note(self, seen):
        noted = len(self.seen)
        super().note(seen)
        if len(self.seen) == noted:
            return
        if self.room is None:
            self.timeline = Timeline(self.table.view(), wall := Wall())
            calls = {cue: Call(address=f"{self.server.address}/{cue.name}") for cue in RoomCue}
            setup = Setup(address=self.strip.address, count=171, calls=calls)
            self.room, self.rooms_wall = connected(Room(setup, self.timeline.moment())), wall
        self.timeline.show(self.table.view())
        for _ in range(2):
            self.rooms_wall.time += 0.25
            self.room.show(self.timeline.moment(), False)
            answered(self.room)
        self.sent.append(([packet.whole for packet in self.strip.heard()], list(self.server.calls)))


def sent_by(fate, doomed, number):
    with closing(Strip()) as strip, service() as server:
        table = LitSitting(fate, doomed, strip, server)
        with closing(table.room):
            return table.sit(number).sent


@pytest.mark.parametrize("key", catalogue())
def test_secrets_change_no_packet_and_no_call(qapp, key):
    called = set()
    for number in (0, 1):
        clean, doomed = (sent_by(fate, bool(index), number) for index, fate in enumerate(pair(key, number)))
        for ours, theirs in zip(clean, doomed, strict=False):
            assert ours == theirs and len(ours[0]) == 4
        called |= {path for _, path, _, _ in min(clean, doomed, key=len)[-1][1]}
    assert {"/COUNTDOWN", "/JUMP"} <= called
