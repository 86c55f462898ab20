"""A document as ESC/POS bytes. Importing this takes half a second, so do it off the GUI thread."""

import contextlib
import logging
import re
import shutil
from os import environ

from PIL import Image, ImageOps

from printing.document import Document, Qr
from printing.layout import Line, lay_out
from printing.lettering import lettering
from printing.qr_picture import DOTS_A_MODULE, qr_picture

_handlers = logging.root.handlers[:]
from escpos import capabilities  # noqa: E402
from escpos.constants import QR_ECLEVEL_Q  # noqa: E402
from escpos.printer import Dummy  # noqa: E402

# The import sets up logging and leaves a temporary folder behind. Undo both.
logging.root.handlers[:] = _handlers
if "ESCPOS_CAPABILITIES_PICKLE_DIR" not in environ:
    shutil.rmtree(capabilities.pickle_dir, ignore_errors=True)

_PROFILE = "TM-T20II"  # any profile with a width: without one, image() prints a warning to stdout
_CODE_PAGE = "CP437"  # the one page that every printer has
_LEAVE_CHINESE_MODE = b"\x1c."
_REAL_TIME_COMMAND = re.compile(rb"\x10(?=[\x04\x05\x14])")


def render(document: Document, dots: int, *, native_qr: bool = False, drawer_pin: int | None = None) -> bytes:
    """One piece of paper, from reset to cut."""
    printer = Dummy(profile=_PROFILE)  # a used one would not select its code page again
    printer.hw("INIT")
    printer._raw(_LEAVE_CHINESE_MODE)
    printer.charcode(_CODE_PAGE)
    if drawer_pin:
        printer.cashdraw(drawer_pin)  # first, so that change is made while the paper prints
    for part in lay_out(document, dots):
        if isinstance(part, Qr):
            _print_qr(printer, part, native_qr)
        else:
            _print_line(printer, part, dots)
    printer.cut(mode="PART")
    return bytes(printer.output)


def _print_qr(printer: Dummy, qr: Qr, native: bool) -> None:
    printer.set(align="center")
    if native:
        # A printer's own QR has no quiet zone.
        printer.ln()
        printer.qr(qr.data, ec=QR_ECLEVEL_Q, size=DOTS_A_MODULE, native=True)
        printer.ln()
    else:
        printer.image(qr_picture(qr.data))


def _print_line(printer: Dummy, line: Line, dots: int) -> None:
    printer.set(align="center" if line.centred else "left")
    if not _in_code_page(line.text):
        printer.image(_line_picture(line, dots))
        return
    printer.set(custom_size=True, width=1 + line.wide, height=1 + line.tall)
    style = (False, False)
    for run in line.runs:
        if style != (run.bold, run.inverse):
            style = (run.bold, run.inverse)
            printer.set(bold=run.bold, invert=run.inverse)
        printer.text(run.text)
    if any(style):
        printer.set(bold=False, invert=False)
    printer.ln()


def _in_code_page(text: str) -> bool:
    with contextlib.suppress(UnicodeEncodeError):
        text.encode(_CODE_PAGE)
        return True
    return False


def _line_picture(line: Line, dots: int) -> Image.Image:
    parts = [lettering(run.text, run.bold, run.inverse, line.wide, line.tall) for run in line.runs]
    picture = Image.new("L", (min(sum(part.width for part in parts), dots), parts[0].height + 6), 255)
    left = 0
    for part in parts:
        picture.paste(part, (left, 0))
        left += part.width
    picture = ImageOps.expand(picture, (0, 0, -picture.width % 8, 0), 255)
    # A printer obeys its real-time commands even inside a picture. One more dot breaks them up.
    inked = _REAL_TIME_COMMAND.sub(b"\x18", picture.point(lambda grey: 255 * (grey <= 160), "1").tobytes())
    return Image.frombytes("1", picture.size, inked, "raw", "1;I")
