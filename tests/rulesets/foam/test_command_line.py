"""`plot` and `fly` under the jump coordinate rules, on the shipped stars."""

import pytest

from tests.support import cli_json, cli_refusal

RUN = ("Sol", "Sirius", "--rules", "foam")


def settings(*pairs):
    return [word for pair in pairs for word in ("--set", pair)]


@pytest.mark.parametrize(
    ("words", "hours", "dc", "success"),
    [
        ([], 7.54, 5, 0.8),
        (["--skill", "3", *settings("method=eyeball", "precise=true")], 7.54, 13, 0.55),
        (settings("method=calculator", "drive=20000c/9ly"), 3.77, None, 1),
        (["--class", "2", "--data-age", "none", "--route", "safest"], 7.54, 5, 0.8),
    ],
)
def test_plot(capsys, words, hours, dc, success):
    plot = cli_json(capsys, "plot", *RUN, *words)
    assert (plot["stops"], round(plot["hours"], 2), plot["dc"]) == (["Sol", "Sirius"], hours, dc)
    assert plot["chance_of_success"] == pytest.approx(success)


@pytest.mark.parametrize(("face", "mishaps"), [(5, []), (4, [{"roll": None, "name": "Misjump"}])])
def test_fly(capsys, face, mishaps):
    flight = cli_json(capsys, "fly", *RUN, "--roll", f"astrogation={face}")
    assert (flight["arrived"], flight["mishaps"]) == (not mishaps, mishaps)
    assert 0 < flight["hyperspace_hours"] < 8.767


def test_a_flight_plotted_for_later_waits_and_arrives(capsys):
    assert cli_json(capsys, "fly", *RUN, *settings("method=calculator", "later=2d"))["arrived"]


def test_a_chain_is_plotted_whole_and_flown_as_far_as_its_first_star(capsys):
    words = (*RUN, *settings("drive=10000c/7ly", "chain=true", "method=calculator"))
    stops, flight = cli_json(capsys, "plot", *words)["stops"], cli_json(capsys, "fly", *words)
    assert (len(stops) > 2, flight["arrived"], flight["place"]) == (True, False, stops[1])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (settings("drive=10000c/7ly"), "range of 7 ly"),
        (settings("drive=fast"), "10000c/10ly"),
        (settings("method=calculator", "precise=true"), "precise"),
        (settings("method=guess"), "Method"),
        (["--roll", "astrogation=21"], "1 to 20"),
    ],
)
def test_nonsense_is_refused_by_name(capsys, words, cause):
    assert cause in cli_refusal(capsys, "fly", *RUN, *words)
