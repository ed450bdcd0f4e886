"""Opens chart files, telling their formats by what is in them."""

import codecs
from collections.abc import Sequence
from pathlib import Path

from navicomputer.refusal import Refusal
from navicomputer.storage.charts.documents import read_json
from navicomputer.storage.charts.draft import MOST_MEGABYTES, Draft
from navicomputer.storage.charts.progress import Progress, Work
from navicomputer.storage.charts.sheets import read_separated, read_workbook
from navicomputer.storage.text import decoded

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json", ".geojson")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_files(paths: Sequence[Path]) -> Work[list[Draft]]:
    drafts = []
    for path in dict.fromkeys(paths):
        yield Progress(f"Opening {path.name}", 0)
        draft = yield from _reader(path)
        if not (draft.systems or draft.lanes or draft.segments):
            why = draft.remarks[0] if draft.remarks else "It lists no systems and no lanes."
            raise Refusal(f"Nothing in {path.name} can be charted. {why}")
        drafts.append(draft)
    return drafts


def _reader(path: Path) -> Work[Draft]:
    data = _contents(path)
    if data.startswith(_WORKBOOKS):
        return read_workbook(path.name, data)
    text = decoded(data)
    if not text and len(data) > len(codecs.BOM_UTF8):
        raise Refusal(f"{path.name} is not a chart: it is neither a spreadsheet nor text. Save it as CSV in UTF-8.")
    if not text or text.isspace():
        raise Refusal(f"{path.name} is empty.")
    is_json = path.suffix.lower().endswith("json") or "".join(text[:100].split()).startswith(('{"', "[{"))
    return (read_json if is_json else read_separated)(path.name, text)


def _contents(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Refusal(f"{path.name or path} is not a file.")
        if size > MOST_MEGABYTES * 1_000_000:
            raise Refusal(f"{path.name} is larger than {MOST_MEGABYTES} MB, which is the most for a chart file.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} can't be read: {error.strerror}.") from error
