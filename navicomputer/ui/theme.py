"""The GM screen's colours, and the shipped fonts."""

from functools import cache

from PySide6.QtGui import QColor, QFont, QFontDatabase

from navicomputer.resources import RESOURCES

VOID = "#070b12"
PANEL = "#0e1622"
RAISED = "#172335"
EDGE = "#27384f"
SELECTED = "#1b4560"
FAINT = "#62748c"
DIM = "#93a6bf"
TEXT = "#e3ecf7"
ACCENT = "#4cc9f0"
GOOD = "#5fe0a0"
WARN = "#ffc857"
BAD = "#ff6b6b"
SECRET = "#c49bff"

TEXT_FAMILY = "Inter"
DISPLAY_FAMILY = "Oxanium"


@cache
def load_fonts() -> None:
    """A bare Linux has no fonts at all."""
    for path in sorted((RESOURCES / "fonts").glob("*.?tf")):
        QFontDatabase.addApplicationFont(str(path))


def text_font(pixels: float = 13, bold: bool = False) -> QFont:
    return _font(TEXT_FAMILY, pixels, QFont.Weight.DemiBold if bold else QFont.Weight.Normal)


def display_font(pixels: float, bold: bool = False) -> QFont:
    """For headings and figures."""
    return _font(DISPLAY_FAMILY, pixels, QFont.Weight.Bold if bold else QFont.Weight.Medium)


def _font(family: str, pixels: float, weight: QFont.Weight) -> QFont:
    load_fonts()
    font = QFont([family, TEXT_FAMILY], weight=weight)
    font.setPixelSize(max(1, round(pixels)))
    return font


def faded(colour: str | QColor, alpha: float) -> QColor:
    paler = QColor(colour)
    paler.setAlphaF(min(1.0, max(0.0, alpha)))
    return paler
