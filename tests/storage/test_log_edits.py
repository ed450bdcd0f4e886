import pytest

from navicomputer.cli import main
from navicomputer.engine.model.log import LogFilter
from navicomputer.storage.logbook import FORMATS
from navicomputer.storage.logbook.edition import Edition
from navicomputer.table.table import Table
from tests.support import Wall, cli_json, cli_refusal, crew_log, do, fly_on, gm_log, jump, start, world_for


@pytest.fixture
def campaign(tmp_path):
    return start(world_for("d20"), tmp_path / "game.navi", astrogation=[20] * 3, daily=[1] * 30)


def note(campaign, text, public=True):
    do(campaign, "note", text=text, public=public)
    return campaign.log_length


def found(campaign, **wanted):
    return [number for number, _ in campaign.events(LogFilter(**wanted))]


def handed_out(campaign):
    return "".join(piece for form in FORMATS.values() for piece in form.write(Edition(campaign, players=True)))


def test_a_rewording_reaches_the_cockpit_the_logbook_and_search_and_undoes(campaign):
    entry = note(campaign, "Vex is the traitor")
    do(campaign, "reword_entry", entry=entry, text="Someone is lying")
    assert Table(campaign, Wall()).view().log[-1] == "Someone is lying"
    assert "Someone is lying" in handed_out(campaign) and "traitor" not in handed_out(campaign)
    assert found(campaign, words="LYING vex", secret=False) == [entry] and not found(campaign, words="honest")
    assert gm_log(campaign)[-1] == "Vex is the traitor"
    campaign.undo()
    assert crew_log(campaign)[-1] == "Vex is the traitor" and not found(campaign, words="lying")


def test_hidden_entries_leave_no_gap_and_a_secret_can_be_told(campaign):
    secret = note(campaign, "A stowaway", public=False)
    hidden = [note(campaign, f"Slip {number}") for number in range(30)]
    for entry in hidden:
        do(campaign, "hide_entry", entry=entry)
    do(campaign, "reword_entry", entry=secret, text="Food is missing")
    assert Table(campaign, Wall()).view().log[1:] == ("Food is missing",)
    assert found(campaign, secret=True) == hidden[::-1] and "Slip" not in handed_out(campaign)
    do(campaign, "restore_entry", entry=secret)
    assert len(crew_log(campaign)) == 1


def test_hiding_an_arrival_takes_its_voyage_out_of_the_players_logbook(campaign):
    jump(campaign, "Colony")
    fly_on(campaign)
    assert "Best times" in handed_out(campaign)
    do(campaign, "hide_entry", entry=found(campaign, words="arrived at")[0])
    assert "Best times" not in handed_out(campaign)


def test_one_evening_from_the_command_line(campaign, capsys):
    path = campaign.archive.path
    assert "No evening has been marked" in cli_refusal(capsys, "log", path, "--evening", "last")
    do(campaign, "begin_evening", entry=note(campaign, "First night"))
    do(campaign, "begin_evening", entry=campaign.log_length + 1)
    note(campaign, "A spy", public=False)
    jump(campaign, "Colony")
    fly_on(campaign)
    do(campaign, "begin_evening", entry=campaign.log_length + 1)
    assert [each["text"] for each in cli_json(capsys, "log", path, "--evening", 1)["events"]] == ["First night"]
    assert main(["log", str(path), "--evening", "last", "--players", "--format", "recap"]) == 0
    recap = capsys.readouterr().out
    assert "evening 2" in recap and "flew from Home for Colony" in recap
    assert "First night" not in recap and "spy" not in recap
    assert "The last is evening 3" in cli_refusal(capsys, "log", path, "--evening", 4)
    assert "a number or 'last'" in cli_refusal(capsys, "log", path, "--evening", "two")
