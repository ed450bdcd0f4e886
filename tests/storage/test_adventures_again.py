"""Importing an adventure again in mid-story, and sharing one that has been played."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from navicomputer.engine.model.planned import PlannedEvent, When
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.story.adventures import gathering
from navicomputer.engine.story.adventures.loading import Loading, load_adventure, loading
from navicomputer.gametime import DAY, HOUR
from navicomputer.slices import finished
from navicomputer.storage.adventures.reading import reading_adventure
from navicomputer.storage.adventures.writing import writing_adventure
from navicomputer.storage.campaigns import open_campaign
from tests.support import CHART, crew_log, do, fly_on, jump, start, world_for

STORY = """
title = "Ore"
[[systems]]
name = "Haven"
square = "E-6"
hidden = true
[[lanes]]
name = "Cut"
stops = ["Colony", "Haven"]
hidden = true
[[lanes]]
name = "Cut"
stops = ["Haven", "Spur"]
hidden = true
[[territories]]
name = "Reach"
squares = ["K-8"]
secret = true
[[blockades]]
system = "Hutt"
[[blockades]]
system = "Loner"
secret = false
[[ships]]
name = "Hound"
from = "Wilds"
to = "Beyond"
class = 4
after = "1h"
[[deadlines]]
name = "Market"
at = "Colony"
after = "9d"
[[deadlines]]
name = "War"
after = "60d"
[[jobs]]
name = "Ore"
to = "Colony"
after = "9d"
pay = 1000
[[events]]
name = "A chart"
when = { arriving = "Colony" }
effects = [
    { kind = "reveal", name = "Haven" },
    { kind = "reveal", name = "Cut" },
    { kind = "reveal", name = "Hound" },
    { kind = "reveal", name = "Reach" },
]
[[events]]
name = "Fee"
when = { after = "2h" }
effects = [{ kind = "credits", amount = -5 }]
[[events]]
name = "Wages"
when = { after = "3h" }
every = "50d"
"""


@pytest.fixture
def bring(tmp_path):
    """Imports that text, and gives the preview's last column by name."""

    def bring(campaign, text):
        (path := tmp_path / "story.toml").write_text(text, "utf-8")
        adventure = finished(reading_adventure(path, campaign.world)).adventure
        preview = list(loading(Play(campaign.world), Loading(adventure=adventure)))
        campaign.do(load_adventure(adventure=adventure))
        return [(line.name, line[-1]) for line in preview]

    return bring


@pytest.fixture
def shared(tmp_path):
    def shared(world):
        finished(writing_adventure(path := tmp_path / "shared.toml", gathering.adventure_of(world, CHART), {}.get))
        return path.read_text("utf-8")

    return shared


def new_campaign():
    return start(world_for("d20", skill=60))


def settle(campaign):
    while campaign.question or campaign.state.ship.voyage:
        campaign.accept() if campaign.question else fly_on(campaign)


def fly(campaign, destination):
    jump(campaign, destination)
    settle(campaign)


def wait(campaign, time):
    until = campaign.state.now + time
    while campaign.state.now < until:
        do(campaign, "wait", time=until - campaign.state.now)
        settle(campaign)


@pytest.fixture
def played(bring):
    campaign = new_campaign()
    bring(campaign, STORY)
    fly(campaign, "Colony")
    assert campaign.state.ship.credits == 50_995
    return campaign


def test_the_same_file_changes_nothing(played, bring):
    do(played, "blockade", sort="systems", name="Hutt")
    do(played, "lift_blockade", sort="systems", name="Loner")
    before = played.state
    preview = dict(bring(played, STORY))
    assert played.state == before
    assert [name for name, change in preview.items() if change != "Stays as played"] == ["War", "Wages"]


def test_a_crew_bound_for_a_revealed_system_flies_on(played, bring):
    jump(played, "Haven")
    before = played.state.ship
    bring(played, STORY)
    assert before.voyage and played.state.ship == before


def test_a_delivered_job_is_not_paid_twice(played, bring):
    fly(played, "Home")
    bring(played, STORY)
    fly(played, "Colony")
    assert played.state.ship.credits == 50_995


def test_what_was_played_and_then_removed_stays_away(played, bring):
    do(played, "remove_rival", name="Hound")
    do(played, "remove_deadline", id=1)
    for number in (1, 2):
        do(played, "remove_event", id=number)
    before = played.state
    bring(played, STORY)
    assert played.state == before


def test_an_edit_counts_from_the_first_import_and_what_is_new_from_now(bring):
    campaign = new_campaign()
    wait(campaign, 10 * DAY)
    bring(campaign, STORY)
    fly(campaign, "Colony")
    bring(campaign, edited := STORY.replace('"60d"', '"61d"') + '[[deadlines]]\nname = "Peace"\nafter = "5d"')
    dues = [19 * DAY, 71 * DAY, campaign.state.now + 5 * DAY]
    assert [each.due for each in campaign.state.deadlines] == dues
    wait(campaign, DAY)
    bring(campaign, edited)
    assert [each.due for each in campaign.state.deadlines] == dues


def test_a_ship_under_way_takes_edited_orders_from_where_it_is(played, bring):
    bring(played, edited := STORY.replace('to = "Beyond"', 'to = "Rim"'))
    (hound,) = played.state.rivals
    assert hound.path[0][4] != "Wilds" and hound.path[-1][4] == "Rim" and not hound.orders.secret
    wait(played, HOUR)
    bring(played, edited)
    assert played.state.rivals == (hound,)


def test_the_date_is_not_turned_back_and_a_date_gone_by_is_no_mistake(bring):
    text = '[calendar]\nlike = "12 months"\ntoday = "1 May 2340"\n[[deadlines]]\nname = "Tax"\ndate = "3 May 2340"'
    campaign = new_campaign()
    bring(campaign, text)
    wait(campaign, 5 * DAY)
    assert bring(campaign, text) == [("Tax", "Stays as played")]
    assert campaign.world.moment(campaign.state.now) == "6 May 2340, 00:00"


def rents(*days):
    return "".join(f'[[events]]\nname = "Rent due"\nwhen = {{ after = "{day}d" }}\n' for day in days)


@pytest.mark.parametrize(("day", "change", "count"), [(45, "New", 13), (60, "Replaces", 12)])
def test_one_rent_leaves_the_twelve(bring, day, change, count):
    campaign = new_campaign()
    for month in range(1, 13):
        do(campaign, "save_event", event=PlannedEvent(name="Rent due", when=When(date=month * 30 * DAY)))
    preview = bring(campaign, rents(day))
    assert len(campaign.state.planned.events) == count and preview == [("Rent due", change)]


def test_of_several_of_one_name_the_edited_one_moves(bring):
    campaign = new_campaign()
    bring(campaign, rents(7, 14, 21))
    wait(campaign, 7 * DAY)
    bring(campaign, rents(7, 15, 21))
    assert [(it.when.date / DAY, it.done) for it in campaign.state.planned.events] == [
        (7, True),
        (15, False),
        (21, False),
    ]


def test_it_is_shared_as_it_was_prepared(played, bring, shared):
    unplayed = new_campaign()
    bring(unplayed, STORY)
    do(played, "blockade", sort="systems", name="Hutt")
    do(played, "lift_blockade", sort="systems", name="Loner")
    do(played, "remove_rival", name="Hound")
    do(played, "remove_event", id=2)
    assert shared(gathering.as_prepared(played.world)) == shared(unplayed.world)


@pytest.mark.parametrize(
    "steps",
    [
        [("add_rival", {"name": "Picket", "origin": "Home", "to": "Rim", "order": "patrol"}), ("blockade", "Rim")],
        [("delete", ("lanes", "Rumour")), ("delete", "Hutt")],
        [("blockade", ("lanes", "Rumour")), ("delete", "Hutt")],
    ],
    ids=["a patrol to a blockade", "a lane with no stops deleted", "a lane with no stops blockaded"],
)
def test_an_awkward_export_imports(bring, shared, steps):
    campaign, other = new_campaign(), new_campaign()
    for procedure, args in steps:
        target = ("systems", args) if isinstance(args, str) else args
        do(
            campaign,
            procedure,
            **(args if isinstance(args, dict) else dict(zip(("sort", "name"), target, strict=True))),
        )
    bring(other, shared(campaign.world))
    assert (other.state.rivals, other.world.chart.lanes) == (campaign.state.rivals, campaign.world.chart.lanes)


def test_a_job_to_where_the_crew_starts_is_delivered_when_they_come_back(bring):
    campaign = new_campaign()
    bring(campaign, '[[jobs]]\nname = "Post"\nto = "Home"\nafter = "30d"\npay = 7')
    fly(campaign, "Colony")
    assert campaign.state.ship.credits == 50_000
    fly(campaign, "Home")
    assert campaign.state.ship.credits == 50_007


def test_a_job_to_a_hidden_system_is_exported_and_waits_until_that_is_revealed(bring, shared):
    campaign, other = new_campaign(), new_campaign()
    do(campaign, "take_job", name="Guns", destination="Spur", due=9 * DAY, pay=5)
    do(campaign, "hide", sort="systems", name="Spur")
    bring(other, shared(campaign.world))
    assert not other.state.ship.jobs and "Spur" not in str(crew_log(other))
    do(other, "reveal", sort="systems", name="Spur")
    assert other.state.ship.jobs == campaign.state.ship.jobs


def test_a_story_played_in_format_2_stays_played(bring, tmp_path):
    """That campaign imported this story, less its interval, and flew to Colony."""
    old = Path(__file__).parent / "adventures" / "mid-story-format-2.navi"
    with closing(open_campaign(Path(shutil.copy(old, tmp_path)))) as campaign:
        before = campaign.state
        bring(campaign, STORY.replace('every = "50d"', ""))
        assert campaign.state.but(played=before.played) == before


def test_new_systems_may_be_each_others_namesakes(bring):
    campaign = new_campaign()
    first = '[[systems]]\nname = "Tor"\nsquare = "B-2"\n'
    bring(campaign, first + '[[systems]]\nname = "Tor"\nid = "Tor (B-3)"\nsquare = "B-3"\nhidden = true')
    assert [each.id for each in campaign.state.edits.systems] == ["Tor", "Tor (B-3)"]
    assert campaign.state.edits.hidden.systems == ("Tor (B-3)",)


def test_a_job_that_is_waiting_can_be_withdrawn_unseen(bring):
    campaign = new_campaign()
    bring(campaign, STORY.replace('to = "Colony"', 'to = "Haven"'))
    do(campaign, "end_job", name="Ore")
    do(campaign, "reveal", sort="systems", name="Haven")
    assert not campaign.state.ship.jobs and "Ore" not in str(crew_log(campaign))
