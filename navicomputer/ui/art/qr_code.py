"""A link as a QR code."""

from functools import lru_cache
from io import BytesIO

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter


def paint_qr_code(painter: QPainter, area: QRectF, link: str) -> None:
    """Black on white, whatever the theme, since not every phone reads it otherwise."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawImage(area, _image(link))
    painter.restore()


@lru_cache(maxsize=1)
def _image(link: str) -> QImage:
    import segno

    segno.make_qr(link, mask=2).save(file := BytesIO(), kind="png")
    return QImage.fromData(file.getvalue())
