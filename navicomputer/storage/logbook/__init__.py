"""The logbook as a document, in the GM's edition or the players'."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from navicomputer.refusal import Refusal
from navicomputer.storage.campaigns import SUFFIX
from navicomputer.storage.database import reason
from navicomputer.storage.logbook import as_csv, as_html, as_markdown
from navicomputer.storage.logbook.edition import Edition
from navicomputer.storage.soundness import is_database


class Format(NamedTuple):
    title: str
    suffix: str
    write: Callable[[Edition], Iterator[str]]
    """In pieces that each take very little time. Some are empty."""
    encoding: str = "utf-8"


FORMATS = {
    "html": Format("Web page, with the map", ".html", as_html.write),
    "markdown": Format("Markdown", ".md", as_markdown.write),
    # Excel reads a CSV file as UTF-8 only if it begins with the mark.
    "csv": Format("Spreadsheet (CSV)", ".csv", as_csv.write, "utf-8-sig"),
}


def export(edition: Edition, form: Format, path: Path) -> Iterator[None]:
    """Writes as it is stepped through. Stopped early, it leaves what was at that path as it was."""
    draft = path.with_name(f".{path.name}.unfinished")
    try:
        if path.suffix.lower() == SUFFIX or is_database(path):
            raise Refusal(f"{path.name} is a campaign's name, and a campaign is never overwritten.")
        file = draft.open("w", encoding=form.encoding, newline="")
        try:
            with file:
                for piece in form.write(edition):
                    file.write(piece)
                    yield
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Can't write {path}: {reason(error)}.") from error
