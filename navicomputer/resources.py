"""Where the shipped charts, ships, fonts and icons are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the top-level resources folder inside the package.
RESOURCES = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent / "resources"
