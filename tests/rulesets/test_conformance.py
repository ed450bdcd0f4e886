"""What every ruleset must do, whatever its rules."""

import random
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from navicomputer.engine.actions import gm, hangar, repairs
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import Dice
from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.model.state import JUMP, PLOT, Asking, GameState
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.navigation.surveying import survey
from navicomputer.engine.procedures.requests import Amount, Choose, Roll, Spend
from navicomputer.engine.session.autopilot import fly
from navicomputer.engine.session.history import UNDO_STEPS
from navicomputer.engine.session.new_campaign import create_world
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.campaigns import create_campaign, open_campaign
from navicomputer.storage.charts import shipped_chart
from navicomputer.storage.samples import demo_world, ready_ships
from navicomputer.table.table import Table
from tests.rulesets.arbitrary import arbitrary_values
from tests.support import crew_log, start

pytestmark = pytest.mark.parametrize("key", catalogue())


def arbitrary_answer(chance, request):
    match request:
        case Roll(dice=Dice() as dice):
            return Answer(value=chance.choice([dice.faces[0], dice.faces[-1], chance.choice(dice.faces)]))
        case Roll():
            return Answer(value=request.dice.roll(chance))
        case Choose():
            return Answer(value=chance.choice(list(request.options)))
        case Spend():
            bought = ()
            for offer in chance.sample(request.offers, len(request.offers)):
                if not request.objection(Answer(value=(*bought, offer.key))):
                    bought += (offer.key,)
            return Answer(value=bought)
        case Amount():
            return Answer(value=chance.choice([request.least, request.default]))


def settle_something(chance, campaign):
    question = campaign.question
    if not question.alert:
        campaign.answer(chance.choice([None, arbitrary_answer(chance, question.exchanges[-1].request)]))
    elif question.reviewed and chance.random() < 0.4:
        exchange = chance.choice(question.reviewed)
        campaign.answer(arbitrary_answer(chance, exchange.request), exchange.key)
    else:
        chance.choice([campaign.accept, campaign.accept, campaign.reroll, campaign.wave_off])()


def change_ships(chance, world):
    if not world.state.others:
        return hangar.add_ship(design=chance.choice(ready_ships(world.ruleset)))
    return chance.choice([hangar.look_at_ship, hangar.board_ship])(id=chance.choice(world.state.others).id)


def meddle(chance, campaign):
    world = campaign.world
    system = chance.choice([each for each in world.fitted.values() if world.ruleset.damage(world, each)])
    faults = [repair(id=fault.id) for fault in world.ship.faults for repair in (repairs.repair, repairs.clear_fault)]
    action = chance.choice(world.ruleset.actions)
    if chance.random() < 0.3:
        campaign.do(change_ships(chance, world))
        return
    calls = [repairs.inflict(fault=chance.choice(world.ruleset.damage(world, system))), *faults[:2]]
    campaign.do(
        chance.choice(calls) if chance.random() < 0.4 else action(**arbitrary_values(chance, action.args, world))
    )


def travel(chance, campaign):
    world, ship = campaign.world, campaign.state.ship
    if ship.voyage and not world.crew_is_aboard:
        campaign.do(gm.wait(time=ship.voyage.arrives - world.now))
    elif ship.voyage:
        campaign.pass_time(chance.choice([ship.voyage.arrives, (world.now + ship.voyage.arrives + 1) // 2]))
    elif ship.course and not campaign.objection(JUMP):
        campaign.do(JUMP)
    elif world.ship.plan and not campaign.objection(PLOT):
        campaign.do(PLOT)
    else:
        near = sorted(world.chart.systems.values(), key=ship.place.distance_to)[:120]
        options = arbitrary_values(chance, world.ruleset.options, world, share=0.2)
        route = chance.choice([RouteChoice.BEST, *RouteChoice])
        campaign.do(gm.plan(trip=Trip(destination=chance.choice(near).id, route=route, options=options)))


def take_a_turn(chance, campaign):
    before = campaign.state
    try:
        if chance.random() < 0.25:
            meddle(chance, campaign)
        else:
            (settle_something if campaign.question else travel)(chance, campaign)
    except Refusal as refusal:
        assert str(refusal)
        assert campaign.state == before


@settings(max_examples=6)
@given(seed=st.integers(0, 2**32))
def test_any_play_stays_valid_reopens_at_every_step_and_undoes_to_its_start(key, seed):
    chance, ruleset = random.Random(seed), ruleset_named(key)
    first = create_world(
        ruleset, shipped_chart(ruleset.chart), chance.choice(ready_ships(ruleset)), ruleset.demo.origin, seed=seed
    )
    with TemporaryDirectory() as folder, closing(create_campaign(Path(folder, "play.navi"), first)) as campaign:
        for _ in range(40):
            take_a_turn(chance, campaign)
            assert GameState.model_validate_json(campaign.state.model_dump_json()) == campaign.state
            assert all(entry.at >= campaign.state.now for entry in campaign.state.agenda)
            with closing(open_campaign(campaign.archive.path, read_only=True)) as reopened:
                assert reopened.state == campaign.state
                assert reopened.question == campaign.question
                assert Table(reopened).view() == Table(campaign).view()
        last, log = campaign.state, campaign.events(LogFilter())
        for _ in range(UNDO_STEPS):
            with suppress(Refusal):
                campaign.undo()
        assert (campaign.state, campaign.log_length) == (first.state, 1)
        while campaign.redoes:
            campaign.redo()
        assert (campaign.state, campaign.events(LogFilter())) == (last, log)


def two_ships(key, seed):
    """The demo, with a second ship that has the same trip planned."""
    world = demo_world(ruleset_named(key), seed)
    twin = world.ship.but(id=1, name="Twin", dice_stream="@1")
    return world.with_state(world.state.but(others=[twin], ships_ever=2))


def set_out(campaign, ship, after_each=lambda: None):
    for call in (hangar.look_at_ship(id=ship), PLOT, JUMP):
        if not campaign.objection(call):
            campaign.do(call)
        after_each()
        while campaign.question:
            (campaign.accept if campaign.question.alert else campaign.answer)()
            after_each()


def both_in_hyperspace(campaign, after_each=lambda: None):
    set_out(campaign, 1, after_each)
    set_out(campaign, 0, after_each)
    campaign.pass_time(campaign.state.ship_with(1).busy_until or 0)
    return all(ship.voyage for ship in campaign.state.fleet)


def test_two_ships_fly_at_once_on_one_clock_and_every_step_reopens_and_undoes(key, tmp_path):
    seed = next(seed for seed in range(50) if both_in_hyperspace(start(two_ships(key, seed), asking=Asking.PLAYERS)))
    campaign = start(two_ships(key, seed), tmp_path / "two.navi", Asking.PLAYERS)
    first = campaign.state

    def reopens():
        with closing(open_campaign(campaign.archive.path, read_only=True)) as reopened:
            assert (reopened.state, reopened.question) == (campaign.state, campaign.question)

    assert both_in_hyperspace(campaign, reopens)
    while campaign.question or any(ship.voyage for ship in campaign.state.fleet):
        if campaign.question:
            (campaign.accept if campaign.question.alert else campaign.answer)()
        else:
            campaign.do(gm.wait(time=campaign.state.agenda[0].at - campaign.state.now))
        reopens()
    assert all(ship.place != first.ship.place for ship in campaign.state.fleet)
    while campaign.undoes:
        campaign.undo()
        reopens()
    assert campaign.state == first


@pytest.mark.parametrize("seed", range(4))
def test_another_ship_shifts_none_of_the_crews_dice_and_shows_nowhere(key, seed):
    alone, busy = (start(two_ships(key, seed), asking=Asking.PLAYERS) for _ in range(2))
    before = Table(alone).view()

    def unseen():
        assert Table(busy).view() == before

    set_out(busy, 1, unseen)
    for campaign in (alone, busy):
        set_out(campaign, 0)
        while campaign.question or campaign.state.ship.voyage:
            if campaign.question:
                (campaign.accept if campaign.question.alert else campaign.answer)()
            else:
                campaign.pass_time(campaign.state.ship.voyage.arrives)
    assert (busy.state.crews_ship, crew_log(busy)) == (alone.state.crews_ship, crew_log(alone))


def test_a_clash_of_procedure_ids_fails_as_the_ruleset_is_made(key):
    ruleset = ruleset_named(key)
    clashing = type("Clashing", (type(ruleset),), {"procedures": (*ruleset.procedures, gm.wait)})
    with pytest.raises(ValueError, match="'wait'"):
        clashing()


def test_the_demo_can_be_flown(key):
    worlds = (demo_world(ruleset_named(key), seed) for seed in range(20))
    assert any(fly(world).arrived for world in worlds)


def test_a_flight_can_be_stopped_as_it_enters_hyperspace(key):
    flights = [fly(demo_world(ruleset_named(key), seed), longest=0) for seed in range(10)]
    assert any(flight.turn.state.ship.voyage for flight in flights)
    assert all(flight.seconds == 0 and not flight.arrived for flight in flights)


def test_there_are_four_ready_ships_and_each_can_plot_the_demo(key):
    ruleset = ruleset_named(key)
    ships, trip = ready_ships(ruleset), demo_world(ruleset).state.ship.plan
    assert len(ships) >= 4
    for design in ships:
        assessment = survey(create_world(ruleset, shipped_chart(ruleset.chart), design, ruleset.demo.origin), trip)
        assert sum(assessment.leg_seconds) == assessment.time.total > 0


def test_every_field_has_a_title_and_a_name_of_its_own(key):
    ruleset = ruleset_named(key)
    settable = [name for model in (ruleset.sheet, ruleset.options, ruleset.rules) for name in model.model_fields]
    assert len(settable) == len(set(settable))
    for model in (ruleset.sheet, ruleset.skills, ruleset.options, ruleset.rules, *(a.args for a in ruleset.actions)):
        assert all(field.title for field in model.model_fields.values()), model


def test_every_ruling_and_value_of_ours_gives_its_reason(key):
    for name, field in ruleset_named(key).rules.model_fields.items():
        assert field.description or field.json_schema_extra["origin"] in ("printed", "setting"), name
