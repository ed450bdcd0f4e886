"""What a player's own screen has besides the cockpit: the jobs, the damage, the plot's options and a dossier."""

from collections.abc import Collection
from enum import Enum

from navicomputer.engine.actions import repairs
from navicomputer.engine.crew.build_view import time_to
from navicomputer.engine.crew.public_pages import public_page
from navicomputer.engine.crew.view import Damage, Listed, Picked, PlotOption
from navicomputer.engine.model.ship import Repair, Station
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.known_world import KnownWorld
from navicomputer.engine.navigation.options import habits

_WORKED = (Station.ASTROGATOR, Station.PILOT, Station.ENGINEER, Station.COMMS)


def station_of(world: World, name: str) -> Station | None:
    return next((member.station for member in world.ship.crew if member.name == name), None)


def stations_worked(world: World, name: str, seated: Collection[str]) -> tuple[Station, ...]:
    """One that no player has is everyone's, so a small crew, or one with a droid at the helm, loses nothing."""
    own, taken = station_of(world, name), {station_of(world, other) for other in seated}
    return tuple(station for station in _WORKED if own and (station is own or station not in taken))


def jobs_taken(world: World) -> Listed | None:
    rows = [
        (job.name, to.name if to else "", world.moment(job.due), f"{job.pay:,} cr")
        for job in world.ship.jobs
        for to in [world.chart.systems.get(job.destination)]
    ]
    return Listed(headings=("Job", "To", "Due", "Pay"), rows=rows) if rows else None


def damage_report(world: World) -> tuple[Damage, ...]:
    return tuple(Damage(label=job.label, effect=job.effect, takes=_takes(job.repair)) for job in repairs.jobs(world))


def _takes(repair: Repair | None) -> str:
    """A DC is the GM's."""
    if repair is None:
        return ""
    return (repair if repair.dc is None else repair.but(dc=None, check="a check")).summary("")


def crews_options(world: World) -> tuple[PlotOption, ...]:
    def option(name: str) -> PlotOption:
        field = world.ruleset.options.model_fields[name]
        choices = [each.value for each in type(field.default)] if isinstance(field.default, Enum) else []
        usual = habits(world).get(name, field.default.value if choices else field.default)
        return PlotOption(
            name=name, title=field.title or name, about=field.description or "", usual=usual, choices=choices
        )

    return tuple(map(option, world.ruleset.crews_options))


def picked_system(world: World, system_id: str | None) -> Picked | None:
    known = KnownWorld.of(world)
    if not (system := known.chart.systems.get(system_id or "")):
        return None
    return Picked(
        position=known.position_of(system),
        name=system.name,
        address=system.place.address,
        page=public_page(world, system),
        time=time_to(world, system),
    )
