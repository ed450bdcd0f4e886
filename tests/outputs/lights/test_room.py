import socket
import subprocess
import sys
from contextlib import closing
from threading import Event

import pytest

from navicomputer.outputs.lights import network
from navicomputer.outputs.lights.room import Room
from navicomputer.outputs.lights.setup import Call, Setup
from navicomputer.refusal import Refusal, checked
from navicomputer.table.cues import RoomCue
from navicomputer.table.timeline import Timeline
from tests.outputs.lights.listeners import Strip, answered, connected, service, until
from tests.outputs.lights.test_colours import views
from tests.support import Wall


@pytest.fixture
def strip():
    with closing(Strip()) as strip:
        yield strip


def at_rest():
    return Timeline.fixed_at(views()["rest"]).moment()


def cues_called(cues, *scenes):
    """Each scene is a view's name and its seconds."""
    wall = Wall()
    timeline = Timeline(views()["rest"], wall)
    with service() as server:
        calls = {cue: Call(address=f"{server.address}/{cue.name}") for cue in cues}
        room = Room(Setup(calls=calls), timeline.moment())
        for name, seconds in scenes:
            timeline.show(views()[name])
            for _ in range(round(seconds * 10)):
                wall.time += 0.1
                room.show(timeline.moment(), False)
                answered(room)
    return [path[1:].lower() for _, path, _, _ in server.calls]


def problem_of(call):
    room = Room(Setup(calls={RoomCue.JUMP: call}), at_rest())
    room.call(RoomCue.JUMP)
    answered(room)
    room.show(at_rest(), False)
    return " ".join(room.problems)


@pytest.mark.parametrize(("count", "lights"), [(1, [1]), (170, [170]), (171, [170, 1]), (1020, [170] * 6)])
def test_each_universe_has_170_lights_and_is_let_go_three_times(strip, count, lights):
    wall = Wall()
    timeline = Timeline(views()["flying"], wall)
    with closing(connected(Room(Setup(address=strip.address, count=count), timeline.moment()))) as room:
        for wall.time in (0, 1):
            strip.heard()
            room.show(timeline.moment(), False)
        packets = strip.heard()
    assert [(each.universe, sum(map(bool, each.channels[2::3]))) for each in packets] == list(enumerate(lights, 1))
    assert not any(each.terminated for each in packets)
    last = [(each.sequence - packets[0].sequence, each.universe, each.terminated) for each in strip.heard()]
    assert last == [(step, each.universe, True) for step in (1, 2, 3) for each in packets]


def test_a_receiver_that_goes_away_is_reported_and_taken_up_again(strip, monkeypatch):
    monkeypatch.setattr(network, "RETRY_SECONDS", 0.01)
    with closing(connected(Room(Setup(address=strip.address), at_rest()))) as room:
        # The port stays ours, and refuses all but itself.
        strip.socket.connect(strip.socket.getsockname())
        until(lambda: room.show(at_rest(), False) or room.problems)
        assert room.problems == ["Lights: 127.0.0.1 is not listening on that port."]
        strip.close()
        with closing(Strip(strip.port)) as again:
            until(lambda: room.show(at_rest(), False) or not room.problems)
            assert again.heard()


def test_frames_go_on_while_a_name_is_looked_up(monkeypatch):
    given_up = Event()

    def look_up(*_):
        given_up.wait(10)
        raise socket.gaierror

    monkeypatch.setattr(socket, "gethostbyname", look_up)
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(network, "RETRY_SECONDS", 1000)
    setup = Setup(address="wled.invalid", calls={RoomCue.JUMP: Call(address="http://home.invalid/secret")})
    with closing(Room(setup, at_rest())) as room:
        room.call(RoomCue.JUMP)
        room.show(at_rest(), False)
        assert room.waiting and not room.problems
        given_up.set()
        until(lambda: room.show(at_rest(), False) or len(room.problems) == 2)
        assert room.problems == [
            "Lights: wled.invalid was not found on the network.",
            "Jump cue: home.invalid was not found on the network.",
        ]


def test_an_address_that_stays_silent_is_reported(monkeypatch):
    monkeypatch.setattr(network, "PATIENCE", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert problem_of(Call(address=f"http://127.0.0.1:{silent.getsockname()[1]}")).endswith("didn't answer.")


@pytest.mark.parametrize("status", [302, 404])
def test_a_call_uses_no_proxy_and_follows_no_redirect(monkeypatch, status):
    with service(status) as server, service() as proxy:
        monkeypatch.setenv("http_proxy", proxy.address)
        monkeypatch.setenv("no_proxy", "")
        assert f"answered {status}" in problem_of(Call(method="GET", address=server.address))
    assert server.calls == [("GET", "/", None, "")] and not proxy.calls


def test_a_call_has_its_method_and_its_body():
    with service() as server:
        assert not problem_of(Call(method="PUT", address=f"{server.address}/é a%20b?x=1&y=2", body='{"id": "é"}'))
    assert server.calls == [("PUT", "/%C3%A9%20a%20b?x=1&y=2", "application/json", '{"id": "é"}')]


def test_a_jump_calls_each_cue_once_and_in_order():
    scenes = ("rest", 1), ("laid", 1), ("counting", 5), ("flying", 5), ("arrived", 5)
    assert cues_called(RoomCue, *scenes) == ["countdown", "jump", "hyperspace", "arrival", "at_rest"]
    assert cues_called([RoomCue.JUMP], *scenes, *scenes) == ["jump", "jump"]


def test_only_a_cue_with_an_address_interrupts_another():
    scenes = ("alert", 2), ("rest", 1), ("black", 1), ("rest", 1), ("dead", 1), ("rest", 1)
    assert cues_called(RoomCue, *scenes) == ["alert", "at_rest", "black_out", "at_rest", "no_power", "at_rest"]
    assert cues_called([RoomCue.AT_REST], *scenes) == []


def test_quick_keys_make_two_calls_a_second_and_end_in_the_right_cue():
    called = cues_called(RoomCue, *[("black", 0.1), ("rest", 0.1)] * 10, ("black", 1))
    assert len(called) <= 5 and called[-1] == "black_out"


@pytest.mark.parametrize(
    ("model", "typed", "cause"),
    [
        (Call, {"address": "https://home.invalid/hook"}, "no https"),
        (Call, {"address": "home.invalid/hook"}, "begin with http://"),
        (Call, {"address": "http://"}, "needs a name"),
        (Call, {"address": "http://home.invalid:99999/"}, "needs a name"),
        (Setup, {"address": "http://wled.invalid"}, "needs a name"),
        (Setup, {"address": "a..b"}, "needs a name"),
        (Setup, {"address": "192.168.50"}, "4 octets"),
        (Setup, {"count": 1021}, "Number of lights.*1020"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(model, typed, cause):
    with pytest.raises(Refusal, match=cause):
        checked(model, typed)


def test_it_needs_no_ssl_which_the_bundles_lack():
    code = "import sys; sys.modules['_ssl'] = sys.modules['_hashlib'] = None; import navicomputer.outputs.lights.room"
    subprocess.run([sys.executable, "-c", code], check=True)
