"""A ship in the hangar that the crew has never met."""

from navicomputer.engine.actions import hangar


def before_the_plot(table):
    design = table.campaign.world.ruleset.trial_ship(1, None).but(name="Pursuer")
    table.pace.do(hangar.add_ship(design=design))
