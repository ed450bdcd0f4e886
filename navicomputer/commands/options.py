"""The options that say how to read chart files."""

import os
from argparse import Namespace
from pathlib import Path

from navicomputer.galaxy.names import fold
from navicomputer.galaxy.regions import Region
from navicomputer.refusal import Refusal
from navicomputer.storage.charts import Corrections
from navicomputer.storage.charts.cells import region
from navicomputer.storage.charts.headings import HEADINGS, meaning
from navicomputer.storage.charts.table import IGNORE
from navicomputer.storage.text import decoded

_UNITS = {"": "", "ly": "ly", "lightyear": "ly", "pc": "pc", "parsec": "pc"}


def draw_without_a_display() -> None:
    """Call it before Qt starts. No display, scaling or desktop theme may bear on what is drawn."""
    for name in [name for name in os.environ if name.startswith("QT_")]:
        del os.environ[name]
    # That plug-in warns of all that it can't do to a window.
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "*.warning=false"}


def corrections(arguments: Namespace, files: list[Path]) -> Corrections:
    if not files and (arguments.column or arguments.region or arguments.unit or arguments.encoding):
        raise Refusal("--column, --region, --unit and --encoding say how to read a chart file, and none is given.")
    columns = {}
    for pair in arguments.column:
        name, _, heading = (part.strip() for part in pair.partition("="))
        field = name.lower() if name.lower() in (*HEADINGS, IGNORE) else meaning(name).field
        if not (field and heading):
            fields = ", ".join((*HEADINGS, IGNORE))
            raise Refusal(f"--column takes FIELD=HEADING, not {pair!r}. The fields are {fields}.")
        columns["", heading] = field
    regions = {}
    for pair in arguments.region:
        name, _, meant = pair.rpartition("=")
        if not (name.strip() and (found := region(meant))):
            raise Refusal(f"--region takes NAME=REGION, not {pair!r}. The regions are {', '.join(Region)}.")
        regions[name] = found
    if arguments.encoding:
        # A misspelt name is refused even if no file needs it.
        decoded(b" ", arguments.encoding)
    if (unit := _UNITS.get(fold(arguments.unit).replace(" ", "").removesuffix("s"))) is None:
        raise Refusal(f"--unit takes ly or pc, not {arguments.unit!r}.")
    return Corrections(arguments.encoding, columns, regions=regions, unit=unit)
