"""Text as dots, in the 12 by 24 cells of a receipt printer's font."""

from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from printing import typefaces
from printing.layout import width_of

CELL_WIDTH, CELL_HEIGHT = 12, 24
_FINE = 2  # drawn at double size, then fitted, which suits wide and tall text alike
_BASELINE = 19 * _FINE


@lru_cache(maxsize=2048)
def lettering(text: str, bold: bool, inverse: bool, wide: bool, tall: bool) -> Image.Image:
    """Gray dots on white. The picture is shared, so do not draw on it."""
    cells = max(width_of(text), 1)
    picture = Image.new("L", (cells * CELL_WIDTH * _FINE, CELL_HEIGHT * _FINE), 255)
    usual, left = typefaces.MONO_BOLD if bold else typefaces.MONO, 0
    for stretch in typefaces.stretches(text, usual):
        room = width_of(stretch.text) * CELL_WIDTH * _FINE
        if stretch.font == usual:
            ImageDraw.Draw(picture).text((left, _BASELINE), stretch.text, font=_font(usual, 20), fill=0, anchor="ls")
        elif room:
            picture.paste(_borrowed(stretch, room, bold), (left, 0))
        left += room
    size = (cells * CELL_WIDTH * (1 + wide), CELL_HEIGHT * (1 + tall))
    fitted = picture.resize(size, Image.Resampling.LANCZOS)
    return ImageOps.invert(fitted) if inverse else fitted


def _borrowed(stretch: typefaces.Stretch, room: int, bold: bool) -> Image.Image:
    """Another font's letters do not keep to the cells, so they are centered or squeezed. Chinese fills its own."""
    font = _font(stretch.font, 22)
    natural = int(font.getlength(stretch.text)) + 2
    width = natural if width_of(stretch.text) == 2 * len(stretch.text) else max(natural, room)
    picture = Image.new("L", (width, CELL_HEIGHT * _FINE), 255)
    ImageDraw.Draw(picture).text((width / 2, _BASELINE + 2), stretch.text, 0, font, "ms", stroke_width=int(bold))
    return picture.resize((room, picture.height), Image.Resampling.LANCZOS)


@cache
def _font(path: Path, dots: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, dots * _FINE, typefaces.face_in(path))
