"""Text as reportlab markup, in fonts that have its letters."""

import threading
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.textobject import PDFTextObject

from printing import typefaces
from printing.layout import harmless

_borrowings = count(1)
_reading = threading.Lock()  # an opened font is read as it is needed, from one position


@cache
def font_name(*, bold: bool) -> str:
    path = _usual(bold)
    pdfmetrics.registerFont(TTFont(path.stem, str(path)))
    return path.stem


def marked_up(text: str, *, bold: bool) -> str:
    """For a `Paragraph`, which would read a name's `<` as markup."""
    return "".join(f'<font name="{font}">{escape(part)}</font>' for part, font in font_runs(text, bold))


def text_width(text: str, size: float, *, bold: bool) -> float:
    return sum(pdfmetrics.stringWidth(part, font, size) for part, font in font_runs(text, bold))


def write_text(line: PDFTextObject, text: str, size: float, *, bold: bool) -> None:
    for part, font in font_runs(text, bold):
        line.setFont(font, size)
        line.textOut(part)


def _usual(bold: bool) -> Path:
    return typefaces.SANS_BOLD if bold else typefaces.SANS


def font_runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """Each stretch of the text, and the name of a font that has it."""
    return [
        (part.text, font_name(bold=bold) if part.font == _usual(bold) else _borrow(part) or font_name(bold=bold))
        for part in typefaces.stretches(harmless(text), _usual(bold))
    ]


@cache
def _opened(font: Path) -> tuple[Any, Mapping[int, str], Any]:
    """The font, its glyphs' names and their outlines. Kept, since reading a Chinese font's tables takes a second."""
    from fontTools import ttLib

    source = ttLib.TTFont(BytesIO(font.read_bytes()), fontNumber=typefaces.face_in(font), lazy=True)
    return source, source.getBestCmap(), source.getGlyphSet()


@cache
def _borrow(stretch: typefaces.Stretch) -> str | None:
    """Redraw these letters as a small TrueType font: reportlab cannot embed the PostScript outlines of most others."""
    from fontTools import ttLib
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.recordingPen import DecomposingRecordingPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    name, output = f"Borrowed{next(_borrowings)}", BytesIO()
    try:
        with _reading:
            source, known, outlines = _opened(stretch.font)
            units = source["head"].unitsPerEm
            letters = {code: known.get(code, "blank") for code in map(ord, stretch.text)}
            glyphs = {empty: TTGlyphPen(None).glyph() for empty in (".notdef", "blank")}
            metrics = dict.fromkeys(glyphs, (units // 4, 0))
            for glyph in sorted({*letters.values()} - {"blank"}):
                flat, pen = DecomposingRecordingPen(outlines), TTGlyphPen(None)
                outlines[glyph].draw(flat)
                flat.replay(Cu2QuPen(pen, max_err=1))
                glyphs[glyph], metrics[glyph] = pen.glyph(), source["hmtx"][glyph]
    except (OSError, KeyError, TypeError, ttLib.TTLibError):
        return None  # a damaged font costs the name its letters, and not the manager the report
    builder = FontBuilder(units, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(letters)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=units * 4 // 5, descent=-units // 5)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupOS2(fsType=0)
    builder.setupPost(keepGlyphNames=False)
    builder.save(output)
    pdfmetrics.registerFont(TTFont(name, BytesIO(output.getvalue())))
    return name
