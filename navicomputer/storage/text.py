"""Text files as people save them."""

from pathlib import Path

from navicomputer.refusal import Refusal


def decoded(content: bytes) -> str:
    """Empty for what is not text."""
    from charset_normalizer import from_bytes

    # These are what editors and spreadsheets save. Among all encodings, a few odd names are too often guessed wrong.
    return str(from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100).best() or "")


def read_text(path: Path, largest: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from error
    if len(content) > largest:
        raise Refusal(f"{path.name} is over {largest / 10**6:g} MB, which is the limit.")
    return decoded(content)
