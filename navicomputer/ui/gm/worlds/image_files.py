"""From an image file of any size to one that is fit to keep in a campaign."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter

from navicomputer.refusal import Refusal
from navicomputer.slices import on_a_thread
from navicomputer.storage.image_formats import is_cut_short, only_pixels

T = TypeVar("T")
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".webp")
KINDS = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
SCENE, PORTRAIT, MAP = 1600, 800, 4096
"""The longest side that is kept, in pixels."""
MOST_MEGABYTES, MOST_MEGAPIXELS = 50, 64
_FORMATS = (b"png", b"jpeg", b"gif", b"bmp", b"webp")
_MOST_BYTES_A_PIXEL = 8
_OPAQUE = 254
"""Some image generators write their prompt in the lowest bit of the opacity."""


def fitted(path: Path, longest: int) -> bytes:
    return fitted_image(path.name, _contents(path), longest)


def fitted_image(name: str, data: bytes, longest: int) -> bytes:
    """Only its pixels: in sRGB, the right way up, and no longer than that on either side."""
    if is_cut_short(data):
        raise Refusal(f"{name} is damaged or cut short.")
    QImageReader.setAllocationLimit(MOST_MEGAPIXELS * _MOST_BYTES_A_PIXEL)
    source = QBuffer()
    source.setData(QByteArray(data))
    reader = QImageReader(source)
    kind, size = bytes(reader.format().data()), reader.size()
    if kind not in _FORMATS:
        raise Refusal(f"{name} is not a picture that can be read. Use PNG or JPEG.")
    if size.width() * size.height() > MOST_MEGAPIXELS * 10**6:
        pixels = f"{size.width():,} by {size.height():,} pixels"
        raise Refusal(f"{name} is {pixels}, and a picture may have {MOST_MEGAPIXELS} million. Scale it down first.")
    if max(size.width(), size.height()) > longest:
        smaller = size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))
    reader.setAutoTransform(True)
    if (image := reader.read()).isNull() or not (kept := only_pixels(_encoded(image))):
        raise Refusal(f"{name} is damaged or cut short.")
    return kept


def _encoded(image: QImage) -> bytes:
    see_through = image.hasAlphaChannel() and _has_clear_pixels(image)
    layout = QImage.Format.Format_ARGB32 if see_through else QImage.Format.Format_RGB32
    # Qt gives no image if there is no profile, or one that doesn't suit the pixels.
    in_srgb = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb), layout)
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(file, b"png" if see_through else b"jpeg")
    writer.setQuality(-1 if see_through else 88)
    writer.write(image.convertToFormat(layout) if in_srgb.isNull() else in_srgb)
    return bytes(file.data().data())


def _has_clear_pixels(image: QImage) -> bool:
    alpha = image.convertToFormat(QImage.Format.Format_Alpha8)
    rows = np.frombuffer(alpha.constBits(), np.uint8).reshape(alpha.height(), -1)
    return bool(rows[:, : alpha.width()].min() < _OPAQUE)


def _contents(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Refusal(f"There is no picture at {path}.")
        if (megabytes := path.stat().st_size / 10**6) > MOST_MEGABYTES:
            raise Refusal(f"{path.name} is {megabytes:,.0f} MB, and a picture may be {MOST_MEGABYTES} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"Can't read {path.name}: {error.strerror}.") from error


def decoded(image_file: bytes, size: QSize | None = None) -> QImage:
    """Unlike the methods of QImage, a reader lets other threads run."""
    source = QBuffer()
    source.setData(QByteArray(image_file))
    reader = QImageReader(source)
    reader.setScaledSize(size or QSize())
    return reader.read()


def off_thread(work: Callable[[], T], then: Callable[[T], object]) -> Generator[None, None, None]:
    """For a `FileTask`. Qt decodes an image in one call, which can't be sliced, and leaves Python free meanwhile."""
    then((yield from on_a_thread(work)))


def halvings(image_file: bytes) -> list[QImage]:
    """The image, and ever smaller copies of it."""
    sizes = [decoded(image_file)]
    while sizes[-1].width() > 600:
        sizes.append(decoded(image_file, sizes[-1].size() * 0.5))
    return sizes
