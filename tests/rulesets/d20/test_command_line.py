"""`plot` and `fly` under the d20 rules, on the shipped galaxy."""

import pytest

from tests.support import cli_json, cli_refusal

RUN = ("Corellia", "Ryloth")
QUIET = ("--roll", "daily=1") * 12


@pytest.mark.parametrize(
    ("words", "hours", "dc", "success"),
    [
        ((), 6 * 24, 10, 0.8),
        (("--class", "2", "--skill", "3"), 12 * 24, 10, 0.95),
        (("--data-age", "3d"), 6 * 24, 15, 0.55),
        (("--data-age", "none"), 6 * 24, 30, 0),
        (("--set", "diagonal=2"), 11 * 24, 10, 0.8),
        (("--set", "navicomputer=false"), 6 * 24, 10, 0.55),
    ],
)
def test_plot_straight_from_m11_to_r17(capsys, words, hours, dc, success):
    plot = cli_json(capsys, "plot", *RUN, "--route", "direct", *words)
    assert (plot["stops"], plot["hours"], plot["dc"], plot["pool"]) == (list(RUN), hours, dc, None)
    assert plot["chance_of_success"] == pytest.approx(success)


def test_a_quiet_flight_takes_the_planned_time(capsys):
    flight = cli_json(capsys, "fly", *RUN, "--roll", "astrogation=20", *QUIET)
    planned = cli_json(capsys, "plot", *RUN)["hours"]
    assert (flight["arrived"], flight["hyperspace_hours"], flight["mishaps"]) == (True, planned, [])


def test_a_mishap_ends_the_flight_on_its_day(capsys):
    rolls = ("--roll", "daily=1", "--roll", "daily=20", "--roll", "mishap=4")
    flight = cli_json(capsys, "fly", *RUN, "--route", "direct", "--roll", "astrogation=20", *rolls)
    assert (flight["arrived"], flight["mishaps"]) == (False, [{"roll": 4, "name": "Uncharted asteroid field"}])
    assert 24 < flight["hyperspace_hours"] < 48


def test_a_seed_repeats_a_flight(capsys):
    assert cli_json(capsys, "fly", *RUN, "--seed", 5) == cli_json(capsys, "fly", *RUN, "--seed", 5)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("plot", "Corelia", "Ryloth"), "Did you mean Corellia"),
        (("plot", *RUN, "--class", "0"), "--class"),
        (("plot", *RUN, "--skill", "2/1"), "Astrogation"),
        (("plot", *RUN, "--set", "era=future"), "Era"),
        (("fly", *RUN, "--roll", "daily=21"), "1 to 20"),
    ],
)
def test_nonsense_is_refused_by_name(capsys, words, cause):
    assert cause in cli_refusal(capsys, *words)
