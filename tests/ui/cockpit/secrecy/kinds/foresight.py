"""The GM looks at the mishaps to come and, in some pairs, waves them off beforehand."""

from navicomputer.engine.story.foresight import foresee, settle_ahead, show_mishaps_ahead


def before_the_plot(table):
    table.pace.do(show_mishaps_ahead(on=True))


def in_flight(table, frame):
    if frame == 1 and table.fate.seed % 4 == 1:
        coming = filter(None, foresee(table.campaign.world, table.campaign.script))
        table.pace.do(settle_ahead(add=[each.accepted().but(verdict="waved off") for each in coming]))
