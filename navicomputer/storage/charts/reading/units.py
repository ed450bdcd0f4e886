"""The unit of a star field's positions. The chart's own is the light year."""

import re
from typing import NamedTuple

from navicomputer.galaxy.names import fold
from navicomputer.storage.charts.headings import WORDS, meaning
from navicomputer.storage.charts.table import Corrections, Reading, Table

LIGHT_YEARS = {"ly": 1.0, "pc": 3.261563777}
_PROPER = {word.replace(" ", "") for word in WORDS["proper"]}
_CHANGE = "If that is wrong, choose the unit in the preview, or with --unit"


class Unit(NamedTuple):
    key: str
    note: str = ""
    """What was assumed, if the file leaves room for doubt."""


def unit_of(table: Table, reading: Reading, corrections: Corrections) -> Unit:
    """The GM's word, then a heading such as `x (pc)`, then the custom of the catalogue."""
    stated = "".join(meaning(table.heading(index)).group for index, field in reading.items() if field == "x")
    if corrections.unit:
        return Unit(corrections.unit)
    if re.search("^pc|pc$|parsec", stated):
        return Unit("pc")
    signs = [not _PROPER.isdisjoint(map(_joined, table.headings)), "catalogue" in reading.values()]
    if re.search("ly|lightyear", stated) or not any(signs):
        return Unit("ly")
    if all(signs):
        return Unit("pc", f"it has the HYG catalogue's headings, so it is read in parsecs. {_CHANGE} ly.")
    return Unit("ly", f"it states no unit, so it is read in light years. {_CHANGE} pc.")


def _joined(heading: str) -> str:
    return fold(heading).replace(" ", "")
