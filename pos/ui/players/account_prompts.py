"""The questions behind each button of an account."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit

from pos.api.accounts import (
    BarAccount,
    Deposit,
    GiveCredit,
    LimitLosses,
    OpenAccount,
    ReleaseWins,
    RepayCredit,
    ResetPlayerPassword,
    SelfExclude,
    Withdraw,
)
from pos.api.client import Credentials, Extras
from pos.api.request import Request
from pos.api.selling import Adjust
from pos.drafts.request_id import new_request_id
from pos.i18n import sentences, tr, trc
from pos.money import dollars, read_dollars
from pos.records.people import SHORTEST_PASSWORD, long_enough, typed_twice
from pos.records.players.accounts import Account, AccountSlip, line_terms, read_player_name
from pos.records.receipts import Receipt
from pos.typed_text import read_number, read_reason
from pos.ui.dialogs.questions import ask_if_amount_unusual, reason_prompt
from pos.ui.dialogs.receipt_text import outcome
from pos.ui.needs.player_prompt import player_prompt
from pos.ui.players.card_prompts import ask_to_open_with_card
from pos.ui.runtime.station import Station
from pos.ui.widgets.choice import Choice
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.keypads import Keypad
from pos.ui.widgets.parts import RIGHT, Button, field
from pos.ui.widgets.prompt import Prompt


def ask_to_open(station: Station, opened: Callable[[str], object]) -> None:
    name, request_id = field(tr("Player's name")), new_request_id()

    def done(slip: AccountSlip) -> None:
        opened(slip.account.name)
        _tell(station, slip)

    def confirm(password: str) -> None:
        player = read_player_name(name.text())
        station.commit(OpenAccount(player, password, request_id), done)

    card = Button(tr("Use an ID and a card instead"), partial(ask_to_open_with_card, station, opened), "F6", "answer")
    station.ask(_password_prompt(tr("Open an account"), tr("Open it"), confirm, name, above=[card]))


def ask_to_deposit(station: Station, account: Account) -> None:
    _ask_to_bank(station, account, tr("Deposit for {name}", name=account.name), tr("Take the deposit"), Deposit)


def ask_to_withdraw(station: Station, account: Account) -> None:
    title = tr("{name} has {balance}", name=account.name, balance=dollars(account.balance_cents))
    _ask_to_bank(station, account, title, trc("account", "Withdraw"), Withdraw)


def ask_to_lend(station: Station, account: Account) -> None:
    def lend(player: Credentials) -> None:
        request = GiveCredit(account.name, new_request_id())
        station.commit(request, partial(_tell, station), extras=Extras(player=player))

    line, charge = line_terms(station.state.settings)
    words = tr(
        "{name} gets {amount} to play, and owes {owed}.",
        name=account.name,
        amount=dollars(line - charge),
        owed=dollars(line),
    )
    station.ask(player_prompt(account.name, words, tr("Give the credit"), lend))


def ask_to_repay(station: Station, account: Account) -> None:
    request = RepayCredit(account.name, new_request_id())
    words = tr(
        "It comes from {name}'s balance of {balance}. No cash moves.",
        name=account.name,
        balance=dollars(account.balance_cents),
    )
    repay = partial(station.commit, request, partial(_tell, station))
    station.ask(Prompt(tr("Repay a line of credit?"), words, tr("Repay it"), repay, look="money"))


def credit_wins(station: Station, name: str, cash_out: int | None = None) -> None:
    def tell(receipt: Receipt) -> None:
        station.say(outcome(receipt, None), "wait" if receipt.alert or receipt.replayed else "good")

    station.commit(ReleaseWins(name, cash_out, request_id=new_request_id()), tell)


def ask_to_limit(station: Station, account: Account) -> None:
    def use(text: str) -> None:
        _change(station, LimitLosses(account.name, read_dollars(text)))

    words = tr("A lower limit starts now. A higher limit, or 0 for none, starts in 24 hours.")
    station.ask(
        _amount_prompt(tr("{name}'s daily loss limit", name=account.name), words, tr("Set the limit"), use, "main")
    )


def ask_to_exclude(station: Station, account: Account) -> None:
    def use(text: str) -> None:
        _change(station, SelfExclude(account.name, read_number(text, tr("Days"))))

    words = tr("For how many days? Nobody can shorten it, not even a manager. The balance can still be withdrawn.")
    station.ask(_amount_prompt(tr("{name} asks not to play", name=account.name), words, tr("Exclude"), use, "grave"))


def ask_to_bar(station: Station, account: Account) -> None:
    barred = not account.limits.barred

    def use(reason: str) -> None:
        _change(station, BarAccount(account.name, reason, barred))

    words: str
    if barred:
        title, words, yes = (
            tr("Bar {name}?", name=account.name),
            tr("The balance can still be withdrawn."),
            tr("Bar the account"),
        )
    else:
        title, words, yes = tr("Lift the bar on {name}?", name=account.name), "", tr("Lift the bar on the account")
    station.ask(reason_prompt(title, words, yes, (), use, "grave"))


def ask_to_correct(station: Station, account: Account) -> None:
    way = Choice(tr("Which way"), {"to-account": tr("To the account"), "from-account": tr("From the account")})
    amount, reason = field(tr("Amount")), field(tr("Reason"))
    request_id = new_request_id()

    def confirm() -> None:
        cents = read_dollars(amount.text())
        request = Adjust(way.value, cents, read_reason(reason.text()), account=account.name, request_id=request_id)
        ask_if_amount_unusual(
            station, cents, lambda: station.commit(request, lambda made: station.say(made.instruction))
        )

    words = tr("For a deposit or withdrawal that a restored backup lacks. Adjust a corrected ticket from Search.")
    station.ask(
        form_prompt(
            tr("Adjust {name}'s balance", name=account.name), words, tr("Record it"), confirm, [[way], [amount, reason]]
        )
    )


def ask_for_password(station: Station, account: Account) -> None:
    def use(password: str) -> None:
        _change(station, ResetPlayerPassword(account.name, password))

    station.ask(_password_prompt(tr("A new password for {name}", name=account.name), tr("Set password"), use))


def _ask_to_bank(station: Station, account: Account, title: str, yes: str, kind: type[Deposit | Withdraw]) -> None:
    def use(text: str) -> None:
        cents = read_dollars(text)
        request = kind(account.name, cents, request_id)
        ask_if_amount_unusual(station, cents, lambda: station.commit(request, partial(_tell, station)))

    request_id = new_request_id()
    station.ask(_amount_prompt(title, "", yes, use, "money"))


def _amount_prompt(title: str, words: str, yes: str, use: Callable[[str], object], look: str) -> Prompt:
    entry = field(tr("Amount"), look="amount")
    entry.setAlignment(RIGHT)
    return Prompt(title, words, yes, lambda: use(entry.text()), entry, Keypad(entry), look=look)


def _password_prompt(
    title: str, yes: str, use: Callable[[str], object], *first: QLineEdit, above: Sequence[Button] = ()
) -> Prompt:
    password = field(tr("Password"), tr("{number} characters or more", number=SHORTEST_PASSWORD), secret=True)
    again = field(tr("Password again"), secret=True)
    lines = [*([entry] for entry in first), [password, again]]
    words = tr("The player types the password, and tells nobody.")
    return form_prompt(
        title, words, yes, lambda: use(long_enough(typed_twice(password.text(), again.text()))), lines, *above
    )


def _change(station: Station, request: Request[Account]) -> None:
    # Not green: the change may be a bar or a limit.
    station.do(request, lambda account: station.say(tr("{name}'s account is changed.", name=account.name), "wait"))


def _tell(station: Station, slip: AccountSlip) -> None:
    amount = dollars(slip.cents)
    cash = (
        tr("Collect {amount}.", amount=amount)
        if slip.net_cents > 0
        else tr("Hand over {amount}.", amount=amount)
        if slip.net_cents
        else ""
    )
    words = [tr("The cage pays {amount}.", amount=amount) if slip.from_cage else cash, slip.account.summary, slip.alert]
    station.say(sentences(*words), "wait" if slip.alert or slip.replayed else "good")
