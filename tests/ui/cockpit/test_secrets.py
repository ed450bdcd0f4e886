"""Two tables whose campaigns differ only in secrets, with the same GM, see and hear the same up to the reveal.

The reveal is read from the truth, and never from what the crew is shown: it is when something strikes, or either
ship is overdue or leaves hyperspace. Every mishap is read for a while and rerolled; most are then waved off.
It needs nothing for a new ruleset. For a new kind of secret, add a file to `secrecy/kinds/`.
"""

import pytest

from navicomputer.engine.crew.view import Phase
from navicomputer.rulesets import catalogue
from tests.ui.cockpit.secrecy.pairs import PAIRS, pair
from tests.ui.cockpit.secrecy.tables import sit_through

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("key", catalogue())
def test_the_crew_cannot_tell_two_campaigns_apart_by_their_secrets(key):
    pairs = [sit_through(pair(key, number), number) for number in range(PAIRS)]
    assert any(Phase.HYPERSPACE in {view.phase for view in table.views} for _, table in pairs)
    assert any(table.dialogs_read for _, table in pairs), "no secret ever came up"
