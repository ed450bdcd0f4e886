"""Text files as people save them."""

import logging
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from navicomputer.refusal import Refusal

# It warns of an empty file on standard error, where a refusal must be the only line.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

_NO_BREAK_SPACE = "\xa0"
"""Text copied from a web page has them between keys and values."""


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def is_unicode(self) -> bool:
        return self.encoding.lower().startswith("utf")


def decoded(content: bytes, encoding: str = "") -> Decoded:
    """Unicode if it is, and otherwise Western European: no detector can tell the others from a few made-up names."""
    if encoding:
        try:
            return Decoded(content.decode(encoding, "replace").lstrip("\ufeff"), encoding)
        except (LookupError, ValueError) as error:
            raise Refusal(f"No encoding is called {encoding!r}. Try utf-8, cp1250, cp1251 or shift-jis.") from error
    from bs4.dammit import UnicodeDammit

    read = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "iso-8859-1"])
    return Decoded((read.unicode_markup or "").lstrip("\ufeff"), read.original_encoding or "utf-8")


def read_text(path: Path, largest: int) -> str:
    return read_decoded(path, largest).text


def read_decoded(path: Path, largest: int) -> Decoded:
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from error
    if len(content) > largest:
        raise Refusal(f"{path.name} is over {largest / 10**6:g} MB, which is the limit.")
    return decoded(content)


def toml_document(name: str, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    # Python refuses a number of thousands of digits with a plain ValueError.
    except (ValueError, RecursionError) as error:
        if _NO_BREAK_SPACE in text:
            return toml_document(name, text.replace(_NO_BREAK_SPACE, " "))
        curly = any(f"={space}{quote}" in text for space in ("", " ") for quote in "“‘")
        hint = ' Text goes in straight "quotes", not curly ones.' if curly else ""
        raise Refusal(f"{name} is not a TOML file: {error}.{hint}") from error
