"""Vehicle files from OggDude's character generator (XML) and from Foundry's `starwarsffg` system (JSON)."""

import json
import re
from pathlib import Path
from typing import Annotated, Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree
from pydantic import BeforeValidator, Field

from navicomputer.engine.fields import Name
from navicomputer.engine.ruleset import Ruleset
from navicomputer.engine.ship import CrewMember, ShipDesign, Values
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal, checked
from navicomputer.storage.samples import ready_ships
from navicomputer.storage.text import read_text

LARGEST = 20_000_000
NEITHER = "it is neither an OggDude vehicle (XML) nor a Foundry starwarsffg vehicle (JSON)"

_SIDES = ("fore", "port", "starboard", "aft")
_OGGDUDE = {
    "name": "Name",
    "hyperdrive": "HyperdrivePrimary",
    "backup_hyperdrive": "HyperdriveBackup",
    "navicomputer": "NaviComputer",
    "silhouette": "Silhouette",
    "speed": "Speed",
    "handling": "Handling",
    "armour": "Armor",
    "hull_most": "HullTrauma",
    "strain_most": "SystemStrain",
} | {f"defence_{side}": f"Def{side.title()}" for side in _SIDES}
_FOUNDRY = {
    "hyperdrive": ("hyperdrive", "value"),
    "backup_hyperdrive": ("hyperdrive", "backup"),
    "navicomputer": ("navicomputer", "value"),
    "silhouette": ("silhouette", "value"),
    "speed": ("speed", "max"),
    "handling": ("handling", "value"),
    "armour": ("armour", "value"),
    "hull_most": ("hullTrauma", "max"),
    "hull_trauma": ("hullTrauma", "value"),
    "strain_most": ("systemStrain", "max"),
    "system_strain": ("systemStrain", "value"),
} | {f"defence_{side}": ("shields", side) for side in _SIDES}
_DRIVES = {"hyperdrive", "backup_hyperdrive", "navicomputer"}


def _drive_class(value: object) -> object:
    """Both programs write 0 for no drive. OggDude's writes a decimal comma where Windows does."""
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    text = re.sub(r"^(class\s*|[x×]\s*)", "", str(value).lower()).replace(",", ".")
    return None if re.fullmatch(r"0*\.?0*|none|n/a|[-–—]", text) else text


def _signed(value: object) -> object:
    return value.replace("−", "-") if isinstance(value, str) else value


DriveClass = Annotated[Annotated[float, Field(gt=0, le=100)] | None, BeforeValidator(_drive_class)]
Count = Annotated[int, Field(ge=0)]


class ImportedShip(Frozen):
    """The figures after the first five are in the narrative dice's units, and None where the file has none."""

    name: Name
    hyperdrive: DriveClass = Field(default=None, title="The hyperdrive's class")
    backup_hyperdrive: DriveClass = Field(default=None, title="The backup drive's class")
    navicomputer: bool = False
    astromech: bool = False
    silhouette: Count | None = None
    speed: Count | None = None
    handling: Annotated[int | None, BeforeValidator(_signed)] = None
    armour: Count | None = None
    hull_most: Count | None = Field(default=None, title="The hull trauma threshold")
    hull_trauma: Count | None = None
    strain_most: Count | None = Field(default=None, title="The system strain threshold")
    system_strain: Count | None = None
    defence_fore: Count | None = None
    defence_port: Count | None = None
    defence_starboard: Count | None = None
    defence_aft: Count | None = None


def read_ship(path: Path) -> ImportedShip:
    text = read_text(path, LARGEST).strip()
    try:
        found = _oggdude(text) if text.startswith("<") else _foundry(text)
        trimmed = {key: " ".join(value.split()) if isinstance(value, str) else value for key, value in found.items()}
        ship = checked(ImportedShip, {key: value for key, value in trimmed.items() if value not in (None, "")})
    except Refusal as refusal:
        raise Refusal(f"Can't import {path.name}: {str(refusal).rstrip('.')}.") from refusal
    # Neither format has a field for a droid socket, but that is how a ship jumps without a navicomputer.
    return ship.but(astromech=True) if ship.hyperdrive and not ship.navicomputer else ship


def _oggdude(text: str) -> dict[str, Any]:
    try:
        root = ElementTree.fromstring(text)
    except ParseError as error:
        raise Refusal(f"its XML is broken ({error})") from error
    except DefusedXmlException as error:
        raise Refusal("its XML declares entities, which no vehicle file does") from error
    vehicle = _only_one([root] if root.tag.rpartition("}")[2] == "Vehicle" else root.findall("{*}Vehicle"))
    found = {key: vehicle.findtext(f"{{*}}{tag}") for key, tag in _OGGDUDE.items()}
    # The generator's own saved vehicles only point at one in its data set.
    if found["silhouette"] is None and vehicle.find("{*}VehicleKey") is not None:
        raise Refusal("it has no statistics of its own. Import the vehicle's file from the data set's Vehicles folder")
    return found | {"astromech": "astromech" in vehicle.findtext("{*}Crew", "").lower()}


def _foundry(text: str) -> dict[str, Any]:
    if not text.startswith(("{", "[")):
        raise Refusal(NEITHER if text else "it is empty, or is not text")
    try:
        loaded = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"its JSON is broken ({error})") from error
    actors = loaded if isinstance(loaded, list) else [loaded]
    if len(actors) == 1 and isinstance(kind := _under(actors[0], "type"), str) and kind != "vehicle":
        raise Refusal(f"it is a Foundry {kind[:40]!r}, not a vehicle")
    actor = _only_one([each for each in actors if _under(each, "type") == "vehicle"])
    stats = _under(actor, "system", "stats") or _under(actor, "data", "stats")
    if not isinstance(stats, dict):
        raise Refusal("it is a Foundry vehicle, but not of the starwarsffg system")
    return {"name": actor.get("name")} | {key: _under(stats, *keys) for key, keys in _FOUNDRY.items()}


def _under(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _only_one(vehicles: list[Any]) -> Any:
    if len(vehicles) != 1:
        raise Refusal(f"it holds {len(vehicles)} vehicles. Export one to a file" if vehicles else NEITHER)
    return vehicles[0]


def design_for(ruleset: Ruleset, imported: ImportedShip) -> ShipDesign:
    """With whatever of the file these rules have a use for, and the crew of a ready ship like it."""
    fields = ruleset.sheet.model_fields
    sheet: Values = imported.model_dump(include=_DRIVES)
    if "silhouette" in fields:
        sheet |= imported.model_dump(exclude={"name"}, exclude_none=True)
    sheet = {name: value for name, value in sheet.items() if name in fields}
    try:
        checked(ruleset.sheet, sheet)
    except Refusal as refusal:
        raise Refusal(f"{imported.name} doesn't fit these rules. {refusal}") from refusal
    return ShipDesign(name=imported.name, model=imported.name, sheet=sheet, crew=_crew(ruleset, imported))


def _crew(ruleset: Ruleset, imported: ImportedShip) -> tuple[CrewMember, ...]:
    ready = ready_ships(ruleset)
    alike = [ship for ship in ready if imported.astromech and any(member.astromech for member in ship.crew)]
    return min(alike, key=lambda ship: len(ship.crew), default=ready[0]).crew
