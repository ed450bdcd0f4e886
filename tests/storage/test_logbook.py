import csv
import io
from html.parser import HTMLParser

import pytest

from navicomputer.cli import main
from navicomputer.engine.actions import gm
from navicomputer.engine.model.log import Event, Kind
from navicomputer.engine.model.terms import Adjustment
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.records.jumps import End, Jump, record_jump
from navicomputer.engine.records.passages import Voyages
from navicomputer.engine.session.autopilot import fly
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.edits import ChartEdits
from navicomputer.galaxy.places import Lane, Way
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.gametime import HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.logbook import FORMATS, export
from navicomputer.storage.logbook.edition import Edition
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from tests.rulesets.mm3e import shorthand as mm3e
from tests.storage.keeping import contents, log_many, no_writing_past, note
from tests.support import CHART, assess, cli_json, crew_log, do, fly_on, jump, start, system, world_for

MARKUP = '<script>alert("x")</script> & <b>*bold*</b> | [a](http://b)\n# Two'


def lucky(path=None):
    return start(world_for("d20"), path, astrogation=[20] * 9, daily=[1] * 99)


def set_out(campaign, destination, hours):
    jump(campaign, destination, adjustments={"time": Adjustment(total=hours * HOUR), "dc": Adjustment(total=0)})


def travel(campaign, destination, hours):
    set_out(campaign, destination, hours)
    fly_on(campaign)


def written(campaign, form, players=False):
    return "".join(FORMATS[form].write(Edition(campaign, players)))


def surveyed(campaign, players=False):
    edition = Edition(campaign, players)
    list(edition.find_voyages())
    return edition


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


def test_the_best_time_is_the_quickest_whole_run_either_way():
    campaign = lucky()
    for destination, hours in (("Rim", 10), ("Home", 7), ("Rim", 7), ("Spur", 3)):
        travel(campaign, destination, hours)
    set_out(campaign, "Rim", 9)
    campaign.do(gm.move_ship(system="Rim"))
    edition = surveyed(campaign)
    assert [(*row[:3], row[5]) for row in edition.record_rows()] == [
        ("Rim", "Home", "7h", "3"),
        ("Rim", "Spur", "3h", "1"),
    ]
    assert [row[5] for row in edition.voyage_rows()] == ["Arrived"] * 4 + ["Ended at Rim"]
    campaign.undo()
    assert len(surveyed(campaign).voyages.passages) == 4


def test_a_stop_in_deep_space_is_part_of_the_voyage_and_of_its_time():
    campaign = lucky()
    set_out(campaign, "Rim", 12)
    departed = campaign.state.now
    campaign.pass_time(departed + 6 * HOUR)
    campaign.do(gm.drop_out())
    campaign.do(gm.wait(time=2 * HOUR))
    do(campaign, "jump")
    fly_on(campaign)
    (passage,) = surveyed(campaign).voyages.passages
    assert (passage.outcome, passage.seconds) == ("Arrived after 1 stop", 14 * HOUR)
    halt = passage.first.path[-1]
    stops = [CHART.systems[name].point for name in ("Home", "Colony", "Middle", "Rim")]
    assert (*passage.first.path, *passage.last.path[1:]) == tuple(sorted([*stops, halt]))


def test_each_ship_has_its_own_voyages():
    home, halt, rim = End(name="Home", system="Home"), End(name="Deep space"), End(name="Rim", system="Rim")
    out = Jump(ship="A", origin=home, bound_for=rim, end=halt, departed=0, ended=5, arrived=False, path=())
    voyages, onward = Voyages(), out.but(origin=halt, end=rim, arrived=True, ended=9)
    for ship, each in ((0, out), (1, onward.but(ship="B", ended=6)), (0, onward)):
        voyages.add(ship, each)
    assert [(record.best.last.ship, record.best.seconds, record.runs) for record in voyages.records()] == [("A", 9, 1)]


@pytest.mark.parametrize("key", catalogue())
def test_every_ruleset_logs_its_voyage(key):
    worlds = (demo_world(ruleset_named(key), seed) for seed in range(20))
    world, flight = next((world, flight) for world in worlds if (flight := fly(world)).arrived)
    campaign = start(world)
    campaign.commit("Fly", flight.turn)
    edition = surveyed(campaign)
    assert sum(each.ended - each.departed for each in edition.voyages.jumps) == flight.seconds
    assert [row[:2] for row in edition.record_rows()] == [(world.ship.place.name, flight.turn.state.ship.place.name)]
    assert 'class="voyage"' in written(campaign, "html", players=True)


def with_secrets(number):
    """Campaigns that the crew can't tell apart."""
    den = system(f"Den{number}", f"{'FH'[number]}-6", classified=True)
    lane = Lane(name=f"Run{number}", kind=Way.LOCAL, stops=(den.id, "Base"))
    lair = system(f"Lair{number}", f"{'EG'[number]}-4")
    world = world_for("d20", chart=Chart("grid", [*CHART.systems.values(), den, lair], [*CHART.lanes, lane]))
    hiding = world.state.but(edits=ChartEdits(hidden=ChartSelection(systems=(lair.id,))))
    campaign = start(world.with_state(hiding), astrogation=[20] * 2, daily=[1] * 2)
    log_many(campaign, [f"Traitor{number}"] * (1 + 300 * number))
    travel(campaign, "Rim", 5)
    kind = (Kind.SHIP, Kind.MISHAP)[number]
    log_many(campaign, [Event(time=campaign.state.now, kind=kind, text=f"Sabotage{number}", public="A rattle")])
    set_out(campaign, "Home", 5)
    turn, play = campaign.turn(), Play(campaign.world)
    play.do(effects.Relocate(place=CHART.deep_space(4 + 5 * number, 9), position_known=False))
    play.announce(Kind.MISHAP, "Lost")
    record_jump(campaign.world, play)
    turn.world, turn.events = play.world, play.events
    campaign.commit("Misjump", turn)
    return campaign


@pytest.mark.parametrize("form", FORMATS)
def test_the_players_edition_is_the_same_whatever_the_secrets(form):
    pair = with_secrets(0), with_secrets(1)
    told, also_told = (written(campaign, form, players=True) for campaign in pair)
    assert told == also_told
    assert "A rattle" in told
    assert "DC" not in told
    asides = () if form == "recap" else ("A rattle", "DC")
    assert all(word in written(pair[0], form) for word in ("Traitor0", "Sabotage0", *asides))


def test_the_page_draws_each_voyage_and_needs_nothing_else():
    campaign = with_secrets(0)
    for players, voyages in ((False, 2), (True, 1)):
        text = written(campaign, "html", players)
        page = Page(text)
        assert [each.get("class") for _, each in page.tags].count("voyage") == voyages
        assert ("Den0" in page.texts) == ("Lair0" in page.texts) != players
        assert not any({"src", "href"} & set(each) for _, each in page.tags)
        assert "url(" not in text


def marked_up():
    world = world_for("d20", chart=Chart("grid", [*CHART.systems.values(), system("<i>Odd</i>", "D-5")], CHART.lanes))
    state = world.state.but(name="</title><u>", ship=world.ship.but(name="<s>|Ship"))
    campaign = start(world.with_state(state), astrogation=[20], daily=[1])
    travel(campaign, "<i>Odd</i>", 1)
    note(campaign, MARKUP, public=True)
    return campaign


def test_text_stays_text_in_html():
    page = Page(written(marked_up(), "html"))
    assert not {"script", "b", "i", "u", "s"} & {tag for tag, _ in page.tags}
    assert {MARKUP, "<i>Odd</i>", "<s>|Ship", "</title><u>: logbook"} <= set(page.texts)


def test_text_stays_text_in_markdown(qapp):
    from PySide6.QtGui import QTextDocument

    document = QTextDocument()
    document.setMarkdown(written(marked_up(), "markdown").replace("<br>", " "))
    lines = document.toPlainText().splitlines()
    assert lines[-1].endswith(MARKUP.replace("\n", " "))
    assert {"</title><u>: logbook", "<s>|Ship", "<i>Odd</i>"} <= set(lines)
    assert "href" not in document.toHtml()


@pytest.mark.parametrize("players", [False, True])
def test_text_stays_text_in_a_spreadsheet(players):
    campaign, risky = lucky(), ["=1+1", " @SUM(A1)", "-2 hull", "+x", "\t=a", "007", "1/2"]
    for text in (*risky, MARKUP, "a\rb"):
        note(campaign, text, public=True)
    rows = list(csv.DictReader(io.StringIO(written(campaign, "csv", players), newline="")))[1:]
    expected = [*(f"'{text}" for text in risky), MARKUP, "a\rb"]
    assert [row["Entry"] for row in rows] == expected
    assert [row.get("The crew's log", row["Entry"]) for row in rows] == expected
    assert (rows[0]["Day"], rows[0]["Time"]) == ("1", "00:00")


def test_an_export_is_whole_or_not_at_all_and_spares_campaigns(path):
    campaign, target = lucky(path), path.with_name("log.html")
    edition, html = Edition(campaign, players=False), FORMATS["html"]
    target.write_text("Earlier")
    campaign.save_copy(path.with_name("renamed.html"))
    before = contents(path.parent)
    for spared in (path, path.with_name("renamed.html")):
        with pytest.raises(Refusal, match="never overwritten"):
            list(export(edition, html, spared))
    with no_writing_past(100), pytest.raises(Refusal, match="Can't write"):
        list(export(edition, html, target))
    assert contents(path.parent) == before
    list(export(edition, html, target))
    assert target.read_text(encoding="utf-8") == written(campaign, "html")


def test_the_command_prints_each_format_of_a_campaign_that_is_open(path, capsys):
    campaign = lucky(path)
    note(campaign, "Private")
    note(campaign, "Public", public=True)
    for form in FORMATS:
        assert main(["log", str(path), "--players", "--format", form]) == 0
        assert capsys.readouterr().out == written(campaign, form, players=True)
    assert [event["text"] for event in cli_json(capsys, "log", path)["events"]][1:] == ["Private", "Public"]
    assert [event["text"] for event in cli_json(capsys, "log", path, "--players")["events"]][1:] == ["Public"]
    assert main(["log", str(path)]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == ["Day 1, 00:00  [secret] Private", "Day 1, 00:00  Public"]


@pytest.mark.parametrize("jumps_made", [0, 1])
def test_a_crew_thrown_out_of_a_blind_journey_is_lost_until_it_takes_bearings(jumps_made):
    campaign = start(mm3e.ship(skill="60"), mishap=[20])
    mm3e.set_out(campaign, "Rim", 3, mm3e.BLIND)
    for _ in range(jumps_made):
        mm3e.hop(campaign)
        campaign.answer()
        do(campaign, "plot")
    do(campaign, "jump")
    campaign.pass_time(campaign.state.ship.voyage.arrives - 1)
    do(campaign, "cause_mishap")
    campaign.accept()
    place = campaign.state.ship.place.name
    assert (Table(campaign).view().place, mm3e.to_go(campaign)) == ("Position unknown", None)
    assert not any(place in written(campaign, form, players=True) for form in FORMATS)
    assert place in written(campaign, "html")
    mm3e.set_out(campaign, "Rim", 3, mm3e.BLIND)
    assert f"Took bearings: {place}" in crew_log(campaign)


def test_a_trail_passes_a_stop_in_the_destinations_own_square():
    campaign = start(world_for("d20", origin="Colony"), astrogation=[20], daily=[1])
    travel(campaign, "Moonlet", 1)
    (flown,) = surveyed(campaign).voyages.jumps
    assert len(flown.path) == len(assess(world_for("d20", origin="Colony"), "Moonlet").route.places) > 2
