from tests.rulesets.mm3e.shorthand import BLIND, go, set_out, ship
from tests.support import assess, cli_json, do, start


def test_a_blockade_elsewhere_leaves_a_journey_on_its_line():
    campaign = start(ship(skill="40"))
    set_out(campaign, "Rim", 3, BLIND)
    go(campaign)
    plan = campaign.state.ship.plan
    before = assess(campaign.world, "Rim", options=plan.options).route
    do(campaign, "blockade", sort="systems", name="Home")
    assert assess(campaign.world, "Rim", options=plan.options).route == before


def test_a_nonstop_starhop_that_empties_the_tank_is_stranded(capsys):
    """Two units are the jump and its first day, however many hops that day holds."""
    settings = ("mode=starhop", "nonstop=true", "running_costs=true", "fuel_capacity=2")
    words = [word for setting in settings for word in ("--set", setting)]
    trip = ("Coruscant", "Ryloth", "--rules", "mm3e", "--data-age", "none")
    flight = cli_json(capsys, "fly", *trip, "--seed", 2, "--skill", 5, *words)
    assert (flight["arrived"], flight["hyperspace_hours"]) == (False, 24)
    assert flight["events"][-1]["text"].endswith("The tank is empty.")
