"""A document as ESC/POS bytes. Importing this takes half a second, so do it off the GUI thread."""

import contextlib
import logging
import shutil
from os import environ

import qrcode
from PIL import Image

from printing.document import Document, Qr
from printing.layout import Line, lay_out
from printing.lettering import lettering

_handlers = logging.root.handlers[:]
from escpos import capabilities  # noqa: E402
from escpos.printer import Dummy  # noqa: E402

# The import sets up logging and leaves a temporary folder behind. Undo both.
logging.root.handlers[:] = _handlers
if "ESCPOS_CAPABILITIES_PICKLE_DIR" not in environ:
    shutil.rmtree(capabilities.pickle_dir, ignore_errors=True)

_PROFILE = "TM-T20II"  # any profile with a width: without one, image() prints a warning to stdout
_CODE_PAGE = "CP437"  # the one page that every printer has
_LEAVE_CHINESE_MODE = b"\x1c."
_QR_DOTS_A_MODULE = 8


def render(document: Document, dots: int) -> bytes:
    """One piece of paper, from reset to cut."""
    printer = Dummy(profile=_PROFILE)  # a used one would not select its code page again
    printer.hw("INIT")
    printer._raw(_LEAVE_CHINESE_MODE)
    printer.charcode(_CODE_PAGE)
    for part in lay_out(document, dots):
        if isinstance(part, Qr):
            printer.set(align="center")
            printer.image(_qr_picture(part.data))
        else:
            _print_line(printer, part, dots)
    printer.cut(mode="PART")
    return bytes(printer.output)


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
    return picture.point(lambda grey: 255 * (grey > 160), "1")


def _qr_picture(data: str) -> Image.Image:
    # A fixed mask saves trying all eight. Level Q and large modules outlast a worn print head.
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_Q, border=4, mask_pattern=2)
    code.add_data(data)
    modules = code.get_matrix()
    greys = bytes(0 if dark else 255 for row in modules for dark in row)
    picture = Image.frombytes("L", (len(modules), len(modules)), greys).convert("1")
    return picture.resize((picture.width * _QR_DOTS_A_MODULE,) * 2, Image.Resampling.NEAREST)
