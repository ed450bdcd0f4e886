"""What stays on the glass, for how long, and what the crew's log repeats of it."""

import pytest
from PySide6.QtGui import QFontMetricsF, QImage

from benchmarks._scenes import paint
from navicomputer.engine.crew.view import PublicPage
from navicomputer.engine.model.status import Alert, Fact, HazardLook
from navicomputer.gametime import DAY
from navicomputer.table.table import Table
from navicomputer.table.timeline import Timeline
from navicomputer.ui.cockpit.drawing.canvas import Canvas
from navicomputer.ui.cockpit.picture import Picture
from tests.support import do, jump, start, world_for

pytestmark = pytest.mark.usefixtures("qapp")
GREETING = "Message to spacers: Keep to the beacon."


class Watched:
    def __init__(self, monkeypatch):
        self.now, self._layers = 0.0, {}
        monkeypatch.setattr(Canvas, "layer", lambda _, name, key, *more, **given: self._layers.update({name: key}))
        view = Table(start(world_for("d20"))).view()
        self.view = view.but(message="Keep to the beacon.", page=PublicPage("A port", "Dry."), log=(GREETING,))
        self.timeline = Timeline(self.view, lambda: self.now)

    def after(self, seconds, **changes):
        self.timeline.show(self.view.but(**changes))
        self.now += seconds
        self._layers.clear()
        paint(Picture(live=True), QImage(320, 180, QImage.Format.Format_RGB32), self.timeline.moment())
        return self._layers


@pytest.fixture
def glass(monkeypatch):
    return Watched(monkeypatch)


def test_the_cards_give_way_to_the_scenery_and_the_log_keeps_the_message(glass):
    drawn = glass.after(20)
    assert {"place", "dossier", "message"} <= drawn.keys() and drawn["log"][0] == ()
    drawn = glass.after(40)
    assert {"place", "dossier", "message"} & drawn.keys() == {"place"} and drawn["log"][0] == (GREETING,)
    assert not glass.timeline.moment().lively


def test_they_come_back_with_new_words_and_after_a_black_out(glass):
    glass.after(60)
    assert "message" not in glass.after(1, log=("Something else",))
    glass.after(60, staging=glass.view.staging.but(blacked_out=True))
    assert "message" in glass.after(5)
    glass.after(60)
    assert "dossier" in glass.after(5, page=PublicPage("A port", "Wet."))


def test_the_odds_stay_up(glass):
    assert glass.after(600, odds=(Fact(label="DC", value="15"),))["message"][0] == "The odds"


def test_the_log_names_what_an_alert_describes_and_keeps_what_it_cost(glass):
    alert = Alert(name="Patrol and Dust", line="They hail you.\nIt is dim.", family=HazardLook.PATROL)
    log = ("Patrol. They hail you. (paid 500 cr, 10 in hand)", "Dust. It is dim.")
    assert glass.after(3, alert=alert, log=log)["log"][0] == ("Patrol (paid 500 cr, 10 in hand)", "Dust")


def test_a_job_counts_down_until_it_is_ended():
    do(campaign := start(world_for("d20")), "take_job", name="Seed grain", destination="Rim", due=9 * DAY)
    assert [(each.name, each.due) for each in Table(campaign).view().deadlines] == [("Seed grain", 9 * DAY)]
    do(campaign, "end_job", name="Seed grain")
    assert Table(campaign).view().deadlines == ()


def test_the_schematic_keeps_whole_names_beside_five_gauges(monkeypatch):
    cut, elided = [], QFontMetricsF.elidedText

    def note(metrics, words, *how):
        if (fitted := elided(metrics, words, *how)) != words:
            cut.append(words)
        return fitted

    monkeypatch.setattr(QFontMetricsF, "elidedText", note)
    view = Table(start(world_for("narrative", house={"running_costs": True}))).view()
    paint(Picture(live=True), QImage(1920, 1080, QImage.Format.Format_RGB32), Timeline.fixed_at(view).moment())
    assert (len(view.ship.gauges), cut) == (5, [])


def test_a_course_that_can_be_resumed_does_not_hide_what_stopped_the_ship(glass):
    jump(campaign := start(world_for("d20"), astrogation=[20], daily=[1] * 9), "Rim")
    campaign.pass_time(campaign.state.now + DAY // 3)
    do(campaign, "drop_out")
    alert = Alert(name="Interdictor", line="", family=HazardLook.INTERDICTOR, time=campaign.state.now)
    glass.view = Table(campaign).view().but(alert=alert, scene=alert)
    assert glass.view.course and "alert" in glass.after(120)
    assert "alert" not in glass.after(5, staging=glass.view.staging.but(armed=True))
