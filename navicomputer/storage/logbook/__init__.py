"""The logbook as a document, in the GM's edition or the players'."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from navicomputer.storage.logbook.edition import Edition
from navicomputer.storage.logbook.formats import as_csv, as_html, as_markdown, as_recap
from navicomputer.storage.writing import replacing


class Format(NamedTuple):
    title: str
    suffix: str
    write: Callable[[Edition], Iterator[str]]
    """In pieces that each take very little time. Some are empty."""
    encoding: str = "utf-8"


FORMATS = {
    "html": Format("Web page, with the map", ".html", as_html),
    "markdown": Format("Markdown", ".md", as_markdown),
    # Excel reads a CSV file as UTF-8 only if it begins with the mark.
    "csv": Format("Spreadsheet (CSV)", ".csv", as_csv, "utf-8-sig"),
    "recap": Format("Plain text, day by day", ".txt", as_recap),
}


def export(edition: Edition, form: Format, path: Path) -> Iterator[None]:
    """Writes as it is stepped through. Stopped early, it leaves what was at that path as it was."""
    with replacing(path) as draft, draft.open("w", encoding=form.encoding, newline="") as file:
        for piece in form.write(edition):
            file.write(piece)
            yield
