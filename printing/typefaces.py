"""The bundled fonts, so that paper looks the same everywhere, and the system's for letters that they lack."""

import contextlib
import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, groupby
from pathlib import Path

FOLDER = Path(__file__).parent / "fonts"

SANS = FOLDER / "DejaVuSans.ttf"
SANS_BOLD = FOLDER / "DejaVuSans-Bold.ttf"
MONO = FOLDER / "DejaVuSansMono.ttf"
MONO_BOLD = FOLDER / "DejaVuSansMono-Bold.ttf"

_KINDS = (".ttf", ".otf", ".ttc", ".otc")
_PLAIN_FACES = ("sans", "hei", "gothic", "msyh", "pingfang", "arial", "segoe")
_NO_LETTER = "\U0010fffe"


@dataclass(frozen=True)
class Stretch:
    """Letters that one font draws."""

    text: str
    font: Path


def stretches(text: str, usual: Path) -> list[Stretch]:
    """A letter that no font has stays in the usual one, which draws a box."""
    fonts: list[Path] = []
    for letter in text:
        # An accent goes with its letter, and so does a space, which keeps right-to-left words in order.
        stays = fonts and (
            (letter == " " and fonts[-1].parent == FOLDER) or unicodedata.category(letter) in ("Mn", "Mc", "Cf")
        )
        fonts.append(fonts[-1] if stays and _has(fonts[-1], letter) else _font_for(letter, usual) or usual)
    runs = groupby(zip(text, fonts, strict=True), lambda pair: pair[1])
    return [Stretch("".join(letter for letter, _ in run), font) for font, run in runs]


def missing_letters(text: str) -> str:
    """Those that no font on this computer can print."""
    return "".join(letter for letter in dict.fromkeys(text) if _font_for(letter, SANS) is None)


@cache
def face_in(font: Path) -> int:
    """Which face of a collection to use. Noto's first is Japanese, which shapes many characters differently."""
    if font.suffix.lower() not in (".ttc", ".otc"):
        return 0
    from PIL import ImageFont

    with contextlib.suppress(OSError):  # past the last face
        for face in count():
            if (ImageFont.truetype(font, index=face).getname()[0] or "").endswith(" SC"):
                return face
    return 0


@cache
def _font_for(letter: str, usual: Path) -> Path | None:
    for font in (usual, SANS):
        if _has(font, letter):
            return font
    return next((font for font in _system_fonts() if _has(font, letter)), None)


@cache
def _has(font: Path, letter: str) -> bool:
    if letter.isspace() or unicodedata.category(letter) == "Cf" or (letter.isascii() and font.parent == FOLDER):
        return True
    from PIL import ImageFont

    # By drawing it, which is far quicker than reading a large font's tables.
    try:
        face = ImageFont.truetype(font, 24, face_in(font), layout_engine=ImageFont.Layout.BASIC)
        drawn, box = (bytes(face.getmask(text)) for text in (letter, _NO_LETTER))
    except OSError:
        return False
    return any(drawn) and drawn != box


@cache
def _system_fonts() -> list[Path]:
    def plainest_first(font: Path) -> tuple[bool, bool, str]:
        name = font.stem.lower()
        styled = any(style in name for style in ("bold", "italic", "oblique", "light", "thin", "black"))
        return not any(face in name for face in _PLAIN_FACES), styled, name

    found = (Path(top, name) for folder in _font_folders() for top, _, names in os.walk(folder) for name in names)
    # LastResort has every letter, as a labeled box.
    usable = (font for font in found if font.suffix.lower() in _KINDS and "lastresort" not in font.stem.lower())
    return sorted(usable, key=plainest_first)


def _font_folders() -> Iterator[Path]:
    home, setting = Path.home(), os.environ.get
    shared = (setting("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    yield from (Path(data, "fonts") for data in (setting("XDG_DATA_HOME") or home / ".local/share", *shared))
    yield from (home / ".fonts", home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts"))
    for variable, inside in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        if folder := setting(variable):
            yield Path(folder, inside)
