"""A campaign that a release saved opens whole in every later one. A change that fails these needs a migration."""

from contextlib import closing

import pytest

from navicomputer.storage.campaigns import open_campaign
from navicomputer.table.table import Table
from tests.storage.keeping import opened
from tests.storage.released import logged, names, played_on, record, seen, unpacked

pytestmark = pytest.mark.parametrize("name", names())
STRUCK_SOONER = {("format-1/mm3e-1", step) for step in ("10", "11", "13")} | {("format-1/mm3e-9", "17")}
"""From these steps a failed starhop is plotted. Its mishap now strikes within the length that the crew is shown."""
COMES_OUT_NEARER = {("format-2/sw5e-playing", step) for step in (7, 8)}
"""A blind jump is before the GM. The places that it offers are now near where the ship is."""
RULED_ANEW = {
    ("format-2/sw5e-playing", "8"): {"place": "Deep space (F-5)"},
    # Off course no longer ends the jump, so the ship flies on into the mishap that its plot had earned.
    ("format-2/d6-playing", "9"): {
        "rolls": [["mishap", 8], ["mishap", 9], ["days", 4], ["astrogation", "4 4 2 3"]],
        "mishaps": ["Off course", "Mynocks"],
        "clock": 863145,
        "credits": 7900,
    },
    # A new plot is only for what was still to fly, which is too short for a setback die.
    **{("format-1/narrative-2", step): {"rolls": [["astrogation", "ASTTTTFFFF"]]} for step in ("15", "16", "17")},
}
"""What comes out otherwise from these steps, since a rule was corrected."""


def as_far_as(recorded, today):
    """Today's, without the keys that the record lacks: a later version may know more."""
    if isinstance(recorded, dict) and isinstance(today, dict):
        return {key: as_far_as(recorded[key], value) for key, value in today.items() if key in recorded}
    if isinstance(recorded, list) and isinstance(today, list) and len(recorded) == len(today):
        return [as_far_as(*pair) for pair in zip(recorded, today, strict=True)]
    return today


def assert_at(campaign, name, kept, index):
    step, today = kept["steps"][index], seen(campaign)
    if (name, index) in COMES_OUT_NEARER:
        for question in (step["question"], today["question"]):
            question["answers"] = [each for each in question["answers"] if not each[0].startswith(("astray", "emerge"))]
    assert as_far_as(step, today) == step, f"step {index}"


def test_reading_it_changes_nothing(name, path):
    kept, before = record(name), unpacked(name, path).read_bytes()
    with closing(open_campaign(path, read_only=True)) as campaign:
        assert_at(campaign, name, kept, kept["current"])
        assert logged(campaign) == kept["log"][: campaign.log_length]
    assert path.read_bytes() == before


def test_it_keeps_its_log_and_every_step_of_undo_and_redo(name, path):
    kept, campaign = record(name), opened(unpacked(name, path))
    for index in range(kept["current"], 0, -1):
        assert_at(campaign, name, kept, index)
        campaign.undo()
    assert_at(campaign, name, kept, 0)
    for index in range(1, len(kept["steps"])):
        campaign.redo()
        assert_at(campaign, name, kept, index)
        Table(campaign).view()
    assert logged(campaign) == kept["log"]


def test_it_plays_on_with_the_dice_that_were_to_come(name, tmp_path):
    kept = record(name)
    for index, then in kept["played_on"].items():
        with closing(open_campaign(unpacked(name, tmp_path / f"{index}.navi"))) as campaign:
            ahead = int(index) - kept["current"]
            for _ in range(abs(ahead)):
                (campaign.redo if ahead > 0 else campaign.undo)()
            today = played_on(campaign)
            if (name, index) in STRUCK_SOONER:
                today, then = (each | {"clock": None, "rolls": sorted(each["rolls"])} for each in (today, then))
            assert today == then | RULED_ANEW.get((name, index), {}), f"from step {index}"
