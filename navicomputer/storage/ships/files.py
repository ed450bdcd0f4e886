"""The ships in a file, and picking one by its name."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from navicomputer.engine.model.ship_description import Game, ShipDescription
from navicomputer.galaxy.names import NameIndex
from navicomputer.refusal import Refusal
from navicomputer.slices import Sliced, finished
from navicomputer.storage.ships import foundry, foundry_packs
from navicomputer.storage.ships.listing import Listed, listed
from navicomputer.storage.text import read_text
from navicomputer.words import first_few

_AT_ONCE = 20_000
_TAGS = {
    "name": "Name",
    "hyperdrive": "HyperdrivePrimary",
    "backup_hyperdrive": "HyperdriveBackup",
    "navicomputer": "NaviComputer",
}
_RATINGS = {
    "silhouette": "Silhouette",
    "speed": "Speed",
    "handling": "Handling",
    "armour": "Armor",
    "hull_most": "HullTrauma",
    "strain_most": "SystemStrain",
} | {f"defence_{side}": f"Def{side.title()}" for side in ("fore", "port", "starboard", "aft")}
LARGEST = 20_000_000
NEITHER = "it is neither an OggDude vehicle (XML) nor a Foundry vehicle or compendium (JSON)"
_NAMES_SHOWN = 8

Reading = Sliced[list[Listed]]


def _oggdude_vehicles(text: str) -> Sliced[list[Element]]:
    parser = ElementTree.XMLParser()
    try:
        for start in range(0, len(text), _AT_ONCE):
            parser.feed(text[start : start + _AT_ONCE])
            yield
        root: Element = parser.close()
    except ParseError as error:
        raise Refusal(f"its XML is broken ({error})") from error
    except DefusedXmlException as error:
        raise Refusal("its XML declares entities, which no vehicle file does") from error
    return [root] if root.tag.rpartition("}")[2] == "Vehicle" else root.findall("{*}Vehicle")


def _read_oggdude(vehicle: Element) -> Listed:
    """The generator leaves out the hyperdrive of a vehicle that has none."""
    found, ratings = ({key: vehicle.findtext(f"{{*}}{tag}") for key, tag in tags.items()} for tags in (_TAGS, _RATINGS))
    # The generator's own saved vehicles only point at one in its data set.
    if ratings["silhouette"] is None and vehicle.find("{*}VehicleKey") is not None:
        why = "it has no statistics of its own. Import the vehicle's file from the data set's Vehicles folder"
        return Listed(found["name"] or "(no name)", None, why)
    astromech = "astromech" in vehicle.findtext("{*}Crew", "").lower()
    return listed({**found, "game": Game.FFG, "ratings": ratings, "astromech": astromech})


def reading_ships(path: Path) -> Reading:
    """Pauses after each. Returns at least one, by name, and no two of one name. A lone one is readable."""
    if path.suffix.lower() == ".ldb" or (path / "CURRENT").exists():
        raise _refusal(path, "it is a LevelDB compendium. In Foundry, import the ship and use its Export Data")
    text = read_text(path, LARGEST).strip()
    try:
        ships = _with_unique_names((yield from _from_xml(text) if text.startswith("<") else _from_json(text)))
    except Refusal as refusal:
        raise _refusal(path, str(refusal)) from refusal
    if not ships:
        raise _refusal(path, NEITHER)
    if not any(each.ship for each in ships):
        raise _refusal(path, ships[0].problem)
    return ships


def read_ship(path: Path, name: str | None = None) -> ShipDescription:
    """Without a name, the file must hold only one."""
    ships = finished(reading_ships(path))
    if name is not None:
        ships = _called(path, ships, name)
    if len(ships) > 1:
        raise _refusal(path, f"it holds {len(ships):,} vehicles. Pick one with --name: {_some(ships)}")
    if ships[0].ship is None:
        raise _refusal(path, f"{ships[0].name}: {ships[0].problem}")
    return ships[0].ship


def _from_xml(text: str) -> Reading:
    ships = []
    for vehicle in (yield from _oggdude_vehicles(text)):
        ships.append(_read_oggdude(vehicle))
        yield
    return ships


def _from_json(text: str) -> Reading:
    if not text.startswith(("{", "[")):
        raise Refusal(NEITHER if text else "it is empty, or is not text")
    latest: dict[object, list[Listed]] = {}
    others = []
    for key, documents in foundry_packs.records(text):
        latest[key] = []
        for document in documents:
            if foundry.is_vehicle(document):
                latest[key].append(foundry.read(document))
            elif "name" in document:
                others.append(document["type"][:40])
            yield
    ships = [ship for each in latest.values() for ship in each]
    if others and not ships:
        many = f"none of its {len(others):,} entries is a vehicle"
        raise Refusal(many if len(others) > 1 else f"it is a Foundry {others[0]!r}, not a vehicle")
    return ships


def _with_unique_names(ships: Iterable[Listed]) -> list[Listed]:
    """Exact copies count once, and other namesakes are numbered."""
    distinct = sorted(dict.fromkeys(ships), key=lambda each: each.name.casefold())
    namesakes, so_far, numbered = Counter(each.name for each in distinct), Counter[str](), []
    for each in distinct:
        so_far[each.name] += 1
        name = f"{each.name} ({so_far[each.name]})" if namesakes[each.name] > 1 else each.name
        numbered.append(Listed(name, each.ship, each.problem))
    return numbered


def _called(path: Path, ships: list[Listed], name: str) -> list[Listed]:
    index = NameIndex((each.name, each) for each in ships)
    found = [each for each in ships if each.name == name] or index.exact(name)
    if len(found) != 1:
        choices = _some(found or index.like(name) or ships)
        raise _refusal(path, f"it has no single vehicle called {name[:80]!r}. Pick one with --name: {choices}")
    return found


def _some(ships: list[Listed]) -> str:
    return first_few([each.name for each in ships], _NAMES_SHOWN, "; ")


def _refusal(path: Path, why: str) -> Refusal:
    return Refusal(f"Can't import {path.name}: {why.rstrip('.')}.")
