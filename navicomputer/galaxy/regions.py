"""The regions of the galaxy."""

from enum import StrEnum

from navicomputer.galaxy.names import fold


class Region(StrEnum):
    DEEP_CORE = "Deep Core"
    CORE = "Core Worlds"
    COLONIES = "Colonies"
    INNER_RIM = "Inner Rim"
    EXPANSION = "Expansion Region"
    MID_RIM = "Mid Rim"
    OUTER_RIM = "Outer Rim"
    WILD_SPACE = "Wild Space"
    UNKNOWN = "Unknown Regions"
    HUTT_SPACE = "Hutt Space"

    @property
    def in_rules(self) -> "Region":
        """Hutt Space keeps its name on the chart, and is Outer Rim to every rule."""
        return Region.OUTER_RIM if self is Region.HUTT_SPACE else self


INWARD_TO_OUTWARD = (
    Region.DEEP_CORE,
    Region.CORE,
    Region.COLONIES,
    Region.INNER_RIM,
    Region.EXPANSION,
    Region.MID_RIM,
    Region.OUTER_RIM,
    Region.WILD_SPACE,
)
REMOTE = frozenset({Region.DEEP_CORE, Region.WILD_SPACE, Region.UNKNOWN})

_FILLER = {"the", "territories", "territory", "region", "regions", "worlds"}


def _gist(name: str) -> str:
    return " ".join(word for word in fold(name).split() if word not in _FILLER)


_BY_GIST = {_gist(region): region for region in Region}


def region_named(name: str) -> Region | None:
    """Reads `Outer Rim Territories`, `the core` and the like."""
    return _BY_GIST.get(_gist(name))
