"""Something that the GM can ask for. The menus, the palette and the list of shortcuts are all made from these."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from PySide6.QtGui import QKeySequence

ON_A_MAC = sys.platform == "darwin"


class Menu(Enum):
    """Every place in the menu bar, in order: its menu, its section between separators, and its submenu if any."""

    FILES = "Campaign", 1
    UNDO = "Campaign", 2
    RECORDS = "Campaign", 3
    LOGBOOK = "Campaign", 3, "Logbook"
    TIME = "Campaign", 3, "Time and date"
    SETTINGS = "Campaign", 4
    DICE = "Campaign", 4, "Who rolls"
    LEAVING = "Campaign", 5

    DESTINATION = "Travel", 1
    ROUTE = "Travel", 1, "Route"
    OPTIONS = "Travel", 1, "Plot options"
    JUMP = "Travel", 2
    FLIGHT = "Travel", 3
    MOVING = "Travel", 4
    MOVES = "Travel", 4, "Other moves"

    SHIP = "Ship", 1
    UPKEEP = "Ship", 2
    DATA = "Ship", 3, "Navigation data"
    COMMS = "Ship", 3, "Comms"
    MONEY = "Ship", 3, "Money and supplies"

    STORY = "Story", 1
    BOARD = "Story", 1, "Jobs at ports"
    TROUBLE = "Story", 2
    GM = "Story", 2, "More GM tools"
    ADVENTURE = "Story", 3

    MAP = "Map", 1
    SECRETS = "Map", 2
    TERRITORIES = "Map", 3
    CHART = "Map", 4, "Edit the chart"
    CHART_FILES = "Map", 4, "Import and export"

    COCKPIT = "Cockpit", 1
    PLAYERS = "Cockpit", 2
    MESSAGES = "Cockpit", 3
    EFFECTS = "Cockpit", 3, "Play an effect"
    SOUND_AND_SCREEN = "Cockpit", 4

    ZOOM = "View", 1
    PANELS = "View", 2

    HELP = "Help", 1

    def __init__(self, heading: str, section: int, submenu: str = "") -> None:
        self.heading, self.section, self.submenu = heading, section, submenu

    def __str__(self) -> str:
        return f"{self.heading} › {self.submenu}" if self.submenu else self.heading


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

    @property
    def keys(self) -> list[QKeySequence]:
        """Its shortcuts on this computer."""
        names = self.shortcut.split("; ") if self.shortcut else []
        if ON_A_MAC:
            names = [each for name in names for each in _on_a_mac(name)]
        return [QKeySequence(name) for name in names]


def _on_a_mac(keys: str) -> list[str]:
    """There, Qt's Ctrl is the Command key and its Meta is the Control key."""
    if keys == "Ctrl+H":
        # The system takes it, to hide the program.
        return ["Ctrl+Meta+H"]
    if function_key := re.fullmatch(r"(Shift\+)?F(\d)", keys):
        # A function key needs fn held down. Command and Shift with a digit may take a screenshot.
        shifted, digit = function_key.groups()
        return [f"Ctrl+Meta+{digit}" if shifted else f"Ctrl+{digit}", keys]
    return [keys]
