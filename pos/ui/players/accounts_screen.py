"""Players' accounts at the counter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from pos.api.accounts import FindAccounts, ReadStatement
from pos.api.badges import ReadCardStanding
from pos.i18n import sentences, tr, translatable, trc, trn
from pos.money import dollars
from pos.records.badges import CardStanding
from pos.records.people import KEEP_ACCOUNTS, MANAGE, SEE_ACCOUNTS
from pos.records.players.accounts import Account, AccountStatement
from pos.ui.players import account_prompts as prompts
from pos.ui.players.card_prompts import ask_about_card
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.parts import (
    CENTER,
    STRETCH,
    Button,
    ShortLabel,
    button_grid,
    column,
    field,
    frame,
    label,
    line_button,
    refill,
    row,
    scrolling,
)
from pos.ui.widgets.prompt import ClosingButton, Prompt, menu_prompt
from pos.ui.widgets.statement_view import statement_view

Asking = Callable[[Station, Account], object]


class AccountsScreen(Screen):
    title, keys, permission = translatable("Accounts"), "Alt+1", SEE_ACCOUNTS
    hint = translatable(
        "Type part of a name, and press Enter to open the first match. To sell on an account, choose On account in "
        "the order."
    )

    terminal_chosen = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self.statement: AccountStatement | None = None
        self._chosen = ""
        self._listed: object = None
        self.entry, self._list, keyboard = (
            field(tr("Find an account"), tr("Find by name")),
            column(gap=6),
            TouchKeyboard(),
        )
        self._open = Button(tr("New account"), lambda: prompts.ask_to_open(station, self.choose), "F5")
        self._terminal = Button(tr("Terminal"), self._ask_terminal)
        self._name, self._standing = ShortLabel("", "title"), label("", "muted")
        self.balance, self._cautions = label("", "balance"), label("", "caution", wrap=True)
        self._lines, self._identity = column(), label("", "muted", wrap=True)
        self._deposit = self._button(trc("account", "Deposit"), prompts.ask_to_deposit, "F6")
        self._withdraw = self._button(trc("account", "Withdraw"), prompts.ask_to_withdraw, "F7")
        self._lend = Button(tr("Credit"), self._ask_to_lend, "F8", "answer")
        self._repay = self._button(tr("Repay"), prompts.ask_to_repay, "F9")
        self._credit_win = Button(
            tr("Credit the win"), lambda: prompts.credit_wins(station, self._chosen), "F12", "money"
        )
        more = Button(tr("More"), self._ask_more, "Alt+X", "answer")
        self._actions = frame(
            row(*((button, 1) for button in (self._deposit, self._withdraw, self._lend, self._repay, more)))
        )
        top = row((column(self._name, self._standing, gap=0), 1), self.balance)
        lines = scrolling(frame(self._lines), gives_way=True)
        body = (top, self._identity, self._cautions, self._credit_win, (lines, 1), self._actions)
        self._detail = frame(column(*body, margin=12), "panel")
        self._nobody = frame(column(label(tr("Choose an account, or open a new one."), "muted", align=CENTER)), "panel")
        below = row((self._open, 3), (self._terminal, 2))
        side = frame(
            column(row((self.entry, 1), keyboard.switch), scrolling(frame(self._list)), below, margin=10), "side"
        )
        self.setLayout(column((row((side, 1), (self._detail, 2), (self._nobody, 2)), 1), keyboard))
        self.entry.textEdited.connect(self.refresh)
        self.entry.returnPressed.connect(lambda: self._load(first=True))

    def enter(self) -> None:
        self.entry.clear()
        self.choose("")  # the last player's money is not left in sight

    def take_focus(self) -> None:
        self.entry.setFocus()

    def refresh(self) -> None:
        if self.isVisible():
            self._load()

    def choose(self, name: str) -> None:
        self._chosen = name
        self.statement = self._listed = None
        self._detail.hide()
        self._nobody.show()
        self._load()
        self.take_focus()

    def _load(self, *, first: bool = False) -> None:
        chosen = self._chosen

        def read_statement(found: list[Account]) -> None:
            if name := found[0].name if first and found else chosen:
                self.station.read(ReadStatement(name), partial(show, found))
            else:
                show(found, None)

        def show(found: list[Account], statement: AccountStatement | None) -> None:
            if chosen == self._chosen:
                self._chosen = statement.account.name if statement else ""
                self._show(found, statement)

        self.station.read(FindAccounts(self.entry.text()), read_statement)

    def _show(self, found: list[Account], statement: AccountStatement | None) -> None:
        state, before = self.station.state, self.statement
        self.statement, keeps_accounts = statement, state.person.may(KEEP_ACCOUNTS)
        # Only when they change, or a button would vanish from under a finger.
        if (listed := ([each.name for each in found], self._chosen)) != self._listed:
            self._listed = listed
            buttons = (
                line_button(each.name, partial(self.choose, each.name), chosen=each.name == self._chosen)
                for each in found
            )
            refill(self._list, *buttons, STRETCH)
        self._open.setVisible(keeps_accounts and state.settings.on("accounts"))
        self._terminal.setVisible(state.person.may(MANAGE) and state.settings.on("terminals"))
        self._detail.setVisible(statement is not None)
        self._nobody.setVisible(statement is None)
        if statement is None:
            return
        account = statement.account
        self._name.setText(account.name)
        if before is None or before.account.id != account.id:
            self._identity.hide()
        self.station.read(ReadCardStanding(account.name), self._show_identity)
        self.balance.setText(dollars(account.balance_cents))
        visits = trn("{count} visit", "{count} visits", account.visits)
        owes = trn(
            "owes {amount} on {count} line of credit",
            "owes {amount} on {count} lines of credit",
            statement.lines_out,
            amount=dollars(account.owed_cents),
        )
        self._standing.setText(f"{visits}  ·  {owes}" if account.owed_cents else visits)
        self._cautions.setText(sentences(*statement.cautions))
        self._cautions.setVisible(bool(statement.cautions))
        self._credit_win.setVisible(bool(statement.waiting) and keeps_accounts)
        self._actions.setVisible(keeps_accounts)
        self._withdraw.setEnabled(bool(account.balance_cents))
        self._lend.setVisible(state.settings.on("credit"))
        self._repay.setVisible(bool(account.owed_cents))
        if before is None or (before.account.id, before.lines) != (account.id, statement.lines):
            refill(self._lines, statement_view(tr("Statement, the latest first"), statement), STRETCH)

    def _show_identity(self, standing: CardStanding) -> None:
        if standing.name == self._chosen:
            self._identity.setText(standing.words)
            self._identity.setVisible(standing.identity is not None)

    def _button(self, words: str, ask: Asking, keys: str = "") -> Button:
        return Button(words, lambda: self.statement and ask(self.station, self.statement.account), keys, "answer")

    def _ask_to_lend(self) -> None:
        if self.statement and self.statement.why_no_credit:
            self.station.say(self.statement.why_no_credit, "bad")
        elif self.statement:
            prompts.ask_to_lend(self.station, self.statement.account)

    def _ask_more(self) -> None:
        if statement := self.statement:
            buttons = [
                self._button(tr("ID and card"), _ask_about_card, "F4"),
                ClosingButton(tr("Print the statement"), partial(self.station.print, statement), "F5"),
                self._button(tr("Daily loss limit"), prompts.ask_to_limit, "F6"),
                self._button(tr("Self-exclusion"), prompts.ask_to_exclude, "F7"),
            ]
            if self.station.state.person.may(MANAGE):
                buttons.append(
                    self._button(
                        tr("Lift the bar") if statement.account.limits.barred else trc("account", "Bar"),
                        prompts.ask_to_bar,
                        "F8",
                    )
                )
                buttons.append(self._button(tr("New password"), prompts.ask_for_password, "F9"))
                buttons.append(self._button(tr("Adjust the balance"), prompts.ask_to_correct, "F10"))
            self.station.ask(menu_prompt(statement.account.name, button_grid(buttons, 2)))

    def _ask_terminal(self) -> None:
        if self.station.state.settings.practice:
            self.terminal_chosen.emit()
        else:
            words = tr("The counter closes on this computer, and players can sign in.")
            self.station.ask(
                Prompt(tr("Make this a player terminal?"), words, tr("Open the terminal"), self.terminal_chosen.emit)
            )


def _ask_about_card(station: Station, account: Account) -> None:
    station.do(ReadCardStanding(account.name), partial(ask_about_card, station))
