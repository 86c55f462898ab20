"""Saving the ledger's entries for an accounting product."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pos.i18n import tr
from pos.papers.ledger_files import QUICKBOOKS, XERO, save_ledger_files, saved_words
from pos.records.office.accounting import LedgerEntries
from pos.ui.runtime.station import Station
from pos.ui.widgets.parts import button_grid
from pos.ui.widgets.prompt import ClosingButton, menu_prompt


def ask_to_export(station: Station, entries: LedgerEntries, path_ending: Callable[[str], Path]) -> None:
    def save(product: str) -> None:
        work = partial(save_ledger_files, entries, product, path_ending(f"{product}.csv"))
        station.in_background(work, lambda paths: station.say(saved_words(paths)), station.refuse)

    buttons = [
        ClosingButton(tr("For Xero"), partial(save, XERO), "F5"),
        ClosingButton(tr("For QuickBooks Online"), partial(save, QUICKBOOKS), "F6"),
    ]
    station.ask(menu_prompt(tr("Export"), button_grid(buttons, 2)))
