"""Campaigns that differ only in secrets send every phone the same bytes, at the same points, whatever is tapped."""

from contextlib import ExitStack

import pytest

from navicomputer.engine.actions.private_words import tell_privately
from navicomputer.rulesets import catalogue
from tests.outputs.support import serving
from tests.ui.cockpit.secrecy import tables
from tests.ui.cockpit.secrecy.pairs import pair

pytestmark = pytest.mark.usefixtures("qapp")
WATCHER = "Watcher"


class WithPhones(tables.Sitting):
    servers = None

    def reopen(self):
        self.served = None
        super().reopen()
        self.player = self.campaign.state.crews_ship.crew[0].name
        self.served = self.servers.enter_context(serving(self.table, [self.player, "Confidant"]))
        self.fetched = getattr(self, "fetched", {})
        self.listen()

    def look(self):
        super().look()
        self.listen()

    def listen(self):
        """A long poll ends whenever its version changes, so that is when a phone hears anything."""
        if self.is_over or not self.served:
            return
        before = self.served.host.offered.sent
        self.served.offer()
        if self.fetched and before == self.served.host.offered.sent:
            return
        for phone in (self.player, WATCHER):
            if (reply := self.served.get("/view", phone)) != self.fetched.get(phone):
                self.fetched[phone] = reply
                self.note(("wire", phone, reply))

    def frame(self, pull=True):
        """Whatever happens within one tick is sent after it."""
        served, self.served = self.served, None
        super().frame(pull)
        self.served = served
        self.listen()

    def plot(self):
        if self.doomed:
            self.pace.do(tell_privately(text="You know that voice.", to=["Confidant"]))
            assert not self.served.do("Confidant", "reveal", letter=0)
            assert not self.served.do("Confidant", "write", text="I keep it to myself.")
        self.note(("map", self.served.get("/map", self.player)))
        for kind, values in (("pick", {"position": 3}), ("propose", {"position": 3}), ("repair", {"label": "Hull"})):
            self.note(("answer", self.served.do(self.player, kind, **values)))
        super().plot()


@pytest.mark.parametrize("number", [3, 4])
@pytest.mark.parametrize("rules", catalogue())
def test_twins_send_the_same_bytes(rules, number, monkeypatch):
    monkeypatch.setattr(tables, "Sitting", WithPhones)
    monkeypatch.setattr("navicomputer.outputs.web.server.Allowance.check", lambda self: None)
    with ExitStack() as servers:
        monkeypatch.setattr(WithPhones, "servers", servers)
        doomed = tables.sit_through(pair(rules, number), number)[1]
    bodies = [seen[2][2] for seen in doomed.seen if seen[0] == "wire"]
    assert any(b'"countdown":1' in body for body in bodies)
    assert not any(b"that voice" in body or b"myself" in body for body in bodies)
