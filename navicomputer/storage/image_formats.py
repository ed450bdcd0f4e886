"""What an image file's structure says, with no decoding: which bytes are its pixels, and whether they are all there."""

import re
from collections.abc import Iterator

_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8"
_PNG_PIXELS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd8-\xfe]")
_JPEG_END, _JPEG_SCAN, _JPEG_FIRST_NOTE = 0xD9, 0xDA, 0xE0
_JPEG_COLOUR_MODELS = (b"\xff\xe0\x00\x10JFIF\0", b"\xff\xee\x00\x0eAdobe")
"""A decoder needs these two notes. At these lengths they have no room for text or a thumbnail."""
_GIF_EXTENSION, _GIF_FRAME = 0x21, 0x2C
_BMP_RUN_LENGTHS = (1, 2)
_BMP_OLDEST_HEADER = 12


def only_pixels(image: bytes) -> bytes | None:
    """A PNG or JPEG without its text, thumbnail, profile or anything else. None for another kind, or one cut short."""
    try:
        if image.startswith(_PNG):
            return b"".join(_png_pixels(image))
        return b"".join(_jpeg_pixels(image)) if image.startswith(_JPEG) else None
    except IndexError:
        return None


def is_cut_short(image: bytes) -> bool:
    """Qt would fill in what is missing from a JPEG, a GIF or a BMP, and report nothing."""
    try:
        if image.startswith(b"GIF"):
            return _gif_frame_end(image) > len(image)
        if image.startswith(b"BM"):
            return _bmp_end(image) > len(image)
    except IndexError:
        return True
    return image.startswith((_PNG, _JPEG)) and only_pixels(image) is None


def _png_pixels(image: bytes) -> Iterator[bytes]:
    yield _PNG
    start, kind = len(_PNG), b""
    while kind != b"IEND":
        kind, end = image[start + 4 : start + 8], start + 12 + int.from_bytes(image[start : start + 4])
        if end > len(image):
            raise IndexError
        if kind in _PNG_PIXELS:
            yield image[start:end]
        start = end


def _jpeg_pixels(image: bytes) -> Iterator[bytes]:
    """Segments are stepped over by their lengths, since a camera's thumbnail is a whole JPEG inside one."""
    yield _JPEG
    end, in_scan = len(_JPEG), False
    while marker := _JPEG_MARKER.search(image, end):
        start, kind = marker.start(), marker[0][1]
        if in_scan:
            yield image[end:start]
        if kind == _JPEG_END:
            yield marker[0]
            return
        end, in_scan = start + 2 + int.from_bytes(image[start + 2 : start + 4]), kind == _JPEG_SCAN
        if kind < _JPEG_FIRST_NOTE or image.startswith(_JPEG_COLOUR_MODELS, start):
            yield image[start:end]
    raise IndexError


def _gif_frame_end(image: bytes) -> int:
    """Of the first frame, which is the one that is kept."""

    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    def after_blocks(at: int) -> int:
        while image[at]:
            at += image[at] + 1
        return at + 1

    at = 13 + palette(image[10])
    while image[at] != _GIF_FRAME:
        at = after_blocks(at + 2) if image[at] == _GIF_EXTENSION else at + 1
    return after_blocks(at + 11 + palette(image[at + 9]))


def _bmp_end(image: bytes) -> int:
    def number(start: int, size: int = 4) -> int:
        return abs(int.from_bytes(image[start : start + size], "little", signed=True))

    if number(14) == _BMP_OLDEST_HEADER:
        width, height, depth = number(18, 2), number(20, 2), number(24, 2)
    elif number(30) in _BMP_RUN_LENGTHS:
        return number(10) + number(34)
    else:
        width, height, depth = number(18), number(22), number(28, 2)
    return number(10) + (width * depth + 31) // 32 * 4 * height
