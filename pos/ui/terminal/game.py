"""A player's visit: the card, the prizes for it, the draw, and the balance."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import SystemRandom

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QResizeEvent

from pos.api.client import Client, Seen
from pos.api.terminal import PlayTicket, TakeCredit, TipRunner
from pos.drafts.draft import Draft
from pos.errors import Refusal
from pos.games import GAMES
from pos.games.pay_table import STANDARD
from pos.games.rules import Cell, Rules, cells_of
from pos.i18n import sentences, tr, trn
from pos.money import dollars
from pos.papers.meter_text import meter_words, offer_words
from pos.records.entry import VisitBegun
from pos.records.games import pay_table_named
from pos.records.meters import Meter
from pos.records.players.board import BoardGame
from pos.records.station import PlayerView
from pos.records.tickets import NewTicket
from pos.records.transfers import TransferKind
from pos.records.verdicts import TicketStatus, Verdict
from pos.settings.definitions import WAGER_KEYS
from pos.settings.house import Settings
from pos.ui.languages import use_language
from pos.ui.runtime.worker import Worker
from pos.ui.terminal.attract import clock_words
from pos.ui.terminal.computer_players import others_line, others_prompt, playing_beside
from pos.ui.terminal.draw import Banner, Watching, money_news, ticket_line
from pos.ui.terminal.prizes import PrizeList
from pos.ui.terminal.progressives import check_marks, marks_wanted, on_meter, progressives_prompt
from pos.ui.terminal.prompts import credit_prompt, tip_prompt
from pos.ui.terminal.sender import PlayerRequest, RequestSender
from pos.ui.widgets.card import CardView
from pos.ui.widgets.game_tabs import GameTabs
from pos.ui.widgets.language_choice import LanguageChoice
from pos.ui.widgets.notice import Notice
from pos.ui.widgets.parts import (
    CENTER,
    RIGHT,
    STRETCH,
    Button,
    ShortLabel,
    button_grid,
    column,
    frame,
    label,
    line_button,
    refill,
    restyle,
    row,
    scrolling,
    toggle,
)
from pos.ui.widgets.prompt import ClosingButton, menu_prompt
from pos.ui.widgets.prompt_host import PromptHost
from pos.ui.widgets.statement_view import statement_view

BALL_MS, DOUBLE_PRESS_SECONDS = 160, 1.0
_MOST_LISTED, _SHORT_PAGE = 3, 700


class TerminalGame(PromptHost):
    left = Signal()

    def __init__(self, client: Client, visit: VisitBegun, view: PlayerView, worker: Worker) -> None:
        super().__init__()
        self.client, self.visit, self.view = client, visit, view
        self._sender = RequestSender(client, worker, self)
        settings = view.statement.settings
        self._drafts = {rules: Draft(rules, settings.wagers(rules).keys_cents[0]) for rules in GAMES.values()}
        self._watching: Watching | None = None
        self._meter_id: int | None = None  # the progressive that was last chosen
        self._told_step, self._bought_at = visit.first_step, 0.0
        self._view_in_other_language = False
        self.notice = Notice(keeps_its_place=True)
        self._lay_out(next(iter(GAMES.values())))
        timer = QTimer(self, interval=BALL_MS)
        timer.timeout.connect(self._tick)
        timer.start()
        welcome = [tr("Welcome, {name}.", name=view.statement.account.name)]
        if visit.repaid_cents:
            welcome.append(
                tr("Since you last signed in, {amount} of credit was repaid.", amount=dollars(visit.repaid_cents))
            )
        self.notice.say(sentences(*welcome, *view.statement.cautions), "plain")
        self._refresh()

    def _lay_out(self, rules: Rules) -> None:
        self._games, self._clock = GameTabs(), label("", "strong", align=RIGHT)
        self._games.choose(rules)
        self._name, self.standing = ShortLabel(self.view.statement.account.name, "title"), ShortLabel("", "muted")
        self.balance = label("", "balance")
        self.headline, self.words = label("", "net", align=CENTER), ShortLabel()
        self.words.setAlignment(CENTER)
        self._banner = frame(column(self.headline, self.words, gap=0, margin=6), "verdict")
        self.card, self.prizes = CardView(self._games.rules.card, paper=False), PrizeList()
        self._tickets = column(gap=4)
        self._listed: object = None
        self._wagers = [toggle("", partial(self._choose_wager, n), f"F{5 + n}", "wager") for n in range(WAGER_KEYS)]
        self._play = Button("", self._play_marks, "F12", "money")
        self._again = Button(tr("Same numbers again"), self._play_again, "F10", "answer")
        self._credit, self._tip = (
            Button(tr("Take credit"), self._ask_credit, "F2"),
            Button(tr("Tip the runner"), self._ask_tip, "F3"),
        )
        account = (self._credit, self._tip, Button(tr("Statement"), self._show_statement, "F4"))
        leave = Button(tr("Leave"), self._leave, "Alt+O")
        who = column(self._name, self.standing, gap=0)
        header = frame(row((who, 1), self.balance, *account, leave, gap=10, margin=8), "bar")
        tools = (
            Button(tr("Quick pick"), self._ask_spots, "F9", "answer"),
            Button(tr("Clear"), partial(self._edit, Draft.cleared), "Esc", "answer"),
        )
        table = column(
            row(self._games, (self._clock, 1)),
            self._banner,
            (self.card, 1),
            row(*((button, 1) for button in (*self._wagers, *tools))),
        )
        self._others = Button("", self._show_others, "Alt+C", "answer")
        self._progressives = Button(tr("Progressives"), self._ask_meter, "Alt+P", "answer")
        below = (self._progressives, self._others, self._tickets, self._again, self._play)
        side = frame(column((scrolling(self.prizes), 1), *below, gap=6, margin=10), "side")
        self._others.setVisible(self._settings.practice)
        self._board = frame(row((table, 2), (side, 1)))
        footer = row((self.notice, 1), LanguageChoice(self._change_language))
        self.set_body(frame(column(header, (column((self._board, 1), footer, margin=8), 1), gap=0)))
        self._games.changed.connect(lambda: self._edit(lambda draft: draft))
        self.card.touched.connect(self._touch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._list_tickets()

    def _change_language(self, language: str) -> None:
        """Only the widgets are made again, so the marks, the draw and any request in doubt carry on."""
        warning, old = use_language(self._settings.reader(language)), self._body
        self._lay_out(self._games.rules)
        old.hide()
        old.deleteLater()
        self._view_in_other_language = True
        self.notice.say(warning, "bad" if warning else "plain")
        self._refresh()
        self.take_focus()

    @property
    def seen(self) -> Seen:
        """The house writes some of the view's text, so a change of language needs the whole view again."""
        return Seen() if self._view_in_other_language else Seen(self.view.entry)

    @property
    def drawing(self) -> bool:
        """Balls are coming up, so the player is watching and not idle."""
        return bool(self._watching and self._watching.revealing(self.view))

    def see(self, view: PlayerView) -> None:
        if view.entry > self.view.entry or (view.entry == self.view.entry and self._view_in_other_language):
            self._view_in_other_language = False
            calling = {(each.ticket.number, each.being_called) for each in self.view.tickets}
            for verdict in view.tickets[::-1]:  # a game that has just closed comes to the front
                fresh = verdict.being_called and (verdict.ticket.number, verdict.being_called) not in calling
                if fresh and not verdict.ending and (self._watching or self._draft.blank) and not self.prompt:
                    self._watch(verdict, view)
            self._turn_to(view)

    def _turn_to(self, view: PlayerView) -> None:
        self.view = view
        if self._watching and all(each.ticket.number != self._watching.ticket for each in view.tickets):
            self._watching = None
        self._refresh()

    @property
    def _draft(self) -> Draft:
        return self._drafts[self._games.rules]

    @property
    def _game(self) -> BoardGame:
        return self.view.games[self._games.rules.key]

    @property
    def _settings(self) -> Settings:
        return self.view.statement.settings

    def _watch(self, verdict: Verdict, view: PlayerView) -> None:
        with QSignalBlocker(self._games):
            self._games.choose(verdict.ticket.play.rules)
        self.view, self._watching = view, Watching(verdict.ticket.number)

    def _tick(self) -> None:
        if self._watching and self.drawing:
            self._watching.shown += 1
            self._refresh()
        words = clock_words(self._game, self.client.now())
        self._clock.setText(words if self._on_sale else tr("Not on sale"))

    @property
    def _on_sale(self) -> bool:
        return self._games.rules in self._settings.games_on_sale

    def _offer_games(self) -> None:
        """A game that has gone off sale stays only while one of its tickets is being watched."""
        watched = [self._games.rules] if self._watching else []
        with QSignalBlocker(self._games):
            self._games.offer([*self._settings.games_on_sale, *watched])

    @property
    def _meter(self) -> Meter | None:
        on_sale = self._game.meters if self._draft.pay_table_name != STANDARD else []
        return next((meter for meter in on_sale if meter.id == self._meter_id), None)

    def _offer_meters(self) -> None:
        """A draft whose progressive has gone, or has been cleared, goes back to the standard pay table."""
        rules = self._games.rules
        self._progressives.setVisible(bool(self._game.meters))
        if self._meter_id:
            self._drafts[rules] = on_meter(self._draft, self._meter, self._settings.wagers(rules))

    def _ask_meter(self) -> None:
        def choose(meter: Meter | None) -> None:
            self._meter_id = meter.id if meter else self._meter_id
            self._edit(lambda draft: on_meter(draft, meter, self._settings.wagers(draft.rules)))

        self.ask(progressives_prompt(self._game, choose))

    def _refresh(self) -> None:
        self._offer_games()
        self._offer_meters()
        self._show_account()
        self._list_tickets()
        self._tell_of_others()
        new_ticket, banner = self._check_draft()
        if self._watching:
            self._show_draw(self._watching)
            banner = self._watching.banner(self.view)
        else:
            self._show_draft(new_ticket)
        self.headline.setText(banner.headline)
        self.words.setText(banner.words)
        restyle(self._banner, "tone", banner.tone)
        self._show_buttons(new_ticket)

    def _show_account(self) -> None:
        statement, account = self.view.statement, self.view.statement.account
        # Until the last ball, the balance must not give the result away.
        untold = (line for line in statement.lines if line.step > self._told_step and line.kind != TransferKind.SALE)
        hidden_cents = sum(line.change_cents for line in untold) if self.drawing else 0
        self.balance.setText(dollars(account.balance_cents - hidden_cents))
        if not self.drawing:
            shows_credit = account.owed_cents or self._settings.on("credit")
            out = tr("Credit owed {amount}", amount=dollars(account.owed_cents)) if shows_credit else ""
            self.standing.setText("  ·  ".join(filter(None, [tr("Visit {number}", number=f"{account.visits:,}"), out])))
            self._tell_of_money()

    def _check_draft(self) -> tuple[NewTicket | None, Banner]:
        """The ticket that the marks make, if they make one, and what to tell the player."""
        draft, meter, rules = self._draft, self._meter, self._games.rules
        if draft.blank and meter:
            return None, Banner(meter_words(meter), marks_wanted(meter), "plain")
        if draft.blank:
            headline = tr("Mark your numbers") if rules.balls_are_cells else tr("Mark your corners")
            return None, Banner(headline, tr("Touch the card, or take a quick pick."), "plain")
        try:
            check_marks(draft, meter)
            new_ticket = self._new_ticket(draft.new_ticket())
        except Refusal as refusal:
            return None, Banner(trn("{count} mark", "{count} marks", len(draft.cells)), refusal.message, "dull")
        if meter:
            return new_ticket, Banner(meter_words(meter), offer_words(meter), "plain")
        return new_ticket, Banner(rules.spots_label(new_ticket.play.spots), tr("Choose a wager, and play."), "plain")

    def _show_draft(self, new_ticket: NewTicket | None) -> None:
        draft, meter, game = self._draft, self._meter, self._game
        self.card.paper = True
        self.card.display(draft.rules.card, draft.cells)
        prizes = pay_table_named(game.pay_tables, draft.pay_table_name).pay_table
        prizes = meter.among_prizes(prizes) if meter else prizes
        self.prizes.display(new_ticket.play if new_ticket else None, prizes, game.limit_cents, meter=meter)

    def _show_draw(self, watching: Watching) -> None:
        rules, ticket = self._games.rules, watching.verdict(self.view).ticket
        balls = watching.called(self.view)[: watching.shown]
        lit = rules.lit_cells(balls) if balls else ()
        self.card.paper = False
        self.card.display(rules.card, cells_of(ticket.play.marks), lit, calling=self.drawing)
        prizes = ticket.meter.among_prizes(ticket.pay_table) if ticket.meter else ticket.pay_table
        self.prizes.display(ticket.play, prizes, self._game.limit_cents, balls, meter=ticket.meter)

    def _show_buttons(self, new_ticket: NewTicket | None) -> None:
        wagers = self._settings.wagers(self._games.rules).keys_cents
        for place, button in enumerate(self._wagers):
            button.setVisible(place < len(wagers))
            if place < len(wagers):
                button.retitle(dollars(wagers[place]))
                button.setChecked(self._draft.wager_cents == wagers[place] and not self._meter)
        self._play.retitle(
            tr("Let's play {price}", price=dollars(new_ticket.price_cents)) if new_ticket else tr("Let's play")
        )
        self._play.setEnabled(new_ticket is not None and not self._watching and self._on_sale)
        last = self._last_play() if self._on_sale else None
        self._again.setEnabled(last is not None)
        self._again.retitle(
            tr("Same numbers again {price}", price=dollars(last.price_cents)) if last else tr("Same numbers again")
        )
        self._board.setEnabled(not self.drawing)
        self._credit.setVisible(self._settings.on("credit"))
        self._tip.setVisible(bool(self.view.runners))

    def _list_tickets(self) -> None:
        watched = self._watching.ticket if self._watching else None
        # The computer players' line takes a ticket's place, and on a short screen so do the prizes.
        most = _MOST_LISTED - self._settings.practice - (self.height() < _SHORT_PAGE)
        listed = [(each, each.ticket.number == watched) for each in self.view.tickets[:most]]
        if listed != self._listed and not self.drawing:
            self._listed = listed
            buttons = (
                line_button(ticket_line(each), partial(self._show_earlier, each), chosen=on) for each, on in listed
            )
            refill(self._tickets, *buttons)

    def _tell_of_others(self) -> None:
        view, watching = self.view, self._watching
        others = playing_beside(watching.verdict(view).ticket, view) if watching else []
        self._others.retitle(others_line(others, watching.whole_draw(view) if watching else ()))
        self._others.setEnabled(bool(others))

    def _show_others(self) -> None:
        if self._watching:
            ticket = self._watching.verdict(self.view).ticket
            self.ask(others_prompt(ticket, playing_beside(ticket, self.view), self._watching.whole_draw(self.view)))

    def _show_earlier(self, verdict: Verdict) -> None:
        self._watch(verdict, self.view)
        if self._watching:
            self._watching.catch_up(self.view)
        self._listed = None
        self._refresh()

    def _tell_of_money(self) -> None:
        statement = self.view.statement
        if lines := [line for line in statement.lines[::-1] if line.step > self._told_step]:
            self._told_step, told = lines[-1].step, money_news(lines)
            self.notice.say(told or sentences(*statement.cautions), "good" if told else "plain")

    def _new_ticket(self, new_ticket: NewTicket) -> NewTicket:
        game = self.view.games[new_ticket.play.rules.key]
        new_ticket.check(game.pay_tables, self._settings)
        # In practice it is drawn at once, so its game's number does not matter.
        return replace(new_ticket, game_number=None if self._settings.practice else game.open_number)

    def _last_play(self) -> NewTicket | None:
        mine = (each.ticket for each in self.view.tickets if each.status is not TicketStatus.VOID)
        last = next((ticket for ticket in mine if ticket.play.rules is self._games.rules), None)
        return NewTicket(last.play, pay_table_name=last.pay_table_name) if last else None

    def _edit(self, edit: Callable[[Draft], Draft]) -> None:
        try:
            self._drafts[self._games.rules], self._watching = edit(self._draft), None
        except Refusal as refusal:
            self.notice.say(refusal.message)
        self._refresh()

    def _touch(self, cell: Cell) -> None:
        self._edit(lambda draft: draft.touching(cell))

    def _choose_wager(self, place: int) -> None:
        wager = self._settings.wagers(self._games.rules).keys_cents[place]
        self._edit(lambda draft: replace(draft, wager_cents=wager, pay_table_name=STANDARD))

    def _ask_spots(self) -> None:
        rules = self._games.rules

        def pick(spots: int) -> None:
            marks = rules.quick_pick(spots, SystemRandom())
            self._edit(lambda draft: replace(draft, picked=marks).marking(marks))

        sold = [n for n in self._game.pay_tables[0].pay_table.spot_counts if n in rules.pick_counts]
        sold = [self._meter.terms.spots] if self._meter and self._meter.terms.spots in rules.pick_counts else sold
        buttons = button_grid([ClosingButton(str(spots), partial(pick, spots), look="wager") for spots in sold], 5)
        self.ask(menu_prompt(tr("How many spots?") if rules.balls_are_cells else tr("How many corners?"), buttons))

    def _play_marks(self) -> None:
        self._buy(self._draft.new_ticket())

    def _play_again(self) -> None:
        if (last := self._last_play()) and time.monotonic() - self._bought_at > DOUBLE_PRESS_SECONDS:
            self._buy(last)

    def _buy(self, new_ticket: NewTicket) -> None:
        def bought(view: PlayerView) -> None:
            self._bought_at = time.monotonic()
            self._watch(view.tickets[0], view)

        try:
            self._do(PlayTicket(self._new_ticket(new_ticket)), then=bought)
        except Refusal as refusal:
            self.notice.say(refusal.message)

    def _do(self, request: PlayerRequest, then: Callable[[PlayerView], None] | None = None) -> None:
        def done(view: PlayerView) -> None:
            self.notice.say("", "plain")
            if then:
                then(view)
            self._turn_to(view)

        self._sender.send(request, Seen(self.view.entry), done, self.notice.say)

    def _ask_credit(self) -> None:
        if self.drawing:
            return
        if why := self.view.statement.why_no_credit:
            self.notice.say(why)
        else:
            self.ask(credit_prompt(self._settings, partial(self._do, TakeCredit())))

    def _ask_tip(self) -> None:
        self.ask(tip_prompt(self.view.runners, lambda runner, cents: self._do(TipRunner(runner, cents))))

    def _show_statement(self) -> None:
        if self.drawing:
            return
        lines = scrolling(frame(column(statement_view(tr("The latest first"), self.view.statement), STRETCH)))
        lines.setMinimumSize(self.width() // 2, self.height() // 2)
        self.ask(menu_prompt(tr("Statement"), lines))

    def _leave(self) -> None:
        if not self._sender.busy:
            self.left.emit()
