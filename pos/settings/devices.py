"""A station's printers, drawer, scanner, sound and displays, as its settings describe them."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pos.errors import BadInput, ErrorCode, quoted
from pos.i18n import sentences, tr, translatable
from pos.settings.definitions import Setting, choice, read_folder, whole_number
from printing.address import EXAMPLES, SCREEN, Address, BadAddress, Screen, Serial, read_address

MAIN, HOUSE = "printer", "house"
LOOPBACK, BOARD_PORT, SERVER_PORT = "127.0.0.1", 8080, 8443
_HOSTS = {"off": None, "local": LOOPBACK, "network": "0.0.0.0"}
_MONITORS = ("off", "second", "third", "window")


def _printer(text: str) -> str:
    try:
        return SCREEN if read_address(text) == Screen() else text.strip()
    except BadAddress as error:
        raise BadInput(
            ErrorCode.BAD_SETTING, sentences(tr("{typed} is not a valid address.", typed=quoted(text)), str(error))
        ) from None


def _second_printer(text: str) -> str:
    return _printer(text) if text.strip() else ""


def _scanner(text: str) -> str:
    if text.strip() and not text.strip().lower().startswith("serial:"):
        raise BadInput(
            ErrorCode.BAD_SETTING,
            tr("Write it like {example}, or leave it empty for a keyboard scanner.", example=EXAMPLES["serial"]),
        )
    return _second_printer(text)


def _camera(text: str) -> str:
    if not (re.fullmatch(r"[0-9]{0,2}", text.strip()) or (text.isprintable() and Path(text.strip()).is_absolute())):
        raise BadInput(
            ErrorCode.BAD_SETTING,
            tr("{typed} is not a camera. Give its number (the first is 0) or its path.", typed=quoted(text)),
        )
    return text.strip()


def _width_and_status(printer: str, section: str) -> tuple[Setting, ...]:
    return (
        choice(f"{printer}.width", section, translatable("Width in dots"), "576", "512", "384"),
        choice(f"{printer}.status", section, translatable("Status checks"), "full", "basic", "off"),
    )


_PRINTER = translatable("Printer")
_COPIES = translatable("House copies")
_SCANNER = translatable("Scanner")
_BLANKS = translatable("Blanks")
_SOUND = translatable("Sound")
_DISPLAYS = translatable("Monitors")
_SERVER = translatable("Server for other computers")
_BOARD = translatable("Keno board on TVs and phones")

DEVICE_SETTINGS: dict[str, Setting] = {
    setting.key: setting
    for setting in (
        Setting("printer.url", _PRINTER, translatable("Address"), SCREEN, _printer),
        *_width_and_status(MAIN, _PRINTER),
        choice("printer.qr", _PRINTER, translatable("QR code"), "picture", "native"),
        choice("printer.drawer", _PRINTER, translatable("Cash drawer pin"), "2", "5", "none"),
        Setting("house.url", _COPIES, translatable("Second printer"), "", _second_printer),
        *_width_and_status(HOUSE, _COPIES),
        Setting("scanner.url", _SCANNER, translatable("Serial scanner"), "", _scanner),
        Setting("scanner.gap", _SCANNER, translatable("Longest gap between keys, ms"), "35", whole_number(10, 200)),
        choice("sound.tones", _SOUND, translatable("Scans and last call"), "on", "off"),
        Setting("blanks.camera", _BLANKS, translatable("Camera"), "", _camera),
        Setting("blanks.folder", _BLANKS, translatable("Scanner's folder"), "", read_folder),
        choice("monitor.customer", _DISPLAYS, translatable("Customer display"), *_MONITORS),
        choice("monitor.board", _DISPLAYS, translatable("Keno board"), *_MONITORS),
        choice("board.serve", _BOARD, translatable("Show it on"), *_HOSTS),
        Setting("board.port", _BOARD, translatable("Port"), str(BOARD_PORT), whole_number(1024, 65535)),
        choice("server.serve", _SERVER, translatable("Serve stations on"), *_HOSTS),
        Setting("server.port", _SERVER, translatable("Port"), str(SERVER_PORT), whole_number(1024, 65535)),
    )
}


@dataclass(frozen=True)
class PrinterSetup:
    place: Address
    dots: int
    checks: str  # full, basic or off


@dataclass(frozen=True)
class Devices:
    values: Mapping[str, str]

    @classmethod
    def stored(cls, body: str = "{}") -> "Devices":
        return cls({key: setting.default for key, setting in DEVICE_SETTINGS.items()} | json.loads(body))

    @property
    def printers(self) -> dict[str, PrinterSetup]:
        """The main one, and the one for house copies if there is one."""
        return {
            name: PrinterSetup(read_address(url), int(self.values[f"{name}.width"]), self.values[f"{name}.status"])
            for name in (MAIN, HOUSE)
            if (url := self.values[f"{name}.url"])
        }

    def on_screen(self, printer: str = MAIN) -> bool:
        return self.values[f"{printer}.url"] == SCREEN

    @property
    def native_qr(self) -> bool:
        return self.values["printer.qr"] == "native"

    @property
    def drawer_pin(self) -> int | None:
        pin = self.values["printer.drawer"]
        return int(pin) if pin.isdigit() else None

    @property
    def serial_scanner(self) -> Serial | None:
        place = read_address(self.values["scanner.url"] or SCREEN)
        return place if isinstance(place, Serial) else None

    @property
    def scan_gap_ms(self) -> int:
        return int(self.values["scanner.gap"])

    @property
    def sound(self) -> bool:
        return self.values["sound.tones"] == "on"

    def monitor(self, display: str) -> str:
        """Empty while that display is off."""
        return self.values[f"monitor.{display}"].removesuffix("off")

    @property
    def board_address(self) -> tuple[str, int] | None:
        return self._address("board")

    @property
    def server_address(self) -> tuple[str, int] | None:
        return self._address("server")

    def _address(self, what: str) -> tuple[str, int] | None:
        host = _HOSTS[self.values[f"{what}.serve"]]
        return (host, int(self.values[f"{what}.port"])) if host else None
