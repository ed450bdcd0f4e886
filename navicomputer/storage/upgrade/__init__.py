"""From each released format of the campaign file to the next."""

from navicomputer.storage.upgrade import format_1, format_2

MIGRATIONS = {1: format_1.upgrade, 2: format_2.upgrade}
"""By the version that each leads from. They run in one transaction, after a backup."""
