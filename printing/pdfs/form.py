"""A small form, as a PDF of one, two or four to a page, with marks to cut along."""

from dataclasses import dataclass
from io import BytesIO

from reportlab.lib import colors, pagesizes
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from printing.layout import harmless
from printing.pdfs.fonts import text_width, write_text

PAPERS = {"letter": pagesizes.letter, "a4": pagesizes.A4}
_MARGIN, _CUT_MARK = 7 * mm, 9 * mm  # few printers reach nearer the edge
_DIGIT_HEIGHT = 0.73

Box = tuple[float, float, float, float]  # x, y, width and height, from the top left


@dataclass(frozen=True)
class Shape:
    """A rectangle: filled, or ruled with a line of this width. A tone of 1 is black."""

    place: Box
    tone: float = 1
    line: float = 0


@dataclass(frozen=True)
class Wording:
    """One line in the middle of its place, or at its left, made smaller if it must be."""

    place: Box
    text: str
    size: float
    tone: float = 1
    bold: bool = True
    centered: bool = True


@dataclass(frozen=True)
class Form:
    title: str
    width: float
    height: float
    parts: tuple[Shape | Wording, ...]


@dataclass(frozen=True)
class Imposition:
    """In points."""

    page: tuple[float, float]
    across: int
    down: int
    scale: float

    @property
    def piece(self) -> tuple[float, float]:
        return self.page[0] / self.across, self.page[1] / self.down


def impose(width: float, height: float, paper: str, per_page: int) -> Imposition:
    """Whichever way round makes the form largest."""
    ways = (
        Imposition((w, h), across, down, min((w / across - 2 * _MARGIN) / width, (h / down - 2 * _MARGIN) / height))
        for w, h in (PAPERS[paper], PAPERS[paper][::-1])
        for across, down in ((1, 1), (1, 2), (2, 1), (2, 2))
        if across * down == per_page
    )
    return max(ways, key=lambda way: way.scale)


def render_form(form: Form, paper: str, per_page: int) -> bytes:
    output, sheet = BytesIO(), impose(form.width, form.height, paper, per_page)
    canvas, (wide, high) = Canvas(output, sheet.page), sheet.piece
    canvas.setTitle(harmless(form.title))
    for place in range(per_page):
        down, across = divmod(place, sheet.across)
        left = (across + 0.5) * wide - form.width * sheet.scale / 2
        top = sheet.page[1] - (down + 0.5) * high + form.height * sheet.scale / 2
        for part in form.parts:
            x, y, width, height = (length * sheet.scale for length in part.place)
            _draw(canvas, part, (left + x, top - y - height, width, height), sheet.scale)
    _mark_cuts(canvas, sheet)
    canvas.save()
    return output.getvalue()


def _draw(canvas: Canvas, part: Shape | Wording, place: Box, scale: float) -> None:
    x, y, width, height = place
    canvas.setFillGray(1 - part.tone)
    if isinstance(part, Shape):
        canvas.setStrokeGray(1 - part.tone)
        canvas.setLineWidth(part.line * scale or 0.2)  # a hairline closes the seam between two fills
        canvas.rect(x, y, width, height, stroke=1, fill=not part.line)
    elif natural := text_width(part.text, 1, bold=part.bold):
        size = min(part.size * scale, width / natural)
        text = canvas.beginText(
            x + ((width - natural * size) / 2 if part.centered else 0), y + (height - size * _DIGIT_HEIGHT) / 2
        )
        write_text(text, part.text, size, bold=part.bold)
        canvas.drawText(text)


def _mark_cuts(canvas: Canvas, sheet: Imposition) -> None:
    (width, height), (x, y) = sheet.page, sheet.piece
    canvas.setStrokeColor(colors.gray)
    canvas.setLineWidth(0.4)
    if sheet.across > 1:
        canvas.lines([(x, at - _CUT_MARK, x, at + _CUT_MARK) for at in (0, height / 2, height)])
    if sheet.down > 1:
        canvas.lines([(at - _CUT_MARK, y, at + _CUT_MARK, y) for at in (0, width / 2, width)])
