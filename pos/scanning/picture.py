"""Reading the QR code in a picture."""

from pathlib import Path

from pos.refusals import BadInput


def read_qr(path: Path) -> str:
    import zxingcpp
    from PIL import Image

    try:
        with Image.open(path) as picture:
            found = zxingcpp.read_barcodes(picture.convert("L"), zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode))
    except OSError as error:
        raise BadInput("unreadable_image", f"{path.name} cannot be opened as a picture.") from error
    if not found:
        raise BadInput("bad_code", "That paper has no QR code. Only a player's copy can be scanned.")
    return found[0].text
