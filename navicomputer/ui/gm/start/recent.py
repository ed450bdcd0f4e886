"""The campaigns opened lately on this computer."""

from pathlib import Path

from navicomputer.ui.settings import settings

KEPT = 8


def recent_campaigns() -> list[Path]:
    names = settings().value("campaigns/recent", [], type=list)
    assert isinstance(names, list)
    return [Path(name) for name in names if Path(name).is_file()]


def last_campaign() -> Path | None:
    """The one that was open when the program last ran."""
    name = settings().value("campaigns/open")
    return Path(name) if isinstance(name, str) and name else None


def remember(path: Path | None) -> None:
    saved = settings()
    saved.setValue("campaigns/open", str(path.resolve()) if path else "")
    if path:
        paths = dict.fromkeys((path.resolve(), *recent_campaigns()))
        saved.setValue("campaigns/recent", [str(each) for each in paths][:KEPT])
    saved.sync()
