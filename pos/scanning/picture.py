"""Opening a picture file safely, and reading the QR code in a picture."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from pos.refusals import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 50_000_000
SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".webp", ".pgm", ".ppm", ".pnm")
_FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "WEBP", "PPM")
_ENOUGH = 1400  # pixels a side; a JPEG decodes far faster at a half or a quarter


def unreadable(why: str) -> BadInput:
    return BadInput("unreadable_image", why)


def open_picture(path: Path) -> "Image":
    """In grey, and the way up that its tags say."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = unreadable(f"{path.name} is over 50 megapixels. Take or scan it at a lower resolution.")
    if not path.is_file():
        raise unreadable(f"There is no file {path}.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                raise too_large
            if picture.format == "TIFF" and getattr(picture, "is_animated", False):
                raise unreadable(f"{path.name} has several pages. Set the scanner to save one file a blank.")
            picture.draft("L", (_ENOUGH, _ENOUGH))
            return _in_grey(ImageOps.exif_transpose(picture))
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise unreadable(f"{path.name} is not a JPEG, PNG, TIFF, BMP or WebP picture. Save it as one.") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        raise unreadable(f"{path.name} cannot be opened as a picture: {error}.") from error


def qr_in(picture: "Image") -> str:
    import zxingcpp

    found = zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode))
    if not found:
        raise BadInput("bad_code", "No QR code is in view. Only a player's copy has one.")
    if len({each.text for each in found}) > 1:
        raise BadInput("bad_code", "More than one QR code is in view. Show one ticket at a time.")
    return found[0].text


def read_qr(path: Path) -> str:
    return qr_in(open_picture(path))


def _in_grey(picture: "Image") -> "Image":
    from PIL import Image

    if picture.mode.startswith("I"):  # 16 bits, which a plain conversion would clip to white
        return picture.convert("I").point(lambda level: level / 256).convert("L")
    if picture.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")).convert("L")
    return picture.convert("L")
