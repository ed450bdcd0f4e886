"""The void lasts three seconds, whatever the GM has decided."""

import pytest

from navicomputer.engine.crew.view import Phase
from navicomputer.engine.session.campaign import Campaign
from navicomputer.table.table import Table
from tests.rulesets.foam.shorthand import ship
from tests.support import Wall, do, plot, run, start


def watched(face, seed, verdict=Campaign.accept):
    """The table four seconds after the jump, and the phase that the cockpit was last sent at each tenth of one."""
    world = ship()
    campaign = start(world.with_state(world.state.but(seed=seed)), astrogation=[face], scatter=[14])
    plot(campaign, "Near")
    table, sent, phases = Table(campaign, Wall()), [], []
    table.on_change = lambda: sent.append(table.view().phase)
    table.pace.jump_now()
    if face == 1:
        assert (campaign.question.alert.name, sent[-1]) == ("Misjump", Phase.COURSE_LAID)
        table.pace.do(verdict)
    for tenth in range(40):
        table.pace.wall.time = tenth / 10 + 0.05
        table.pace.tick()
        phases.append(sent[-1])
    assert phases == [Phase.HYPERSPACE] * 30 + [Phase.AT_REST] * 10
    return table


@pytest.mark.parametrize("seed", range(12))
def test_a_misjump_that_is_waved_off_looks_like_a_sound_jump(seed):
    sound, failed = watched(20, seed), watched(1, seed, Campaign.wave_off)
    assert (failed.campaign.state.ship.place.id, failed.view()) == ("Near", sound.view())


@pytest.mark.parametrize("seed", range(12))
def test_accepting_it_shows_the_ship_lost(seed):
    view = watched(1, seed).view()
    assert view.alert.name == "Misjump" and view.place != "Near"


def test_events_in_the_void_are_told_one_by_one_without_going_back_into_it():
    campaign = start(ship(), astrogation=[20])
    for name, when in (("First", "30m"), ("Second", "2h")):
        do(campaign, "save_event", event={"name": name, "line": "News.", "when": {"into_jump": when}})
    plot(campaign, "Near")
    table, seen = Table(campaign, Wall()), []
    table.pace.jump_now()
    for name in ("First", "Second"):
        assert (campaign.question.alert.name, table.view().phase) == (name, Phase.COURSE_LAID)
        table.pace.do(Campaign.accept)
    for name in ("First", "Second"):
        run(table, 20)
        seen.append(table.view())
        assert seen[-1].alert.name == name
        table.pace.go_on()
    assert {(view.phase, view.place) for view in [*seen, table.view()]} == {(Phase.AT_REST, "Near")}
