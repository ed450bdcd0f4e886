"""`plot` and `fly` on a chart file that hides some of its rows."""

from contextlib import closing

import pytest

from navicomputer.storage.campaigns import open_campaign
from tests.support import cli_json, cli_refusal


@pytest.fixture
def chart(tmp_path):
    path = tmp_path / "chart.csv"
    path.write_text("name,grid,hidden\nHome,C-5,\nAway,E-5,\nLair,D-5,yes\n")
    return path


def test_a_saved_flight_keeps_them_hidden(capsys, chart, tmp_path):
    cli_json(capsys, "fly", "Home", "Away", "--chart", chart, "--save", tmp_path / "flight.navi")
    with closing(open_campaign(tmp_path / "flight.navi")) as campaign:
        assert set(campaign.world.base_chart.systems) - set(campaign.world.chart.systems) == {"Lair"}


def test_a_trip_to_one_is_refused(capsys, chart):
    assert "Lair as hidden" in cli_refusal(capsys, "plot", "Home", "Lair", "--chart", chart)
