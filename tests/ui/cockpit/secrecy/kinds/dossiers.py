"""The secret half of each dossier on the trip, the GM's own map, and the face of someone who has yet to call."""

from navicomputer.engine.story import worlds


def before_the_plot(table):
    ship, picture = table.campaign.world.ship, table.campaign.archive.add_picture(b"a spoiler")
    for system in (ship.place.id, ship.plan.destination):
        table.pace.do(worlds.write_dossier(system=system, page={"secrets": "The governor is a spy"}))
    pins = [{"pixel": (0, 0), "spot": (1, 1)}, {"pixel": (90, 0), "spot": (5, 1)}]
    table.pace.do(worlds.lay_map(underlay={"picture": picture, "pins": pins}))
    table.pace.do(worlds.keep_face(caller="The traitor", picture=picture))


def in_flight(table, frame):
    if frame == 3:
        here = table.campaign.world.ship.place.id or next(iter(table.campaign.world.chart.systems))
        table.pace.do(worlds.write_dossier(system=here, page={"secrets": "They were seen leaving"}))
