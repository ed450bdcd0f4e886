"""The GM's side of the datapads. Its servers are on the loopback, at a port that the system chooses."""

import socket
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QCheckBox

from navicomputer.engine.model.state import Asking
from navicomputer.engine.model.travel import RouteChoice
from navicomputer.engine.story.events import happen_now
from navicomputer.table.seats import Propose, Reveal, Seat, Vote, Write
from navicomputer.ui.gm.cockpit_link.datapads import dialog, networks
from navicomputer.ui.gm.cockpit_link.datapads.networks import Network, ranked
from navicomputer.ui.gm.cockpit_link.datapads.switch import Sharing
from navicomputer.ui.style import application
from navicomputer.ui.widgets.controls import Label
from navicomputer.ui.widgets.layout import inside
from tests.outputs.support import crewed, prepared, token_of
from tests.support import cli_refusal, crew_log, gm_log, start
from tests.ui.hands import click, dialog_of, from_menu, named, press

KINDS = networks.QNetworkInterface.InterfaceType


@pytest.fixture
def at_home(monkeypatch):
    """The list is this computer's networks."""
    found = [Network("127.0.0.1", "Home")]
    for module in (networks, dialog):
        monkeypatch.setattr(module, "networks", lambda reached="": found)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        Sharing(port=spare.getsockname()[1]).save()
    return found


@pytest.fixture
def window(screen_for, at_home):
    return screen_for(start(crewed("d20"), asking=Asking.PLAYERS))


def turn_on(window):
    from_menu(window, "Cockpit", "Datapads and browsers")
    (opened := dialog_of(window)).pads.click()
    return opened, window.cockpit.datapads.serving


def seat(window, *names):
    opened, serving = turn_on(window)
    for name in names:
        serving.phones.handle(token_of(name), "claim", f'{{"name": "{name}"}}'.encode())
        application().processEvents()
        click(opened, "Admit")
    opened.accept()
    window.activateWindow()
    return serving


def said(opened):
    application().processEvents()
    return " ".join(label.text() for label in inside(opened, Label) if label.isVisibleTo(opened))


def test_nothing_of_the_server_is_read_while_it_is_off():
    script = (
        "import sys; from navicomputer.ui.gm.shell import launch;"
        "print([m for m in sys.modules if 'aiohttp' in m or 'segno' in m or '.outputs' in m or 'QtNetwork' in m])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


def test_it_is_off_until_turned_on_and_then_remembered_for_that_network(window, screen_for, at_home, qtbot):
    assert window.cockpit.datapads.serving is None
    link = seat(window, "Pip").link
    window.cockpit.close()
    again = screen_for(window.bridge.campaign)
    qtbot.waitUntil(lambda: again.cockpit.datapads.serving is not None)
    serving = again.cockpit.datapads.serving
    assert (serving.link, serving.code, list(serving.phones.admitted.values())) == (link, None, ["Pip"])
    again.cockpit.close()
    at_home[:] = [Network("127.0.0.2", "A café")]
    elsewhere = screen_for(window.bridge.campaign)
    qtbot.wait(500)
    assert elsewhere.cockpit.datapads.serving is None


def test_a_wifi_address_comes_before_those_that_no_phone_can_reach():
    found = [
        Network("127.0.0.1", "lo", KINDS.Loopback),
        Network("169.254.3.4", "Ethernet"),
        Network("10.8.0.2", "tun0", KINDS.Virtual),
        Network("192.168.56.1", "VirtualBox Host-Only Network"),
        Network("192.168.0.7", "Ethernet 2"),
        Network("192.168.1.20", "Wi-Fi", KINDS.Wifi),
    ]
    assert [each.name for each in ranked(found)][:2] == ["Wi-Fi", "Ethernet 2"]
    assert ranked(found, reached="192.168.56.1")[0].address == "192.168.56.1"
    assert ranked(found)[-1].name == "lo"


def test_the_firewall_is_explained_first_and_what_to_check_when_nobody_comes(window, qtbot):
    from_menu(window, "Cockpit", "Datapads and browsers")
    opened = dialog_of(window)
    assert "firewall asks" in said(opened) and "isn't encrypted" in said(opened)
    opened.pads.click()
    assert "hotspot" not in said(opened)
    window.cockpit.datapads.serving.began -= dialog.PATIENCE + 1
    window.cockpit.datapads.changed.emit()
    assert "hotspot" in said(opened)


def test_the_cockpit_shows_the_code_and_follows_a_new_key(window):
    opened, serving = turn_on(window)
    opened.invite.click()
    old = window.bridge.table.view().staging.invitation
    assert old == serving.link
    opened.new_key.click()
    assert window.bridge.table.view().staging.invitation == serving.link != old
    opened.pads.click()
    assert (window.cockpit.datapads.serving, window.bridge.table.view().staging.invitation) == (None, "")


def test_the_gm_unseats_anyone(window):
    serving = seat(window, "Pip")
    from_menu(window, "Cockpit", "Datapads and browsers")
    click(dialog_of(window), "Unseat")
    assert not serving.phones.admitted and not window.bridge.table.seated


def test_a_secret_is_sent_to_the_ticked_players_and_shown_as_read(window):
    seat(window, "Pip", "Eng")
    from_menu(window, "Cockpit", "Send a message")
    opened, table = dialog_of(window), window.bridge.table
    named(opened, "Message").setPlainText("<b>You</b> know that voice.")
    next(box for box in inside(opened, QCheckBox) if box.text() == "Pip").click()
    opened.ok.click()
    assert [len(table.view(Seat(name)).pad.letters) for name in ("Pip", "Eng")] == [1, 0]
    assert not table.staging.transmission and "voice" not in "".join(crew_log(table.campaign))
    from_menu(window, "Cockpit", "Datapads and browsers")
    assert "Pip: <b>You</b> know that voice. not read" in said(dialog_of(window))
    table.submit(Seat("Pip"), Reveal(0))
    window.bridge.answered.emit()
    assert "that voice. read" in said(dialog_of(window))


def test_a_players_note_outlasts_the_program_and_is_answered_in_private(window, screen_for, qtbot):
    seat(window, "Eng")
    window.bridge.table.submit(Seat("Eng"), Write("I pocket the chip"))
    window.cockpit.close()
    again = screen_for(window.bridge.campaign)
    assert again.cockpit.panel.waiting.text() == "Eng writes: I pocket the chip"
    again.cockpit.panel.take.click()
    named(dialog_of(again), "Reply").setPlainText("Nobody sees.")
    dialog_of(again).ok.click()
    assert gm_log(again.bridge.campaign)[-2:] == [
        "From Eng, in private: I pocket the chip",
        "Only to Eng: Nobody sees.",
    ]
    assert not again.bridge.table.mail.notes


def test_a_proposal_brings_its_route_and_options_or_is_declined(window, qtbot):
    seat(window, "Ana")
    table, panel = window.bridge.table, window.cockpit.panel
    rim = table.view(Seat("Ana")).known_map.names.index("Rim")
    for button in (panel.decline, panel.take):
        assert window.bridge.world.ship.plan is None
        table.submit(Seat("Ana"), Propose(rim, "Rim", "lanes", {"rush": True, "rest": False}))
        qtbot.waitUntil(lambda: panel.waiting.text() == "Ana proposes Rim, lanes route, plot in one round")
        button.click()
        assert not table.proposals
    plan = window.bridge.world.ship.plan
    assert (plan.destination, plan.route, plan.options) == ("Rim", RouteChoice.LANES, {"rush": True})


def test_enter_calls_a_seated_astrogator_to_roll_and_enter_again_rolls_for_them(window, qtbot):
    seat(window, "Ana")
    qtbot.waitUntil(window.isActiveWindow)
    window.bridge.head_for("Rim")
    press("Return")
    assert window.bridge.table.prompt.called.who == "Ana"
    press("Return")
    assert window.bridge.table.view().prompt.result.who == "Ana"


@pytest.mark.parametrize("address", ["8477", "laptop:8477", "127.0.0.1:", "127.0.0.1:99999"])
def test_serve_refuses_what_is_no_address(capsys, address):
    assert "such as 192.168.1.20:8477" in cli_refusal(capsys, "--serve", address)


def test_serve_refuses_a_port_that_is_taken_before_any_window_opens(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another program has that port" in cli_refusal(capsys, "--serve", f"127.0.0.1:{taken.getsockname()[1]}")


def test_the_strip_has_the_votes_and_the_note_on_each_of_six_choices(window):
    seat(window, "Pip")
    bridge, names = window.bridge, ["Pay", "Run", "Hide", "Bluff", "Fight", "Beg"]
    choices = [{"name": name, "note": f"They {name.lower()}. " * 30} for name in names]
    bridge.do(prepared(name="Customs", when={"into_jump": 3600}, line="Heave to. " * 30, choices=choices))
    bridge.do(happen_now(id=bridge.world.state.planned.events[-1].id))
    bridge.do(lambda campaign: campaign.accept())
    bridge.table.submit(Seat("Pip"), Vote(bridge.table.view(Seat("Pip")).prompt.request, 5))
    lines = window.strip.step.detail.text().splitlines()
    assert lines[0] == "Votes. Beg: Pip"
    assert [line.partition(":")[0] for line in lines[1:]] == names
