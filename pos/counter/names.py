"""Text that people type and the house prints: names and reasons."""

import unicodedata

from pos.refusals import BadInput

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def tidy(text: str) -> str:
    """One line, composed, with no control or direction codes."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    letters = (
        " " if unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in _JOINERS else letter
        for letter in unicodedata.normalize("NFC", text)
    )
    return " ".join("".join(letters).split())


def read_text(text: str, what: str, longest: int, code: str) -> str:
    tidied = tidy(text)
    if not tidied:
        raise BadInput(code, f"Enter {what}.")
    if len(tidied) > longest:
        raise BadInput(code, f"Keep {what} to {longest} characters. This has {len(tidied)}.")
    return tidied


def read_reason(text: str) -> str:
    return read_text(text, "the reason", 120, "bad_reason")
