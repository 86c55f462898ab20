"""Who a customer is, and which wins must be reported."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from datetime import date

from pos.errors import BadInput, ErrorCode
from pos.games import GAMES
from pos.i18n import tr
from pos.money import dollars
from pos.records.slip import SlipRecord
from pos.records.taxes.addresses import Address
from pos.records.verdicts import Verdict
from pos.settings.house import Settings
from pos.settings.tax import OTHER_WAGER, read_thresholds, threshold_in
from pos.taxpayer_numbers import read_tin, without_number
from pos.typed_text import read_text, tidy


@dataclass(frozen=True)
class Customer:
    name: str = field(repr=False)
    address: str = field(default="", repr=False)
    ids: tuple[str, ...] = field(default=(), repr=False)
    tin: str = field(default="", repr=False)  # nine digits as given, and only the last four once stored
    foreign: bool = False
    treaty: bool = False  # a foreign payee who has signed a W-8BEN that claims a treaty's exemption
    # The name and the address again, if they were given in parts.
    first_name: str = field(default="", repr=False)
    last_name: str = field(default="", repr=False)
    address_parts: Address | None = None

    @property
    def is_payee(self) -> bool:
        """Known well enough for a tax form."""
        return bool(self.address) and len(self.ids) >= 2

    @property
    def is_identified(self) -> bool:
        """Known well enough for a report of large cash. Someone foreign may have no taxpayer number."""
        return bool(self.address and self.ids and (self.tin or self.foreign))

    @property
    def form(self) -> str:
        return "1042-S" if self.foreign else "W-2G"


def named_customer(name: str) -> Customer:
    return Customer(without_number(read_text(name, tr("Customer's name"), 80, ErrorCode.BAD_PAYEE), ""))


def read_payee(given: Mapping[str, object], *, one_id_will_do: bool = False) -> Customer:
    """No message repeats what was given."""
    digits = read_tin(str(given.get("tin") or ""))

    def cleaned(text: str, what: str, longest: int) -> str:
        return without_number(read_text(text, what, longest, ErrorCode.BAD_PAYEE), digits)

    def text_of(key: str) -> str:
        if not isinstance(text := given.get(key) or "", str):
            raise BadInput(ErrorCode.BAD_PAYEE, tr("Give the payee's name and address, as text."))
        return without_number(tidy(text), digits)

    foreign, treaty = _flag(given, "foreign"), _flag(given, "treaty")
    first, last = text_of("first_name"), text_of("last_name")
    name = cleaned(f"{first} {last}" if last else text_of("name"), tr("Payee's name"), 80)
    parts = Address(*(text_of(part.name) for part in fields(Address)))
    if parts.line:
        parts = _complete(parts, foreign=foreign)
    address = cleaned(parts.line or text_of("address"), tr("Address"), 160)
    ids = given.get("ids")
    listed = [tidy(each) for each in ids if isinstance(each, str) and tidy(each)] if isinstance(ids, list) else []
    if one_id_will_do and not listed:
        raise BadInput(ErrorCode.BAD_PAYEE, tr("Describe an ID that the customer has shown."))
    if len({each.casefold() for each in listed}) < 2 and not (one_id_will_do and len(listed) == 1):
        raise BadInput(ErrorCode.BAD_PAYEE, tr("Describe two different IDs that the payee has shown."))
    described = tuple(cleaned(each, tr("ID type and state"), 80) for each in listed[:4])
    in_parts = (first if last else "", last, parts if parts.line else None)
    return checked_customer(Customer(name, address, described, digits, foreign, treaty, *in_parts))


def checked_customer(customer: Customer) -> Customer:
    """What a service insists on, whichever front end read the details."""
    if read_tin(customer.tin) != customer.tin:
        raise BadInput(ErrorCode.BAD_PAYEE, tr("An SSN or TIN has nine digits. Leave it out if the payee gives none."))
    if customer.treaty and not (customer.foreign and customer.tin):
        raise BadInput(
            ErrorCode.BAD_PAYEE,
            tr("A treaty exemption is for a foreign payee who gives a signed W-8BEN and an SSN or TIN."),
        )
    return customer


def _flag(given: Mapping[str, object], key: str) -> bool:
    if not isinstance(given.get(key), bool | None):
        raise BadInput(ErrorCode.BAD_PAYEE, tr("“{key}” is true or false.", key=key))
    return bool(given.get(key))


def _complete(parts: Address, *, foreign: bool) -> Address:
    if foreign or parts.country:
        if parts.street and parts.city and parts.country:
            return parts
        raise BadInput(ErrorCode.BAD_PAYEE, tr("Give the street, the city and the country."))
    in_us = re.fullmatch(r"[A-Za-z]{2}", parts.state) and re.fullmatch(r"[0-9]{5}(-?[0-9]{4})?", parts.zip)
    if not (parts.street and parts.city and in_us):
        raise BadInput(ErrorCode.BAD_PAYEE, tr("Give the street, the city, the state's two letters and the ZIP code."))
    return Address(parts.street, parts.city, parts.state.upper(), parts.zip)


def must_ask_who(settings: Settings, in_cents: int, out_cents: int) -> bool:
    return settings.on("us_reporting") and max(in_cents, out_cents) >= settings.cents("ask_customer_from")


@dataclass(frozen=True)
class TicketWin:
    ticket: int
    win_cents: int
    wager_cents: int


@dataclass(frozen=True)
class TaxWin:
    """One customer's winning tickets on one game."""

    game: str  # empty for a ticket that is known only by its house copy
    number: int  # the game's or, with no game, that ticket's
    win_cents: int
    wager_cents: int
    withheld_cents: int = 0  # federal and state
    state_cents: int = 0
    always_withheld: bool = False  # even with a taxpayer number
    earlier_cents: int = 0  # the part of the win that has been paid already, so nothing can be withheld from it
    tickets: tuple[TicketWin, ...] = ()

    @property
    def name(self) -> str:
        return (
            tr("{game} game {number}", game=GAMES[self.game].title, number=self.number)
            if self.game
            else tr("Ticket {number}", number=self.number)
        )

    @property
    def net_cents(self) -> int:
        return self.win_cents - self.wager_cents

    @property
    def paying_cents(self) -> int:
        return self.win_cents - self.earlier_cents


class TaxStatement(SlipRecord, frozen=True):
    number: int
    payee: Customer
    wins: tuple[TaxWin, ...]
    paid_on: date
    settings: Settings
    print_job: int | None = None
    only_copy: bool = False  # of the payee's whole number, since the house has no tax key


def threshold_cents(settings: Settings, year: int) -> int:
    return threshold_in(_thresholds(settings), year)


def threshold_warning(settings: Settings, now: int) -> str:
    """From the December before a year that has no threshold."""
    today, last_known = settings.local(now), max(_thresholds(settings))
    year = today.year + 1 if today.month == 12 and today.year == last_known else today.year
    if not settings.on("us_reporting") or year <= last_known:
        return ""
    amount = dollars(threshold_cents(settings, year))
    return tr(
        "The settings have no reporting threshold for {year}, so {amount} is used. Ask your tax adviser, and add it "
        "in Settings.",
        year=year,
        amount=amount,
    )


def reportable(
    verdicts: Iterable[Verdict],
    settings: Settings,
    now: int,
    alongside: Iterable[Verdict] = (),
    unreported: Iterable[Verdict] = (),
) -> list[TaxWin]:
    """Wins `alongside` count toward the threshold, but are not being paid now.

    `unreported` wins were paid earlier with no form. They count, and go on this one.
    """
    if not settings.on("us_reporting"):
        return []
    least, found = threshold_cents(settings, settings.local(now).year), []
    others, earlier = _by_game(alongside, settings), _by_game(unreported, settings)
    for (game, number), paying in _by_game(verdicts, settings).items():
        on_form = (*paying, *earlier[game, number])
        nets = [each.win_cents - each.wager_cents for each in (*on_form, *others[game, number])]
        # A ticket that won less than its wager must not hide another that is reportable alone.
        net = max(sum(nets), *nets)
        always = settings.values[f"{game}.tax"] == OTHER_WAGER and net > settings.cents("other_withhold_over")
        if net >= least or always:
            win, wager = sum(each.win_cents for each in on_form), sum(each.wager_cents for each in on_form)
            paid_earlier = sum(each.win_cents for each in earlier[game, number])
            found.append(
                TaxWin(game, number, win, wager, always_withheld=always, earlier_cents=paid_earlier, tickets=on_form)
            )
    return found


def _by_game(verdicts: Iterable[Verdict], settings: Settings) -> dict[tuple[str, int], list[TicketWin]]:
    """The wins that their game's rule counts."""
    games = defaultdict(list)
    for verdict in verdicts:
        ticket, game = verdict.ticket, verdict.ticket.play.rules.key
        rule, wager = settings.values[f"{game}.tax"], ticket.paid_cents // ticket.games  # free play is no wager
        for won in verdict.wins:
            long_odds = won.win_cents - wager >= wager * settings.number("other_times_wager")
            if won.win_cents and (rule == "on" or (rule == OTHER_WAGER and long_odds)):
                games[game, won.number].append(TicketWin(ticket.number, won.win_cents, wager))
    return games


def _thresholds(settings: Settings) -> dict[int, int]:
    return read_thresholds(settings.values["tax_thresholds"])
