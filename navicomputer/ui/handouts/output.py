"""Puts a handout on paper, in a PDF or in a preview. Each is work in slices."""

from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QImage, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from navicomputer.engine.crew.handouts import Handout
from navicomputer.refusal import Refusal
from navicomputer.slices import Sliced
from navicomputer.storage.writing import write_file
from navicomputer.ui.handouts.ink import PER_INCH
from navicomputer.ui.handouts.pages import Pages

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_ON_LETTER = ("US", "CA", "MX", "PH", "CL", "CO", "CR", "GT", "PA", "PR", "VE")


def usual_paper() -> str:
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _ON_LETTER else "a4"


def save_pdf(handout: Handout, picture: bytes | None, paper: str, path: Path) -> Sliced[None]:
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle(handout.title)
    writer.setCreator("Navicomputer")
    writer.setResolution(PER_INCH)
    writer.setPageLayout(QPageLayout(QPageSize(PAPERS[paper]), QPageLayout.Orientation.Portrait, QMarginsF()))
    yield from print_on(writer, handout, picture)
    # Qt 6.8.0, the last for Arm, leaves the document's information unclosed. The mend must keep its length.
    write_file(path, bytes(content.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped /False>>\n", 1))


def print_on(device: QPagedPaintDevice, handout: Handout, picture: bytes | None) -> Sliced[None]:
    """The device's origin must be the corner of the paper. Any paper is filled as if it were about as large as A4."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer can't be reached. Save the handout as a PDF, and print that.")
    try:
        pixels = QSizeF(device.pageLayout().fullRectPixels(device.logicalDpiX()).size())
        with closing(_pages(painter, pixels, handout, picture).draw()) as drawing:
            for turning in drawing:
                if turning:
                    device.newPage()
                yield
    finally:
        painter.end()


def first_page(handout: Handout, picture: bytes | None, paper: str, height: int) -> Sliced[QImage]:
    size = QPageSize(PAPERS[paper]).sizePoints().scaled(height, height, Qt.AspectRatioMode.KeepAspectRatio)
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter, closing(_pages(painter, QSizeF(size), handout, picture).draw()) as drawing:
        for turning in drawing:
            if turning:
                break
            yield
    return image


def _pages(painter: QPainter, pixels: QSizeF, handout: Handout, picture: bytes | None) -> Pages:
    scale = min(pixels.width(), pixels.height()) / (8.27 * PER_INCH)
    painter.scale(scale, scale)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    return Pages(painter, pixels * (1 / scale), handout, QImage.fromData(picture) if picture else None)
