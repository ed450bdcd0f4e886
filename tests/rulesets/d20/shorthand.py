"""Ways to bring a d20 ship to the point that a test is about."""

from tests.support import do, fly_on, jump, start, world_for

CALM = [1] * 40
SURE = [20] * 12


def ship(**sheet):
    return world_for("d20", sheet=sheet)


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


def repair_first(campaign):
    do(campaign, "repair", id=campaign.state.ship.faults[0].id)
