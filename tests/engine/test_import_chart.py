import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.model.state import Asking
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.session.import_chart import consequences, merge_base, rechart
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.edits import ChartEdits
from navicomputer.galaxy.places import Lane
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.charts import shipped_chart
from navicomputer.storage.samples import demo_world
from navicomputer.table.table import Table
from tests.support import (
    CHART,
    OPEN_CAMPAIGNS,
    assess,
    crew_log,
    do,
    fly_on,
    gm_log,
    jump,
    plan,
    plot,
    start,
    system,
    world_for,
)


def changed(chart=CHART, without=(), adding=()):
    systems = [*(each for each in chart.systems.values() if each.id not in without), *adding]
    return Chart(chart.kind, systems, [lane for lane in chart.lanes if not set(lane.stops) & set(without)])


def load(campaign, chart, **hidden):
    rechart(campaign, chart, ChartSelection(**hidden), "Imported.")


def edited(edits, **faces):
    world = world_for("d20")
    return start(world.with_state(world.state.but(edits=edits)), **faces)


def test_it_is_one_secret_step_of_undo_that_outlives_a_restart(tmp_path):
    campaign = start(world_for("d20"), tmp_path / "game.navi")
    told = crew_log(campaign)
    load(campaign, changed(adding=[system("New", "F-6")]))
    assert (campaign.undoes, gm_log(campaign)[-1], crew_log(campaign)) == ("Import a chart", "Imported.", told)
    OPEN_CAMPAIGNS.pop().close()
    OPEN_CAMPAIGNS.append(campaign := open_campaign(tmp_path / "game.navi"))
    assert "New" in campaign.world.chart.systems
    campaign.undo()
    assert campaign.world.chart.id == CHART.id


def test_a_chart_of_the_wrong_kind_or_an_open_question_refuses_it():
    campaign = start(world_for("d20"), asking=Asking.ALL)
    with pytest.raises(Refusal, match="play on a grid of squares"):
        load(campaign, shipped_chart("nearby-stars"))
    plot(campaign, "Rim")
    with pytest.raises(Refusal, match="open question"):
        load(campaign, changed(without=["Wilds"]))
    assert campaign.world.chart.id == CHART.id


def test_a_ship_whose_system_has_gone_is_left_in_deep_space_and_can_plot():
    campaign = start(world_for("d20"))
    assert consequences(campaign, changed(without=["Home"]), ChartSelection()) == [
        "The ship is put at Deep space (C-5)."
    ]
    assert campaign.state.ship.place.id == "Home"
    load(campaign, changed(without=["Home"]))
    assert assess(campaign.world, "Rim").route.squares == 6


def test_ships_beyond_the_new_edge_go_to_the_nearest_port():
    world = world_for("d20")
    campaign = start(world.with_state(world.state.but(others=[world.ship.but(id=1)])))
    load(campaign, Chart("grid", [system("Far", "T-20"), system("Near", "R-18"), system("Rock", "Q-17", port=False)]))
    assert campaign.state.ship.place.id == campaign.state.others[0].place.id == "Near"


def test_a_plan_and_a_course_to_a_system_that_has_gone_are_dropped():
    campaign = start(world_for("d20"))
    plot(campaign, "Rim")
    load(campaign, changed(without=["Rim"]))
    assert (campaign.state.ship.plan, campaign.state.ship.course) == (None, None)
    assert gm_log(campaign)[-1] == "Imported. The course is scrapped. The planned trip to Rim is dropped."


def test_the_ship_its_plan_and_messages_follow_a_system_to_its_new_id():
    campaign = start(world_for("d20"))
    campaign.do(gm.write_message(system="Rim", text="Keep out"))
    plan(campaign, "Rim", via=("Spur",))
    new = [system("Rim", "I-5", id="Rim (I-5)"), system("Rim", "K-9", id="Rim (K-9)"), system("HOME", "C-6")]
    load(campaign, changed(without=["Rim", "Home", "Spur"], adding=new))
    state = campaign.state
    assert (state.ship.place.id, state.ship.plan) == ("HOME", Trip(destination="Rim (I-5)"))
    assert state.messages == {"Rim (I-5)": "Keep out"}


def test_a_ship_in_flight_flies_on_and_arrives_on_time():
    campaign = start(world_for("d20"), astrogation=[20], daily=[1] * 9)
    jump(campaign, "Rim")
    arrives = campaign.state.ship.voyage.arrives
    load(campaign, changed(without=["Colony", "Rim"], adding=[system("Rim", "I-5", sector="New")]))
    fly_on(campaign)
    assert (campaign.state.now, campaign.state.ship.place.sector) == (arrives, "New")


def test_a_ship_in_flight_to_a_system_that_has_gone_drops_out():
    campaign = start(world_for("d20"), astrogation=[20], daily=[1] * 9)
    jump(campaign, "Rim")
    campaign.pass_time(campaign.state.now + 36 * 3600)
    load(campaign, changed(without=["Rim"]))
    ship = campaign.state.ship
    assert (ship.voyage, ship.course, ship.place.name, campaign.state.agenda) == (None, None, "Deep space (F-5)", ())
    campaign.undo()
    assert campaign.state.ship.voyage


def test_the_gms_own_systems_and_lanes_outlive_a_replacement():
    lane = Lane(name="Own", kind="local", stops=("Den", "Spur", "Rim"))
    campaign = edited(ChartEdits().with_system(system("Den", "H-7")).with_lanes([lane]))
    assert list(merge_base(campaign.world).systems) == [*CHART.systems, "Den"]
    load(campaign, changed(without=["Spur", "Rim"], adding=[system("RIM", "I-5")]))
    assert campaign.world.chart.lanes_named("Own")[0].stops == ("Den", "RIM")
    assert "Your own versions stay: Den, Own." in gm_log(campaign)[-1]


def test_what_is_hidden_stays_hidden_under_any_new_name():
    campaign = edited(ChartEdits(hidden=ChartSelection(systems=("Base", "Wilds"), lanes=("Rumour",))))
    bases = [system("Base", square, id=f"Base ({square})") for square in ("D-8", "E-8")]
    systems = changed(without=["Base", "Wilds"], adding=[*bases, system("Vault", "F-8")]).systems.values()
    load(campaign, Chart("grid", systems, [CHART.lanes[-1].but(name="RUMOUR")]), systems=("Vault",))
    assert campaign.state.edits.hidden == ChartSelection(
        systems=("Base (D-8)", "Base (E-8)", "Vault"), lanes=("RUMOUR",)
    )
    assert not campaign.world.chart.names.exact("Base") and not campaign.world.chart.lanes


@pytest.mark.parametrize("rules", catalogue())
@pytest.mark.parametrize("flying", [False, True])
def test_every_ruleset_plays_on_when_all_that_it_knew_has_gone(rules, flying):
    ruleset = ruleset_named(rules)
    campaign = start(demo_world(ruleset, seed=3))
    old, ends = campaign.world.chart, (ruleset.demo.origin, ruleset.demo.destination)
    while flying and not campaign.state.ship.voyage:
        plan(campaign, ends[1])
        for step in ("plot", "jump"):
            if not campaign.objection(ruleset.procedure(step)()):
                do(campaign, step)
            while campaign.question:
                campaign.accept() if campaign.question.alert else campaign.answer()
    load(campaign, Chart(old.kind, [each.but(id=f"N{n}", name=f"N{n}") for n, each in enumerate(old.systems.values())]))
    assert Table(campaign).view() and not campaign.state.ship.voyage
    for action in ruleset.actions:
        if not action.args or not action.args.model_fields:
            campaign.objection(action())
    assert assess(campaign.world, "N2").route.destination.name == "N2"
