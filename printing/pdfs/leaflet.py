"""A leaflet for the public, as a PDF: a banner, some paragraphs, and small tables in columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO

from reportlab import platypus
from reportlab.lib import colors
from reportlab.lib.pagesizes import letter
from reportlab.pdfgen.canvas import Canvas

from printing.layout import harmless
from printing.pdfs.flowables import table_of, words
from printing.pdfs.palette import GRAY, INK
from printing.sheet import TextTable

_PAGE_WIDTH, _PAGE_HEIGHT = letter
_MARGIN, _GUTTER, _BANNER = 36, 16, 64
_WIDTH = _PAGE_WIDTH - 2 * _MARGIN
_COLUMN = (_WIDTH - _GUTTER) / 2
_GOLD = colors.HexColor("#f2bd4b")


@dataclass(frozen=True)
class Section:
    """Each after the first starts a page."""

    heading: str
    paragraphs: tuple[str, ...] = ()
    tables: tuple[TextTable, ...] = ()


@dataclass(frozen=True)
class Leaflet:
    house: str
    title: str
    stamp: str
    sections: tuple[Section, ...]
    footer: str


def render_leaflet(leaflet: Leaflet) -> bytes:
    output = BytesIO()
    height = _PAGE_HEIGHT - _BANNER - 16 - 52
    frames = [platypus.Frame(_MARGIN + side * (_COLUMN + _GUTTER), 52, _COLUMN, height, 0, 0, 0, 0) for side in (0, 1)]
    page = platypus.PageTemplate(frames=frames, onPage=partial(_draw_banner_and_footer, leaflet))
    title = harmless(f"{leaflet.house}: {leaflet.title}")
    platypus.BaseDocTemplate(output, pagesize=letter, pageTemplates=[page], title=title).build(list(_story(leaflet)))
    return output.getvalue()


def _story(leaflet: Leaflet) -> Iterator[platypus.Flowable]:
    for place, section in enumerate(leaflet.sections):
        if place:
            yield platypus.PageBreak()
        yield words(section.heading, 13, bold=True)
        for paragraph in section.paragraphs:
            yield platypus.Spacer(0, 5)
            yield words(paragraph, 9)
        for table in section.tables:
            heading = [platypus.Spacer(0, 10), words(table.title, 9.5, bold=True), platypus.Spacer(0, 2)]
            yield platypus.KeepTogether([*heading, table_of(table, _COLUMN, size=7, padding=2.5)])


def _draw_banner_and_footer(leaflet: Leaflet, canvas: Canvas, _: platypus.BaseDocTemplate) -> None:
    canvas.saveState()
    canvas.setFillColor(INK)
    canvas.rect(0, _PAGE_HEIGHT - _BANNER, _PAGE_WIDTH, _BANNER, stroke=0, fill=1)
    title = f"{leaflet.title}   {leaflet.stamp}".strip()
    for paragraph, top in (
        (words(title, 20, bold=True, color=_GOLD), _PAGE_HEIGHT - 12),
        (words(leaflet.house, 8.5 if len(leaflet.house) > 40 else 11, color=colors.white), _PAGE_HEIGHT - 40),
        (words(leaflet.footer, 7, color=GRAY), 44),
    ):
        paragraph.drawOn(canvas, _MARGIN, top - paragraph.wrap(_WIDTH, _BANNER)[1])
    canvas.restoreState()
