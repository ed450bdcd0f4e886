import pytest

from navicomputer.engine.actions import gm, hangar
from navicomputer.engine.crew.view import BLACKED_OUT, Phase
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.state import PLOT, Asking
from navicomputer.engine.model.status import HazardLook
from navicomputer.engine.procedures import effects
from navicomputer.engine.session.campaign import Campaign
from navicomputer.engine.story import events, jobs, running_costs
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets import ruleset_named
from navicomputer.rulesets.fifth.failure import FAR_OFF
from navicomputer.storage.samples import demo_world
from navicomputer.table.pace import COUNTDOWN, REAL_TIME, SKIP_LENGTH, TRIP_LENGTH, VOID_LENGTH, WAIT_LENGTH
from navicomputer.table.seats import WHOLE_TABLE, Punch, Seat
from navicomputer.table.table import Table
from tests.storage.keeping import opened
from tests.support import Wall, crew_log, plan, plot, run, start, world_for

QUIET = [1] * 9
TRIP = 3 * DAY
"""Home to Rim under d20: six squares of a major lane, at 12 hours each."""


def laid_in(daily=QUIET, house=None, path=None, **more):
    campaign = start(world_for("d20", house=house), path, astrogation=[20], daily=daily, **more)
    plot(campaign, "Rim")
    return Table(campaign, Wall())


def in_the_tunnel(**faces):
    table = laid_in(**faces)
    table.pace.jump_now()
    return table


def flying(**faces):
    table = in_the_tunnel(**faces)
    table.pace.go_on()
    return table


def shown(table):
    return table.view().at(table.pace.wall_in_stretch())


def plan_event(table, name, when, *effects, **fields):
    event = PlannedEvent(name=name, when=when, effects=effects, **{"line": "Look."} | fields)
    table.pace.do(events.save_event(event=event))


def ambushed(**more):
    table = in_the_tunnel(**more)
    plan_event(table, "Pirates", {"into_jump": 5 * HOUR}, {"kind": "drop out"}, look="pirates")
    table.pace.go_on()
    table.pace.do(Campaign.accept)
    run(table, 5)
    return table


def test_the_countdown_ends_in_a_scene_in_the_tunnel():
    table = laid_in()
    table.pace.start_countdown()
    run(table, COUNTDOWN - 0.25)
    assert table.view().phase is Phase.COUNTDOWN
    run(table, 0.25)
    opening = table.view()
    assert (opening.phase, opening.in_opening, opening.rate) == (Phase.HYPERSPACE, True, 0)
    run(table, 60)
    assert table.view() == opening


@pytest.mark.parametrize("stop", [lambda p: p.abort(), lambda p: p.do(gm.scrap_course()), lambda p: p.undo()])
def test_a_countdown_can_be_stopped(stop):
    table = laid_in()
    table.pace.start_countdown()
    stop(table.pace)
    run(table, COUNTDOWN + 1)
    assert table.view().phase in (Phase.COURSE_LAID, Phase.AT_REST)


def test_a_note_stops_no_countdown():
    table = laid_in()
    table.pace.start_countdown()
    table.pace.do(gm.note(text="Good luck", public=True))
    assert table.view().phase is Phase.COUNTDOWN


def test_only_a_jump_that_can_be_made_is_armed_and_it_is_punched_once():
    with pytest.raises(Refusal, match="Plot a course first"):
        Table(start(world_for("d20"))).pace.arm()
    table = laid_in()
    table.submit(WHOLE_TABLE, Punch())
    assert table.pace.countdown_left is None
    table.pace.arm()
    table.submit(WHOLE_TABLE, Punch())
    run(table, 2)
    table.submit(WHOLE_TABLE, Punch())
    assert table.pace.countdown_left == COUNTDOWN - 2


def test_scrapping_the_course_disarms():
    table = laid_in()
    table.pace.arm()
    table.pace.do(gm.scrap_course())
    assert not table.view().staging.armed


def test_what_happens_at_the_jump_is_decided_before_the_lever_lights():
    table = laid_in()
    plan_event(table, "Parting shot", {"leaving": "Home"})
    before = table.view()
    table.pace.arm()
    assert (table.campaign.question.alert.name, table.view()) == ("Parting shot", before)
    table.pace.do(Campaign.accept)
    table.submit(WHOLE_TABLE, Punch())
    run(table, COUNTDOWN)
    assert (table.view().alert.name, table.campaign.question) == ("Parting shot", None)


@pytest.mark.parametrize("decided", [False, True])
def test_a_secret_edit_to_an_armed_jump_counts_only_with_its_answer(decided):
    table = laid_in()
    table.pace.arm()
    armed = table.view()
    plan_event(table, "Parting shot", {"leaving": "Home"})
    assert table.campaign.question and table.view() == armed
    if decided:
        table.pace.do(Campaign.accept)
    table.submit(WHOLE_TABLE, Punch())
    run(table, COUNTDOWN)
    assert (table.view().phase, table.campaign.question) == (Phase.HYPERSPACE, None)
    assert len(table.campaign.state.planned.events) == (table.view().alert is not None) == decided


@pytest.mark.parametrize("speed", [0.5, 1, 4])
def test_a_jump_takes_half_a_minute_at_normal_speed(speed):
    table = in_the_tunnel()
    table.pace.set_speed(speed)
    table.pace.go_on()
    run(table, TRIP_LENGTH / speed - 0.25)
    assert table.view().phase is Phase.HYPERSPACE
    run(table, 0.25)
    assert (table.view().place, table.pace.running) == ("Rim", False)


def test_in_real_time_a_second_is_a_second():
    table = flying()
    table.pace.set_speed(REAL_TIME)
    departed = table.pace.now
    run(table, 7)
    assert table.pace.now == shown(table) == departed + 7


def test_the_view_is_unchanged_as_the_clock_runs():
    table = flying()
    first = table.view()
    run(table, 20)
    assert table.view() == first


@pytest.mark.parametrize(
    ("action", "holds"),
    [
        (lambda table: table.pace.hold(), True),
        (lambda table: table.pace.undo(), True),
        (lambda table: table.freeze(), True),
        (lambda table: table.pace.do(gm.note(text="A secret")), True),
        (lambda table: table.pace.do(hangar.look_at_ship(id=1)), False),
        (lambda table: table.pace.set_speed(0.5), False),
        (lambda table: table.black_out(), False),
    ],
)
def test_what_holds_the_clock(action, holds):
    table = laid_in()
    table.pace.do(hangar.add_ship(design=table.campaign.world.ship.design.but(name="Skiff")))
    table.pace.do(hangar.look_at_ship(id=0))
    table.pace.jump_now()
    table.pace.go_on()
    run(table, 6)
    action(table)
    time = table.pace.now
    run(table, 6)
    assert (table.pace.now == time) is holds


def test_the_gm_decides_first_and_the_mishap_then_strikes_on_time():
    table = in_the_tunnel(daily=[1, 20, 1], mishap=[20])
    opening = table.view()
    table.pace.go_on()
    strikes = table.campaign.asked_in.now
    assert DAY < strikes - opening.time < 2 * DAY
    run(table, 60)
    assert table.view() == opening
    table.pace.do(Campaign.accept)
    assert table.view().alert is None and table.campaign.state.ship.voyage
    run(table, TRIP_LENGTH)
    assert (table.view().alert.time, shown(table), table.pace.running) == (strikes, strikes, False)


def test_a_rehearsed_roll_stands_through_a_hold_and_reopening(tmp_path):
    table = in_the_tunnel(daily=[1], path=tmp_path / "a.navi")
    table.pace.do(gm.ask_for(asking=Asking.ALL))
    table.pace.go_on()
    for face in (7, 8):
        table.pace.do(lambda campaign, face=face: campaign.answer(Answer(value=face)))
    run(table, 2)
    table.pace.hold()
    table.campaign.close()
    table = Table(opened(tmp_path / "a.navi"), Wall())
    table.pace.go_on()
    assert table.pace.running
    run(table, TRIP_LENGTH)
    rolls = [event.text for _, event in table.campaign.events(LogFilter(words="mishap roll"))]
    assert [text.split(": ")[1].split()[0] for text in rolls[:2]] == ["8", "7"]


def test_an_answer_lapses_with_its_course():
    table = in_the_tunnel()
    plan_event(table, "A call", {"date": table.campaign.state.now + DAY})
    table.pace.go_on()
    table.pace.do(Campaign.accept)
    table.pace.do(gm.drop_out())
    table.pace.do(PLOT)
    table.pace.jump_now()
    table.pace.go_on()
    assert table.campaign.question.alert.name == "A call"


def test_a_players_roll_ends_the_rehearsal():
    table = in_the_tunnel(daily=[1, 20, 1], mishap=[1])
    table.pace.do(gm.ask_for(asking=Asking.PLAYERS))
    table.pace.go_on()
    table.pace.do(Campaign.accept)
    run(table, TRIP_LENGTH)
    assert table.campaign.question.playing
    assert table.view().prompt.called.label == "Pilot check"


def test_a_skip_races_alike_whatever_ends_it_and_never_overshoots():
    quiet, doomed = flying(), flying(daily=[1, 1, 20], mishap=[20])
    strikes = doomed.campaign.asked_in.now
    doomed.pace.do(Campaign.accept)
    for table in (quiet, doomed):
        table.pace.skip()
    assert quiet.view() == doomed.view()
    doomed.pace.wall.time += SKIP_LENGTH
    assert shown(doomed) == pytest.approx(strikes)
    run(quiet, SKIP_LENGTH)
    assert quiet.view().place == "Rim"


def test_reaching_the_promised_time_in_hyperspace_is_a_scene():
    campaign = start(world_for("5e", skill="20"), astrogation=[20])
    plot(campaign, "Rim", adjustments={"time": {"total": TRIP}})
    table = Table(campaign, Wall())
    table.pace.jump_now()
    turn, departed = campaign.turn(), campaign.state.now
    turn.do(effects.Retime(arrives=departed + TRIP + DAY))
    campaign.amend(turn)
    table.pace.go_on()
    run(table, 2 * TRIP_LENGTH)
    assert (table.view().phase, shown(table)) == (Phase.HYPERSPACE, departed + TRIP)
    table.pace.go_on()
    run(table, TRIP_LENGTH / 3 + 0.25)
    assert (table.view().place, shown(table)) == ("Rim", departed + TRIP + DAY)


def test_letting_time_pass_is_decided_first_and_then_plays():
    table = laid_in()
    began = table.campaign.state.now
    plan_event(table, "A knock", {"date": began + DAY})
    table.pace.do(gm.wait(time=4 * DAY))
    assert (table.campaign.question.alert.name, shown(table)) == ("A knock", began)
    table.pace.do(Campaign.accept)
    run(table, WAIT_LENGTH / 8)
    assert shown(table) == began + DAY / 2
    run(table, WAIT_LENGTH)
    assert (table.view().alert.name, shown(table), table.campaign.state.wait_ends) == ("A knock", began + DAY, None)


def test_a_plots_time_is_one_undo_with_the_plot():
    table = Table(start(world_for("d20")), Wall())
    plan(table.campaign, "Rim")
    table.pace.do(PLOT)
    assert (shown(table), table.pace.running) == (60, False)
    table.pace.undo()
    assert (shown(table), table.campaign.state.ship.course) == (0, None)


def test_a_repair_is_begun_alike_in_a_clean_flight_and_a_doomed_one():
    views = []
    for daily in (QUIET, [20, 20, 20]):
        table = in_the_tunnel(daily=daily)
        world = table.campaign.world
        fault = world.ruleset.damage(world, world.fitted["sensors"])[0]
        table.pace.do(world.ruleset.procedure("inflict")(fault=fault))
        table.pace.do(world.ruleset.procedure("repair")(id=1))
        while table.campaign.question:
            table.pace.do(Campaign.wave_off)
        views.append(table.view())
    assert views[0] == views[1]


def test_the_pirates_stay_through_a_hit_a_plot_undo_and_reopening(tmp_path):
    table = ambushed(path=tmp_path / "a.navi")
    assert (table.view().scene.family, table.view().hurt) == (HazardLook.PIRATES, False)
    plan_event(table, "A hit", {"date": table.campaign.state.now}, {"kind": "damage", "points": 50}, look="collision")
    table.pace.do(Campaign.accept)
    assert (table.view().alert.name, table.view().scene.name, table.view().hurt) == ("A hit", "Pirates", True)
    table.pace.do(PLOT)
    table.pace.undo()
    table.campaign.close()
    table = Table(opened(tmp_path / "a.navi"), Wall())
    run(table, 600)
    assert table.view().scene.name == "Pirates"
    table.pace.go_on()
    assert (table.view().scene, table.view().alert, table.view().hurt) == (None, None, False)


def test_jumping_ends_the_scene():
    table = ambushed()
    table.pace.jump_now()
    assert (table.view().phase, table.view().scene) == (Phase.HYPERSPACE, None)


def test_things_that_come_together_play_one_at_a_time():
    table = in_the_tunnel()
    plan_event(table, "First", {"arriving": "Rim"})
    plan_event(table, "Second", {"arriving": "Rim"}, {"kind": "credits", "amount": 5})
    table.pace.go_on()
    table.pace.do(Campaign.accept)
    run(table, TRIP_LENGTH)
    table.pace.do(gm.note(text="They talk"))
    assert (table.view().scene.name, table.view().ship.credits, table.campaign.question) == ("First", 50_000, None)
    table.pace.go_on()
    assert (table.campaign.question.alert.name, table.view().scene.name) == ("Second", "First")
    table.pace.do(Campaign.accept)
    assert (table.view().scene.name, table.view().ship.credits) == ("Second", 50_005)


def test_an_event_can_be_put_off():
    table = in_the_tunnel()
    departed = table.campaign.state.now
    plan_event(table, "A call", {"into_jump": HOUR})
    table.pace.go_on()
    table.pace.do(lambda campaign: campaign.put_off(DAY))
    assert table.campaign.asked_in.now == departed + HOUR + DAY
    table.pace.do(Campaign.accept)
    run(table, TRIP_LENGTH)
    assert (table.view().scene.name, shown(table)) == ("A call", departed + HOUR + DAY)


def test_an_arrival_stops_in_orbit_and_a_job_is_judged_by_it():
    table = laid_in(house={"running_costs": True})
    table.pace.do(jobs.take_job(name="Crates", destination="Rim", due=TRIP + DAY, pay=900))
    table.pace.jump_now()
    table.pace.go_on()
    run(table, TRIP_LENGTH)
    credits = table.view().ship.credits
    assert (table.campaign.state.ship.in_orbit, credits) == (True, 50_000)
    table.pace.do(gm.wait(time=3 * DAY))
    run(table, WAIT_LENGTH)
    table.pace.do(running_costs.dock())
    (job,) = jobs.to_deliver(table.campaign.world)
    assert (job.owed, table.view().ship.credits) == (900, credits - 40)
    table.pace.do(jobs.deliver(name="Crates", pay=700))
    assert (table.view().ship.credits, table.campaign.state.ship.jobs) == (credits - 40 + 700, ())


def test_what_falls_in_the_void_plays_in_order_on_coming_out():
    campaign = start(demo_world(ruleset_named("foam"), seed=1), astrogation=[20])
    campaign.do(PLOT)
    table = Table(campaign, Wall())
    plan_event(table, "Second", {"into_jump": 2 * HOUR})
    plan_event(table, "First", {"into_jump": HOUR})
    table.pace.start_countdown()
    for name in ("First", "Second"):
        assert (table.campaign.question.alert.name, table.view().phase) == (name, Phase.COURSE_LAID)
        table.pace.do(Campaign.accept)
    run(table, COUNTDOWN)
    void = table.view()
    run(table, VOID_LENGTH - 0.25)
    assert table.view() == void and void.alert is None
    run(table, 0.25)
    assert (table.view().place, table.view().alert.name) == ("Sirius", "First")
    table.pace.go_on()
    assert table.view().alert.name == "Second"


def test_a_nonstop_hop_is_decided_before_it_leaves_and_has_no_scene_in_the_tunnel():
    campaign = start(demo_world(ruleset_named("mm3e"), seed=1), astrogation=[20] * 9)
    campaign.do(gm.plan(trip=campaign.state.ship.plan.but(options={"mode": "starhop", "nonstop": True})))
    campaign.do(PLOT)
    while campaign.question:
        campaign.answer()
    table = Table(campaign, Wall())
    table.pace.jump_now()
    assert table.pace.running
    run(table, TRIP_LENGTH + 1)
    assert campaign.question.exchanges[-1].request.name == "next-hop"
    plan_event_at = campaign.state.now + 1
    table.pace.do(events.save_event(event=PlannedEvent(name="Static", line="Hiss.", when={"date": plan_event_at})))
    table.pace.do(lambda campaign: campaign.answer(Answer(value="hop")))
    assert (campaign.question.alert.name, table.view().phase) == ("Static", Phase.COURSE_LAID)
    table.pace.do(Campaign.wave_off)
    assert (table.view().phase, table.pace.running) == (Phase.HYPERSPACE, True)


@pytest.mark.parametrize(("key", "secret"), [("saga", "notice"), ("mm3e", "notice")])
def test_a_secret_roll_by_hand_is_asked_whatever_the_check(key, secret):
    table = Table(start(world_for(key, skill="30"), asking=Asking.ALL), Wall())
    plan(table.campaign, "Rim")
    table.pace.do(PLOT)
    asked = []
    while question := table.campaign.question:
        asked.append(question.exchanges[-1].request.name)
        table.pace.do(Campaign.answer)
    assert secret in asked and table.campaign.state.ship.course.sound
    assert not any("error" in line for line in crew_log(table.campaign))


def test_the_result_of_a_bad_5e_plot_is_chosen_on_arming():
    table = Table(start(world_for("5e"), astrogation=[1]), Wall())
    plan(table.campaign, "Rim", adjustments={"dc": {"total": 30}})
    table.pace.do(PLOT)
    assert (table.campaign.question, table.view().phase) == (None, Phase.COURSE_LAID)
    table.pace.arm()
    table.pace.do(lambda campaign: campaign.answer(Answer(value=FAR_OFF)))
    table.submit(WHOLE_TABLE, Punch())
    run(table, COUNTDOWN)
    assert table.view().phase is Phase.HYPERSPACE


def test_a_covered_screen_shows_nothing_new_and_takes_no_input():
    table = laid_in()
    table.pace.arm()
    armed = table.view()
    table.freeze()
    table.pace.do(gm.note(text="Later", public=True))
    table.submit(WHOLE_TABLE, Punch())
    assert (table.view(), table.view(Seat("Anyone")), table.pace.countdown_left) == (armed, armed, None)
    table.black_out()
    assert table.view() == BLACKED_OUT
    table.black_out(False)
    table.freeze(False)
    assert table.view().log[-1] == "Later"


def test_the_odds_show_only_while_the_gm_shows_them():
    table = Table(start(world_for("d20")))
    plan(table.campaign, "Rim", adjustments={"dc": {"total": 17}})
    assert table.view().odds == ()
    table.stage(showing_odds=True)
    assert [(fact.label, fact.value) for fact in table.view().odds[:2]] == [("To", "Rim"), ("DC", "17")]


def test_a_mishap_that_an_undo_brings_back_is_no_news():
    table = ambushed()
    alert = table.view().alert
    assert not table.view().alert_is_old
    table.pace.do(gm.move_ship(system="Home"))
    assert table.view().scene is None
    table.pace.undo()
    assert (table.view().alert, table.view().alert_is_old) == (alert, True)


def test_the_crew_sees_that_a_course_has_gone_stale():
    table = laid_in()
    assert table.view().hindrance == ""
    table.pace.do(gm.refit(design=table.campaign.world.ruleset.trial_ship(3, None)))
    assert table.view().hindrance == "Out of date"
