"""The comparison of two tables notices each of these leaks."""

import pytest

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.crew import build_view
from navicomputer.engine.crew.known_map import known_map
from navicomputer.table import table as table_module
from navicomputer.table.pace import Pace
from navicomputer.table.table import Table
from tests.ui.cockpit.secrecy.pairs import PAIRS, pair
from tests.ui.cockpit.secrecy.tables import Sitting, sit_through
from tests.ui.cockpit.secrecy.test_cases import unseen_check

pytestmark = pytest.mark.usefixtures("qapp")


def show_that_the_gm_is_being_asked(monkeypatch):
    view = Table.view
    monkeypatch.setattr(Table, "view", lambda self: view(self).but(in_hazard=bool(self.campaign.state.going_on)))


def kill_the_lever_of_a_bad_plot(monkeypatch):
    arm = Pace.arm
    monkeypatch.setattr(Pace, "arm", lambda self: self.campaign.state.ship.course.sound and arm(self))


def run_the_clock_by_the_true_time(monkeypatch):
    monkeypatch.setattr(Pace, "_rate", lambda self, playing: 1 + self.campaign.state.seed % 7000 + 7000)


def tell_the_true_arrival(monkeypatch):
    honest = build_view.player_view

    def telling(world, *rest):
        view, voyage = honest(world, *rest), world.ship.voyage
        return view.but(course=view.course.but(seconds=voyage.arrives - voyage.departed)) if voyage else view

    monkeypatch.setattr(table_module, "player_view", telling)


def map_the_hidden_worlds(monkeypatch):
    honest = build_view.player_view

    def mapping(world, *rest):
        return honest(world, *rest).but(known_map=known_map(edit_chart.whole_chart(world)))

    monkeypatch.setattr(table_module, "player_view", mapping)


def leave_gaps_in_the_log(monkeypatch):
    view = Table.view
    monkeypatch.setattr(Table, "view", lambda self: view(self).but(log=("",) * self.campaign.log_length))


def change_one_pixel(monkeypatch):
    pixels = Sitting.pixels

    def marked(table):
        image = pixels(table)
        if table.campaign.state.ship.course and not table.campaign.state.ship.course.sound:
            image.setPixel(0, 0, image.pixel(0, 0) ^ 1)
        return image

    monkeypatch.setattr(Sitting, "pixels", marked)


@pytest.mark.parametrize(
    ("leak", "key"),
    [
        (show_that_the_gm_is_being_asked, "d20"),
        (show_that_the_gm_is_being_asked, "foam"),
        (kill_the_lever_of_a_bad_plot, "5e"),
        (run_the_clock_by_the_true_time, "d6"),
        (map_the_hidden_worlds, "d20"),
        (leave_gaps_in_the_log, "narrative"),
        (change_one_pixel, "foam"),
    ],
)
def test_the_test_fails_when_a_secret_leaks(leak, key, monkeypatch):
    leak(monkeypatch)
    with pytest.raises(AssertionError, match="differ"):
        for number in range(PAIRS):
            sit_through(pair(key, number), number)


def test_it_fails_when_a_blind_jumps_length_leaks(monkeypatch):
    tell_the_true_arrival(monkeypatch)
    with pytest.raises(AssertionError, match="differ"):
        sit_through(unseen_check("blind"), 1)
