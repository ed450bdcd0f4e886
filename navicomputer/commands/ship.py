"""`navicomputer ship`."""

from argparse import Namespace

from navicomputer.commands import Report
from navicomputer.storage.ships import read_ship


def run(arguments: Namespace) -> Report:
    ship = read_ship(arguments.file)
    facts = {
        "Hyperdrive": _drive(ship.hyperdrive),
        "Backup hyperdrive": _drive(ship.backup_hyperdrive),
        "Navicomputer": "yes" if ship.navicomputer else "no",
        "Astromech": "yes" if ship.astromech else None,
        "Silhouette": ship.silhouette,
        "Handling": ship.handling,
        "Armour": ship.armour,
        "Hull trauma threshold": ship.hull_most,
        "System strain threshold": ship.strain_most,
    }
    lines = [f"  {label}: {value}" for label, value in facts.items() if value is not None]
    return Report("\n".join([ship.name, *lines]), ship.model_dump())


def _drive(drive_class: float | None) -> str:
    return "none" if drive_class is None else f"class {drive_class:g}"
