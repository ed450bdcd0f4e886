"""The logbook as a web page, as Markdown, for a spreadsheet, and as a recap to read out."""

import csv
import io
import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from navicomputer.engine.model.log import Kind
from navicomputer.resources import RESOURCES
from navicomputer.storage.logbook import as_svg
from navicomputer.storage.logbook.edition import Cells, Edition, Entry

_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
<p class="edition">{subtitle}</p>
"""
_MARKUP = re.compile(r"[\\`*_\[\]<>&|#~$@]|:(?=[^\s\d])|(?<=www)\.")
_FOR_ALL = ("Day", "Time", "Entry")
_FOR_THE_GM = ("Kind", "Secret", "The crew's log", "Workings")


def as_html(edition: Edition) -> Iterator[str]:
    style = (RESOURCES / "style" / "logbook.css").read_text(encoding="utf-8")
    yield _HEAD.format(title=escape(edition.title), subtitle=edition.subtitle, style=style)
    yield from edition.find_voyages()
    yield from as_svg.draw(edition)
    for table in edition.tables():
        yield f"<h2>{table.title}</h2>\n<table>\n{_row(table.headings, 'th')}"
        yield from (_row(cells, "td") for cells in table.rows)
        yield "</table>\n"
    yield "<h2>Log</h2>\n"
    for day, entries in groupby(edition.entries(), key=lambda entry: edition.calendar.date(entry.time)):
        yield f"<section>\n<h3>{escape(day)}</h3>\n"
        yield from map(_entry, entries)
        yield "</section>\n"
    yield "</body>\n</html>\n"


def _row(cells: Cells, tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>\n"


def _entry(entry: Entry) -> str:
    asides = "".join(f"<small>{escape(aside)}</small>" for aside in entry.asides)
    badge = "<mark>Secret</mark> " if entry.secret else ""
    clock = entry.clock
    return f'<p class="{entry.kind}"><time>{clock}</time><span>{badge}{escape(entry.text)}{asides}</span></p>\n'


def as_markdown(edition: Edition) -> Iterator[str]:
    yield f"# {_plain(edition.title)}\n\n{edition.subtitle}\n"
    yield from edition.find_voyages()
    for table in edition.tables():
        yield f"\n## {table.title}\n\n{_markdown_row(table.headings)}{'|---' * len(table.headings)}|\n"
        yield from map(_markdown_row, table.rows)
    yield "\n## Log\n"
    for day, entries in groupby(edition.entries(), key=lambda entry: edition.calendar.date(entry.time)):
        yield f"\n### {_plain(day)}\n\n"
        for entry in entries:
            yield f"- **{entry.clock}** {'*(secret)* ' if entry.secret else ''}{_plain(entry.text)}\n"
            yield from (f"  - ↳ {_plain(aside)}\n" for aside in entry.asides)


def _markdown_row(cells: Cells) -> str:
    return f"| {' | '.join(map(_plain, cells))} |\n"


def _plain(text: str) -> str:
    """It never starts a line, so only what is markup inside one matters."""
    return "<br>".join(_MARKUP.sub(r"\\\g<0>", text).splitlines())


def as_csv(edition: Edition) -> Iterator[str]:
    headings = _FOR_ALL if edition.players else _FOR_ALL + _FOR_THE_GM
    calendar = edition.calendar
    yield _line(headings)
    for entry in edition.entries():
        told = "" if entry.secret else entry.told or entry.text
        texts = (entry.text, entry.kind, "yes" if entry.secret else "no", told, "\n".join(entry.workings))
        day = calendar.date(entry.time) if calendar.months else calendar.count_at(entry.time) + 1
        yield _line((day, entry.clock, *map(_not_a_formula, texts))[: len(headings)])


def _not_a_formula(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from making a formula, a number or a date of it."""
    formula = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r"))
    return f"'{text}" if formula or (text and not any(map(str.isalpha, text))) else text


def _line(cells: tuple[object, ...]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow(cells)
    return line.getvalue()


def as_recap(edition: Edition) -> Iterator[str]:
    yield f"{edition.title}\n" + (f"{edition.subtitle}\n" if not edition.players else "")
    yield from edition.find_voyages()
    yield ("\n" if edition.voyages.passages else "")
    for _, ship, origin, bound_for, took, outcome in edition.voyage_rows():
        yield f"{ship} flew from {origin} for {bound_for}. {outcome} ({took}).\n"
    told = (event for event in edition.events() if event.kind is not Kind.ROLL)
    for day, events in groupby(told, key=lambda event: edition.calendar.date(event.time)):
        yield f"\n{day}\n"
        yield from (f"• {'[secret] ' if event.public is None else ''}{event.text}\n" for event in events)
