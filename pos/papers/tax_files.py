"""The year-end file of tax forms and the file of large cash: CSVs, with whole taxpayer numbers."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from pos.errors import ErrorCode, Refusal
from pos.i18n import sentences, tr, trn
from pos.money import plain_dollars
from pos.papers.saving import save_file
from pos.records.taxes.addresses import Address, split_address, split_name
from pos.records.taxes.tax_files import KeptCustomer, TaxRecords
from pos.tax_key import decrypter
from printing.spreadsheet import text_cell

_ADDRESS = tuple(asdict(Address()))
_CUSTOMER = ("record", "tin", "tin_last_four", "name", "first_name", "last_name", *_ADDRESS, "foreign", "ids")
_FORM_HEADINGS = (
    *("form", "form_number", "paid_on", "game", "game_number", "ticket", "station", "cashier"),
    *("gross_win", "wager", "net_win", "federal_withheld", "state_withheld", "treaty", *_CUSTOMER),
    *("payer_name", "payer_ein", "payer_state_id", *(f"payer_{part}" for part in _ADDRESS)),
)
_CASH_HEADINGS = ("day", "cash_in", "cash_out", *_CUSTOMER)


@dataclass(frozen=True)
class SavedFile:
    path: Path
    lines: int
    warning: str


class TaxFiles:
    """Opening the keys is slow. A house that has no key needs no passphrase."""

    def __init__(self, records: TaxRecords, passphrase: str) -> None:
        self._records = records
        opened = {number: decrypter(key, passphrase) for number, key in records.private_keys.items()}
        self._keys: dict[int, Callable[[str], str]] = {number: key for number, key in opened.items() if key}
        if opened and not self._keys:
            raise Refusal(ErrorCode.NOT_ALLOWED, tr("That is not the tax passphrase. Nothing was saved. Try again."))

    def save_forms(self, path: Path) -> SavedFile:
        values, forms = self._records.settings.values, self._records.forms
        payer = (values["payer_name"] or values["casino"], values["payer_ein"], values["payer_state_id"])
        payer_address = asdict(split_address(values["payer_address"])).values()
        lines = []
        for form in forms:
            win, payee = form.win, form.payee.customer
            # A win with no game has its ticket's number in place of the game's.
            game, lone_ticket = ((win.game, win.number), "") if win.game else (("", ""), win.number)
            tickets = " ".join(str(each.ticket) for each in win.tickets) or lone_ticket
            cents = (win.win_cents, win.wager_cents, win.net_cents, win.withheld_cents - win.state_cents)
            facts = (payee.form, form.number, form.paid_on, *game, tickets, form.station, form.cashier)
            amounts = [*map(_Amount, (*cents, win.state_cents))]
            lines.append((*facts, *amounts, _yes_no(payee.treaty), *self._cells(form.payee), *payer, *payer_address))
        no_payer = forms and not (values["payer_ein"] and values["payer_address"])
        warning = sentences(
            self._missing(form.payee for form in forms),
            tr("The payer's address or EIN is missing. A manager adds them in Settings.") if no_payer else "",
        )
        return SavedFile(_save(_FORM_HEADINGS, lines, path), len(lines), warning)

    def save_large_cash(self, path: Path) -> SavedFile:
        days = self._records.large_cash
        lines = [(d.day, _Amount(d.in_cents), _Amount(d.out_cents), *self._cells(d.customer)) for d in days]
        return SavedFile(_save(_CASH_HEADINGS, lines, path), len(lines), self._missing(d.customer for d in days))

    def _number(self, kept: KeptCustomer) -> str:
        return self._keys[kept.key](kept.encrypted) if kept.key in self._keys else ""

    def _cells(self, kept: KeptCustomer) -> Sequence[object]:
        who = kept.customer
        names = (who.first_name, who.last_name) if who.last_name else split_name(who.name)
        address: Mapping[str, str] = asdict(who.address_parts or split_address(who.address))
        numbers = (kept.record, self._number(kept), who.tin)
        return (*numbers, who.name, *names, *address.values(), _yes_no(who.foreign), "; ".join(who.ids))

    def _missing(self, customers: Iterable[KeptCustomer]) -> str:
        unread = [kept for kept in customers if kept.customer.tin and not self._number(kept)]
        never_kept = sum(not kept.key for kept in unread)
        locked = len(unread) - never_kept
        before_key = trn(
            "{count} line has only the last four digits, because the house had no tax key then. Use the paper record.",
            "{count} lines have only the last four digits, because the house had no tax key then. Use the paper "
            "records.",
            never_kept,
        )
        other_key = trn(
            "{count} number is under another tax key. Save the file again with that key's passphrase.",
            "{count} numbers are under another tax key. Save the file again with that key's passphrase.",
            locked,
        )
        return sentences(before_key if never_kept else "", other_key if locked else "")


@dataclass(frozen=True)
class _Amount:
    """Not a `str`, whose minus sign would be guarded as the start of a formula."""

    cents: int

    def __str__(self) -> str:
        return plain_dollars(self.cents)


def _yes_no(fact: bool) -> str:
    return "yes" if fact else "no"


def _save(headings: Sequence[str], lines: Iterable[Sequence[object]], path: Path) -> Path:
    output = io.StringIO()
    rows = ([text_cell(cell) if isinstance(cell, str) else cell for cell in line] for line in lines)
    csv.writer(output).writerows([headings, *rows])
    return save_file(output.getvalue().encode("utf-8-sig"), path, "csv", private=True)
