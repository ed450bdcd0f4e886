"""Writing an adventure as a file that a GM can read and edit."""

import zipfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from navicomputer.engine.model.adventure import MOST_ENTRIES, Adventure
from navicomputer.engine.model.incidents import Delay, Incident
from navicomputer.engine.model.planned import Check, Choice, Scene
from navicomputer.frozen import Frozen
from navicomputer.gametime import duration
from navicomputer.marks import picture_id
from navicomputer.refusal import Refusal
from navicomputer.slices import Sliced
from navicomputer.storage.adventures.files import LARGEST_TEXT, LARGEST_WHOLE, MEGABYTE
from navicomputer.storage.writing import replacing, write_file

_FIRST_KEYS = ("name", "when", "at", "to")
_LONGEST_LIST = 110
"""Characters on one line."""


def picture_name(image: bytes) -> str:
    digest = picture_id(image).partition(":")[2]
    return f"pictures/{digest}.{'png' if image[1:4] == b'PNG' else 'jpg'}"


def writing_adventure(path: Path, adventure: Adventure, picture: Callable[[str], bytes | None]) -> Sliced[None]:
    """With pictures, it must be a zip."""
    zipped, images = path.suffix.lower() == ".zip", dict[str, bytes]()
    if adventure.pictures and not zipped:
        raise Refusal("This adventure has pictures, so its name must end in .zip.")
    for table, most in MOST_ENTRIES.items():
        if len(getattr(adventure, table)) > most:
            raise Refusal(f"An adventure holds {most:,} {table} at most.")
    for table, _, key in adventure.pictures:
        if not (image := picture(key)):
            raise Refusal(f"A picture among the {table} has been lost. Replace or remove it first.")
        images[key] = image
        yield
    parts = ["# A Navicomputer adventure. It holds the GM's secrets."]
    for part in _parts(adventure, {key: picture_name(image) for key, image in images.items()}):
        parts.append(part)
        yield
    text = "\n".join(parts).encode()
    for size, largest in ((len(text), LARGEST_TEXT), (len(text) + sum(map(len, images.values())), LARGEST_WHOLE)):
        if size > largest:
            raise Refusal(f"This adventure is over {largest // MEGABYTE} MB, and could not be imported.")
    if not zipped:
        write_file(path, text)
        return
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr("adventure.toml", text, zipfile.ZIP_DEFLATED)
        for image in images.values():
            archive.writestr(picture_name(image), image)
            yield


def _parts(adventure: Adventure, names: Mapping[str, str]) -> Iterator[str]:
    yield _lines(adventure.model_dump(exclude={*MOST_ENTRIES, "calendar", "map"}, exclude_defaults=True))
    for table, value in adventure:
        if isinstance(value, Frozen):
            yield f"[{table}]\n{_lines(_values(value, names))}"
        elif table in MOST_ENTRIES:
            yield from (f"[[{table}]]\n{_lines(_values(entry, names))}" for entry in value)


def _values(entry: Frozen, names: Mapping[str, str]) -> dict[str, Any]:
    values = entry.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    if "picture" in values:
        values["picture"] = names[values["picture"]]
    if isinstance(entry, Incident | Choice) and entry.effects:
        values["effects"] = list(map(_effect, entry.effects))
    if isinstance(entry, Scene) and entry.choices:
        values["choices"] = [_values(choice, names) for choice in entry.choices]
    if isinstance(entry, Choice) and entry.check:
        values["check"] = _values(entry.check, names)
    if isinstance(entry, Check):
        values |= {key: list(map(_effect, it)) for key, it in (("pass", entry.passed), ("fail", entry.failed)) if it}
    first = _FIRST_KEYS[: 1 if "from" in values else None]
    return {key: values[key] for key in first if key in values} | values


def _effect(effect: Frozen) -> dict[str, Any]:
    time = {"time": duration(effect.time, units=4)} if isinstance(effect, Delay) else {}
    return effect.model_dump(include={"kind"}) | effect.saved() | time


def _lines(values: Mapping[str, Any]) -> str:
    table = tomlkit.table()
    for key, value in values.items():
        table[key] = item = _inline(value)
        if isinstance(value, list) and isinstance(next(iter(value), None), dict):
            item.multiline(len(item.as_string()) > _LONGEST_LIST)
    return table.as_string()


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    # tomlkit writes the escape character in a way that Python's reader refuses.
    return value.replace("\x1b", "") if isinstance(value, str) else value
