"""The server's doors: who may fetch what, and its limits."""

import json
import re
import socket
from contextlib import ExitStack, closing

import pytest

from navicomputer.engine.actions import gm
from navicomputer.outputs.web import server
from navicomputer.outputs.web.hosting import Host, Offered
from navicomputer.refusal import Refusal
from navicomputer.resources import RESOURCES
from navicomputer.rulesets import catalogue
from tests.outputs.support import CODE, KEY, answer_to, serving, table_of_four, token_of


@pytest.fixture
def served():
    with serving(table_of_four()) as served:
        yield served


def test_only_our_own_files_are_served_and_the_page_is_small(served):
    fetched, waiting = {}, ["/"]
    while waiting:
        status, headers, fetched[path] = served.get(path := waiting.pop(), X_Key="")
        assert status == 200 and "default-src 'self'" in headers["Content-Security-Policy"]
        links = re.findall(rb'(?:src="|href="|url\(|^import .* from "\.)(/[\w.]+)', fetched[path], re.MULTILINE)
        waiting += {link.decode() for link in links} - fetched.keys()
    assert "/dice.js" in fetched and sum(map(len, fetched.values())) < 150_000
    for path in ("/types.js", "/web/pad.js", "/../dossiers.toml", "/%2e%2e/dossiers.toml", "/pad.js/"):
        assert served.get(path)[0] == 404


def test_the_page_names_no_ruleset_and_never_builds_markup():
    text = "".join(path.read_text("utf-8") for path in (RESOURCES / "web").iterdir())
    assert not re.findall(
        rf"\b(?:{'|'.join(catalogue())})\b|innerHTML|outerHTML|insertAdjacentHTML|document\.write", text
    )


@pytest.mark.parametrize(
    "headers",
    [
        {"X_Key": ""},
        {"X_Key": KEY[:-1]},
        {"X_Key": "é"},
        {"X_Key": CODE},
        {"Host": "rebound.test"},
        {"Origin": "http://other.test"},
        {"Origin": "null"},
    ],
)
def test_a_wrong_key_host_or_origin_gets_nothing(served, headers):
    for path, body in (("/view", None), ("/map", None), ("/picture", None), ("/do/write", '{"text": "Hello"}')):
        assert served.get(path, "Ana", body, **headers)[0] == 403
    assert served.work.empty()


def test_the_key_gives_what_the_tv_shows_and_a_seat_takes_the_gms_word(served):
    page = served.page("New")
    assert (page["seat"], page["view"]["pad"], page["view"]["place"]) == (None, None, "Home")
    assert served.get("/map", "New")[0] == 404
    assert served.do("New", "punch") == "Take a seat first."
    assert served.do("New", "claim", name="Zed") == "Nobody of that name is aboard."
    assert not served.do("New", "claim", name="Pip")
    assert (served.page("New")["seat"], served.page("New")["asking"]["name"]) == (None, "Pip")
    assert "a seat that is taken" in served.phones.claims()[token_of("New")]
    served.phones.admit(token_of("New"))
    served.offer()
    assert (served.page("New")["seat"], served.page("Pip")["seat"]) == ("Pip", None)
    assert "Rim" in json.loads(served.get("/map", "New")[2])["names"]


def test_a_poll_waits_through_a_secret_and_ends_at_a_change_that_it_can_see(served):
    version = served.get("/view", "Ana")[1]["X-Version"]
    poll = served.begin(f"/view?seen={version}", "Ana")
    for public in (False, True):
        served.table.pace.do(gm.note(text=f"Public: {public}", public=public))
        served.offer()
        served.page("Pip")
    assert json.loads(answer_to(poll)[2])["view"]["log"][-1] == "Public: True"


def test_a_new_key_ends_the_polls_of_the_old(served):
    poll = served.begin(f"/view?seen={served.get('/view', 'Ana')[1]['X-Version']}", "Ana")
    served.host.offer(Offered("another", None, served.host.offered.sent))
    assert answer_to(poll)[0] == 403


def test_a_black_out_sends_no_view_and_no_map(served):
    served.table.black_out()
    served.offer()
    assert (served.page("Ana")["view"], served.get("/map", "Ana")[0]) == (None, 404)


@pytest.mark.parametrize(
    ("kind", "values"),
    [("roll", {}), ("roll", {"request": 1}), ("pick", {"position": "1"}), ("undo", {}), ("vote", {"choice": [[]]})],
)
def test_a_malformed_request_is_refused_and_changes_nothing(served, kind, values):
    before = served.table.campaign.state
    assert served.do("Ana", kind, **values) == "That is not something that a datapad can ask for."
    assert served.table.campaign.state == before


def test_a_large_request_is_refused_before_it_is_read(served):
    assert served.get("/do/write", "Ana", "", Content_Length=str(10**9))[0] == 413


def test_a_flood_of_taps_is_refused_and_holds_up_no_other_seat(served, monkeypatch):
    monkeypatch.setattr(server, "monotonic", lambda: 0.0)
    refusals = [served.get("/do/write", "Ana", "", Content_Length="5000")[0] for _ in range(41)]
    assert refusals == [413] * 40 + [429]
    assert not served.do("Pip", "write", text="Hello")


def test_one_address_gets_only_so_many_connections(served):
    with ExitStack() as held:
        for _ in range(server.MOST_FROM_ONE):
            connection = held.enter_context(closing(served.connect()))
            connection.request("GET", "/icon.svg")
            connection.getresponse().read()
        with socket.create_connection(("127.0.0.1", served.host.port), timeout=20) as extra:
            assert extra.recv(1) == b""


def test_the_tvs_code_cannot_be_found_by_trying(served, monkeypatch):
    monkeypatch.setattr(server, "monotonic", lambda: 0.0)
    tries = [served.get("/frame", X_Key=code)[0] for code in (*["ZZZZZZ"] * 11, CODE)]
    assert tries == [403] * 10 + [429] * 2
    assert served.work.empty()


def test_a_frame_that_is_painted_at_once_is_not_missed(served):
    served.host.later = lambda _: served.host.show_frame(b"frame")
    assert served.get("/frame", X_Key=CODE)[::2] == (200, b"frame")


def test_a_frame_that_is_late_is_refused_and_the_last_is_not_sent_again(served, monkeypatch):
    monkeypatch.setattr(server, "_FRAME_SECONDS", 0)
    served.host.frame = b"from before the black-out"
    assert served.get("/frame", X_Key=CODE)[0] == 504


def test_a_port_that_is_taken_is_named(served):
    with pytest.raises(Refusal, match=f"127.0.0.1:{served.host.port}: another program has that port"):
        Host("127.0.0.1", served.host.port, served.phones, served.work.put)
