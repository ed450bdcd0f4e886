"""What every ruleset gets from the kit: who rolls, which systems work, and the drive that a course is plotted for."""

import pytest

from navicomputer.engine.model.ship import Fault, Station
from navicomputer.engine.model.status import Condition
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.changes import damage_named
from navicomputer.engine.procedures.requests import Roll
from navicomputer.engine.rulekit.faults import system_fault
from navicomputer.storage.upgrade import format_1
from tests.support import do, plan, start, world_for

ON_THE_GRID = ("d20", "5e", "narrative", "mm3e")


@pytest.mark.parametrize("key", ON_THE_GRID)
def test_the_plots_roll_belongs_to_whoever_has_the_station(key):
    world = world_for(key)
    (member,) = world.ship.crew
    aboard = (member.but(id=90, name="Ash", station=Station.PASSENGER), member.but(id=91, name="Bo"))
    campaign = start(effects.apply(world, effects.SetCrew(crew=aboard)))
    do(campaign, "ask_for", asking="all")
    plan(campaign, "Spur")
    do(campaign, "plot")
    roll = campaign.question.exchanges[-1].request
    assert isinstance(roll, Roll)
    assert (roll.name, roll.who) == ("astrogation", "Bo")


@pytest.mark.parametrize(
    ("key", "dead"),
    [
        ("d20", {"disabled", "destroyed"}),
        ("5e", {"damaged", "disabled", "destroyed"}),
        ("narrative", {"damaged", "disabled", "destroyed"}),
        ("mm3e", {"damaged", "destroyed"}),
    ],
)
def test_the_schematic_shows_a_drive_as_out_just_when_the_rules_have_it_dead(key, dead):
    sound = world_for(key)
    for condition in list(Condition)[1:]:
        world = effects.apply(sound, effects.AddFault(fault=system_fault(sound, "hyperdrive", condition)))
        assert world.works("hyperdrive") == (condition not in dead)
        assert world.fitted["hyperdrive"].but(condition=condition).is_out == (condition in dead)


@pytest.mark.parametrize(
    ("words", "drive"),
    [
        ("Class 0.3 damaged drive", {"system": "hyperdrive", "rating": 0.1 * 3, "condition": "damaged"}),
        ("Class 12 backup drive, faulty", {"system": "backup", "rating": 12, "condition": "impaired"}),
        ("Class 2 drive", {"system": "hyperdrive", "rating": 2, "condition": "ok"}),
        ("10000c/0.5ly", {"rating": 10000, "range": 0.5}),
        ("backup", {"system": "backup"}),
        ("none", None),
    ],
)
def test_a_released_courses_drive_is_read_from_its_words(words, drive):
    basis = {"drive": words, "rules": '{"lane_hours": 3}', "chart": "galaxy"}
    ship = {"sheet": {"hyperdrive": 0.1, "backup_hyperdrive": 12}, "course": {"basis": basis}}
    format_1.to_typed_basis({"ship": ship, "others": []})
    assert basis == {"drive": drive, "rules": {"lane_hours": 3}, "chart": "galaxy"}


@pytest.mark.parametrize(
    ("label", "named"),
    [("Hyperdrive disabled", "hyperdrive"), ("Critical hit: Hull breach", "hull breach"), ("Mynocks", "mynocks")],
)
def test_a_released_fault_is_named_in_its_repair_as_it_was(label, named):
    fault = {"kind": "any", "label": label, "systems": ["hull"], "condition": "disabled"}
    format_1.to_typed_faults({"ship": {"faults": [fault]}, "others": []})
    assert damage_named(Fault(**fault)) == named
