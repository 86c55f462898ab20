"""Who a customer is, when the law asks: for a tax form, or for large sums of cash."""

import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from db import models
from db.journal import digest
from pos.counter.command import Command
from pos.counter.names import read_text, tidy
from pos.counter.people import name_key
from pos.counter.settings import Settings
from pos.money import dollars
from pos.refusals import BadInput


@dataclass(frozen=True)
class Customer:
    name: str = field(repr=False)
    address: str = field(default="", repr=False)
    ids: tuple[str, ...] = field(default=(), repr=False)
    tin: str = field(default="", repr=False)  # nine digits as given, and only the last four once stored
    foreign: bool = False

    @property
    def is_payee(self) -> bool:
        """Known well enough for a tax form."""
        return bool(self.address) and len(self.ids) >= 2


def named_customer(name: str) -> Customer:
    return Customer(read_text(name, "the customer's name", 80, "bad_payee"))


def read_payee(given: Mapping[str, object]) -> Customer:
    """No message repeats what was given."""
    name, address, ids, tin, foreign = (given.get(key) for key in ("name", "address", "ids", "tin", "foreign"))
    if not (isinstance(name, str) and isinstance(address, str)):
        raise BadInput("bad_payee", "Give the payee's name and address, as text.")
    listed = [tidy(each) for each in ids if isinstance(each, str) and tidy(each)] if isinstance(ids, list) else []
    if len({each.casefold() for each in listed}) < 2:
        raise BadInput("bad_payee", "Describe two different IDs that the payee has shown.")
    digits = re.sub(r"[ -]", "", str(tin or ""))
    if digits and not re.fullmatch(r"[0-9]{9}", digits):
        raise BadInput("bad_payee", "A taxpayer number has nine digits. Leave it out if the payee gives none.")
    if not isinstance(foreign, bool | None):
        raise BadInput("bad_payee", "“foreign” is true or false.")

    def without_number(text: str, what: str, longest: int) -> str:
        # An ID's description may quote the number, and it must not be stored that way either.
        read = read_text(text, what, longest, "bad_payee")
        return re.sub("[ -]?".join(digits), f"…{digits[-4:]}", read) if digits else read

    described = tuple(without_number(each, "each ID", 80) for each in listed[:4])
    where = without_number(address, "the payee's address", 160)
    return Customer(without_number(name, "the payee's name", 80), where, described, digits, bool(foreign))


def must_ask_who(settings: Settings, in_cents: int, out_cents: int) -> bool:
    return settings.on("us_reporting") and max(in_cents, out_cents) >= settings.cents("ask_customer_from")


def record_customer(command: Command, day: str, customer: Customer, in_cents: int, out_cents: int) -> tuple[int, str]:
    """Gives the record's number, and an alert if their cash for the day is now over the line."""
    # Salted, as the journal holds its hash and the details could be guessed.
    details = {**vars(customer), "tin": customer.tin[-4:], "salt": secrets.token_hex(16)}
    name_hash, line = digest(name_key(customer.name)), command.settings.cents("cash_alert_over")
    row = command.entry.add(
        models.Customer,
        name_hash=name_hash,
        secret=json.dumps(details),
        in_cents=in_cents,
        out_cents=out_cents,
        day=day,
    )
    today = command.store.matching(models.Customer, day=day, name_hash=name_hash)
    totals = {"in": (in_cents, sum(r.in_cents for r in today)), "out": (out_cents, sum(r.out_cents for r in today))}
    over = [f"cash {way} is {dollars(total)}" for way, (now, total) in totals.items() if now and total > line]
    if not (over and command.settings.on("us_reporting")):
        return row.id, ""
    command.log_incident("Cash alert", f"Customer record {row.id}: the day's {' and '.join(over)}", day=day)
    return (
        row.id,
        f"This customer's {' and '.join(over)} today, over {dollars(line)}. Tell a manager: it must be reported.",
    )


def stored_customer(row: models.Customer) -> Customer:
    details = json.loads(row.secret)
    return Customer(details["name"], details["address"], tuple(details["ids"]), details["tin"], details["foreign"])
