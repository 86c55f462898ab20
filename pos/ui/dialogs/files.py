"""Choosing a file and opening a PDF, without leaving the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from pos.i18n import tr
from pos.ui.runtime.station import Station
from pos.ui.widgets.browser import Browser
from pos.ui.widgets.prompt import Prompt


def file_prompt(
    title: str, kinds: str, use: Callable[[Path], object], height: int, beside: QWidget | None = None
) -> Prompt:
    browser = Browser(kinds)
    browser.setMinimumHeight(height)

    prompt = Prompt(title, "", tr("Open"), lambda: use(browser.file()), browser, beside=beside)
    browser.chosen = prompt.accept
    return prompt


def offer_pdf(station: Station, path: Path) -> None:
    def open_it() -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            station.say(tr("This computer has no PDF viewer. It is at {path}", path=path), "bad")

    station.say(tr("Saved {path}", path=path))
    station.ask(Prompt(tr("The PDF is saved"), str(path), tr("Open it to print"), open_it, no=tr("Done")))
