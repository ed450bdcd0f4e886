"""Putting an entry's keys and words as its model spells them: `Kind = "Drop_Out"` is `kind = "drop out"`."""

import datetime
from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from navicomputer.engine.model.adventure import Mistake

_SHORT_WORDS = {"go": "go there", "follow": "follow the crew"}
_DATE_KEYS = ("date", "today")


def respelt(hint: Any, value: Any) -> Any:
    """Whatever is not understood is left as it is, for the model to refuse."""
    if isinstance(value, list):
        return [respelt(hint, each) for each in value]
    if isinstance(value, str) and (words := _words(hint)):
        return words.get(_SHORT_WORDS.get(_plain(value), _plain(value)), value)
    if not isinstance(value, dict) or not (model := model_for(hint, value)):
        return value
    hints = hints_of(model)
    return {
        key: _date(each) if key in _DATE_KEYS else respelt(hints.get(key), each)
        for key, each in with_keys_of(model, value).items()
    }


def with_keys_of(model: type[BaseModel], values: dict[str, Any]) -> dict[str, Any]:
    keys, found = {_plain(key): key for key in hints_of(model)}, {}
    for written, value in values.items():
        if (key := keys.get(_plain(written), written)) in found:
            raise Mistake("It is given twice, in different spellings.", key=key)
        found[key] = value
    return found


@cache
def hints_of(model: type[BaseModel]) -> dict[str, Any]:
    """By the keys of the file."""
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def model_for(hint: Any, values: dict[str, Any]) -> type[BaseModel] | None:
    """Where there are several, as for an effect, its `kind` says which."""
    models = [each for each in _parts(hint) if isinstance(each, type) and issubclass(each, BaseModel)]
    if len(models) == 1:
        return models[0]
    kind = next((_plain(str(value)) for key, value in values.items() if _plain(key) == "kind"), "")
    return next((model for model in models if kind in _words(hints_of(model).get("kind"))), None)


def _plain(word: str) -> str:
    return " ".join(word.casefold().replace("_", " ").replace("-", " ").split())


def _parts(hint: Any) -> Iterator[Any]:
    yield hint
    for each in () if get_origin(hint) is Literal else get_args(hint):
        yield from _parts(each)


def _words(hint: Any) -> dict[str, str]:
    words: list[str] = []
    for part in _parts(hint):
        if get_origin(part) is Literal:
            words += get_args(part)
        elif isinstance(part, type) and issubclass(part, Enum):
            words += (each.value for each in part)
    return {_plain(word): word for word in words}


def _date(value: Any) -> Any:
    """TOML's own dates and times, and a bare number, are read as if they had been in quotes."""
    if isinstance(value, datetime.datetime | datetime.time):
        return str(value.replace(microsecond=0, tzinfo=None))
    return str(value) if isinstance(value, datetime.date) or type(value) is int else value
