"""Of an image file, a campaign keeps the pixels, in sRGB, and nothing else. Pillow makes the files and reads them."""

import random
import shutil
import struct
import zlib
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin
from PySide6.QtGui import QColorSpace

from navicomputer.refusal import Refusal
from navicomputer.storage import picture_table
from navicomputer.storage.adventures.writing import picture_name
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.database import connect
from navicomputer.ui.gm.story.sharing import _fit_to_keep
from navicomputer.ui.gm.worlds.image_files import fitted_image
from tests.storage.fixtures import FOLDER

pytestmark = pytest.mark.usefixtures("qapp")
SECRET = b"the senator is the traitor"


def noise(mode="RGB", size=(61, 47)):
    return Image.frombytes("RGBA", size, random.Random(1).randbytes(size[0] * size[1] * 4)).convert(mode)


def as_file(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def read(data):
    return Image.open(BytesIO(data))


def with_text(kind):
    words, exif = PngImagePlugin.PngInfo(), Image.Exif()
    words.add_text("parameters", SECRET.decode())
    words.add_text("workflow", SECRET.decode() * 9, zip=True)
    exif[0x010E] = SECRET.decode()
    mode, options = {
        "png": ("RGB", {"pnginfo": words, "exif": exif}),
        "png clear": ("RGBA", {"pnginfo": words, "exif": exif}),
        "jpeg": ("RGB", {"comment": SECRET, "exif": exif}),
        "jpeg progressive": ("RGB", {"comment": SECRET, "progressive": True, "restart_marker_rows": 1}),
        "jpeg for print": ("CMYK", {"comment": SECRET}),
        "gif": ("P", {"comment": SECRET}),
    }[kind]
    return as_file(noise(mode), kind.split()[0], **options) + SECRET


def has_text(data):
    return SECRET in data or any(not key.startswith(("jfif", "dpi", "adobe", "progressi")) for key in read(data).info)


KEPT_KINDS = ["png", "png clear", "jpeg", "jpeg progressive", "jpeg for print"]


@pytest.mark.parametrize("kind", [*KEPT_KINDS, "gif"])
def test_no_text_is_kept_from_a_file_or_from_an_exported_adventure(kind):
    data = with_text(kind)
    assert not has_text(fitted_image("a", data, 800))
    assert not has_text(_fit_to_keep(picture_name(data), data, 800))


def test_a_prompt_in_the_lowest_bit_of_the_opacity_is_not_kept():
    image = noise()
    image.putalpha(noise("L").point(lambda value: 254 + value % 2))
    assert read(fitted_image("a", as_file(image, "png"), 800)).mode == "RGB"


@pytest.mark.parametrize("read_only", [False, True])
def test_pictures_that_are_already_stored_lose_their_text_and_no_pixel(tmp_path, read_only):
    path = shutil.copy(FOLDER / "format-2" / "d20.navi", tmp_path / "old.navi")
    stored = {f"picture:{number:024}": with_text(kind) for number, kind in enumerate(KEPT_KINDS)}
    with closing(connect(path)) as database:
        picture_table.write(database, stored.items())
    with closing(open_campaign(path, read_only=read_only)) as campaign:
        for picture, before in stored.items():
            after = campaign.archive.picture(picture)
            assert not has_text(after)
            assert read(after).tobytes() == read(before).tobytes()
    assert read_only or SECRET not in path.read_bytes()


@pytest.mark.parametrize(
    ("kind", "mode"), [("png", "RGB"), ("png", "RGBA"), ("png", "P"), ("png", "L"), ("jpeg", "RGB")]
)
def test_a_colour_profile_is_applied(kind, mode):
    """Half of full light is 188 in sRGB."""
    space = QColorSpace(QColorSpace.NamedColorSpace.SRgbLinear)
    if mode == "L":
        space = QColorSpace(space.whitePoint(), QColorSpace.TransferFunction.Linear)
    image = Image.new("RGBA", (40, 40), (128, 128, 128, 200)).convert("RGBA" if mode == "RGBA" else "RGB")
    image = image.quantize() if mode == "P" else image.convert(mode)
    kept = read(fitted_image("a", as_file(image, kind, icc_profile=space.iccProfile().data()), 20))
    assert kept.convert("RGB").getpixel((9, 9)) == pytest.approx((188, 188, 188), abs=2)


def from_a_camera():
    """With a thumbnail before the picture."""
    thumbnail = as_file(noise(size=(8, 8)), "jpeg")
    whole = as_file(noise(), "jpeg")
    return whole[:2] + b"\xff\xe1" + (len(thumbnail) + 8).to_bytes(2) + b"Exif\0\0" + thumbnail + whole[2:]


WHOLE = {
    "camera": from_a_camera,
    "progressive": lambda: as_file(noise(), "jpeg", progressive=True),
    "gif": lambda: as_file(noise("P"), "gif", comment=b"Words, and a comma"),
    "bmp": lambda: as_file(noise(), "bmp"),
    "bmp of two colours": lambda: as_file(noise("1"), "bmp"),
    "png": lambda: as_file(noise(), "png"),
}


@pytest.mark.parametrize("kind", WHOLE)
def test_a_file_is_refused_wherever_it_is_cut_and_read_whatever_follows_it(kind):
    data = WHOLE[kind]()
    for tail in (b"", b"\xff\xd8\xff\xda and a film"):
        assert read(fitted_image("a", data + tail, 800)).size == (61, 47)
    for length in range(40, len(data) - 4, 37):
        with pytest.raises(Refusal, match="cut short"):
            fitted_image("a", data[:length], 800)


def test_a_large_png_of_16_bits_is_read():
    def chunk(kind, content):
        return len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)

    side, packer = 6000, zlib.compressobj(1)
    rows = b"".join(packer.compress(b"\0" + b"\x80" * 6 * side) for _ in range(side)) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 16, 2, 0, 0, 0))
    kept = read(fitted_image("a", b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b""), 800))
    assert (kept.size, kept.getpixel((9, 9))) == ((800, 800), (128, 128, 128))
