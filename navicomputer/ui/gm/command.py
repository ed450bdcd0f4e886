"""Something that the GM can ask for. The menus, the palette and the list of shortcuts are all made from these."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum


class Menu(StrEnum):
    CAMPAIGN = "Campaign"
    TRAVEL = "Travel"
    OPTIONS = "Options"
    SHIP = "Ship"
    DATA = "Data"
    COMMS = "Comms"
    CHART = "Chart"
    GM = "GM"
    COCKPIT = "Cockpit"
    VIEW = "View"
    HELP = "Help"


@dataclass(frozen=True)
class Command:
    menu: Menu
    title: str | Callable[[], str]
    run: Callable[[], object]
    """A refusal that it raises is shown to the GM."""
    shortcut: str = ""
    objection: Callable[[], str | None] = lambda: None
    """Why it can't be done now."""
    checked: Callable[[], bool] | None = None
    starts_group: bool = False

    @property
    def text(self) -> str:
        return self.title if isinstance(self.title, str) else self.title()
