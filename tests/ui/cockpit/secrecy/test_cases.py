"""Particular moments at which a secret could show, each under rules that have such a moment."""

from contextlib import closing
from dataclasses import replace

import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.crew.view import Phase
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.state import PLOT
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from navicomputer.ui.cockpit.screenshot import cockpit_screenshot
from tests.support import Wall, do, fly_on, plan, start, world_for
from tests.ui.cockpit.secrecy.pairs import Fate
from tests.ui.cockpit.secrecy.tables import Sitting, sit_through

pytestmark = pytest.mark.usefixtures("qapp")


def unseen_check(mode):
    """Under mm3e the crew isn't told the astrogator's die, the count of jumps, or a blind jump's length."""
    # The crew sees a hop's length, which goes by the dice.
    clean = Fate(
        "mm3e", 2, {"mode": mode}, 5, {"astrogation": 20, "notice": 1}, seconds=480 if mode == "starhop" else None
    )
    doomed = replace(
        clean, seed=3, dc=25, faces={"astrogation": 1, "notice": 1}, answers={"jump-count": Answer(value=7)}
    )
    return replace(clean, answers={"jump-count": Answer(value=1)}), doomed


@pytest.mark.parametrize(("number", "mode"), list(enumerate(["standard", "blind", "standard", "starhop"])))
def test_a_check_that_the_rules_hide_from_its_roller_stays_hidden(number, mode):
    doomed = sit_through(unseen_check(mode), number)[1]
    assert Phase.HYPERSPACE in {view.phase for view in doomed.views}


def deciding_pair(path=None):
    """Under d20, in the tunnel. At the second table the GM is reading a mishap that is to come."""
    public = {"astrogation": 9, "minutes": 6}
    fates = Fate("d20", 0, {}, 5, public | {"daily": 1}), Fate("d20", 1, {}, 34, public | {"daily": 20})
    tables = [Sitting(fate, bool(index), path=path and path / f"{index}.navi") for index, fate in enumerate(fates)]
    for table in tables:
        table.plot()
        table.decide()
        table.pace.jump_now()
    tables[1].pace.go_on()
    return tables


def test_a_campaign_saved_with_a_mishap_open_gives_the_same_snapshot(tmp_path):
    views = []
    for table in deciding_pair(tmp_path):
        with closing(open_campaign(table.campaign.archive.path, read_only=True)) as reopened:
            assert bool(reopened.question) is table.doomed
            views.append(Table(reopened).view())
    assert views[0] == views[1]
    assert cockpit_screenshot(views[0], 256, 144) == cockpit_screenshot(views[1], 256, 144)


@pytest.mark.parametrize("verdict", ["reroll", "wave_off"])
def test_a_verdict_on_a_mishap_to_come_is_taken_back_unseen(verdict):
    clean, doomed = deciding_pair()
    first = doomed.campaign.question
    doomed.pace.do(lambda campaign: getattr(campaign, verdict)())
    doomed.pace.undo()
    assert doomed.campaign.question == first
    doomed.pace.redo()
    assert doomed.views == clean.views


@pytest.mark.parametrize("mode", ["blind", "starhop"])
def test_the_jumps_to_go_stay_secret_from_one_jump_to_the_next(mode):
    def views(count):
        world = demo_world(ruleset_named("mm3e"), seed=1)
        campaign = start(world, astrogation=[20] * 9)
        table = Table(campaign, Wall())
        table.stage(showing_odds=True, browsing=True)
        campaign.do(gm.plan(trip=world.ship.plan.but(options={"mode": mode}, adjustments={"dc": {"total": 1}})))
        for procedure in ("plot", "jump", "press_on", "press_on"):
            do(campaign, procedure)
            while campaign.question or campaign.state.ship.voyage:
                yield table.view()
                if question := campaign.question:
                    counting = question.exchanges[-1].request.name == "jump-count"
                    campaign.answer(Answer(value=count) if counting else None)
                else:
                    fly_on(campaign)
            yield table.view()

    assert list(views(5)) == list(views(19))


def test_what_is_left_to_spend_does_not_tell_which_fate_the_gm_bought():
    tables = []
    for fate in ("gravity shadow collision", "hyperdrive damage"):
        campaign = start(demo_world(ruleset_named("narrative"), seed=1), astrogation=["FDD"])
        campaign.do(PLOT)
        campaign.answer(Answer(value=(fate,)))
        tables.append(Table(campaign))
    assert [bool(each.campaign.question) for each in tables] == [False, True]
    tables[1].pace.do(lambda campaign: campaign.answer())
    assert tables[0].view() == tables[1].view()


def test_a_route_neither_names_nor_bends_at_a_classified_system_on_its_way():
    world = world_for("d20")
    edits = world.state.edits.with_system(world.chart.find("Colony").but(classified=True))
    campaign = start(world.with_state(world.state.but(edits=edits)))
    plan(campaign, "Rim", route="lanes")
    campaign.do(PLOT)
    assert [waypoint.name for waypoint in Table(campaign).view().course.waypoints] == ["Home", "Middle", "Rim"]
