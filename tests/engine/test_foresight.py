"""What is settled beforehand comes out just as if the GM had accepted it when it came."""

import pytest

from navicomputer.engine.model.state import JUMP, PLOT
from navicomputer.engine.story.foresight import foresee, settle_ahead, show_mishaps_ahead
from navicomputer.rulesets import catalogue
from tests.support import crew_log, start
from tests.ui.cockpit.secrecy.pairs import pair


def carry_on(campaign, fate):
    """Returns how many mishaps and events were put before the GM."""
    asked = 0
    while campaign.question or campaign.state.ship.voyage:
        if not (question := campaign.question):
            campaign.pass_time(campaign.state.ship.voyage.arrives)
        elif question.alert:
            asked += 1
            campaign.accept()
        else:
            campaign.answer(fate.answer(question.exchanges[-1].request))
    return asked


@pytest.mark.parametrize("key", catalogue())
@pytest.mark.parametrize("number", [0, 2])
def test_accepting_all_beforehand_changes_nothing_but_the_asking(key, number):
    fate, ends = pair(key, number)[1], []
    for beforehand in (False, True):
        world = fate.world()
        campaign = start(world.with_state(world.state.with_ship(plan=fate.adjusted(world.trip))), **fate.script().faces)
        campaign.do(PLOT)
        carry_on(campaign, fate)
        campaign.do(show_mishaps_ahead(on=True))
        found = list(filter(None, foresee(campaign.world, campaign.script)))
        campaign.do(settle_ahead(add=[each.accepted() for each in found] * beforehand))
        campaign.do(JUMP)
        assert carry_on(campaign, fate) == (0 if beforehand else len(found))
        ends.append((campaign.state, crew_log(campaign)))
    assert ends[0] == ends[1]
