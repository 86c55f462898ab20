"""The house's general ledger accounts, its fiscal year and its gaming tax."""

import re
from calendar import monthrange
from datetime import date, timedelta
from enum import StrEnum, auto

from pos.errors import BadInput, ErrorCode, quoted
from pos.i18n import tr, translatable
from pos.settings.tax import read_percent
from pos.typed_text import read_text, tidy


class Account(StrEnum):
    """In an entry's order. Closed days store the values, so they never change."""

    CASH = auto()
    CHIPS = auto()
    VOUCHERS = auto()
    DEBIT = auto()
    CHECKS = auto()
    OUTLETS = auto()
    CREDIT = auto()
    UNCLAIMED = auto()
    REFUNDS_OWED = auto()
    FUTURE_WRITE = auto()
    METERS = auto()
    BALANCES = auto()
    TIPS = auto()
    WITHHELD = auto()
    WRITE = auto()
    PAYOUTS = auto()
    EXPIRED = auto()
    PROGRESSIVES = auto()
    PROMOTIONS = auto()
    ADJUSTMENTS = auto()
    COMMISSIONS = auto()
    CHARGES = auto()
    OVER_SHORT = auto()

    @property
    def setting(self) -> str:
        return f"ledger_{self}"

    @property
    def label(self) -> str:
        return tr((BALANCE_SHEET | INCOME)[self][0])


# Each one's label, and its code and name until the house gives its own.
BALANCE_SHEET = {
    Account.CASH: (translatable("Cash in the cage and drawers"), "1010 Keno cash"),
    Account.CHIPS: (translatable("Chips taken"), "1020 Keno chips taken"),
    Account.VOUCHERS: (translatable("Vouchers taken"), "1030 Keno vouchers taken"),
    Account.DEBIT: (translatable("Debit card batches"), "1040 Keno card batches"),
    Account.CHECKS: (translatable("Checks written"), "1050 Keno checks clearing"),
    Account.OUTLETS: (translatable("Due from outlets"), "1210 Due from keno outlets"),
    Account.CREDIT: (translatable("Credit owed by players"), "1220 Keno credit receivable"),
    Account.UNCLAIMED: (translatable("Unclaimed wins"), "2110 Keno unclaimed wins"),
    Account.REFUNDS_OWED: (translatable("Refunds owed"), "2120 Keno refunds owed"),
    Account.FUTURE_WRITE: (translatable("Future write"), "2130 Keno future write"),
    Account.METERS: (translatable("Progressive meters"), "2140 Keno progressive liability"),
    Account.BALANCES: (translatable("Players' balances"), "2150 Keno player balances"),
    Account.TIPS: (translatable("Tips owed to runners"), "2160 Keno tips payable"),
    Account.WITHHELD: (translatable("Tax withheld from wins"), "2170 Keno tax withheld"),
}
INCOME = {
    Account.WRITE: (translatable("Revenue from wagers"), "4010 Keno write"),
    Account.PAYOUTS: (translatable("Players' wins"), "4020 Keno payouts"),
    Account.EXPIRED: (translatable("Expired wins and refunds"), "4030 Keno expired wins"),
    Account.PROGRESSIVES: (translatable("Cost of progressives"), "4040 Keno progressive cost"),
    Account.PROMOTIONS: (translatable("Free play and promotions"), "4050 Keno promotions"),
    Account.ADJUSTMENTS: (translatable("Adjustments"), "4060 Keno adjustments"),
    Account.COMMISSIONS: (translatable("Outlets' commissions"), "6010 Keno commissions"),
    Account.CHARGES: (translatable("Credit charges"), "4910 Keno credit charges"),
    Account.OVER_SHORT: (translatable("Cash over and short"), "6020 Keno over and short"),
}


def fiscal_year(ending_in: int, first_month: int) -> tuple[date, date]:
    """Its first and last days. It is named for the year in which it ends."""
    first = date(ending_in - (first_month > 1), first_month, 1)
    return first, first.replace(year=first.year + 1) - timedelta(days=1)


def fiscal_year_start(day: date, first_month: int) -> date:
    return date(day.year - (day.month < first_month), first_month, 1)


def whole_month(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def read_code_and_name(text: str) -> str:
    if not re.fullmatch(r"(?=\S*[0-9])[0-9A-Za-z][0-9A-Za-z./-]{0,19} .{1,100}", tidy(text)):
        message = tr("{typed} is not an account. Give its code, then its name: 1010 Keno cash.", typed=quoted(text))
        raise BadInput(ErrorCode.BAD_SETTING, message)
    return tidy(text)


def read_gaming_tax(text: str) -> str:
    return text.strip() and read_percent(text)


def read_tax_rate_name(text: str) -> str:
    return read_text(text, tr("Xero's tax rate"), 50, ErrorCode.BAD_SETTING)
