"""What each player's own screen is shown, and what it can do."""

import pytest

from navicomputer.engine.actions import gm, hangar, repairs
from navicomputer.engine.actions.private_words import tell_privately
from navicomputer.engine.crew.view import BLACKED_OUT, Phase
from navicomputer.engine.model.state import PLOT
from navicomputer.engine.model.status import Part
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue
from navicomputer.table.seats import (
    Buy,
    Pick,
    Propose,
    ProposeRepair,
    Punch,
    PutThrough,
    Reply,
    Reveal,
    Seat,
    Vote,
    Write,
)
from tests.outputs.support import CREW, prepared, table_of_four
from tests.support import crew_log, gm_log, plan, run

ANA, PIP, ENG, COM = map(Seat, CREW)


def called_to_plot(rules, table=None, **options):
    table = table or table_of_four(rules)
    plan(table.campaign, "Rim", options=options)
    table.pace.do(PLOT)
    return table, table.view(ANA).prompt


def settle(table):
    while question := table.campaign.question:
        table.pace.do(lambda campaign: campaign.accept() if question.alert else campaign.answer())


def happen(table, **event):
    """It falls in the next hour of waiting."""
    table.pace.do(prepared(**{"name": "It", "when": {"date": table.campaign.state.now + 60}} | event))
    table.pace.do(gm.wait(time=3600))
    while (question := table.campaign.question) and not table.prompt:
        table.pace.do(lambda campaign: campaign.accept() if question.alert else campaign.answer())
    run(table, 5)


def everyones(table, but=None):
    return table.views([Seat(), *(seat for seat in map(Seat, CREW) if seat != but)])


@pytest.mark.parametrize("rules", sorted(set(catalogue()) - {"foam"}))
def test_a_called_check_is_answered_by_its_own_seat_once(rules):
    table = table_of_four(rules)
    table.pace.do(table.campaign.world.ruleset.procedure("call_for_check")(who="Pip"))
    prompt = table.view(PIP).prompt
    assert prompt.audience == ("Pip",)
    with pytest.raises(Refusal, match="no longer being asked"):
        table.submit(ANA, Reply(prompt.request))
    table.submit(PIP, Reply(prompt.request))
    logged = gm_log(table.campaign)
    with pytest.raises(Refusal, match="no longer being asked"):
        table.submit(PIP, Reply(prompt.request))
    assert gm_log(table.campaign) == logged
    assert (table.view().prompt.result.who, table.view().prompt.result.entered) == ("Pip", False)


def test_real_dice_are_checked_and_marked_as_entered():
    table, prompt = called_to_plot("d20")
    for faces, why in (((21,), "shows 1 to 20"), ((3, 4), "That is 2 dice"), ((), "That is 0 dice")):
        with pytest.raises(Refusal, match=why):
            table.submit(ANA, Reply(prompt.request, faces))
    table.submit(ANA, Reply(prompt.request, (19,)))
    settle(table)
    assert table.view().prompt.result.entered
    assert any(": 19" in line and line.endswith("(entered)") for line in gm_log(table.campaign))
    assert any(line.endswith("(entered)") for line in crew_log(table.campaign))


def test_the_program_rolls_a_secret_die_that_the_player_cannot_know_of():
    table, prompt = called_to_plot("narrative", corrupt_data=True)
    assert prompt == called_to_plot("narrative")[1]
    blank, faces = (0,) * len(prompt.called.symbols), set()
    for seed in range(6):
        table = table_of_four("narrative")
        table.campaign.world = table.campaign.world.with_state(table.campaign.state.but(seed=seed))
        prompt = called_to_plot("narrative", table, corrupt_data=True)[1]
        table.submit(ANA, Reply(prompt.request, blank))
        faces |= {glyph.name for glyph in table.view().prompt.result.symbols}
    # A difficulty die has only failures and threats.
    assert faces and faces <= {"failure", "threat"}
    table, prompt = called_to_plot("narrative")
    with pytest.raises(Refusal, match="that many symbols"):
        table.submit(ANA, Reply(prompt.request, (50, *blank[1:])))


def test_the_roller_picks_what_the_good_symbols_buy_and_the_gm_has_the_last_word():
    table = table_of_four("narrative", astrogation=["SSAA"])
    table.submit(ANA, Reply(called_to_plot("narrative", table)[1].request))
    prompt, before = table.view(ANA).prompt, table.campaign.state
    key = next(key for each in prompt.purchases for key, can in zip(each.keys, each.affordable, strict=True) if can)
    with pytest.raises(Refusal, match="no longer being asked"):
        table.submit(PIP, Buy(prompt.request, (key,)))
    for _ in range(2):
        table.submit(ANA, Buy(prompt.request, (key,)))
    assert (table.spending, table.view().prompt.picked, table.campaign.state) == ((key,), (key,), before)
    for wanted, why in (((key,) * 9, "can't be bought"), (("hyperdrive damage",), "not on offer")):
        with pytest.raises(Refusal, match=why):
            table.submit(ANA, Buy(prompt.request, wanted))


def test_votes_are_shown_to_all_and_decide_nothing():
    table = table_of_four()
    happen(table, line="Heave to.", choices=[{"name": "Pay"}, {"name": "Run"}])
    request, before = table.prompt.request, table.campaign.state
    for seat, choice in ((ANA, 0), (PIP, 1), (ANA, 1)):
        table.submit(seat, Vote(request, choice))
    assert table.view().prompt.decision.voters == ((), ("Ana", "Pip"))
    for intent in (Reply(request), Vote(request, 2), Vote("old", 0)):
        with pytest.raises(Refusal):
            table.submit(ENG, intent)
    assert table.campaign.state == before


def test_only_the_pilot_punches_it_unless_no_player_is_the_pilot():
    table = called_to_plot("d20", table_of_four(astrogation=[20]))[0]
    settle(table)
    table.pace.arm()
    settle(table)
    with pytest.raises(Refusal, match="for the pilot"):
        table.submit(ENG, Punch())
    table.seat(frozenset({"Ana", "Eng"}))
    table.submit(ENG, Punch())
    assert table.view().phase is Phase.COUNTDOWN


@pytest.mark.parametrize("rules", sorted(set(catalogue()) - {"foam"}))
def test_the_astrogator_proposes_the_crews_options_and_no_others(rules):
    table = table_of_four(rules)
    view, before = table.view(ANA), table.campaign.state
    rim, usual = view.known_map.names.index("Rim"), {each.name: each.usual for each in view.pad.options}
    table.submit(ANA, Propose(rim, "Rim", "safest", usual))
    assert (table.view(ANA).pad.proposals, table.campaign.state) == (("Rim, safest route",), before)
    assert usual and not table.view(PIP).pad.options
    for seat, intent in (
        (PIP, Propose(rim)),
        (ANA, Propose(rim, "Colony")),
        (ANA, Propose(rim, route="scenic")),
        (ANA, Propose(rim, options={"dark_side": True})),
        (ANA, Propose(rim, options=dict.fromkeys(usual, "much"))),
    ):
        with pytest.raises(Refusal):
            table.submit(seat, intent)


def test_each_player_reads_their_own_dossier_and_no_classified_world_is_on_the_map():
    table = table_of_four()
    others, names = everyones(table, but=PIP), table.view(PIP).known_map.names
    table.submit(PIP, Pick(names.index("Colony")))
    assert table.view(PIP).pad.picked.name == "Colony"
    assert everyones(table, but=PIP) == others
    assert "Base" not in names


def test_the_engineer_sees_what_a_repair_takes_and_proposes_it():
    table = table_of_four()
    world = table.campaign.world
    drive = next(each for each in world.fitted.values() if each.part is Part.HYPERDRIVE)
    table.pace.do(repairs.inflict(fault=world.ruleset.damage(world, drive)[0]))
    (damage,) = table.view(ENG).pad.damage
    assert damage.takes and "DC" not in damage.takes and not table.view(ANA).pad.damage
    table.submit(ENG, ProposeRepair(damage.label))
    assert [each.wish for each in table.proposals] == [repairs.jobs(table.campaign.world)[0].mend]


CALL = {"kind": "message", "text": "Turn back", "caller": "Vex"}


def test_the_comms_gets_a_call_first():
    table = table_of_four()
    happen(table, effects=[CALL])
    assert table.view(COM).staging.transmission == "Turn back"
    table.submit(PIP, PutThrough())
    for view in everyones(table, but=COM).values():
        assert "Turn back" not in view.model_dump_json() and "Vex" not in view.model_dump_json()
    table.submit(COM, PutThrough())
    assert (table.view().staging.transmission, table.view().log[-1]) == ("Turn back", "Message from Vex: Turn back")


def test_with_nobody_at_the_comms_a_call_goes_straight_to_the_cockpit():
    table = table_of_four()
    table.seat(frozenset({"Ana"}))
    happen(table, effects=[CALL])
    assert table.view().staging.transmission == "Turn back"


@pytest.mark.parametrize("to", [["pip"], ["Pilot"], "Pip, pilot"])
def test_an_events_secret_reaches_one_seat_and_leaves_no_trace_on_the_others(to):
    plain, told = table_of_four(), table_of_four()
    happen(plain)
    happen(told, effects=[CALL | {"to": to}])
    assert everyones(told, but=PIP) == everyones(plain, but=PIP)
    assert crew_log(told.campaign) == crew_log(plain.campaign)
    assert [(each.caller, each.text) for each in told.view(PIP).pad.letters] == [("Vex", None)]
    told.submit(ANA, Reveal(0))
    assert not told.mail.read
    told.submit(PIP, Reveal(0))
    assert [each.text for each in told.view(PIP).pad.letters] == ["Turn back"]


def test_a_secret_for_nobody_aboard_goes_to_nobody():
    table = table_of_four()
    happen(table, effects=[CALL | {"to": ["Zed"]}])
    assert not any(
        "Turn back" in view.model_dump_json() or (view.pad and view.pad.letters) for view in everyones(table).values()
    )
    assert any("None of the crew is Zed" in line for line in gm_log(table.campaign))


def test_a_secret_follows_its_player_through_a_new_name_and_never_to_another_ships_crew():
    table = table_of_four()
    table.pace.do(tell_privately(text="You know that voice.", to=["Pip"]))
    design = table.campaign.state.ship.design
    table.pace.do(
        hangar.add_ship(design=design.but(name="Other", crew=[it.but(name=f"{it.name} 2") for it in design.crew]))
    )
    table.pace.do(hangar.look_at_ship(id=table.campaign.state.aboard))
    table.pace.do(
        gm.refit(design=design.but(crew=[it.but(name="Pippa") if it.name == "Pip" else it for it in design.crew]))
    )
    table.pace.do(hangar.board_ship(id=table.campaign.state.fleet[-1].id))
    assert [len(table.view(Seat(name)).pad.letters) for name in ("Pippa", "Pip 2")] == [1, 0]


def test_an_undone_secret_leaves_the_next_unread():
    table = table_of_four()
    table.pace.do(tell_privately(text="One", to=["Pip"]))
    table.submit(PIP, Reveal(0))
    table.pace.undo()
    table.pace.do(tell_privately(text="Two", to=["Pip"]))
    assert [each.text for each in table.view(PIP).pad.letters] == [None]


def test_a_note_to_the_gm_neither_holds_the_clock_nor_takes_an_undo():
    table = table_of_four()
    table.pace.do(gm.wait(time=3600))
    others, step = everyones(table, but=ENG), table.campaign.step
    for _ in range(2):
        table.submit(ENG, Write("I pocket\nthe chip"))
    assert table.pace.running and (everyones(table, but=ENG), table.campaign.step) == (others, step)
    assert [(note.player, note.text) for note in table.mail.notes] == [("Eng", "I pocket the chip")]
    for text in (" ", "x" * 501):
        with pytest.raises(Refusal, match="1 to 500"):
            table.submit(ENG, Write(text))


def test_black_out_and_freeze_cover_every_seat():
    table, prompt = called_to_plot("d20")
    before = everyones(table)
    table.freeze()
    table.pace.do(tell_privately(text="Later", to=["Ana"]))
    with pytest.raises(Refusal, match="paused"):
        table.submit(ANA, Reply(prompt.request))
    assert everyones(table) == before
    table.black_out()
    assert list(everyones(table).values()) == [BLACKED_OUT] * 5
