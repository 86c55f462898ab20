"""Ways of getting bytes to a printer. python-escpos's own can wait for ever, and stay broken after one refusal."""

from printing import address
from printing.links.link import Link


def open_link(place: address.Address) -> Link:
    """Raises `OSError`, before any byte is sent, if the printer cannot be reached."""
    match place:
        case address.Network():
            from printing.links.network import NetworkLink

            return NetworkLink(place)
        case address.Serial():
            from printing.links.serial_port import SerialLink

            return SerialLink(place)
        case address.Usb():
            from printing.links.usb_port import UsbLink

            return UsbLink(place)
        case address.Device():
            from printing.links.device import DeviceLink

            return DeviceLink(place)
        case address.System():
            from printing.links.spooler import spooler_link

            return spooler_link(place)
    raise ValueError("The on-screen printer needs no link.")
