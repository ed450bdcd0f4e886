"""`--adventure` on `plot` and `fly`."""

import pytest

from navicomputer.rulesets import catalogue, ruleset_named
from tests.storage.test_adventures import EVERYTHING, SHIPMENT
from tests.support import cli_json, cli_refusal

TRIP = ("Corellia", "Ryloth", "--adventure")
ON_THE_GRID = [key for key in catalogue() if ruleset_named(key).chart == ruleset_named("d20").chart]
SAFELY = ("--seed", 1, "--roll", "astrogation=20", *("--roll", "daily=1") * 9)


@pytest.mark.parametrize("rules", ON_THE_GRID)
def test_the_example_loads_under_any_rules(capsys, rules):
    plotted = cli_json(capsys, "plot", *TRIP, SHIPMENT, "--rules", rules)
    assert [each["name"] for each in plotted["ships"] + plotted["deadlines"]] == ["Hound", "The shipment leaves"]


@pytest.mark.parametrize(("drive", "spare"), [(1, 9 * 24 - 72), (4, 9 * 24 - 4 * 72)])
def test_the_time_to_spare_and_the_other_ships_time(capsys, drive, spare):
    # Under d20 a class 1 drive takes 72 hours down the Corellian Run, after a minute of plotting.
    plotted = cli_json(capsys, "plot", *TRIP, SHIPMENT, "--class", drive)
    assert plotted["deadlines"] == [{"name": "The shipment leaves", "spare_hours": pytest.approx(spare - 1 / 60)}]
    assert plotted["ships"] == [
        {"name": "Hound", "hours": 12 + cli_json(capsys, "plot", "Coruscant", "Ryloth")["hours"]}
    ]
    assert cli_json(capsys, "plot", "Corellia", "Denon", "--adventure", SHIPMENT)["deadlines"] == []


def test_the_interdictor_ends_the_flight_and_is_no_mishap(capsys):
    flown = cli_json(capsys, "fly", *TRIP, SHIPMENT, *SAFELY)
    assert (flown["happened"], flown["mishaps"], flown["arrived"]) == (["Interdictor"], [], False)


def test_events_happen_in_the_order_of_their_times(capsys, tmp_path):
    whens = {"e": 'arriving = "ryloth"', "d": 'into_jump = "2d"', "c": 'after = "1d"', "b": 'leaving = "Corellia"'}
    whens |= {"a": 'after = "0h"', "never": 'date = "Day 5"'}
    path = tmp_path / "order.toml"
    path.write_text("".join(f'[[events]]\nname = "{name}"\nwhen = {{ {when} }}\n' for name, when in whens.items()))
    flown = cli_json(capsys, "fly", *TRIP, path, *SAFELY)
    assert (flown["happened"], flown["hyperspace_hours"]) == (list("abcde"), 72)


def test_a_trip_may_start_at_the_adventures_own_system_but_not_end_at_a_hidden_one(capsys):
    assert cli_json(capsys, "plot", "Waystation", "Ryloth", "--adventure", EVERYTHING)["stops"][0] == "Waystation"
    assert "marks Dagobah as hidden" in cli_refusal(capsys, "plot", "Corellia", "Dagobah", "--adventure", EVERYTHING)
