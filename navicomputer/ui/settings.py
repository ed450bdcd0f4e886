"""What the program remembers on this computer, as against in a campaign."""

from PySide6.QtCore import QSettings

from navicomputer.resources import settings_folder


def settings() -> QSettings:
    return QSettings(str(settings_folder() / "settings.ini"), QSettings.Format.IniFormat)
