"""What the program remembers on this computer, as against in a campaign."""

from typing import ClassVar, Self, TypeVar

from pydantic import ValidationError
from PySide6.QtCore import QSettings

from navicomputer.frozen import Frozen
from navicomputer.resources import settings_folder

M = TypeVar("M", bound=Frozen)


def settings() -> QSettings:
    return QSettings(str(settings_folder() / "settings.ini"), QSettings.Format.IniFormat)


def recalled(model: type[M], key: str) -> M:
    """Settings that can't be read start afresh."""
    try:
        return model.model_validate_json(str(settings().value(key, "{}")))
    except ValidationError:
        return model()


class Remembered(Frozen):
    """Settings that are kept together under one key."""

    KEY: ClassVar[str]

    @classmethod
    def load(cls, of: object = "") -> Self:
        return recalled(cls, f"{cls.KEY}{of}")

    def save(self, of: object = "") -> None:
        settings().setValue(f"{self.KEY}{of}", self.model_dump_json())
