"""Every house setting: its name, default and check. The window's form and the command both read this."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from zoneinfo import available_timezones

from pos.errors import BadInput, ErrorCode, quoted
from pos.games import GAMES
from pos.games.rules import Rules
from pos.i18n import LANGUAGES, LOCALES, one_of, tr, translatable, trc
from pos.money import dollars, plain_dollars, read_dollars
from pos.settings.accounting import BALANCE_SHEET, INCOME, read_code_and_name, read_gaming_tax, read_tax_rate_name
from pos.settings.email import STARTTLS, TLS, UNENCRYPTED, read_address, read_addresses, read_host, read_user
from pos.settings.public_url import read_public_url
from pos.settings.tax import OTHER_WAGER, read_ein, read_payer_detail, read_percent
from pos.typed_text import check_no_code, read_text, tidy

BLOWER, RANDOM = "blower", "random"
STANDARD_CONTROLS, STRICT_CONTROLS = "standard", "strict"
INCREMENTAL = "incremental"
WAGER_KEYS = 4
_LONGEST_TEXT, _LONGEST_TICKET_TEXT = 500, 200
NEW_LINE = " / "  # in a ticket's texts. The spaces leave 24/7 and web addresses whole
ON_IN_PRACTICE = ("accounts", "terminals", "runners", "poker", "credit")


@dataclass(frozen=True)
class Setting:
    key: str
    section: str
    label: str  # `section` and `label` are `translatable` constants
    default: str
    read: Callable[[str], str]  # from what was typed to what is stored
    choices: tuple[str, ...] = ()
    needs_approval: bool = False  # to change it, as for any limit or threshold

    @property
    def choice_labels(self) -> dict[str, str]:
        """What each choice is called. A number is called by itself."""
        words = _choice_words()
        return {value: words.get(value, value) for value in self.choices}

    def shown(self, value: str) -> str:
        """A stored value, as people read it."""
        if self.read in (_amount, _some_amount):
            return dollars(read_dollars(value))
        return self.choice_labels.get(value) or value or trc("setting's value", "none")

    @property
    def full_caption(self) -> str:
        return tr("{label}: {text}", label=tr(self.section), text=tr(self.label))

    @property
    def caption(self) -> str:
        """With its section, where several have the same label."""
        return self.full_caption if "." in self.key else tr(self.label)


def _choice_words() -> dict[str, str]:
    return {
        **LANGUAGES,
        "en_us": tr("M/D/Y"),
        "es_mx": tr("D/M/Y"),
        "zh_cn": tr("Y/M/D"),
        "on": trc("setting", "On"),
        "off": trc("setting", "Off"),
        "none": trc("setting", "None"),
        OTHER_WAGER: tr("Other wager"),
        BLOWER: trc("draw method", "Blower"),
        RANDOM: trc("draw method", "Random"),
        STANDARD_CONTROLS: trc("controls", "Standard"),
        STRICT_CONTROLS: trc("controls", "Strict"),
        "win": trc("report", "Win"),
        "write": trc("report", "Write"),
        "whole": trc("backups", "Whole"),
        INCREMENTAL: trc("backups", "Incremental"),
        "full": trc("status checks", "Full"),
        "basic": trc("status checks", "Basic"),
        "picture": trc("QR code", "Picture"),
        "native": trc("QR code", "Native"),
        "second": trc("monitor", "Second"),
        "third": trc("monitor", "Third"),
        "window": trc("monitor", "Window"),
        STARTTLS: tr("STARTTLS"),
        TLS: tr("TLS"),
        "local": tr("This computer"),
        "network": tr("The network"),
    }


def read_changes(known: Mapping[str, Setting], typed: Mapping[str, str]) -> dict[str, str]:
    values = {}
    for key, text in typed.items():
        if key not in known:
            raise _bad(tr("{typed} is not a setting. They are: {items}.", typed=quoted(key), items=", ".join(known)))
        setting = known[key]
        try:
            if len(text) > _LONGEST_TEXT:
                raise _bad(
                    tr("Keep it to {most} characters. This has {length}.", most=_LONGEST_TEXT, length=f"{len(text):,}")
                )
            check_no_code(text, "", ErrorCode.BAD_SETTING)
            values[key] = setting.read(text)
        except BadInput as error:
            raise BadInput(error.code, tr("{label}: {text}", label=setting.caption, text=error.message)) from None
    return values


def choice(key: str, section: str, label: str, *choices: str) -> Setting:
    """One of a few words. The first is the default."""

    def read(text: str) -> str:
        if text.strip().lower() not in choices:
            raise _bad(tr("{typed} is not a choice. Choose {choices}.", typed=quoted(text), choices=one_of(choices)))
        return text.strip().lower()

    return Setting(key, section, label, choices[0], read, choices)


def needing_approval(*settings: Setting) -> Iterator[Setting]:
    return (replace(setting, needs_approval=True) for setting in settings)


def whole_number(least: int, most: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not re.fullmatch(r"[0-9]{1,9}", text.strip()) or not least <= int(text.strip()) <= most:
            raise _bad(
                tr("{typed} is not a whole number from {least} to {most}.", typed=quoted(text), least=least, most=most)
            )
        return str(int(text.strip()))

    return read


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def this_computers_zone() -> str:
    import tzlocal

    try:
        return _zone(tzlocal.get_localzone_name() or "UTC")
    except (BadInput, LookupError, ValueError):
        return "UTC"


def _bad(message: str) -> BadInput:
    return BadInput(ErrorCode.BAD_SETTING, message)


def _casino(text: str) -> str:
    return read_text(text, tr("Casino name"), 60, ErrorCode.BAD_SETTING)


def _ticket_text(text: str) -> str:
    tidied = tidy(text)
    check_no_code(tidied, "", ErrorCode.BAD_SETTING)
    if len(tidied) > _LONGEST_TICKET_TEXT:
        raise _bad(
            tr("Keep it to {most} characters. This has {length}.", most=_LONGEST_TICKET_TEXT, length=len(tidied))
        )
    return tidied


def _zone(text: str) -> str:
    wanted = text.strip().replace(" ", "_").casefold()
    for name in zone_names():
        if name.casefold() == wanted:
            return name
    raise _bad(tr("{typed} is not a time zone. Use a name such as America/Los_Angeles.", typed=quoted(text)))


def _time_of_day(text: str) -> str:
    match = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", text.strip())
    if not match:
        raise _bad(tr("{typed} is not a time of day. Use the 24-hour clock, such as 06:00.", typed=quoted(text)))
    return f"{int(match[1]):02}:{match[2]}"


def _amount(text: str) -> str:
    return plain_dollars(read_dollars(text, ErrorCode.BAD_SETTING))


def _some_amount(text: str) -> str:
    if read_dollars(text, ErrorCode.BAD_SETTING) == 0:
        raise _bad(tr("It must be more than $0.00."))
    return _amount(text)


def _wager_keys(text: str) -> str:
    amounts = sorted({_some_amount(word.rstrip(",")) for word in text.split()}, key=read_dollars)
    if not 1 <= len(amounts) <= WAGER_KEYS:
        raise _bad(tr("Give 1 to {most} amounts, separated by spaces.", most=WAGER_KEYS))
    return " ".join(amounts)


def _thresholds(text: str) -> str:
    years = [re.fullmatch(r"(20[0-9]{2}):(\S+)", word) for word in text.split()]
    if not years or not all(years):
        raise _bad(tr("Write each year and its amount, such as 2025:1500 2026:2000."))
    return " ".join(
        f"{year}:{amount}" for year, amount in sorted({y[1]: _some_amount(y[2]) for y in years if y}.items())
    )


def read_folder(text: str) -> str:
    if text.strip() and not (text.isprintable() and Path(text.strip()).is_absolute()):
        raise _bad(tr("{typed} is not a folder's full path. Give one, or leave it empty.", typed=quoted(text)))
    return text.strip()


def _game_settings(rules: Rules) -> Iterator[Setting]:
    game, title, wagers = rules.key, rules.name, rules.wagers
    keys = " ".join(map(plain_dollars, wagers.keys_cents))
    yield choice(f"{game}.enabled", title, translatable("On sale"), "on", "off")
    yield choice(f"{game}.method", title, translatable("Draw method"), BLOWER, RANDOM)
    yield choice(f"{game}.clock", title, translatable("Game clock"), "off", "on")
    yield Setting(f"{game}.clock_minutes", title, translatable("Minutes per game"), "6", whole_number(1, 240))
    yield Setting(
        f"{game}.limit", title, translatable("Aggregate limit per game"), "50000.00", _some_amount, needs_approval=True
    )
    yield Setting(
        f"{game}.wagers",
        title,
        translatable("Wager keys") if wagers.range_cents else translatable("Wagers"),
        keys,
        _wager_keys,
    )
    yield from needing_approval(
        choice(f"{game}.tax", title, translatable("Report large wins"), "on", "off", OTHER_WAGER)
    )
    if wagers.range_cents:
        least, most = map(plain_dollars, wagers.range_cents)
        yield Setting(f"{game}.least_wager", title, translatable("Smallest wager"), least, _some_amount)
        yield Setting(f"{game}.most_wager", title, translatable("Largest wager"), most, _some_amount)


_HOUSE = translatable("House")
_PAYING = translatable("Paying")
_APPROVALS = translatable("Approvals")
_SIGNING_IN = translatable("Signing in")
_TAX = translatable("Tax")
_PLAYERS = translatable("Players")
_CREDIT = translatable("Credit")
_TENDERS = translatable("Tenders")
_TICKET = translatable("Ticket")
_EMAIL = translatable("Email")
_ACCOUNTING = translatable("Accounting")
_INCOME = translatable("Income statement accounts")
_BALANCE_SHEET = translatable("Balance sheet accounts")

TICKET_TEXTS = (
    Setting("ticket_address", _TICKET, translatable("Street address"), "", _ticket_text),
    Setting("ticket_age_line", _TICKET, translatable("Age line"), "", _ticket_text),
    Setting("ticket_help_line", _TICKET, translatable("Problem-gambling line"), "", _ticket_text),
    Setting("ticket_footer", _TICKET, translatable("Footer"), "", _ticket_text),
    Setting("public_url", _TICKET, translatable("Board's web address, for players' phones"), "", read_public_url),
)
EMAIL_SETTINGS = (
    Setting("email_to", _EMAIL, translatable("Email each closed day to"), "", read_addresses),
    Setting("email_from", _EMAIL, translatable("Sender's address"), "", read_address),
    Setting("smtp_host", _EMAIL, translatable("SMTP server"), "", read_host),
    Setting("smtp_port", _EMAIL, translatable("SMTP port"), "587", whole_number(1, 65535)),
    choice("smtp_security", _EMAIL, translatable("Encryption"), STARTTLS, TLS, UNENCRYPTED),
    Setting("smtp_user", _EMAIL, translatable("SMTP user name"), "", read_user),
)

ACCOUNTING_SETTINGS = (
    Setting("fiscal_year_starts", _ACCOUNTING, translatable("Fiscal year's first month"), "1", whole_number(1, 12)),
    choice("gaming_tax_on", _ACCOUNTING, translatable("Gaming tax is on"), "win", "write"),
    Setting("gaming_tax_percent", _ACCOUNTING, translatable("Gaming tax, %"), "", read_gaming_tax),
    Setting("xero_tax_rate", _ACCOUNTING, translatable("Xero's tax rate"), "Tax Exempt", read_tax_rate_name),
    *(
        Setting(account.setting, section, label, default, read_code_and_name)
        for section, accounts in ((_INCOME, INCOME), (_BALANCE_SHEET, BALANCE_SHEET))
        for account, (label, default) in accounts.items()
    ),
)

SETTINGS: dict[str, Setting] = {
    setting.key: setting
    for setting in (
        Setting("casino", _HOUSE, translatable("Casino name"), "", _casino),
        Setting("timezone", _HOUSE, translatable("Time zone"), "UTC", _zone),
        choice("language", _HOUSE, translatable("Language of paper and boards"), *LANGUAGES),
        choice("locale", _HOUSE, translatable("Date format"), *map(str.lower, LOCALES)),
        Setting("day_starts", _HOUSE, translatable("Business day starts at"), "06:00", _time_of_day),
        Setting("day_shift_starts", _HOUSE, translatable("Day shift starts at"), "06:00", _time_of_day),
        Setting("swing_starts", _HOUSE, translatable("Swing shift starts at"), "14:00", _time_of_day),
        Setting("graveyard_starts", _HOUSE, translatable("Graveyard shift starts at"), "22:00", _time_of_day),
        Setting("most_games", _HOUSE, translatable("Most games on a ticket"), "1000", whole_number(1, 1000)),
        choice("backup_method", _HOUSE, translatable("Automatic backups"), "whole", INCREMENTAL),
        Setting("backup_folder", _HOUSE, translatable("Backup folder"), "", read_folder),
        Setting(
            "backup_station", _HOUSE, translatable("Station that makes backups (0: any)"), "0", whole_number(0, 9999)
        ),
        *needing_approval(
            Setting("expiry_days", _PAYING, translatable("Days to claim a win"), "365", whole_number(1, 3650)),
            Setting("writer_pays_up_to", _PAYING, translatable("A writer pays up to"), "200.00", _amount),
            Setting("small_win", _PAYING, translatable("Wins exempt from the limit, up to"), "100.00", _amount),
            Setting("flag_over_short", _PAYING, translatable("Flag over/short above"), "25.00", _amount),
            Setting(
                "flag_hold_points",
                _PAYING,
                translatable("Flag monthly hold off by (points)"),
                "3",
                whole_number(0, 100),
            ),
            choice("controls", _APPROVALS, translatable("Controls"), STANDARD_CONTROLS, STRICT_CONTROLS),
            Setting("approve_wins_over", _APPROVALS, translatable("Wins in one order over"), "1500.00", _amount),
            Setting("void_alone_up_to", _APPROVALS, translatable("Voids over"), "50.00", _amount),
            Setting(
                "password_days",
                _SIGNING_IN,
                translatable("Days until a password expires (0: never)"),
                "90",
                whole_number(0, 3650),
            ),
            Setting("lock_after", _SIGNING_IN, translatable("Wrong tries before a lockout"), "5", whole_number(1, 100)),
            Setting("lock_minutes", _SIGNING_IN, translatable("Minutes locked out"), "5", whole_number(1, 1440)),
            Setting(
                "idle_minutes",
                _SIGNING_IN,
                translatable("Lock when idle, minutes (0: never)"),
                "5",
                whole_number(0, 1440),
            ),
            choice("us_reporting", _TAX, translatable("US tax and cash reporting"), "on", "off"),
            Setting(
                "tax_thresholds",
                _TAX,
                translatable("W-2G threshold, by year"),
                "2025:1500.00 2026:2000.00",
                _thresholds,
            ),
            Setting(
                "withhold_percent", _TAX, translatable("Withhold with no SSN or TIN, %"), "24", whole_number(0, 100)
            ),
            Setting(
                "withhold_foreign_percent", _TAX, translatable("Withhold if foreign, %"), "30", whole_number(0, 100)
            ),
            Setting("ask_customer_from", _TAX, translatable("Ask the customer's name from"), "3000.00", _some_amount),
            Setting("cash_alert_over", _TAX, translatable("Alert on a day's cash over"), "10000.00", _some_amount),
            Setting("withhold_state_percent", _TAX, translatable("Withhold for the state, %"), "0", read_percent),
            Setting(
                "other_times_wager",
                _TAX,
                translatable("Other wagers: report from, times the wager"),
                "300",
                whole_number(0, 9999),
            ),
            Setting("other_withhold_over", _TAX, translatable("Other wagers: withhold over"), "5000.00", _amount),
            Setting("other_withhold_percent", _TAX, translatable("Other wagers: withhold, %"), "24", read_percent),
            Setting("payer_name", _TAX, translatable("Payer's legal name"), "", read_payer_detail),
            Setting("payer_address", _TAX, translatable("Payer's address"), "", read_payer_detail),
            Setting("payer_ein", _TAX, translatable("Payer's EIN"), "", read_ein),
            Setting("payer_state_id", _TAX, translatable("Payer's state and state ID"), "", read_payer_detail),
        ),
        choice("accounts", _PLAYERS, translatable("Player accounts"), "off", "on"),
        Setting("least_age", _PLAYERS, translatable("Minimum age"), "21", whole_number(18, 99), needs_approval=True),
        choice("terminals", _PLAYERS, translatable("Player terminals"), "off", "on"),
        Setting(
            "terminal_idle", _PLAYERS, translatable("Terminal idle sign-out, seconds"), "120", whole_number(1, 3600)
        ),
        choice("runners", _PLAYERS, translatable("Runners and tips"), "off", "on"),
        choice("coupons", _PLAYERS, translatable("Coupons and promotions"), "off", "on"),
        choice("poker", _PLAYERS, translatable("Money Poker table"), "off", "on"),
        *needing_approval(
            choice("credit", _CREDIT, translatable("Lines of credit"), "off", "on"),
            Setting("credit_line", _CREDIT, translatable("Amount of each line"), "100.00", _some_amount),
            Setting("credit_charge", _CREDIT, translatable("Charge, %"), "10", whole_number(0, 99)),
            Setting("credit_lines", _CREDIT, translatable("Most lines out at once"), "3", whole_number(1, 99)),
            Setting(
                "credit_repay_from",
                _CREDIT,
                translatable("A win repays a line once the balance is"),
                "150.00",
                _some_amount,
            ),
        ),
        choice("chips", _TENDERS, translatable("Take chips"), "off", "on"),
        choice("vouchers", _TENDERS, translatable("Take slot vouchers"), "off", "on"),
        choice("debit", _TENDERS, translatable("Take debit cards"), "off", "on"),
        choice("checks", _TENDERS, translatable("Pay wins by check"), "off", "on"),
        *TICKET_TEXTS,
        *(setting for rules in GAMES.values() for setting in _game_settings(rules)),
        *ACCOUNTING_SETTINGS,
        *EMAIL_SETTINGS,
    )
}
