"""A vehicle of one of Foundry's systems: `starwarsffg`, `sw5e`, `od6s`, or either of those for Saga Edition."""

import re
from typing import Any, NamedTuple

from navicomputer.engine.model.ship_description import Game, Points
from navicomputer.storage.ships.foundry_packs import Document, objects_in, system_of, under
from navicomputer.storage.ships.listing import Found, Listed, drive_class, listed

_CLASS = re.compile(r"(?:class|\bx|×) ?(\d*[.,]?\d+)")
_NAVICOMPUTER = re.compile(r"\bnav(i|igation)?[ -]?computer")
_NOT_EQUIPMENT = ("feat", "starshipaction", "starshipfeature", "deploymentfeature")
_GAMES = {"starwarsffg": Game.FFG, "swse": Game.SAGA, "sw5e": Game.SW5E, "od6s": Game.D6}
"""By a part of the system's id, which its forks keep."""
_RATINGS = {
    "silhouette": ("silhouette", "value"),
    "speed": ("speed", "max"),
    "handling": ("handling", "value"),
    "armour": ("armour", "value"),
    "hull_most": ("hullTrauma", "max"),
    "hull_trauma": ("hullTrauma", "value"),
    "strain_most": ("systemStrain", "max"),
    "system_strain": ("systemStrain", "value"),
} | {f"defence_{side}": ("shields", side) for side in ("fore", "port", "starboard", "aft")}
_SAGA_DRIVES = ("hyperdrive_class", "hyperdriveClass", "hyperdrive")
_SAGA_BACKUPS = ("backup_class", "backupClass", "backupHyperdrive")
_SAGA_FIELDS = {*_SAGA_DRIVES, *_SAGA_BACKUPS, "reflexDefense", "damageThreshold", "crewQuality", "providedItems"}
_SAGA_ITEMS = ("vehicleSystem", "vehicleBaseType")
_SW5E_ATTRIBUTES = ("equip", "shld")
_SW5E_SCOPES = ("sw5e", "sw5e-module")
_SW5E_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_SW5E_BACKUP_CLASS = 15
"""Of the drive that comes with the Backup Hyperdrive modification."""
_SIZE = re.compile(r"(tiny|small|medium|large|huge|gargantuan|colossal( \(\w+\))?)( starship)?", re.IGNORECASE)


class _Drive(NamedTuple):
    """Sorts the main drive first."""

    is_backup: bool
    switched_off: bool
    rating: float


def items_of(actor: Document) -> list[Document]:
    """With those that Saga Edition's compendium vehicles are only given when they are first opened."""
    items, waiting = [], [actor]
    while waiting:
        holder = waiting.pop()
        lists = (holder.get("items"), holder.get("providedItems"), system_of(holder).get("providedItems"))
        # Once given, they are among the actor's items and still named by whatever gave them.
        held = next(filter(None, map(objects_in, lists)), [])
        items += held
        waiting += [] if holder.get("items") else held
    return items


def fitted(items: list[Document]) -> Found:
    """Only what the items show."""
    equipment = [(str(item.get("name")).lower(), item) for item in items if item.get("type") not in _NOT_EQUIPMENT]
    drives = sorted(filter(None, (_drive(name, system_of(item)) for name, item in equipment)))
    found: Found = {}
    if drives and not drives[0].is_backup:
        main = drives.pop(0)
        found |= {"hyperdrive": main.rating, "hyperdrive_stated": True}
        # A faster drive that isn't in use is cargo.
        drives = [drive for drive in drives if drive.is_backup or drive.rating >= main.rating]
    elif any(name == "hyperdrive" for name, _ in equipment):
        found["hyperdrive_stated"] = False
    if drives:
        found["backup_hyperdrive"] = drives[0].rating
    if any(_NAVICOMPUTER.search(name) for name, _ in equipment):
        found["navicomputer"] = True
    return found


def _drive(name: str, system: Document) -> _Drive | None:
    rating = drive_class(under(system, "attributes", "hdclass", "value"))
    if not rating and "hyperdrive" in name and (named := _CLASS.search(name)):
        rating = drive_class(named[1])
    if not isinstance(rating, float) or system.get("quantity") == 0:
        return None
    return _Drive("backup" in name, system.get("equipped") is False, rating)


def is_vehicle(actor: Document) -> bool:
    return actor["type"].strip().lower() in ("vehicle", "npc-vehicle", "starship") or bool(_sw5e_module_data(actor))


def read(actor: Document) -> Listed:
    items = items_of(actor)
    made_by = str(under(actor, "_stats", "systemId") or under(actor, "flags", "exportSource", "system") or "")
    if game := _named_game(actor, made_by) if made_by else _game_by_its_fields(actor, items):
        reader = {Game.FFG: _ffg, Game.SAGA: _saga, Game.SW5E: _sw5e, Game.D6: _d6}[game]
        return listed({"name": actor.get("name")} | reader(actor, items))
    whose = f"of the {made_by[:40]!r} system" if made_by else "that doesn't say which game it is for"
    why = f"it is a Foundry vehicle {whose}. Only starwarsffg, sw5e, od6s and Saga Edition can be read"
    return Listed(str(actor.get("name"))[:80], None, why)


def _named_game(actor: Document, made_by: str) -> Game | None:
    if made_by == "dnd5e" and any(under(actor, "flags", scope) for scope in _SW5E_SCOPES):
        return Game.SW5E
    return next((game for name, game in _GAMES.items() if name in made_by.lower()), None)


def _game_by_its_fields(actor: Document, items: list[Document]) -> Game | None:
    """Old compendiums don't name their system. Many games have a `starship`, so that alone shows nothing."""
    system = system_of(actor)
    if any(under(system, "stats", key) is not None for key in ("silhouette", "hyperdrive", "hullTrauma")):
        return Game.FFG
    if "interstellar_drive" in system or {"maneuverability", "toughness", "scale"} <= set(system):
        return Game.D6
    if _SAGA_FIELDS & set(system) or any(item.get("type") in _SAGA_ITEMS for item in items):
        return Game.SAGA
    has_fields = any(under(system, "attributes", key) for key in _SW5E_ATTRIBUTES) or _sw5e_module_data(actor)
    equipment = [item for item in items if item.get("type") == "equipment"]
    has_items = fitted(equipment) or any("hyperdrive" in str(item.get("name")).lower() for item in equipment)
    return Game.SW5E if has_fields or has_items else None


def _ffg(actor: Document, _items: list[Document]) -> Found:
    stats = next(iter(objects_in([system_of(actor).get("stats")])), {})
    found = {
        "game": Game.FFG,
        "navicomputer": _value(stats.get("navicomputer")),
        "astromech": "astromech" in str(stats.get("crew")).lower(),
        "ratings": {name: under(stats, *keys) for name, keys in _RATINGS.items()},
    }
    # Every vehicle starts with a class 1 drive. One that has none hides the field, and keeps the figure.
    settings = under(actor, "flags", "starwarsffg", "config") or under(actor, "flags", "config")
    if under(settings, "enableHyperdrive") in (False, "false"):
        return found
    return found | {
        "hyperdrive": _value(stats.get("hyperdrive")),
        "hyperdrive_stated": "hyperdrive" in stats,
        "backup_hyperdrive": under(stats, "hyperdrive", "backup"),
    }


def _saga(actor: Document, items: list[Document]) -> Found:
    """One system keeps the drives as fields, and the other as items."""
    system = system_of(actor)
    drive, backup = (_value(_first(system, keys)) for keys in (_SAGA_DRIVES, _SAGA_BACKUPS))
    changes = {
        str(change.get("key")): change.get("value")
        for item in items
        if item.get("type") == "vehicleBaseType"
        for change in objects_in(item.get("changes") or system_of(item).get("changes"))
    }
    hull = _points(system.get("hull") or system.get("health") or system.get("hp")) or _points(changes.get("hitPointEq"))
    found = {
        "game": Game.SAGA,
        "hyperdrive": drive,
        "hyperdrive_stated": any(key in system for key in _SAGA_DRIVES) or bool(changes),
        "backup_hyperdrive": backup,
        "navicomputer": _value(system.get("navicomputer")),
        "astromech": "astromech" in f"{system.get('crew')} {system.get('crew_size')} {changes.get('crew')}".lower(),
        "size": _size(system.get("size"), items),
        "hull": hull if hull and hull.most else None,
        "shields": _points(changes.get("shieldRating")) or _points(system.get("shields")),
    }
    if re.search(r"(?<!no )nav.?computer", str(drive), re.IGNORECASE):
        found["navicomputer"] = True
    return found | fitted(items)


def _sw5e(actor: Document, items: list[Document]) -> Found:
    """A starship's items are all that it has, so one that isn't among them isn't aboard."""
    system = _sw5e_module_data(actor) or system_of(actor)
    attributes, size = system.get("attributes"), under(system, "traits", "size")
    drive = under(attributes, "equip", "hyperdrive", "class") or under(attributes, "travel", "hyperdriveClass")
    has_backup = any(str(item.get("name")).lower() == "backup hyperdrive" for item in items)
    # The module's copy of the points is only as new as its last migration. Play changes the actor's own.
    copied, live = under(attributes, "hp"), under(system_of(actor), "attributes", "hp")
    hp = {key: value for each in objects_in([copied, live]) for key, value in each.items() if value is not None}
    hull = _points(hp)
    found = {
        "game": Game.SW5E,
        "hyperdrive": drive,
        "hyperdrive_stated": bool(items or drive),
        "backup_hyperdrive": _SW5E_BACKUP_CLASS if has_backup else None,
        "navicomputer": False if items else None,
        "size": _size(None, items) or _size(_SW5E_SIZES.get(str(size), size), []),
        "hull": hull if hull and hull.most else None,
        "shields": _points({"value": hp.get("temp"), "max": hp.get("tempmax")}),
    }
    return found | fitted(items)


def _d6(actor: Document, items: list[Document]) -> Found:
    """The sheet has no place for a navicomputer or a backup drive, so only an item can show one."""
    system = system_of(actor)
    drive, shields = _value(system.get("interstellar_drive")), _points(_value(system.get("shields")))
    found = {
        "game": Game.D6,
        "hyperdrive_stated": "interstellar_drive" in system or actor["type"] == "vehicle",
        "shielded": shields.most > 0 if shields else None,
        "armed": any(str(item.get("type")).endswith("-weapon") for item in items) if "items" in actor else None,
    }
    return found | fitted(items) | ({"hyperdrive": drive, "hyperdrive_stated": True} if drive_class(drive) else {})


def _sw5e_module_data(actor: Document) -> Document:
    """As a module of `dnd5e`, sw5e keeps a starship in the flags of an ordinary actor."""
    kept = (under(actor, "flags", scope, "legacyStarshipActor", "system") for scope in _SW5E_SCOPES)
    return next((each for each in kept if isinstance(each, dict)), {})


def _first(system: Document, keys: tuple[str, ...]) -> Any:
    return next(filter(None, map(system.get, keys)), None)


def _value(field: Any) -> Any:
    return field.get("value", field.get("class")) if isinstance(field, dict) else field


def _size(stated: object, items: list[Document]) -> str | None:
    names = (stated, *(item.get("name") for item in items))
    return next((size[1].lower() for name in names if (size := _SIZE.fullmatch(str(name)))), None)


def _points(field: Any) -> Points | None:
    """None where Foundry works the figure out and doesn't save it."""
    most, left = (field.get("max"), field.get("value")) if isinstance(field, dict) else (field, field)
    most, left = (re.fullmatch(r"-?\d{1,9}", str(each).replace(",", "")) for each in (most, left))
    if not most or int(most[0]) < 0:
        return None
    return Points(left=max(0, min(int((left or most)[0]), int(most[0]))), most=int(most[0]))
