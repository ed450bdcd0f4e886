"""Choices, and things that wait, on the small chart."""

from pathlib import Path

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.state import PLOT, Asking
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.session.autopilot import fly
from navicomputer.engine.story import events, waiting
from navicomputer.engine.story.adventures.gathering import adventure_of, as_prepared
from navicomputer.engine.story.adventures.loading import load_adventure
from navicomputer.engine.story.scenes import happened
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets import ruleset_named
from navicomputer.slices import finished
from navicomputer.storage.adventures.reading import reading_adventure
from navicomputer.storage.adventures.writing import writing_adventure
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from tests.support import CHART, Wall, cli_json, cli_refusal, crew_log, do, plan, plot, run, start, world_for

FORKS = Path(__file__).parents[1] / "storage" / "adventures" / "forks.toml"
WAITING = ["Boarders", "The tip-off", "The fence", "The warrant", "Pilgrims", "Hound", "Spur"]


def read(world, path=FORKS):
    return finished(reading_adventure(path, world)).adventure


def game(rules="d20", asking=Asking.NONE):
    campaign = start(world_for(rules, skill=60 if rules == "d20" else "9/9"), asking=asking)
    campaign.do(load_adventure(adventure=read(campaign.world)))
    return campaign


def waits(campaign):
    return [each.name for each in waiting.what_waits(campaign.world)]


def at_customs(asking=Asking.NONE):
    campaign = game(asking=Asking.NONE)
    plot(campaign, "Rim")
    do(campaign, "ask_for", asking=asking)
    table = Table(campaign, Wall())
    table.pace.jump_now()
    table.pace.go_on()
    assert (
        campaign.question.alert.name == "Customs" and table.view().prompt is None
    ) or not table.view().prompt.decision
    table.pace.do(lambda campaign: campaign.accept())
    run(table, 60)
    return table


def choose(table, number):
    table.pace.do(lambda campaign: campaign.answer(Answer(value=str(number))))


def test_the_choices_come_with_the_scene_and_nothing_is_taken_before():
    table = at_customs()
    view = table.view()
    assert (view.alert.name, view.prompt.decision.options) == ("Customs", ("Pay", "Refuse", "Run"))
    assert table.campaign.state.ship.credits == 50_000
    assert "SECRET" not in view.model_dump_json()
    choose(table, 0)
    assert table.campaign.state.ship.credits == 49_500
    table.pace.undo()
    assert table.campaign.state.ship.credits == 50_000 and table.view().prompt.decision


def test_a_choice_begins_an_event_which_comes_on_going_on():
    table = at_customs()
    choose(table, 1)
    assert table.view().alert.line == "Then we search." and not table.campaign.question
    assert table.campaign.state.deadlines[0].due == table.campaign.state.now + 3 * DAY
    table.pace.go_on()
    table.pace.do(lambda campaign: campaign.accept())
    assert table.view().alert.name == "Boarders"


def test_the_gm_may_rule_something_else():
    table = at_customs()
    choose(table, "else")
    assert table.campaign.state.ship.credits == 50_000 and waits(table.campaign) == WAITING


@pytest.mark.parametrize(("face", "line", "ships"), [(15, "You are clear.", 0), (14, "They have your number.", 1)])
def test_a_hard_check_passes_or_fails(face, line, ships):
    table = at_customs(Asking.PLAYERS)
    choose(table, 2)
    assert table.view().prompt.called.label == "Pilot check"
    table.pace.do(lambda campaign: campaign.answer(Answer(value=face)))
    assert (table.view().alert.line, len(table.campaign.state.rivals)) == (line, ships)


def test_choices_from_the_void_wait_for_their_scenes():
    campaign = start(demo_world(ruleset_named("foam")), astrogation=[20])
    for event in campaign.state.planned.events:
        do(campaign, "remove_event", id=event.id)
    for hours, name in enumerate("AB", start=1):
        event = PlannedEvent(name=name, when={"into_jump": hours * HOUR}, choices=[{"name": f"Do {name}"}])
        campaign.do(events.save_event(event=event))
    table, met = Table(campaign, Wall()), []
    table.pace.do(PLOT)
    for _ in range(30):
        view = table.view()
        if view.prompt and view.prompt.decision:
            met.append((view.alert.name, *view.prompt.decision.options))
        if campaign.question:
            table.pace.do(lambda it: it.accept() if it.question.alert else it.answer(None))
        elif campaign.state.ship.course and not campaign.state.ship.voyage:
            table.pace.jump_now()
        else:
            table.pace.go_on()
        run(table, 10)
    assert met == [("A", "Do A"), ("B", "Do B")]


@pytest.mark.parametrize("rules", ["d20", "narrative"])
@pytest.mark.parametrize(("chosen", "seen"), [((), ["Customs"]), (("refuse",), ["Customs", "Boarders"])])
def test_with_nobody_at_the_table_the_first_is_taken_unless_one_is_named(rules, chosen, seen):
    campaign = game(rules)
    plan(campaign, "Rim")
    assert happened(fly(campaign.world, Script(choices=chosen)).turn.events) == seen


def test_fly_chooses(capsys, tmp_path):
    path = tmp_path / "toll.toml"
    path.write_text('[[events]]\nname = "Toll"\nwhen = {leaving = ""}\nchoices = [{name = "Pay"}, {name = "Run"}]')
    words = "fly", "Corellia", "Duro", "--rules", "d20", "--adventure", str(path), "--choose"
    assert cli_json(capsys, *words, "run")["chosen"] == ["Run"]
    assert "Choose from: Pay, Run" in cli_refusal(capsys, *words, "Hide")


def test_what_waits_is_not_in_play_and_counts_from_when_it_is_begun():
    campaign = game()
    do(campaign, "wait", time=20 * DAY)
    state = campaign.state
    assert waits(campaign) == WAITING and not campaign.question
    assert not (state.deadlines or state.rivals or state.ship.jobs or state.planned.blockades.names)
    for name in WAITING[1:]:
        do(campaign, "begin", name=name)
    state = campaign.state
    assert [state.deadlines[0].due, state.ship.jobs[0].due, state.rivals[0].departs] == [
        23 * DAY,
        29 * DAY,
        20 * DAY + 6 * HOUR,
    ]
    assert state.planned.events[2].when.date == 22 * DAY and state.planned.blockades.systems == ("Spur",)
    for name in WAITING:
        do(campaign, "end", name=name)
    state = campaign.state
    assert not (state.deadlines or state.rivals or state.ship.jobs or state.planned.blockades.names or waits(campaign))
    with pytest.raises(Refusal, match="Nothing"):
        do(campaign, "begin", name="Hound")


@pytest.mark.parametrize("steps", [(), ("begin",), ("end",), ("begin", "end")])
def test_it_goes_round_as_prepared_and_a_second_import_changes_nothing(tmp_path, steps):
    campaign = game()
    prepared = adventure_of(campaign.world, CHART)
    do(campaign, "wait", time=HOUR)
    for step in steps:
        for name in WAITING[1:]:
            do(campaign, step, name=name)
    for world in (as_prepared(campaign.world), campaign.world):
        adventure = adventure_of(world, CHART)
        finished(writing_adventure(tmp_path / "out.toml", adventure, lambda key: None))
        assert read(world, tmp_path / "out.toml") == adventure
        start(world_for("d20")).do(load_adventure(adventure=adventure))
    assert adventure_of(as_prepared(campaign.world), CHART) == prepared
    before = adventure_of(campaign.world, CHART)
    campaign.do(load_adventure(adventure=read(campaign.world)))
    assert adventure_of(campaign.world, CHART) == before


def test_what_leads_to_what_follows_a_rename():
    campaign = game()
    campaign.do(events.save_event(event=campaign.state.planned.events[1].but(name="Marines")))
    assert [(each.by, each.begins, each.name) for each in waiting.leads(campaign.world)] == [
        ("Pay", False, "The warrant"),
        ("Refuse", True, "Marines"),
        ("Refuse", True, "The warrant"),
        ("Run, failed", True, "Hound"),
    ]


def test_an_event_that_begins_itself_comes_to_an_end():
    campaign = game()
    again = [{"kind": "begin", "name": "Echo"}]
    for fields in ({"when": {"leaving": ""}}, {"when": {"after": 0}, "waiting": True, "every_time": True}):
        campaign.do(events.save_event(event=PlannedEvent(name="Echo", effects=again, **fields)))
    plan(campaign, "Neighbour")
    assert happened(fly(campaign.world).turn.events) == ["Echo", "Echo"]


def test_things_are_prepared_for_later_in_secret():
    campaign = start(world_for("d20"))
    told = crew_log(campaign)
    do(campaign, "prepare_deadline", name="Trial", at="rim", secret=False)
    do(campaign, "prepare_job", name="Ore", to="Rim")
    do(campaign, "prepare_ship", name="Hound", origin="Spur")
    do(campaign, "prepare_blockade", lane="side road")
    assert waits(campaign) == ["Trial", "Ore", "Hound", "Side Road"] and crew_log(campaign) == told
    do(campaign, "remove_waiting", name="Ore")
    assert "Ore" not in waits(campaign)


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('"begin", name = "Hound"', '"begin", name = "Hund"', "Customs.*Nothing prepared is called 'Hund'"),
        ('at = "Rim"', 'at = "Rum"', "The warrant.*Rum"),
        ('name = "Run"', 'name = "pay"', "same name"),
        ('time = "1h"', "time = 5", "time"),
    ],
)
def test_a_mistake_is_named(tmp_path, right, wrong, told):
    (tmp_path / "a.toml").write_text(FORKS.read_text().replace(right, wrong))
    with pytest.raises(Refusal, match=told):
        finished(reading_adventure(tmp_path / "a.toml", world_for("d20"))).loaded_into(world_for("d20"))
