"""What a campaign from version 0.1.0 gains from its own log."""

from collections import Counter
from contextlib import closing, suppress

from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.records.jumps import JUMP, Jump
from navicomputer.refusal import Refusal
from navicomputer.storage.campaigns import open_campaign
from tests.storage import released


def test_each_step_of_undo_has_the_visits_in_its_log(tmp_path):
    counted = 0
    for number, name in enumerate(name for name in released.names() if name.startswith("format-1")):
        with closing(open_campaign(released.unpacked(name, tmp_path / f"{number}.navi"))) as campaign:
            for _ in range(12):
                jumps = [Jump.of(event).as_told() for _, event in campaign.events(LogFilter(having=JUMP))]
                arrivals = Counter(jump.end.system for jump in jumps if jump.end.system)
                visits = campaign.state.visits
                assert set(visits) == {*arrivals, *(jump.origin.system for jump in jumps if jump.origin.system)}
                for system, count in arrivals.items():
                    # One more, if the crew was there before it first flew in.
                    assert visits[system].count in (count, count + 1)
                    assert visits[system].last == max(jump.ended for jump in jumps if jump.end.system == system)
                    counted += 1
                with suppress(Refusal):
                    campaign.undo()
    assert counted
