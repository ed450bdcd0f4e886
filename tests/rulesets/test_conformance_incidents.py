"""Under every ruleset, a GM can write a row with any shared effects, or none, into every mishap table."""

import random
from contextlib import closing, suppress

import pytest

from navicomputer.engine.actions import edit_chart, gm, incidents
from navicomputer.engine.actions.house_changes import NewRules, table_with
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.incidents import Incident
from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.model.state import JUMP, PLOT
from navicomputer.engine.model.status import Condition, Part
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.requests import Roll
from navicomputer.gametime import HOUR
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.house_rules import read_house_rules, write_house_rules
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from tests.support import crew_log, do, fly_on, start

pytestmark = pytest.mark.parametrize("key", catalogue())

EVERY_EFFECT = [
    {"kind": "damage", "points": 3, "system": "comms", "condition": "disabled"},
    {"kind": "delay", "time": "2h"},
    {"kind": "credits", "amount": -500},
    {"kind": "reveal", "name": "Nowhere"},
    {"kind": "message", "text": "Heave to."},
    {"kind": "drop out"},
    {"kind": "somewhere else"},
]


def in_flight(key, path=None):
    for seed in range(50):
        campaign = start(demo_world(ruleset_named(key), seed))
        for call in (PLOT, JUMP):
            if not campaign.objection(call):
                campaign.do(call)
            while campaign.question:
                (campaign.accept if campaign.question.alert else campaign.answer)()
        if campaign.state.ship.voyage and campaign.state.ship.course.sound:
            return start(campaign.world, path)
    raise AssertionError("The demo never got under way")


def with_a_row(world, effects):
    """Every table, with one more row at its end."""
    tables = {}
    for table in world.ruleset.tables(world):
        after = table.rows[-1].high + 1
        row = {"low": after, "high": after, "name": "Stowaway", "line": "Something sneezes.", "effects": effects}
        tables[table.key] = table_with(world, table.key, [*(each.model_dump() for each in table.rows), row])
    return tables


def suffer(campaign, *effects):
    """Causes a mishap, takes the added row in its dialog, and accepts it. Gives the preview."""
    tables = with_a_row(campaign.world, list(effects))
    do(campaign, "set_house_rules", values=campaign.state.house_rules, tables=tables)
    do(campaign, "cause_mishap")
    first = campaign.question.tables[0]
    table, is_rolled = first.request.table, isinstance(first.request, Roll)
    campaign.answer(
        Answer(value=table.rows[-1].low if is_rolled else [*table.names][-1], is_total=is_rolled), first.key
    )
    assert campaign.question.alert.name == "Stowaway"
    changes = campaign.question.changes
    campaign.accept()
    return changes


def test_a_row_that_is_only_story_leaves_the_ship_flying(key):
    campaign = in_flight(key)
    before = campaign.state.ship
    assert suffer(campaign) == ()
    ship = campaign.state.ship
    assert (ship.voyage.arrives, ship.course, ship.faults) == (before.voyage.arrives, before.course, ())
    assert crew_log(campaign)[-1] == "Stowaway. Something sneezes."


def test_drop_out(key):
    suffer(campaign := in_flight(key), {"kind": "drop out"})
    assert campaign.state.ship.voyage is None


def test_a_delayed_ship_arrives_that_much_later(key):
    campaign = in_flight(key)
    voyage, bound_for = campaign.state.ship.voyage, campaign.state.ship.course.route.destination
    suffer(campaign, {"kind": "delay", "time": "3d"})
    assert campaign.state.ship.voyage.arrives == voyage.arrives + 72 * HOUR
    while campaign.state.ship.voyage:
        fly_on(campaign)
        while campaign.question:
            (campaign.wave_off if campaign.question.alert else campaign.answer)()
    assert campaign.state.ship.place.id == bound_for.id and campaign.state.now >= voyage.arrives + 72 * HOUR


def test_a_delay_in_realspace_takes_that_long(key):
    suffer(campaign := start(demo_world(ruleset_named(key), 1)), *[{"kind": "delay", "time": "2h"}] * 2)
    assert campaign.state.now == 4 * HOUR


def test_points_of_damage_are_shown_beforehand(key):
    assert suffer(in_flight(key), {"kind": "damage", "points": 60})


def test_a_destroyed_hyperdrive_ends_the_jump(key):
    suffer(campaign := in_flight(key), {"kind": "damage", "system": "hyperdrive", "condition": "destroyed"})
    ship = campaign.state.ship
    assert (ship.condition(Part.HYPERDRIVE), ship.voyage) == (Condition.DESTROYED, None)


def test_a_charge_is_owed_and_paid_off_from_later_income(key):
    campaign = in_flight(key)
    suffer(campaign, {"kind": "credits", "amount": -campaign.state.ship.credits - 500})
    assert (campaign.state.ship.credits, Table(campaign).view().ship.debt) == (0, 500)
    suffer(campaign, {"kind": "credits", "amount": 200})
    campaign.do(gm.refit(design=campaign.state.ship.design.but(credits=1000)))
    assert (campaign.state.ship.credits, campaign.state.ship.debt) == (700, 0)
    assert [event.detail["balance"] for event in campaign.entries(LogFilter(having="credits"))] == [-500, -300, 700]


def test_a_system_is_revealed_and_the_ship_sent_there(key):
    campaign = in_flight(key)
    on_the_way = {place.id for place in campaign.state.ship.course.route.places}
    far = next(each for each in campaign.world.chart.systems.values() if each.id not in on_the_way)
    campaign.do(edit_chart.hide(sort="systems", name=far.id))
    suffer(campaign, {"kind": "reveal", "name": far.name}, {"kind": "somewhere else", "system": far.name})
    assert (campaign.state.ship.place.id, campaign.state.ship.voyage) == (far.id, None)


def test_every_effect_at_once_is_saved_shared_and_undone(key, tmp_path):
    campaign = in_flight(key, tmp_path / "play.navi")
    first = campaign.state
    suffer(campaign, *EVERY_EFFECT)
    assert any("Heave to." in line for line in crew_log(campaign)) and "Nowhere" not in " ".join(crew_log(campaign))
    assert [event.detail["for"] for event in campaign.entries(LogFilter(having="credits"))] == ["Stowaway"]
    with closing(open_campaign(campaign.archive.path, read_only=True)) as reopened:
        assert reopened.state == campaign.state
    rules = NewRules(values={}, tables=campaign.state.tables)
    write_house_rules(tmp_path / "rules.toml", campaign.world, rules)
    assert read_house_rules(tmp_path / "rules.toml", campaign.world) == rules
    while campaign.undoes:
        campaign.undo()
    assert campaign.state == first


def test_every_printed_outcome_can_be_applied_in_hyperspace_and_out_of_it(key):
    for world in (in_flight(key).world, demo_world(ruleset_named(key), 1)):
        printed = {name for table in world.ruleset.tables(world) for name in table.outcomes}
        assert printed <= set(world.ruleset.outcomes)
        for name in sorted(world.ruleset.outcomes):
            play, chance = Play(world), random.Random(1)
            steps = incidents.apply(play, Incident(name="Event", effects=[{"kind": "outcome", "name": name}]))
            with suppress(StopIteration):
                request = next(steps)
                while True:
                    request = steps.send(Answer(value=request.usual(chance)))
            assert play.incident is None
