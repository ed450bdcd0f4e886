"""What the GM sees when saving fails, a file is refused or the program goes wrong."""

from navicomputer.ui.gm.safety.errors import catch_errors
from navicomputer.ui.gm.safety.menu import commands
from navicomputer.ui.gm.safety.restoring import offer_restore
from navicomputer.ui.gm.safety.saving import SaveBanner, may_close

__all__ = ["SaveBanner", "catch_errors", "commands", "may_close", "offer_restore"]
