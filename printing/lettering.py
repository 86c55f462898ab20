"""Text as dots, in the 12 by 24 cells of a receipt printer's font."""

from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from printing import typefaces
from printing.layout import width_of

CELL_WIDTH, CELL_HEIGHT = 12, 24
_FINE = 2  # drawn at double size, then fitted, which suits wide and tall text alike


@lru_cache(maxsize=2048)
def lettering(text: str, bold: bool, inverse: bool, wide: bool, tall: bool) -> Image.Image:
    """Grey dots on white. The picture is shared, so do not draw on it."""
    cells = max(width_of(text), 1)
    picture = Image.new("L", (cells * CELL_WIDTH * _FINE, CELL_HEIGHT * _FINE), 255)
    font = _font(typefaces.MONO_BOLD if bold else typefaces.MONO)
    ImageDraw.Draw(picture).text((0, 19 * _FINE), text, font=font, fill=0, anchor="ls")
    size = (cells * CELL_WIDTH * (1 + wide), CELL_HEIGHT * (1 + tall))
    fitted = picture.resize(size, Image.Resampling.LANCZOS)
    return ImageOps.invert(fitted) if inverse else fitted


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 20 * _FINE)
