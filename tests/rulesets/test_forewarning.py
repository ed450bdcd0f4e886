"""What the GM is told before choosing: titles, the plotter's notes, and options that mustn't linger."""

import pytest

from navicomputer.engine.actions import repairs
from navicomputer.engine.model.status import Condition
from navicomputer.engine.model.travel import RouteChoice
from navicomputer.engine.navigation.reach import trip_to
from navicomputer.gametime import DAY, HOUR
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from tests.rulesets.d20 import shorthand as d20
from tests.rulesets.foam import shorthand as foam
from tests.rulesets.mm3e import shorthand as mm3e
from tests.support import assess, do, fly_on, jump, plan, plot, start, world_for


def title(campaign, name):
    return campaign.world.ruleset.procedure(name).title(campaign.world)


def test_d20_sources_give_the_dc_of_the_planned_trip():
    campaign = start(world_for("d20", data_age=6 * DAY))
    assert title(campaign, "buy_ministry_data") == "Buy Ministry data, 150 cr"
    plan(campaign, "Backwater")
    assert title(campaign, "buy_ministry_data").endswith(": wouldn't make the plot any easier")
    assert title(campaign, "buy_guild_data").endswith(": 1d old, gives DC 15 (now DC 20)")
    plan(campaign, "Rim")
    for name in ("bribe_for_data", "slice_for_data"):
        assert title(campaign, name).endswith(": fresh, gives DC 10 (now DC 20)")


def test_mm3e_sources_give_the_age_and_the_dc():
    campaign = start(mm3e.ship(data_age=10 * HOUR, sheet={"rebel_channel": True}, house={"era": "empire"}))
    assert title(campaign, "slice_for_data") == "Slice for data: 2h 30m old, gives DC 8 (now DC 12)"
    assert title(campaign, "buy_stolen_data").endswith(": 7h to 18h old, gives DC 10 at best (now DC 12)")
    assert title(campaign, "buy_data").endswith(": 7h to 1d 4h old, gives DC 10 at best (now DC 12)")
    do(campaign, "call_the_rebels")
    assert title(campaign, "call_the_rebels").endswith(": wouldn't make the plot any easier")
    plan(campaign, "Base")
    assert title(campaign, "buy_data").endswith(": nothing for Base")


@pytest.mark.parametrize(
    ("key", "once", "kept"),
    [
        ("mm3e", {"early": True, "rush": True, "shortcut": True}, {"routine": True}),
        ("narrative", {"research": True, "near_planet": True}, {"corrupt_data": True}),
        ("5e", {"pace": "rushed", "blind": True}, {"count_borders": True}),
    ],
)
def test_options_for_one_jump_end_with_it(key, once, kept):
    lucky = ["S"] if key == "narrative" else [20]
    campaign = start(world_for(key), astrogation=lucky)
    plot(campaign, "Rim", options=once | kept, adjustments={"dc": {"total": 10}})
    while campaign.question:
        campaign.answer()
    assert campaign.state.ship.plan.options == once | kept
    do(campaign, "jump")
    assert campaign.state.ship.plan.options == kept
    assert campaign.state.ship.course.trip == campaign.state.ship.plan


@pytest.mark.parametrize(
    ("key", "to", "used", "kept"),
    [
        ("foam", "Edge", {"method": "calculator", "chain": True}, {"method": "calculator"}),
        ("5e", "Colony", {"pace": "careful"}, {"pace": "careful"}),
        ("5e", "Colony", {"pace": "rushed"}, {}),
        ("mm3e", "Colony", {"routine": True, "mode": "standard"}, {"routine": True}),
    ],
)
def test_a_crews_habits_carry_over_to_the_next_trip(key, to, used, kept):
    campaign = start(foam.ship() if key == "foam" else world_for(key), astrogation=[20])
    jump(campaign, to, options=used)
    fly_on(campaign)
    assert campaign.state.ship.plan is None
    assert trip_to(campaign.world, "Elsewhere").options == kept


def test_a_journey_stays_rushed_from_jump_to_jump():
    campaign = start(mm3e.hopper())
    mm3e.set_out(campaign, "Rim", 3, options=mm3e.HOP | {"rush": True})
    mm3e.hop(campaign)
    assert campaign.state.ship.plan.options["rush"]


def test_options_that_describe_a_route_are_not_taken_to_another():
    campaign = start(world_for("narrative"))
    plan(campaign, "Rim", options={"research": True, "near_planet": True})
    assert trip_to(campaign.world, "Spur").options == {"near_planet": True}


def test_a_certain_mishap_is_the_first_note():
    early = assess(mm3e.ship(skill="9"), "Rim", options={"early": True})
    assert (early.notes[0], early.tally("bonus").total) == ("Jumping early: a mishap for certain.", 0)
    hopeless = {"adjustments": {"dc": {"total": 60}}}
    for key in ("d20", "mm3e", "5e"):
        assert assess(world_for(key), "Loner", **hopeless).notes[0].endswith("a mishap for certain.")
        assert not any("for certain" in note for note in assess(world_for(key), "Loner").notes)


@pytest.mark.parametrize("key", catalogue())
def test_a_mishap_is_said_to_be_certain_only_when_it_is(key):
    world = demo_world(ruleset_named(key), seed=1)
    for dc in (1, 15, 60):
        plotted = assess(world, world.ship.plan.destination, adjustments={"dc": {"total": dc}})
        warned = [index for index, note in enumerate(plotted.notes) if note.endswith("a mishap for certain.")]
        assert warned == [0] * (plotted.odds.mishap == 1)


def test_a_journey_under_way_is_the_same_on_every_row_of_the_plotter():
    campaign = start(mm3e.hopper(skill="12"), astrogation=[20])
    mm3e.set_out(campaign, "Backwater", 3)
    mm3e.hop(campaign)
    rows = [assess(campaign.world, "Backwater", route=choice, options=mm3e.HOP) for choice in RouteChoice]
    assert all((row.route, row.odds) == (rows[0].route, rows[0].odds) for row in rows)


def test_a_noticed_error_is_plotted_again_unless_the_gm_says_otherwise():
    campaign = start(mm3e.ship(), astrogation=[1, 20], notice=[20])
    plot(campaign, "Rim")
    campaign.answer()
    assert campaign.state.ship.course.sound


def test_the_plotter_says_why_a_new_plot_differs_from_resuming():
    campaign = start(d20.ship(), astrogation=[20], daily=d20.CALM)
    jump(campaign, "Rim")
    campaign.pass_time(campaign.state.ship.voyage.departed + 8 * HOUR)
    do(campaign, "drop_out")
    assert assess(campaign.world, "Rim").notes[0].startswith("Resuming takes 2d 16h")


@pytest.mark.parametrize("key", ["d20", "narrative", "5e"])
def test_with_no_working_drive_a_trip_is_timed_for_the_ships_own(key):
    campaign = start(world := world_for(key, sheet={"hyperdrive": 3}))
    drive = world.fitted["hyperdrive"]
    fault = next(each for each in world.ruleset.damage(world, drive) if each.condition is Condition.DISABLED)
    campaign.do(repairs.inflict(fault=fault))
    assert assess(campaign.world, "Rim").time.total == assess(world, "Rim").time.total
