"""A system's dossier as columns of a chart."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import ValidationError

from navicomputer.galaxy.names import fold
from navicomputer.galaxy.pages import LONGEST_HOLDER, LONGEST_TEXT, Page, PortClass
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.problems import quoted
from navicomputer.world_looks import WorldLook

COLUMNS = ("dossier", "dossier_secrets", "dossier_holder", "port_class", "dossier_look")
PARAGRAPHS = COLUMNS[:2]
_TEXTS = (("description", LONGEST_TEXT), ("secrets", LONGEST_TEXT), ("holder", LONGEST_HOLDER))
_CLASSES = {fold(name): each for each in PortClass for name in (each, each.label, f"{each} class")}


def cells_of(page: Page | None) -> dict[str, object]:
    if page is None:
        return {}
    look = page.look and page.look.model_dump_json(exclude_defaults=True)
    values = (page.description, page.secrets, page.holder, page.port, look)
    return {column: value for column, value in zip(COLUMNS, values, strict=True) if value}


def paragraph(cell: object) -> str:
    """Unlike other cells, it keeps its line breaks."""
    return "\n".join(map(cells.cleaned, cell.strip().splitlines())) if isinstance(cell, str) else cells.cleaned(cell)


def class_named(text: str) -> PortClass | None:
    return _CLASSES.get(fold(text)) if text else None


def facts_in(record: Mapping[str, str], name: str, note: Callable[[str, str], None]) -> dict[str, Any]:
    """The fields of a system that the dossier's columns give. The `port` column may name a class too."""
    page: dict[str, Any] = {}
    for column, (field, longest) in zip(COLUMNS, _TEXTS, strict=False):
        if text := record.get(column):
            page[field] = text[:longest]
            if len(text) > longest:
                note(f"the dossier of {name} is cut short: its {field} may have {longest:,} characters.", column)
    if text := record.get("dossier_look"):
        try:
            page["look"] = WorldLook.model_validate_json(text)
        except ValidationError:
            note(f"the look of {name} is ignored: {quoted(text)} is not as an export writes it.", "dossier_look")
    stated = record.get("port_class", "")
    if stated and not class_named(stated):
        why = f"it is not one of {', '.join(PortClass)}"
        note(f"the port class {quoted(stated)} of {name} is ignored: {why}.", "port_class")
    port = class_named(stated) or class_named(record.get("port", ""))
    if port and port is not PortClass.NONE:
        page["port"] = port
    return ({"page": Page(**page)} if page else {}) | ({"port": port is not PortClass.NONE} if port else {})
