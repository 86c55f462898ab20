"""What the top and bottom of every ticket and slip have in common."""

from collections.abc import Iterable

from pos.i18n import tr
from pos.records.office.reports import PRACTICE
from pos.settings.house import Settings
from printing.document import Banner, Document, Element, Text


def practice_stamp(settings: Settings) -> str:
    return tr(PRACTICE) if settings.practice else ""


def headed(settings: Settings, title: str, body: Iterable[Element]) -> Document:
    return under_name(settings.casino, practice_stamp(settings), title, body)


def under_name(casino: str, stamp: str, title: str, body: Iterable[Element]) -> Document:
    return _stamped(stamp, (house_name(casino), Text(title, centered=True, bold=True), *body))


def house_name(casino: str) -> Text:
    return Text(casino, centered=True, bold=True, large=True)


def stamped_in_practice(settings: Settings, body: Iterable[Element]) -> Document:
    return _stamped(practice_stamp(settings), body)


def _stamped(words: str, body: Iterable[Element]) -> Document:
    stamp = (Banner(words),) if words else ()
    return (*stamp, *body, *stamp)
