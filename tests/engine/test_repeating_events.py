"""An event on a date that comes again at an interval."""

import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.story import events
from navicomputer.gametime import DAY
from navicomputer.refusal import Refusal, checked
from tests.engine.test_planned_events import game, prepare


def waited(campaign, time):
    """The days on which anything came up. The GM waves each off."""
    start, days = campaign.state.now, []
    campaign.do(gm.wait(time=time))
    while campaign.question:
        days.append((campaign.state.now - start) / DAY)
        campaign.wave_off()
    return days


def test_it_comes_at_each_interval_and_making_it_happen_early_moves_no_date():
    campaign = game()
    prepare(campaign, {"date": campaign.state.now + 5 * DAY}, "Rent due", every="30d")
    campaign.do(events.happen_now(id=1))
    campaign.accept()
    assert waited(campaign, "100d") == [5, 35, 65, 95]


@pytest.mark.parametrize(
    ("when", "every", "reason"), [({"leaving": ""}, "1d", "on a date"), ({"date": 5}, "0s", "every hour at most")]
)
def test_an_interval_that_makes_no_sense_is_refused(when, every, reason):
    with pytest.raises(Refusal, match=reason):
        checked(PlannedEvent, {"name": "Rent due", "when": when, "every": every})
