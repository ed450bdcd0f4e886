"""The ways that a table might be read, likeliest first. What a column holds counts for more than its heading.

Guesses differ in the columns that place a system. The other columns follow from those.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from navicomputer.galaxy.chart import ChartKind
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.regions import region_named
from navicomputer.storage.charts import cells
from navicomputer.storage.charts.headings import PLACING, SECRETS, WORDS, Meaning, holds_axes, meaning, words_of
from navicomputer.storage.charts.problems import quoted
from navicomputer.storage.charts.table import IGNORE, Reading, Table, sample_of

_SPECTRAL_TYPE = re.compile(r"[OBAFGKMLTYD]\d(?!\d)")
_HEX = re.compile(r"(0[1-9]|[1-3]\d)(0[1-9]|[1-3]\d|40)")
_RIVALS = {
    "square": {"column", "row", "z"},
    "column": {"square", "z"},
    "z": {"square", "column", "row"},
    "region": {"within"},
}
"""The fields that aren't guessed once the GM has chosen another way to say the same."""
_WITH_A_NAME = ("square", "row", "x", "region", "within", "sector", "port", "aliases", "stops", "lane", *SECRETS)
_ENOUGH = [{"lane", "stops"}, {"from", "to"}, {"catalogue", "z"}, *({"name", field} for field in _WITH_A_NAME)]
_Test = Callable[[str], object]


class Guess(NamedTuple):
    reading: Reading
    needs_proof: bool = False
    """It is too unlikely to take unless well-known worlds bear it out."""
    doubt: str = ""
    """Why the GM must be asked, unless they do."""


def guesses(table: Table, chosen: Reading, kind: ChartKind | None) -> Iterator[Guess]:
    """There is always one. The columns that the GM has chosen are the same in all."""
    columns = _Columns(table, chosen)
    settled = set(chosen.values()).difference(SECRETS).union(*(_RIVALS.get(field, ()) for field in chosen.values()))
    for guess in list(_placings(columns, kind)) or [Guess({})]:
        guessed = without(_completed(columns, guess.reading), settled)
        yield guess._replace(reading=without(guessed | chosen, {IGNORE}))


def has_hexes(table: Table) -> bool:
    """Such as Traveller's 0116. Without the heading, only a leading zero tells them from other numbers."""
    return any(
        all(text.isdigit() for text in texts)
        if fold(table.heading(index)) in WORDS["hexes"]
        else all(map(_HEX.fullmatch, texts)) and any(text[0] == "0" for text in texts)
        for index, texts in enumerate(table.values)
        if texts
    )


def names_a_place(heading: str) -> bool:
    return any(meaning(text).field in PLACING or holds_axes(text) for text in (heading, *words_of(heading)))


def titled(table: Table, index: int) -> str:
    return f"the column {quoted(table.heading(index))}" if table.heading(index) else f"column {index + 1}"


def can_be_read(table: Table, reading: Reading) -> bool:
    return bool(table.lines) or any(needed.issubset(reading.values()) for needed in _ENOUGH)


def without(reading: Reading, fields: set[str]) -> Reading:
    return {index: field for index, field in reading.items() if field not in fields}


class _Columns:
    """The evidence on each column that is still open, or that the GM has placed systems by. A column is its index."""

    def __init__(self, table: Table, chosen: Reading) -> None:
        self.table, self.values = table, table.values
        self.chosen = {i: field for i, field in chosen.items() if field in PLACING}
        meanings = {i: meaning(table.heading(i)) for i in range(len(self.values)) if i not in chosen}
        self.meanings = {i: Meaning(field, group=meaning(table.heading(i)).group) for i, field in self.chosen.items()}
        self.meanings |= {i: Meaning() if it.field in self.chosen.values() else it for i, it in meanings.items()}

    def unused(self, reading: Reading) -> list[int]:
        return [index for index in self.meanings if index not in reading]

    def headed(self, *fields: str) -> list[int]:
        """The best heading first."""
        return sorted((i for i in self.meanings if self.meanings[i].field in fields), key=self.meanings.__getitem__)

    def holding(self, test: _Test, field: str) -> list[int]:
        """The fullest first, and of those the one so headed. A mostly empty column needs the heading as well."""
        headed = self.headed(field)
        found = [i for i in self.meanings if self.passes(i, test) and (i in headed or self.is_full(i))]
        return sorted(found, key=lambda i: (not self.is_full(i), i not in headed, self.meanings[i].field == "name"))

    def passes(self, index: int, test: _Test) -> bool:
        """Half of its filled cells will do."""
        texts = sample_of(self.values[index], 40)
        return sum(bool(test(text)) for text in texts) * 2 >= max(1, len(texts))

    def is_full(self, index: int) -> bool:
        return len(self.values[index]) * 2 >= len(self.table.sample)

    def is_wordy(self, index: int) -> bool:
        return self.passes(index, _is_word)

    def variety(self, index: int) -> float:
        return len(set(self.values[index])) / max(1, len(self.values[index]))


def _is_word(text: str) -> bool:
    return not (cells.is_number(text) or cells.square(text) or "://" in text) and cells.flag(text) is None


def _placings(columns: _Columns, kind: ChartKind | None) -> Iterator[Guess]:
    positions = _positions(columns)
    solid = [axes for axes in positions if len(axes) == 3]
    if kind == "stars":
        yield from map(Guess, solid)
        return
    stars = [] if kind else [axes for axes in solid if all(map(columns.is_full, axes))]
    flat = [without(axes, {"z"}) for axes in positions]
    # In a map of hexes, a column that only looks like squares is something else.
    hexes = has_hexes(columns.table)
    for square in (*_whole_squares(columns, bool(stars), hexes), *_split_squares(columns, bool(stars), hexes)):
        beside = [axes for axes in flat if axes.keys().isdisjoint(square.reading)]
        if not (hexes and square.doubt):
            yield from (square._replace(reading=square.reading | axes) for axes in beside or [{}])
    yield from _axes_as(flat, x="column", y="row")
    yield from _axes_as(flat, x="row", y="column")
    yield from (Guess(axes, needs_proof=bool(stars)) for axes in flat)
    yield from map(Guess, stars)
    yield from _axes_as(flat, x="y", y="x")
    yield from (Guess({index: "square"}) for index in columns.headed("square"))


def _axes_as(positions: list[Reading], **fields: str) -> list[Guess]:
    return [Guess({index: fields[axis] for index, axis in axes.items()}, needs_proof=True) for axes in positions]


def _positions(columns: _Columns) -> list[Reading]:
    """Each set of columns for x, y and perhaps z. GeoJSON's geometry beats any in its properties."""
    if _is_bare_star_list(columns):
        return [{1: "x", 2: "y", 3: "z"}]
    groups: dict[str, Reading] = {}
    for index in columns.headed("x", "y", "z"):
        axis, _, group = columns.meanings[index]
        if columns.passes(index, cells.is_number) or not columns.values[index]:
            groups.setdefault(group, {})[index] = axis
    # An axis that the GM has chosen goes with the others of any group, and first with those of its own.
    chosen = {index: axis for index, axis in columns.chosen.items() if axis in ("x", "y", "z")}
    found = [groups["geometry"]] if "geometry" in groups else sorted(groups.values(), key=chosen.keys().isdisjoint)
    return [axes | chosen for axes in found if {"x", "y"}.issubset((axes | chosen).values())]


def _is_bare_star_list(columns: _Columns) -> bool:
    """No headings, and a name and three numbers, some of them negative, as in no list of prices."""
    if columns.table.headings or len(columns.values) < 4 or any(columns.values[4:]):
        return False
    numbers = [cells.number(text, ".") for column in columns.values[1:4] for text in column]
    return None not in numbers and min(filter(None, numbers), default=0) < 0


def _whole_squares(columns: _Columns, among_stars: bool, hexes: bool) -> Iterator[Guess]:
    """A star's spectral type, such as G2, looks like a square."""
    for index in columns.holding(cells.square, "square"):
        heading = columns.table.heading(index)
        said = index in columns.chosen or names_a_place(heading)
        spectral = not said and all(map(_SPECTRAL_TYPE.match, filter(cells.square, columns.values[index])))
        if not among_stars or (columns.is_full(index) and not spectral):
            doubt = f"{titled(columns.table, index)} is taken for squares, but may hold spectral types."
            yield Guess({index: "square"}, doubt=doubt if heading and not said and (spectral or hexes) else "")


def _split_squares(columns: _Columns, among_stars: bool, hexes: bool) -> Iterator[Guess]:
    """A letter and a number, or two numbers that are headed as a square's column and row."""
    numbers = columns.holding(cells.grid_number, "row")

    def numbers_headed(*fields: str) -> list[int]:
        return [index for index in columns.headed(*fields) if index in numbers]

    for letter in columns.holding(cells.grid_letter, "column"):
        field = columns.meanings[letter].field
        if field in PLACING and (rows := numbers_headed("row", "y", "column", "x")):
            yield Guess({letter: "column", min(rows, key=lambda row: abs(row - letter - 0.5)): "row"})
        elif letter + 1 in numbers and not among_stars and field in ("", *PLACING):
            pair = " and ".join(titled(columns.table, index) for index in (letter, letter + 1))
            doubt = f"{pair} are taken for a square's letter and number, but nothing says that they are."
            is_weak = hexes or (columns.table.heading(letter) and not names_a_place(columns.table.heading(letter)))
            yield Guess({letter: "column", letter + 1: "row"}, doubt=doubt if is_weak and not field else "")
    if (across := numbers_headed("column")) and (down := numbers_headed("row")):
        yield Guess({across[0]: "column", down[0]: "row"})


def _completed(columns: _Columns, placing: Reading) -> Reading:
    """Every other column, given those that place a system. Each rule takes from what those before it have left."""
    reading, placed = dict(placing), bool(placing)
    of_lanes = not placed and bool(columns.table.lines or columns.headed("stops", "from", "lane"))

    def take_first(field: str, candidates: Iterable[int]) -> None:
        index = next((index for index in candidates if index not in reading), None)
        if index is not None and field not in reading.values():
            reading[index] = field

    for index in [] if of_lanes else columns.holding(cells.region, "region")[:1]:
        take_first("region" if _is_only_of_regions(columns, index) else "within", [index])
    take_first("region", columns.headed("region"))
    _take_by_heading(columns, reading, placed)
    reading |= dict.fromkeys(_names(columns, reading, placed), "name")
    reading |= dict.fromkeys(filter(columns.table.marked.__contains__, columns.unused(reading)), "status")
    if of_lanes:
        take_first("kind", (index for index in columns.meanings if columns.passes(index, cells.lane_kind)))
    if placed and not columns.headed("name", "square", "sector", "catalogue"):
        take_first("sector", filter(columns.is_wordy, columns.meanings))
    return reading


def _is_only_of_regions(columns: _Columns, index: int) -> bool:
    """So an unknown name in it is a region of the GM's own, and not a sector or a parent."""
    if columns.table.heading(index):
        return index in columns.headed("region")
    return columns.passes(index, region_named)


def _take_by_heading(columns: _Columns, reading: Reading, placed: bool) -> None:
    """The best heading for each field, and every heading of secrecy."""
    for index in sorted(columns.unused(reading), key=columns.meanings.__getitem__):
        field = columns.meanings[index].field
        if placed and columns.table.heading(index).lower() in ("planets", "worlds") and columns.is_full(index):
            reading[index] = "aliases" if columns.headed("name") else "name"
        elif field == "catalogue":
            if "z" in reading.values():
                reading[index] = field
        elif field in SECRETS or field not in {"", "name", *PLACING, *reading.values()}:
            reading[index] = field


def _names(columns: _Columns, reading: Reading, placed: bool) -> list[int]:
    """Those so headed, the most like names first. If none holds words, the most varied column that does."""
    names = [index for index in columns.headed("name") if index not in reading]
    if placed and {"name", "catalogue"}.isdisjoint(reading.values()) and not any(map(columns.is_wordy, names)):
        wordy = filter(columns.is_wordy, filter(columns.is_full, columns.unused(reading)))
        names = sorted(wordy, key=lambda index: -round(columns.variety(index) * 4))[:1] + names
    return sorted(names, key=lambda index: not columns.is_wordy(index) or columns.variety(index) < 0.5)
