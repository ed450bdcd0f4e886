"""The prompt, and a mishap that is played out, at tables that differ only in secrets."""

from contextlib import closing

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import ADVANTAGE, Pool
from navicomputer.engine.model.state import PLOT, Asking
from navicomputer.engine.procedures.requests import Roll
from navicomputer.engine.session.campaign import Campaign
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from navicomputer.table.timeline import EFFECT_LENGTH, Timeline
from tests.support import Wall, do, start
from tests.ui.cockpit.secrecy import kinds
from tests.ui.cockpit.secrecy.pairs import Fate
from tests.ui.cockpit.secrecy.tables import Sitting

pytestmark = pytest.mark.usefixtures("qapp")


def plotting(key, options=None, first=None):
    campaign = start(Fate(key, 1, options or {}, 0).world(), asking=Asking.PLAYERS)
    if first:
        do(campaign, first)
    table = Table(campaign, Wall())
    table.pace.do(PLOT)
    return table


def test_a_check_is_called_for_with_its_bonus_and_then_shows_its_total():
    table = plotting("d20")
    roll, called = table.campaign.question.exchanges[-1].request, table.view().prompt.called
    assert (called.who, called.written) == (roll.who, f"d20 +{roll.bonus}") and roll.who
    table.pace.do(lambda campaign: campaign.answer(Answer(value=7)))
    prompt = table.view().prompt
    assert (prompt.called, prompt.result.total, prompt.waiting) == (None, 7 + roll.bonus, False)
    assert [die.sides for die in ADVANTAGE.shown] == [20, 20]


def test_a_secret_check_is_neither_called_for_nor_shown():
    table = plotting("mm3e")
    assert table.campaign.question.exchanges[-1].request.who
    while table.campaign.question:
        assert table.view().prompt is None
        table.pace.do(Campaign.answer)
    assert table.view().prompt is None


@pytest.mark.parametrize(
    "secret",
    [{"first": "mark_data"}, *({"options": {name: True}} for name in ("corrupt_data", "debris", "celestial_event"))],
)
def test_a_secret_term_changes_neither_the_pool_nor_the_share(secret):
    tables = plotting("narrative"), plotting("narrative", **secret)
    pools = [table.campaign.question.exchanges[-1].request.dice for table in tables]
    assert pools[0] != pools[1] and isinstance(pools[0], Pool)
    assert tables[0].view() == tables[1].view() and tables[0].view().prompt.called.dice == pools[0].shown
    for table in tables:
        table.pace.do(lambda campaign: campaign.answer(Answer(value="SSAAAD" + "S")))
    prompt = tables[0].view().prompt
    assert tables[0].view() == tables[1].view()
    assert [(glyph.name, glyph.count) for glyph in prompt.share] == [("success", 1), ("advantage", 3)]
    assert prompt.purchases and all(price.good for purchase in prompt.purchases for price in purchase.prices)


def among_asteroids(seed, later, path=None):
    """They differ in the rolls still to come, and in the DC."""
    world = demo_world(ruleset_named("d20"), seed=seed)
    world = world.with_state(world.state.but(house_rules={"first_minute_dc": 25 + seed}))
    campaign = start(world, path, mishap=[5], minutes=[4 + seed], pilot=[1, *later], damage=[6])
    do(campaign, "cause_mishap")
    return Table(campaign, Wall())


def test_a_played_mishap_shows_nothing_of_its_dc_or_of_the_steps_to_come():
    tables = among_asteroids(0, [20, 20]), among_asteroids(1, [1, 1])
    # The minutes are the GM's to tell, and no line of the crew's log has them.
    for _ in range(4):
        for table in tables:
            table.pace.do(Campaign.play_out)
        assert tables[0].view() == tables[1].view() and tables[0].view().in_hazard
    assert tables[0].view().prompt.called.label == "Pilot check, minute 2"


def test_a_played_mishap_is_found_at_the_same_step_after_a_kill(tmp_path):
    table = among_asteroids(0, [20, 20, 20], tmp_path / "rocks.navi")
    # Where the script's dice would be missed on reopening, the GM has typed them.
    for each in table.campaign.question.reviewed:
        table.campaign.answer(each.answer.but(typed=True), each.key)
    table.pace.do(Campaign.play_out)
    while table.campaign.question:
        with closing(open_campaign(table.campaign.archive.path, read_only=True)) as reopened:
            assert Table(reopened).view().but(alert_is_old=False) == table.view()
            assert reopened.question == table.campaign.question
        table.pace.do(Campaign.play_out)


def test_the_hazard_stays_in_sight_until_the_gm_ends_the_scene():
    table = among_asteroids(0, [20, 20, 20])
    timeline = Timeline(table.view(), table.pace.wall)
    table.on_change = lambda: timeline.show(table.view())
    hits = 0
    table.pace.do(Campaign.play_out)
    while table.campaign.question:
        table.pace.wall.time += 3 * EFFECT_LENGTH
        assert timeline.moment().effect.strength == 1
        table.pace.do(Campaign.play_out)
        hits += timeline.moment().hit_age == 0
    assert hits == 1
    table.pace.wall.time += EFFECT_LENGTH
    assert timeline.moment().effect.strength == 1
    table.pace.go_on()
    assert timeline.moment().effect is None


def cause(table, row):
    """Puts that row of the mishap table before the GM, or the last."""
    if not table.campaign.question:
        do(table.campaign, "cause_mishap")
    first = table.campaign.question.tables[0]
    rolled = isinstance(first.request, Roll)
    rows = [each.low for each in first.request.table.rows] if rolled else list(first.request.options)
    answer = Answer(value=rows[min(row, len(rows) - 1)], is_total=rolled)
    table.pace.do(lambda campaign: campaign.answer(answer, first.key))


def in_flight(key, seed, doomed):
    table = Sitting(Fate(key, seed, {}, 1), doomed, Asking.NONE)
    table.secret_is_out = lambda: False
    for hook in kinds.hooks("before_the_plot") * doomed:
        hook(table)
    table.plot()
    for act in (lambda: None, table.pace.jump_now):
        act()
        table.decide()
    return table


@pytest.mark.parametrize("key", catalogue())
def test_playing_out_hides_every_kind_of_secret_and_ends_as_accepting_does(key):
    played = 0
    clean, doomed, accepted = tables = [in_flight(key, 1, doomed) for doomed in (False, True, False)]
    for row in range(10):
        for table in tables:
            cause(table, row)
        if not (clean.campaign.question and clean.campaign.question.may_play):
            continue
        played += 1
        accepted.table.pace.do(Campaign.accept)
        for step in range(len(clean.campaign.question.reviewed) + 1):
            for table in (clean, doomed):
                if not step or table.views[-1].in_hazard:
                    table.pace.do(Campaign.play_out)
                    assert not (table.views[-1].in_hazard and table.pace.running)
        assert doomed.seen == clean.seen
        assert (
            clean.campaign.state == accepted.campaign.state and clean.table.pace.running == accepted.table.pace.running
        )
        for table in tables:
            table.pace.undo()
    if not played:
        pytest.skip("No mishap of these rules has a step to play.")


def test_the_clock_waits_for_a_mishap_that_is_played_out_in_flight_until_the_gm_goes_on():
    for row in range(10):
        cause(table := in_flight("mm3e", 1, False), row)
        question = table.campaign.question
        if question.may_play and question.draft.world.ship.voyage:
            break
    table.pace.do(Campaign.play_out)
    assert table.views[-1].in_hazard and not table.views[-1].rate
    table.pace.do(Campaign.accept)
    assert not table.views[-1].rate
    table.pace.go_on()
    table.decide()
    assert table.views[-1].rate
