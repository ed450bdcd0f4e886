"""Ways to bring a d20 ship to the point that a test is about."""

from navicomputer.engine.ship import CrewMember, Station
from tests.support import do, fly_on, jump, start, world_for

CALM = [1] * 40
SURE = [20] * 12


def member(name="Crew", station=Station.PASSENGER, astromech=False, **skills):
    return CrewMember(name=name, station=station, astromech=astromech, skills=skills)


def ship(**sheet):
    return world_for("d20", sheet=sheet)


def sheet_of(campaign):
    return campaign.world.sheet(campaign.world.ruleset.sheet)


def labels(campaign):
    return [fault.label for fault in campaign.state.ship.faults]


def facts(campaign):
    return {fact.label: fact.value for fact in campaign.world.ruleset.facts(campaign.world)}


def meet(mishap, world=None, **faces):
    """On the first day from Home to Loner, four squares of open space, with the mishap before the GM."""
    campaign = start(world or ship(), **{"astrogation": [20], "daily": [20, *CALM], "mishap": [mishap]} | faces)
    jump(campaign, "Loner")
    fly_on(campaign)
    return campaign


def suffer(mishap, world=None, **faces):
    campaign = meet(mishap, world, **faces)
    campaign.accept()
    return campaign


def hit(campaign, damage):
    do(campaign, "take_hit", damage=damage)
    campaign.accept()


def asked(campaign, name):
    """The rolls of that name in the mishap under review."""
    return [each.request for each in campaign.question.exchanges if each.request.name == name]


def repair_first(campaign):
    do(campaign, "repair", id=campaign.state.ship.faults[0].id)
