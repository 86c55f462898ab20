"""`tax-key`, and the files of `report tax`."""

from datetime import date
from pathlib import Path

import click

from pos.api.admin.tax import ReadTaxRecords, SaveTaxKey
from pos.cli.context import CliContext, with_context
from pos.cli.options import FILE
from pos.i18n import sentences, tr
from pos.papers.tax_files import TaxFiles
from pos.tax_key import make_key_pair

TAX_FILE_OPTIONS = (
    click.Option(["--forms"], type=FILE, help="Also save the year-end CSV. Needs MOKO_TAX_PASSPHRASE."),
    click.Option(["--large-cash"], type=FILE, help="Also save the large cash, with taxpayer numbers, as a CSV."),
)


@click.command("tax-key")
@click.option("--confirm", is_flag=True, help="Even if it replaces an earlier key.")
@with_context
def tax_key(context: CliContext, confirm: bool) -> None:
    """Make the key for taxpayer numbers. Its passphrase is MOKO_NEW_PASSWORD. Needs supervisor approval."""
    context.sign_in()
    number = context.call(SaveTaxKey(make_key_pair(context.new_password()), confirm))
    words = tr("Tax key {number} is made. Keep its passphrase in the safe: nothing can recover it.", number=number)
    context.answer({"key": number}, words)


def save_tax_files(
    context: CliContext, first: date, last: date, forms: Path | None, large_cash: Path | None
) -> dict[str, str]:
    """Gives what to add to the report's answer."""
    if not (forms or large_cash):
        return {}
    records = context.call(ReadTaxRecords(first, last))
    passphrase = context.secret("MOKO_TAX_PASSPHRASE", tr("Tax passphrase")) if records.private_keys else ""
    files = TaxFiles(records, passphrase)
    saved = {"forms": files.save_forms(forms.absolute())} if forms else {}
    saved |= {"large_cash": files.save_large_cash(large_cash.absolute())} if large_cash else {}
    warning = sentences(*(each.warning for each in saved.values()))
    return {key: str(each.path) for key, each in saved.items()} | ({"warning": warning} if warning else {})


COMMANDS = (tax_key,)
