"""A job on the board of a port that the crew never sees, and an opening that is written and not played."""

from navicomputer.engine.story import job_board, opening


def before_the_plot(table):
    world = table.campaign.world
    farthest = max(world.chart.systems.values(), key=world.ship.place.distance_to)
    table.pace.do(job_board.post_job(name="Relics", port=farthest.id, destination=world.ship.place.id, pay=5))
    table.pace.do(opening.write_premise(about="It is a trap.", opening="All is well."))
