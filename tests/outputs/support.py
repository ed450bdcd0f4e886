"""A crew of four, and phones that are only a token and a socket."""

import http.client
import json
from contextlib import closing, contextmanager
from queue import SimpleQueue

from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.ship import Station
from navicomputer.engine.model.state import Asking
from navicomputer.engine.story.events import save_event
from navicomputer.outputs.web.hosting import Host, Offered
from navicomputer.outputs.web.phones import Phones
from navicomputer.table.table import Table
from tests.support import Wall, start, world_for

CREW = {"Ana": Station.ASTROGATOR, "Pip": Station.PILOT, "Eng": Station.ENGINEER, "Com": Station.COMMS}
KEY, CODE = "k" * 22, "BCD234"


def crewed(rules, **changes):
    first = world_for(rules).ship.crew[0]
    return world_for(rules, crew=[first.but(id=0, name=name, station=at) for name, at in CREW.items()], **changes)


def table_of_four(rules="d20", **faces):
    table = Table(start(crewed(rules), asking=Asking.PLAYERS, **faces), Wall())
    table.seat(frozenset(CREW))
    return table


def prepared(**event):
    return save_event(event=PlannedEvent.model_validate(event))


def token_of(name):
    return name.encode().hex().ljust(32, "0")[:32]


class Served:
    """A table behind a real server on the loopback. The test's own thread is the table's."""

    def __init__(self, table, names=CREW):
        self.table, self.work = table, SimpleQueue()
        self.phones = Phones(table, {token_of(name): name for name in names})
        self.host = Host("127.0.0.1", 0, self.phones, self.work.put)
        for token in self.phones.admitted:
            self.phones.arrived(token)
        self.offer()

    def offer(self):
        self.phones.look()
        self.host.offer(Offered(KEY, CODE, self.phones.to_send({})))

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.host.port, timeout=20)

    def begin(self, path, name=None, body=None, **headers):
        connection = self.connect()
        usual = {"X-Key": KEY} | ({"X-Device": token_of(name)} if name else {})
        given = {key.replace("_", "-"): value for key, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, usual | given)
        return connection

    def get(self, path, name=None, body=None, **headers):
        """Returns the status, the headers and the body."""
        return answer_to(self.begin(path, name, body, **headers))

    def page(self, name=None):
        return json.loads(self.get("/view", name)[2])

    def do(self, name, kind, /, **values):
        """Returns the reason for a refusal, or an empty string."""
        connection = self.begin(f"/do/{kind}", name, json.dumps(values))
        while (work := self.work.get(timeout=20)) and work() is None and getattr(work, "__name__", "") != "handle":
            pass
        self.offer()
        return answer_to(connection)[2].decode()


def answer_to(connection):
    with closing(connection):
        reply = connection.getresponse()
        return reply.status, {name: value for name, value in reply.getheaders() if name != "Date"}, reply.read()


@contextmanager
def serving(table, names=CREW):
    served = Served(table, names)
    try:
        yield served
    finally:
        served.host.stop()
