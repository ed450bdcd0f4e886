"""An adventure file as people type it, save it and zip it."""

import re
import unicodedata

import pytest

from navicomputer.slices import finished
from navicomputer.storage.adventures.reading import reading_adventure
from tests.storage.test_adventures import EVERYTHING, fresh, loaded, refusal, zipped

CAFE = '[[dossiers]]\nsystem = "Ryloth"\npicture = "café.png"'


@pytest.fixture
def file(tmp_path):
    def file(text, encoding="utf-8"):
        (path := tmp_path / "a.toml").write_text(text, encoding)
        return path

    return file


@pytest.mark.parametrize(
    "stored", ["café.png".encode(), unicodedata.normalize("NFD", "Café.png").encode(), b"caf\x82.png"]
)
def test_a_picture_is_found_in_a_zip_that_does_not_mark_its_names(tmp_path, stored):
    stand_in = "#" * len(stored)
    path = zipped(tmp_path / "a.zip", {"%%/a.toml": CAFE, f"%%/{stand_in}": b"pixels"})
    folder = b"ab" if b"\x82" in stored else "é".encode()
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), stored).replace(b"%%/", folder + b"/"))
    assert finished(reading_adventure(path, fresh())).pictures == {"café.png": b"pixels"}


def test_a_picture_is_found_in_a_folder_from_a_mac(tmp_path, file):
    (tmp_path / unicodedata.normalize("NFD", "Café.PNG")).write_bytes(b"pixels")
    assert finished(reading_adventure(file(CAFE), fresh())).pictures == {"café.png": b"pixels"}


def test_any_case_does_for_any_word(file):
    text = EVERYTHING.read_text("utf-8") + '[[lanes]]\nname = "Spur"\nkind = "minor"\nstops = ["Ryloth", "Gamor"]'
    plain = loaded(file(text)).state
    words = r'"(Outer Rim|desert|limited|galactic|patrol|follow|pirates|delay|minor)"|\b\w+(?= = )|^\[\[?\w+'
    assert loaded(file(re.sub(words, lambda found: found[0].upper(), text, flags=re.MULTILINE))).state == plain


@pytest.mark.parametrize(
    ("calendar", "date", "meant"),
    [
        ('like = "days"\ntoday = 3', "12", "Day 12, 00:00"),
        ('like = "12 months"\ntoday = 2340-03-01', "2340-04-03", "3 April 2340, 00:00"),
        ('like = "12 months"\ntoday = 2340-03-01', "2340-04-03T08:30:00", "3 April 2340, 08:30"),
        ('like = "galactic"\ntoday = "1 Elona 2 ABY"', "0002-03-05", "5 Selona 2 ABY, 00:00"),
    ],
)
def test_a_date_needs_no_quotes(file, calendar, date, meant):
    events = f'[[events]]\nname = "Dawn"\nwhen = {{ date = {date} }}'
    world = loaded(file(f'[calendar]\n{calendar}\n[[deadlines]]\nname = "Tax"\ndate = {date}\n{events}'))
    assert world.moment(world.state.deadlines[0].due) == world.moment(world.state.planned.events[0].when.date) == meant


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        ('kind = "message", from = "Ossa", text = "Halt."', "effects.from: There is no such key. Did you mean caller?"),
        ('kind = "credits", ammount = 5', "effects.ammount: There is no such key. Did you mean amount?"),
        ('kind = "reveal", name = "Gamor", NAME = "Ryloth"', "name: It is given twice"),
    ],
)
def test_an_effects_unknown_key_is_offered_the_likely_one(file, effect, told):
    text = f'[[events]]\nname = "A hail"\nwhen = {{ into_jump = "1h" }}\neffects = [{{ {effect} }}]'
    assert told in refusal(file(text))


def test_an_encoding_that_is_not_unicode_is_named(file):
    assert "read as windows-1252" in finished(reading_adventure(file('title = "Café"', "cp1252"), fresh())).caution
    assert "read as windows-1252" in refusal(file('[[messages]]\nsystem = "Рилот"\ntext = ""', "cp1251"))
    assert not finished(reading_adventure(file('title = "Café"', "utf-16"), fresh())).caution
