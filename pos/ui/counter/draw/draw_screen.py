"""The caller's screen: close a game, enter its balls as called, and confirm them."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent

from pos.api.games import CloseGame, ConfirmDraw, DrawAtRandom, FindResult, GiveLastCall
from pos.games import GAMES
from pos.games.rules import Ball, Rules
from pos.i18n import sentences, tr, translatable, trn
from pos.money import dollars
from pos.papers.play_text import announcement
from pos.records.games import ClosedGame, PostedResult, Result
from pos.records.people import CALL, MANAGE, SELL
from pos.records.station import GameState
from pos.settings.definitions import BLOWER, RANDOM
from pos.ui.counter.draw.ball_entry import BallEntry
from pos.ui.counter.draw.ball_list import BallList
from pos.ui.counter.draw.winners_panel import WinnersPanel
from pos.ui.dialogs.board_prompt import BoardPrompt
from pos.ui.dialogs.draw_correction import ask_to_correct
from pos.ui.dialogs.game_prompts import ask_for_result, ask_to_cancel
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.card import CardView
from pos.ui.widgets.game_tabs import GameTabs
from pos.ui.widgets.parts import CENTER, RIGHT, STRETCH, Button, ShortLabel, column, frame, label, row
from pos.ui.widgets.prompt import ClosingButton, Prompt, menu_prompt

_REVEAL_MS = 120


class DrawScreen(Screen):
    title, keys, permission = translatable("Draw"), "F3", CALL
    hint = translatable("Close the game, then enter the draw as it is called. Each entry is saved at once.")

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._games = GameTabs()
        self._games.choose(station.game)
        self._revealing: Result | None = None
        self._revealed = 0
        self._called_here: tuple[Rules, int] | None = None
        self._reveal_timer = QTimer(self, interval=_REVEAL_MS)

        self.state, self.call = ShortLabel("", "strong"), ShortLabel("", "call")
        self.call.setAlignment(CENTER)
        self.state.setAlignment(RIGHT)
        self.board = CardView(self._rules.card, paper=False)
        self.balls, self.winners = BallList(), WinnersPanel(station)
        self._selling, self._write = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self._recent = label("", "muted", wrap=True)
        self._close = Button("", self._ask_to_close, "F5", "main")
        self._last_call = Button(tr("Last call: 15 seconds"), self._give_last_call, "F8", "answer")
        self._latest_results = {key: game.results[:1] for key, game in station.state.games.items()}
        self._ball_entry = BallEntry(station, self._rules, tr(self.hint))
        self.entry = self._ball_entry.entry
        self._confirm = Button(tr("Confirm the draw"), self._ask_to_confirm, "F12", "money")
        self._random = Button(tr("Draw at random"), self._draw_at_random, "F7")
        self._past = frame(column(STRETCH, self._recent))
        self._waiting = frame(column(self._selling, self._write, (self.winners, 1), (self._past, 1)))
        side = column(
            (self._waiting, 1),
            (self._ball_entry, 1),
            self._random,
            self._last_call,
            self._close,
            self._confirm,
            gap=6,
            margin=10,
        )
        board = column(
            row(self._games, (self.state, 1), Button(tr("More"), self._ask_more, "Alt+X")),
            self.call,
            (self.board, 1),
            self.balls,
        )
        self.setLayout(row((board, 2), (frame(side, "side"), 1)))

        self._games.changed.connect(self._change_game)
        self._reveal_timer.timeout.connect(self._reveal_next)
        self._ball_entry.changed.connect(self.refresh)
        self._ball_entry.entered.connect(self._entered)
        self.winners.changed.connect(self.refresh)
        self.balls.touched.connect(self._ball_entry.choose)
        self.board.touched.connect(lambda cell: self._ball_entry.touch(cell) if self._rules.balls_are_cells else None)
        self._change_game()

    @property
    def calling(self) -> bool:
        """A game closed by the clock counts only once a ball is entered here, or an idle station would never lock."""
        state = self.station.state
        return any(
            not state.settings.clock_minutes(closed.rules) or (closed.rules, closed.number) == self._called_here
            for game in state.games.values()
            if (closed := game.closed)
        )

    def enter(self) -> None:
        """Open on the game being called from here, or else the one being sold. Someone who only calls keeps theirs."""
        if not self._revealing:
            chosen = self.station.game if self.station.state.person.may(SELL) else self._rules
            self._games.choose(self.station.game_being_called or chosen)
            self._games.offer(self._games_to_draw)
        super().enter()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_results()  # the winners are fetched only while they can be seen

    def take_focus(self) -> None:
        (self.entry if self.entry.isVisible() else self).setFocus()

    def refresh(self) -> None:
        # The game in view keeps its tab until the caller moves on, so that its last result can be read.
        self._games.offer([*self._games_to_draw, self._rules])
        rules, game, closed = self._rules, self._game, self._game.closed
        self._ball_entry.refresh()
        practice = self.station.state.settings.practice
        by_blower = closed is not None and (closed.method == BLOWER or practice) and not closed.sealed
        if by_blower == self._ball_entry.isHidden():
            self._ball_entry.setVisible(by_blower)
            if self.isVisible():
                self.take_focus()
        self._waiting.setVisible(not by_blower)
        at_random = closed is not None and (closed.method == RANDOM or practice) and not closed.sealed
        confirms = by_blower and (not at_random or bool(closed and closed.complete))  # in practice they share a place
        self._confirm.setVisible(confirms)
        self._confirm.setEnabled(bool(closed and closed.complete) and not self._ball_entry.replacing)
        self._random.setVisible(at_random and not confirms)
        self._announce_clocked_draws()
        for button in (self._last_call, self._close):
            button.setVisible(closed is None and rules in self._games_to_draw)
        self._close.setEnabled(self._revealing is None)
        self._close.retitle(tr("Close game {open_number}", open_number=game.open_number))
        self._show_sales()
        self._show_results()
        self._show_board()

    def _show_sales(self) -> None:
        rules, game, settings = self._rules, self._game, self.station.state.settings
        if rules in settings.games_on_sale:
            self._selling.setText(tr("{game} game {number} is selling", game=rules.title, number=game.open_number))
        else:
            self._selling.setText(tr("{game} is turned off", game=rules.title))
        minutes = settings.clock_minutes(rules) if rules in self._games_to_draw else 0
        clock = trn(
            "The clock closes a game every {count} minute.", "The clock closes a game every {count} minutes.", minutes
        )
        self._write.setText(f"{_write_words(game)}\n{clock}" if minutes else _write_words(game))

    def _show_results(self) -> None:
        game = self._game
        just_drawn = self.isVisible() and game.results and not (game.closed or self._revealing)
        self.winners.follow(game.results[0] if just_drawn else None)
        self.winners.setVisible(self.winners.winners is not None)
        self._past.setVisible(self.winners.winners is None)
        told = [result for result in game.results if result != self._revealing]
        self._recent.setText(
            "\n".join(tr("Game {number}: {result}", number=result.number, result=_winnings(result)) for result in told)
        )

    def _show_board(self) -> None:
        rules, game, closed = self._rules, self._game, self._game.closed
        if self._revealing:
            self._show_balls(
                tr("Game {number}: drawing", number=self._revealing.number), self._revealing.balls[: self._revealed], ""
            )
        elif closed:
            state = tr("Game {number} is closed", number=closed.number)
            if rules.balls_in_draw > 1:
                state = tr(
                    "Game {number} is closed: {called} of {total}",
                    number=closed.number,
                    called=len(closed.balls),
                    total=rules.balls_in_draw,
                )
            self._show_balls(
                state,
                closed.balls,
                tr("Waiting for a ball") if rules.balls_in_draw > 1 else tr("Waiting for the count"),
            )
            if replacing := self._ball_entry.replacing:
                self.call.setText(tr("Replace {ball} with…", ball=replacing.ball))
        elif game.results:
            result = game.results[0]
            self._show_balls(
                tr("Result of game {number}", number=result.number), result.balls, _winnings(result), calling=False
            )
            if result.balls and not rules.balls_are_cells:
                self.call.setText(rules.announce(result.balls[-1]))
        else:
            self._show_balls("", (), tr("No game drawn yet"))

    @property
    def _rules(self) -> Rules:
        return self._games.rules

    @property
    def _game(self) -> GameState:
        return self.station.state.games[self._rules.key]

    @property
    def _games_to_draw(self) -> list[Rules]:
        """A game that is turned off still has to draw for the tickets that were sold."""
        state = self.station.state
        return [
            GAMES[key]
            for key, game in state.games.items()
            if GAMES[key] in state.settings.games_on_sale or game.closed or game.tickets
        ]

    def _show_balls(self, state: str, balls: tuple[Ball, ...], otherwise: str, *, calling: bool = True) -> None:
        self.state.setText(state)
        self.call.setText(self._rules.announce(balls[-1]) if balls and calling else otherwise or " ")
        rules, replacing = self._rules, self._ball_entry.replacing
        self.board.display(rules.card, [replacing.ball] if replacing else [], rules.lit_cells(balls), calling=calling)
        self.balls.display(balls, rules.balls_in_draw, replacing.place if replacing else 0)
        self.balls.setVisible(rules.balls_in_draw > 1)

    def _change_game(self) -> None:
        self._ball_entry.change_game(self._rules)
        self._finish_revealing()
        self.refresh()
        self.take_focus()

    def _ask_more(self) -> None:
        station, rules = self.station, self._rules
        buttons = [
            ClosingButton(tr("Print a game's result"), partial(ask_for_result, station, rules), "F5"),
            ClosingButton(tr("Keno board"), lambda: station.ask(BoardPrompt(station)), "F8"),
        ]
        if station.state.person.may(MANAGE):
            buttons += [
                ClosingButton(tr("Cancel this game"), partial(ask_to_cancel, station, rules), "F6"),
                ClosingButton(tr("Correct a draw"), partial(ask_to_correct, station, rules), "F7"),
            ]
        station.ask(menu_prompt(rules.title, *buttons))

    def _ask_to_close(self) -> None:
        """F5 is a wager on Sell, and a close cannot be taken back."""
        rules, number = self._rules, self._game.open_number
        title = tr("Close {game} game {number}?", game=rules.title, number=number)
        words = tr("No more tickets can be sold or voided on it, and it cannot be opened again.")
        close = partial(self.station.do, CloseGame(rules, number), self._closed)
        write = label(_write_words(self._game), "muted", wrap=True)
        self.station.ask(Prompt(title, words, tr("Close the game"), close, write, no=tr("Back")))

    def _give_last_call(self) -> None:
        rules, number = self._rules, self._game.open_number

        def given(_: object) -> None:
            self.station.remember_calling(rules, number)
            self.station.say(tr("Every station and board shows the last call. Then the game closes."))

        self.station.do(GiveLastCall(rules, number), given)

    def _announce_clocked_draws(self) -> None:
        """No caller was there to be told of a large win on a multi-game ticket."""

        def announce(posted: PostedResult) -> None:
            if posted.result.large_running:
                self._graded(posted.result)

        state = self.station.state
        for key, game in state.games.items():
            if game.results[:1] != self._latest_results[key]:
                [result] = self._latest_results[key] = game.results[:1]
                if result.winners and state.person.may(CALL) and state.settings.clock_minutes(result.rules):
                    self.station.read(FindResult(result.rules, result.number), announce)

    def _closed(self, game: ClosedGame) -> None:
        self.station.remember_calling(game.rules, game.number)
        if game.rules in self.station.state.settings.games_on_sale:
            words = tr(
                "{game} game {number} is closed. Game {next} is selling.",
                game=game.rules.title,
                number=game.number,
                next=game.number + 1,
            )
        else:
            words = tr("{game} game {number} is closed.", game=game.rules.title, number=game.number)
        self.station.say(words)

    def _entered(self, game: ClosedGame) -> None:
        self._called_here = game.rules, game.number
        self.station.remember_calling(game.rules, game.number)

    def _ask_to_confirm(self) -> None:
        if closed := self._game.closed:
            confirm = ConfirmDraw(closed.rules, " ".join(closed.balls), closed.number)
            board = CardView(closed.rules.card, paper=False)
            board.display(closed.rules.card, lit=closed.rules.lit_cells(closed.balls))
            board.setMinimumSize(self.board.size() * 0.8)
            title = tr("Confirm {game} game {number}?", game=closed.rules.title, number=closed.number)
            words = tr("Every ticket is graded on this draw, and winners can be paid at once.")
            grade = partial(self.station.do, confirm, self._graded)
            self.station.ask(Prompt(title, words, tr("Confirm and grade"), grade, board, look="money", no=tr("Back")))

    def _draw_at_random(self) -> None:
        if closed := self._game.closed:
            self.station.do(DrawAtRandom(self._rules, closed.number), partial(self._reveal, len(closed.balls)))

    def _reveal(self, already_lit: int, result: Result) -> None:
        if result.rules is self._rules:
            self._revealing, self._revealed = result, already_lit
            self._reveal_timer.start()
            self.refresh()

    def _reveal_next(self) -> None:
        self._revealed += 1
        if self._revealing and self._revealed > len(self._revealing.balls):
            self._finish_revealing()
        self.refresh()

    def _finish_revealing(self) -> None:
        self._reveal_timer.stop()
        result, self._revealing = self._revealing, None
        if result:
            self._graded(result)

    def _graded(self, result: Result) -> None:
        cut = tr("The limit took off {cut}.", cut=dollars(result.cut_cents)) if result.cut_cents else ""
        drawn = tr(
            "{game} game {number} is drawn. {winners}.",
            game=result.rules.title,
            number=result.number,
            winners=_winnings(result),
        )
        self.station.say(sentences(drawn, cut, announcement(result)))


def _write_words(game: GameState) -> str:
    return trn(
        "{count} ticket, {amount} written",
        "{count} tickets, {amount} written",
        game.tickets,
        amount=dollars(game.write_cents),
    )


def _winnings(result: Result) -> str:
    if not result.balls:
        return tr("Canceled") if result.cancelled else tr("On paper only")
    if not result.winners:
        return tr("No winners")
    return trn(
        "{count} winner, {amount}", "{count} winners, {amount}", result.winners, amount=dollars(result.wins_cents)
    )
