"""Text files as people save them."""

from pathlib import Path

from navicomputer.refusal import Refusal

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""What editors and spreadsheets save, likeliest first. Guessing by language goes wrong on made-up names."""


def decoded(content: bytes) -> str:
    """Empty for what is not text."""
    from charset_normalizer import from_bytes

    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    likeliest = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default="")
    return str(likeliest).lstrip("\ufeff")


def read_text(path: Path, largest: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from error
    if len(content) > largest:
        raise Refusal(f"{path.name} is over {largest / 10**6:g} MB, which is the limit.")
    return decoded(content)
