"""Reading ESC/POS as a printer does, and drawing the paper that would come out."""

from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image, ImageOps

from printing.lettering import CELL_HEIGHT, lettering
from printing.symbols import qr_picture

MARGIN = 24
_LINE_PITCH = 30
_ESC, _FS, _GS, _LF = 0x1B, 0x1C, 0x1D, 0x0A
_LONGEST_PAPER = 200_000  # dots: 25 meters


class UnreadableStream(ValueError):
    pass


@dataclass(frozen=True)
class Paper:
    picture: Image.Image
    lines: tuple[str, ...]  # what was sent as text
    kicks: int  # times that the drawer was opened


@dataclass
class _Mode:
    align: int = 0
    bold: bool = False
    inverse: bool = False
    wide: bool = False
    tall: bool = False


@dataclass
class _Printer:
    stream: bytes
    dots: int
    place: int = 0
    fed: int = 0
    kicks: int = 0
    qr: bytes = b""
    mode: _Mode = field(default_factory=_Mode)
    waiting: list[tuple[str, Image.Image]] = field(default_factory=list)
    inked: list[tuple[int, int, Image.Image]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    def run(self) -> None:
        while self.place < len(self.stream):
            byte = self.take(1)[0]
            if byte in (_ESC, _FS, _GS):
                self.obey(bytes([byte]) + self.take(1))
            elif byte == _LF:
                self.end_line()
            elif byte < 0x20:
                raise UnreadableStream(f"Unknown control byte {byte:#04x} at offset {self.place - 1}.")
            else:
                self.letter(bytes([byte]).decode("cp437"))

    def take(self, count: int) -> bytes:
        taken = self.stream[self.place : self.place + count]
        if len(taken) < count:
            raise UnreadableStream("The stream ends in the middle of a command.")
        self.place += count
        return taken

    def obey(self, command: bytes) -> None:
        match command:
            case b"\x1b@":
                self.mode, self.waiting = _Mode(), []
            case b"\x1c.":
                pass
            case b"\x1bt":
                if page := self.take(1)[0]:
                    raise UnreadableStream(f"Code page {page} is not one that this printer has.")
            case b"\x1ba":
                self.mode.align = min(self.take(1)[0] & 3, 2)
            case b"\x1bE":
                self.mode.bold = bool(self.take(1)[0] & 1)
            case b"\x1dB":
                self.mode.inverse = bool(self.take(1)[0] & 1)
            case b"\x1d!":
                self.mode.wide, self.mode.tall = map(bool, divmod(self.take(1)[0], 16))
            case b"\x1bd":
                # The feed to the cutter: the picture's own margin stands for it.
                self.take(1)
            case b"\x1dV":
                self.take(1)
            case b"\x1bp":
                self.take(3)
                self.kicks += 1
            case b"\x1d(":
                self.symbol()
            case b"\x1dv":
                self.raster()
            case _:
                raise UnreadableStream(f"Unknown command {command.hex(' ')} at offset {self.place - 2}.")

    def letter(self, letter: str) -> None:
        mode = self.mode
        glyph = lettering(letter, mode.bold, mode.inverse, mode.wide, mode.tall)
        if sum(waiting.width for _, waiting in self.waiting) + glyph.width > self.dots:
            self.end_line()
        self.waiting.append((letter, glyph))

    def end_line(self) -> None:
        self.lines.append("".join(letter for letter, _ in self.waiting))
        self.ink([glyph for _, glyph in self.waiting], _LINE_PITCH - CELL_HEIGHT)
        self.waiting = []

    def raster(self) -> None:
        self.take(2)
        row_bytes, rows = (int.from_bytes(self.take(2), "little") for _ in range(2))
        if not row_bytes or not rows or row_bytes * 8 > self.dots:
            raise UnreadableStream(f"A picture of {row_bytes * 8} by {rows} dots does not fit the paper.")
        dots = Image.frombytes("1", (row_bytes * 8, rows), self.take(row_bytes * rows))
        self.ink([ImageOps.invert(dots.convert("L"))], 0)

    def symbol(self) -> None:
        """The printer's own QR code, at the one size and level that tickets use."""
        family, body = self.take(1), self.take(int.from_bytes(self.take(2), "little"))
        if family != b"k" or body[:1] != b"1" or len(body) > 100:
            raise UnreadableStream(f"Unknown symbol command before offset {self.place}.")
        if body[1:2] == b"P":
            self.qr = body[3:]
        elif body[1:2] == b"Q":
            self.ink([qr_picture(self.qr.decode("latin-1")).convert("L")], 0)

    def ink(self, parts: list[Image.Image], gap: int) -> None:
        height = max((part.height for part in parts), default=CELL_HEIGHT)
        left = (self.dots - sum(part.width for part in parts)) * self.mode.align // 2
        for part in parts:
            self.inked.append((left, self.fed + height - part.height, part))
            left += part.width
        self.fed += height + gap
        if self.fed > _LONGEST_PAPER:
            raise UnreadableStream("The stream is longer than a roll of paper.")


def draw_paper(stream: bytes, dots: int) -> Paper:
    printer = _Printer(stream, dots)
    printer.run()
    picture = Image.new("L", (dots + 2 * MARGIN, printer.fed + 2 * MARGIN), 255)
    for left, top, part in printer.inked:
        picture.paste(part, (left + MARGIN, top + MARGIN))
    return Paper(picture, tuple(printer.lines), printer.kicks)


def paper_png(stream: bytes, dots: int) -> bytes:
    png = BytesIO()
    draw_paper(stream, dots).picture.save(png, "PNG", compress_level=3)
    return png.getvalue()
