"""What every package's launcher runs."""

import os
import sys
from pathlib import Path


def main() -> int:
    # A portable copy keeps the campaigns and settings beside itself.
    data = Path(__file__).absolute().parent.parent / "Data"
    if data.is_dir():
        os.environ.setdefault("NAVICOMPUTER_HOME", str(data))
    # The Linux launcher's library path has been read by now. A browser that we open must not inherit it.
    if (earlier := os.environ.pop("NAVICOMPUTER_EARLIER_LIBRARY_PATH", None)) is not None:
        del os.environ["LD_LIBRARY_PATH"]
        if earlier:
            os.environ["LD_LIBRARY_PATH"] = earlier

    from navicomputer import cli

    return cli.main()


def show_failure() -> None:
    """Without a console, a failure to start would look like nothing happening."""
    if sys.platform == "win32" and sys.stderr is None:
        import ctypes
        import traceback

        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, traceback.format_exc(limit=-3), "Navicomputer has stopped", error_icon)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Exception:
        show_failure()
        raise
