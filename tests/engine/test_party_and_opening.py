"""People and credits between ships, the Destiny pool, the opening and the recap."""

import time

import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.story import opening
from navicomputer.engine.story.adventures.gathering import adventure_of, as_prepared
from navicomputer.engine.story.adventures.loading import load_adventure
from navicomputer.refusal import Refusal
from navicomputer.table.table import Table
from tests.support import CHART, Wall, do, fly_on, jump, plan, plot, run, start, world_for

OPENS = {"title": "The crate", "about": "It is stolen.", "start": "Middle", "opening": "A doctor has paid you."}


def two_ships():
    campaign = start(world_for("d20"))
    do(campaign, "add_ship", design=campaign.state.ship.design.but(name="Skiff", crew=(), credits=0))
    return campaign


def test_a_person_and_credits_go_to_another_ship():
    campaign = two_ships()
    was, person = campaign.state.ship, campaign.state.ship.crew[0]
    do(campaign, "transfer", ship="1", person=str(person.id), credits=700)
    ship, skiff = campaign.state.fleet
    assert (ship.credits, skiff.credits) == (was.credits - 700, 700)
    assert ship.crew == was.crew[1:] and [(each.name, each.skills) for each in skiff.crew] == [
        (person.name, person.skills)
    ]


def test_more_credits_than_there_are_move_nothing():
    campaign = two_ships()
    before = campaign.state
    with pytest.raises(Refusal, match="credits"):
        do(campaign, "transfer", ship="1", person=str(before.ship.crew[0].id), credits=before.ship.credits + 1)
    assert campaign.state == before


def test_a_destiny_point_that_is_spent_on_a_plot_goes_over_to_the_other_side():
    campaign = start(world_for("narrative"), astrogation=["S"])
    do(campaign, "set_destiny", light=1, dark=2)
    plot(campaign, "Rim", options={"light_side": True})
    assert [fact.value for fact in Table(campaign).view().table_facts] == ["0 light, 3 dark"]
    with pytest.raises(Refusal, match="no light side point"):
        do(campaign, "spend_light_side")


def test_showing_the_odds_puts_the_routes_side_by_side():
    table = Table(start(world_for("d20")))
    plan(table.campaign, "Rim")
    assert table.view().routes is None
    table.stage(showing_odds=True)
    rows = table.view().routes.rows
    assert rows[0][:2] == ("Best", "3d") and len({row[1:] for row in rows}) == len(rows) > 1


def test_an_adventure_puts_the_crew_at_its_start_and_opens_once():
    table = Table(start(world_for("d20")), Wall())
    table.pace.do(load_adventure(adventure=OPENS))
    run(table, 600)
    view = table.view()
    assert (view.place, view.scene.name, view.scene.line) == ("Middle", "The crate", OPENS["opening"])
    assert "stolen" not in repr(view)
    table.pace.go_on()
    table.pace.do(gm.move_ship(system="Home"))
    table.pace.do(load_adventure(adventure=OPENS))
    assert (table.view().place, table.view().scene) == ("Home", None)
    do(table.campaign, "wait", time=60)
    shared, rest = (adventure_of(each, CHART) for each in (as_prepared(table.world), table.world))
    assert (shared.start, shared.opening, rest.start, rest.opening) == ("Middle", OPENS["opening"], None, "")


def test_a_crew_that_has_jumped_stays_where_it_is():
    campaign = start(world_for("d20", skill=60), daily=[1] * 9)
    jump(campaign, "Rim")
    fly_on(campaign)
    do(campaign, "load_adventure", adventure=OPENS)
    assert campaign.state.ship.place.id == "Rim"


def test_a_recap_is_at_most_ten_beats_with_no_fees_dice_or_secrets():
    campaign = start(world_for("d20", skill=60, house={"running_costs": True}), daily=[1] * 9)
    do(campaign, "take_job", name="Fruit", destination="Rim", due=999_999, pay=900)
    do(campaign, "note", text="A spy")
    jump(campaign, "Rim")
    fly_on(campaign)

    def recap():
        return opening.beats(campaign.entries(LogFilter(secret=False)))

    assert [beat.split()[0] for beat in recap()] == ["Took", "Arrived", "Delivered:"] and recap()[
        -1
    ] == "Delivered: Fruit"
    for number in range(20):
        do(campaign, "note", text=f"Beat {number}", public=True)
    assert recap() == [f"Beat {number}" for number in range(10, 20)]


def test_the_first_action_after_a_night_begins_an_evening(monkeypatch):
    table, now = Table(start(world_for("d20"))), time.time_ns()
    for hours in (0, 5, 20, 21):
        monkeypatch.setattr(time, "time_ns", lambda hours=hours: now + hours * 3600 * 10**9)
        table.pace.do(gm.note(text=f"At hour {hours}"))
    assert table.campaign.state.log_edits.evenings == (1, 4)


def test_a_recap_gives_the_glass_back_to_the_scene_that_the_evening_ended_in():
    table = Table(start(world_for("d20")), Wall())
    do(table.campaign, "save_event", event={"name": "Pirates", "look": "pirates", "when": {"arriving": "Rim"}})
    do(table.campaign, "happen_now", id=1)
    table.campaign.accept()
    table.pace.do(opening.tell_story(title="Previously", text="Pirates came."))
    assert table.view().scene.name == "Previously"
    table.pace.go_on()
    assert table.view().scene.name == "Pirates"
