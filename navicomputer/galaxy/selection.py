"""Lists of systems, lanes and regions: those to avoid, those blockaded, those hidden."""

from typing import Literal, Self, get_args

from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route
from navicomputer.marks import LaneName, SystemId

Sort = Literal["systems", "lanes", "regions"]
Avoidable = Literal[Sort, "territories"]


class ChartSelection(Frozen):
    systems: tuple[SystemId, ...] = ()
    regions: tuple[Region, ...] = ()
    lanes: tuple[LaneName, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.systems, *self.lanes, *self.regions)

    def holds(self, sort: Avoidable, name: str) -> bool:
        return name in getattr(self, sort, ())

    def marking(self, sort: Avoidable, name: str, held: bool) -> Self:
        if self.holds(sort, name) == held:
            return self
        others = [each for each in getattr(self, sort) if each != name]
        return self.but(**{sort: [*others, name] if held else others})

    def plus(self, other: "ChartSelection") -> Self:
        both = {sort: getattr(self, sort) + getattr(other, sort) for sort in get_args(Sort)}
        return self.but(**{sort: list(dict.fromkeys(names)) for sort, names in both.items()})

    def minus(self, other: "ChartSelection") -> Self:
        return self.but(**{s: [name for name in getattr(self, s) if not other.holds(s, name)] for s in get_args(Sort)})

    def shuns_region(self, region: Region | None) -> bool:
        return region is not None and (region in self.regions or region.in_rules in self.regions)

    def met_by(self, route: Route, chart: Chart) -> list[str]:
        """Those that the route runs into. Where it starts from doesn't count."""
        systems = {place.id for place in route.places} - {route.origin.id}
        lanes = {leg.lane for leg in route.legs}
        ends = route.origin.square, route.destination.square
        regions = {chart.region_of(square) for leg in route.legs for square in leg.squares if square not in ends}
        regions |= {place.region for place in route.stops if place.square not in ends} | {route.destination.region}
        regions |= {region.in_rules for region in regions if region}
        return [
            *(system for system in self.systems if system in systems),
            *(lane for lane in self.lanes if lane in lanes),
            *(region for region in self.regions if region in regions),
        ]
