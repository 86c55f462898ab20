"""Making the tax key, and saving the year-end files."""

import os
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from pos.api.admin.tax import ReadTaxKeyNumber, ReadTaxRecords, SaveTaxKey
from pos.errors import BadInput, ErrorCode
from pos.i18n import tr
from pos.papers.tax_files import SavedFile, TaxFiles
from pos.records.people import MANAGE
from pos.records.taxes.tax_files import TaxRecords
from pos.tax_key import SHORTEST_PASSPHRASE, KeyPair, check_passphrase, make_key_pair
from pos.typed_text import read_number
from pos.ui.runtime.station import Station
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import column, field, filled, frame, label
from pos.ui.widgets.prompt import ClosingButton, menu_prompt


def ask_about_tax_files(station: Station, year: int) -> None:
    def offer(key: int) -> None:
        state = (
            label(tr("Whole taxpayer numbers are kept, encrypted to tax key {number}.", number=key), wrap=True)
            if key
            else label(
                tr("The house has no tax key, so it keeps only a number's last four digits."), "caution", wrap=True
            )
        )
        buttons = [ClosingButton(tr("Save the year-end files"), partial(_ask_to_save, station, year, key), "F5")]
        if station.state.person.may(MANAGE):
            words = tr("Replace the tax key") if key else tr("Make the tax key")
            buttons.append(ClosingButton(words, partial(_ask_for_key, station), "F6"))
        station.ask(menu_prompt(tr("Tax key and files"), state, frame(column(*buttons))))

    station.do(ReadTaxKeyNumber(), offer)


def _ask_for_key(station: Station) -> None:
    passphrase, again = field(tr("Tax passphrase"), secret=True), field(tr("Tax passphrase again"), secret=True)

    def made(number: int) -> None:
        station.say(
            tr("Tax key {number} is made. Keep its passphrase in the safe: nothing can recover it.", number=number)
        )

    def save(keys: KeyPair) -> None:
        station.do(SaveTaxKey(keys), made)

    def confirm() -> None:
        check_passphrase(passphrase.text())
        if passphrase.text() != again.text():
            raise BadInput(ErrorCode.BAD_PASSWORD, tr("The two passphrases differ. Type them again."))
        station.say(tr("Making the tax key…"), "wait")
        station.in_background(partial(make_key_pair, passphrase.text()), save)

    words = tr(
        "Whoever files the tax forms types a passphrase of {fewest} characters or more, which is nobody's password. If "
        "it is lost, so are the taxpayer numbers.",
        fewest=SHORTEST_PASSPHRASE,
    )
    station.ask(form_prompt(tr("Tax key"), words, tr("Make the tax key"), confirm, [[passphrase], [again]]))


def _ask_to_save(station: Station, usual_year: int, key: int) -> None:
    year, folder = filled(tr("Year"), str(usual_year)), filled(tr("Folder"), str(station.home / "reports"))
    passphrase = field(tr("Tax passphrase"), secret=True)

    def confirm() -> None:
        number, place, typed = read_number(year.text(), tr("Year")), Path(folder.text().strip()), passphrase.text()
        if not 2000 <= number <= 2999:
            raise BadInput(ErrorCode.USAGE, tr("Write the year with four digits, such as 2026."))
        if not place.is_absolute():
            raise BadInput(ErrorCode.USAGE, tr("Give the folder's full path."))

        def save(records: TaxRecords) -> tuple[SavedFile, SavedFile]:
            files = TaxFiles(records, typed)
            forms = files.save_forms(_unused(place, f"tax-forms-{number}"))
            return forms, files.save_large_cash(_unused(place, f"large-cash-{number}"))

        station.say(tr("Saving the year-end files…"), "wait")
        request = ReadTaxRecords(date(number, 1, 1), date(number, 12, 31))
        station.read(request, lambda records: station.in_background(partial(save, records), partial(_tell, station)))

    words = tr("The files are not encrypted. Keep them locked away, and delete them once the forms are filed.")
    lines = [[passphrase, year] if key else [year], [folder]]
    station.ask(form_prompt(tr("Save the year-end files"), words, tr("Save the files"), confirm, lines))


def _unused(folder: Path, name: str) -> Path:
    """Saving again with an earlier key's passphrase must not overwrite the first file."""
    paths = (folder / f"{name}{f'-{copy}' if copy > 1 else ''}.csv" for copy in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _tell(station: Station, saved: tuple[SavedFile, SavedFile]) -> None:
    forms, cash = saved
    station.say(tr("Saved {path}", path=forms.path))
    lines = (
        label(tr("Tax forms: {count}", count=f"{forms.lines:,}"), "strong"),
        label(str(forms.path), "small", wrap=True),
        *([label(forms.warning, "caution", wrap=True)] if forms.warning else []),
        label(tr("Days of large cash: {count}", count=f"{cash.lines:,}"), "strong"),
        label(str(cash.path), "small", wrap=True),
        *([label(cash.warning, "caution", wrap=True)] if cash.warning else []),
    )
    station.ask(menu_prompt(tr("The files are saved"), *lines))
