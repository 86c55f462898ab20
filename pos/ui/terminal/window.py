"""The players' terminal: which page shows, scans, and signing in and out. It has no staff function."""

import logging
import time
from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QCloseEvent

from pos.api.client import Client, disconnecting_after
from pos.api.games import ReadBoard
from pos.api.station import ReadDevices
from pos.api.terminal import BeginVisit, CheckOwnTicket, ReadPlayerView, RegisterPlayer
from pos.claim_code import CARD, code_in
from pos.connect import connect
from pos.errors import ErrorCode, Failure, Refusal
from pos.i18n import current_reader, sentences, set_reader, tr, trn
from pos.records.entry import VisitBegun
from pos.records.players.board import BoardState
from pos.records.players.terminal import CheckedTicket
from pos.records.station import PlayerView
from pos.settings.devices import Devices
from pos.ui.languages import drawable, use_language
from pos.ui.runtime.worker import Worker
from pos.ui.terminal.attract import Attract
from pos.ui.terminal.game import TerminalGame
from pos.ui.terminal.pages import Farewell, PlayerSignIn, Standby
from pos.ui.terminal.prompts import closing_statement
from pos.ui.terminal.scanners import Scanners
from pos.ui.terminal.sender import read_view
from pos.ui.terminal.ticket_check import TicketCheck, not_checked
from pos.ui.widgets.paged_window import PagedWindow
from pos.ui.widgets.parts import label
from pos.ui.widgets.prompt import menu_prompt
from pos.ui.widgets.prompt_host import PromptHost

_POLL_MS, _BOARD_POLL_SECONDS = 200, 1
_WARNING_SECONDS, _PAGE_SECONDS, _RETRY_SECONDS, _CLOSING_SECONDS = 20, 30, 3, 5
_TOUCHES = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.TouchBegin)
_log = logging.getLogger(__name__)

_Arrival = tuple[Client, VisitBegun, PlayerView]


class TerminalWindow(PagedWindow):
    def __init__(
        self, home: Path, station: int = 1, *, practice: bool = False, clock: Callable[[], int] | None = None
    ) -> None:
        super().__init__(tr("Moko terminal"))
        self._home, self._station, self._practice, self._clock = home, station, practice, clock
        self._client: Client | None = None
        self._in_practice_house = False
        self._touched_at: float | None = None  # none until someone touches the terminal
        self._board_polled_at = 0.0
        self._outage = False
        self._house_reader = self._opener = current_reader()
        self.worker, self._poller = Worker("terminal", self), Worker("poller", self)
        self.scanners = Scanners(self)
        self.scanners.scanned.connect(self._scanned)
        self.windowHandle().installEventFilter(self)
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        self._open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _TOUCHES:
            self._touched_at = time.monotonic()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        self.scanners.stop()
        with disconnecting_after([self._client] if self._client else [], _CLOSING_SECONDS):
            for worker in (self.worker, self._poller):
                worker.finish(self._close_client)
        set_reader(self._opener)  # a counter that opened this terminal may carry on

    def _close_client(self) -> None:
        if self._client:
            self._client.close()

    def _open(self) -> None:
        def find() -> tuple[Client, BoardState, Devices]:
            # A new client for each player, so that the last one's sign-in is forgotten.
            self._close_client()
            client = self._client = connect(self._home, self._station, practice=self._practice, clock=self._clock)
            board = client.call(ReadBoard())
            assert board is not None  # nothing has been seen
            return client, board, client.call(ReadDevices())

        if self._client:
            self._poller.run_and_forget(self._client.close)  # each thread has its own connection
        use_language(self._house_reader)  # the last player's language leaves with them
        if not isinstance(self.page, Standby):
            self.turn_to(Standby())  # at once, so that the last player is gone even if the database is slow
        self._touched_at, self._outage = None, False
        self.worker.run(find, lambda found: self._opened(*found), self._out_of_service)

    def _opened(self, client: Client, board: BoardState, devices: Devices) -> None:
        settings = board.settings
        self.scanners.follow(devices)
        self._in_practice_house, self._house_reader = settings.practice, settings.reader()
        warning = use_language(self._house_reader)
        self.setWindowTitle(tr("Moko terminal"))
        try:
            for part in ("accounts", "terminals"):
                settings.require(part)
        except Refusal as refusal:
            self.turn_to(Standby())  # again, now that the house's language is known
            self._out_of_service(refusal)
        else:
            self._show_attract(client, board, warning)

    def _out_of_service(self, failure: Failure) -> None:
        if isinstance(self.page, Standby):
            self.page.notice.say(sentences(tr("This terminal is not in service."), failure.message))
        self._touched_at = time.monotonic()

    def _show_attract(self, client: Client, board: BoardState, warning: str = "") -> None:
        def change_language(language: str) -> None:
            self._show_attract(client, page.board, use_language(board.settings.reader(language)))

        def play(typed: str) -> None:
            self._show_sign_in(client, page.board, "", typed).name.setFocus()

        page = Attract(client, board, change_language)
        page.notice.say(warning)
        page.play_chosen.connect(play)
        page.quit_chosen.connect(self.close)
        self.turn_to(page)
        page.take_focus()

    def _show_sign_in(self, client: Client, board: BoardState, warning: str, name: str) -> PlayerSignIn:
        def change_language(language: str) -> None:
            self._show_sign_in(client, board, use_language(settings.reader(language)), form.name.text())

        settings = board.settings
        form = PlayerSignIn(settings.casino, settings.practice)
        form.offer_languages(change_language)
        form.name.setText(name)
        if warning:
            form.notice.say(warning)
        form.submitted.connect(partial(self._sign_in, form, client, BeginVisit))
        form.alternative_chosen.connect(partial(self._sign_in, form, client, RegisterPlayer))
        form.quit_chosen.connect(self.close)
        form.back_chosen.connect(partial(self._show_attract, client, board))
        self.turn_to(form)
        form.take_focus()
        return form

    def _scanned(self, scan: str) -> None:
        if isinstance(self.page, PlayerSignIn):
            self.page.back_chosen.emit()  # the form goes, and with it any part of a slow scan that reached a field
        elif isinstance(self.page, Farewell):
            self._open()
        self._touched_at = time.monotonic()
        if card := code_in(scan, CARD):
            self._sign_in_with_card(card)
        else:
            self._check_ticket(scan)

    def _sign_in_with_card(self, card: str) -> None:
        def arrive() -> _Arrival:
            assert self._client  # `_open` made one, earlier on the same worker
            return _arrive(self._client, BeginVisit("", card))

        def refuse(words: str) -> None:
            if isinstance(self.page, PromptHost):
                self.page.ask(menu_prompt(tr("Card not accepted"), label(words, wrap=True)))

        if isinstance(self.page, TerminalGame):
            name = self.page.view.statement.account.name
            refuse(tr("{name} is signed in here. Leave first, then scan the card.", name=name))
        else:
            self.worker.run(arrive, self._begin, lambda failure: refuse(failure.message))

    def _check_ticket(self, scan: str) -> None:
        def check() -> CheckedTicket | None:
            return self._client.call(CheckOwnTicket(scan)) if self._client else None

        def show(answer: CheckedTicket | Failure | None) -> None:
            if answer and isinstance(self.page, PromptHost):
                self.page.ask(not_checked(answer, scan) if isinstance(answer, Failure) else TicketCheck(answer))

        self.worker.run(check, show, show)

    def _sign_in(self, form: PlayerSignIn, client: Client, kind: type[BeginVisit | RegisterPlayer]) -> None:
        request = kind(form.name.text(), form.password.text())

        def failed(failure: Failure) -> None:
            if form is self.page:
                form.notice.say(failure.message)
                form.take_focus()

        if not self.worker.busy:
            form.password.clear()
            self.worker.run(partial(_arrive, client, request), self._begin, failed)

    def _begin(self, arrival: _Arrival) -> None:
        game = TerminalGame(*arrival, self.worker)
        game.left.connect(partial(self._say_farewell, game))
        self._touched_at = time.monotonic()
        self.turn_to(game)
        game.take_focus()

    def _say_farewell(self, game: TerminalGame) -> None:
        page = Farewell(game.view.statement.account.name, closing_statement(game.visit, game.view))
        page.submitted.connect(self._open)
        self.turn_to(page)
        page.take_focus()

    def _tick(self) -> None:
        page = self.page
        warning = (
            tr("The connection was lost. Your balance and tickets are safe. Reconnecting…") if self._outage else ""
        )
        allowed = _RETRY_SECONDS if isinstance(page, Standby) else _PAGE_SECONDS
        if isinstance(page, TerminalGame):
            allowed = page.view.statement.settings.number("terminal_idle")
            if page.drawing and self._touched_at:  # paused, and not begun again
                self._touched_at = min(self._touched_at + _POLL_MS / 1000, time.monotonic())
            if not self._poller.busy:
                read = partial(page.client.call, ReadPlayerView(page.seen))
                self._poller.run(read, partial(self._polled, page), self._poll_failed)
        elif isinstance(page, Attract):
            self._poll_board(page)
        left = allowed if self._touched_at is None else allowed - (time.monotonic() - self._touched_at)
        if isinstance(page, Attract):
            # Only a language left behind, or new settings, is worth starting again for.
            left_behind = left <= 0 and current_reader() != drawable(self._house_reader)
            if (left_behind or page.out_of_date) and not (page.prompt or self.worker.busy):
                self._open()
        elif left <= 0:
            self._open()
        elif isinstance(page, TerminalGame) and left < min(_WARNING_SECONDS, allowed / 2):
            warning = trn(
                "Still there? Touch the screen, or you are signed out in {count} second. Your tickets stay in play.",
                "Still there? Touch the screen, or you are signed out in {count} seconds. Your tickets stay in play.",
                ceil(left),
            )
        if warning:
            self.warn(warning)
        else:
            self.warn_of_practice(self._in_practice_house)

    def _poll_board(self, page: Attract) -> None:
        def polled(board: BoardState | None) -> None:
            self._end_outage()
            if board and page is self.page:
                page.see(board)

        if not self._poller.busy and time.monotonic() - self._board_polled_at >= _BOARD_POLL_SECONDS:
            self._board_polled_at = time.monotonic()
            self._poller.run(partial(page.client.call, ReadBoard(page.board.version)), polled, self._poll_failed)

    def _end_outage(self) -> None:
        if self._outage:
            _log.info("An outage ended")
        self._outage = False

    def _polled(self, game: TerminalGame, view: PlayerView | None) -> None:
        self._end_outage()
        if view and game is self.page and not self.worker.busy:  # a command under way brings its own
            game.see(view)

    def _poll_failed(self, failure: Failure) -> None:
        if failure.code in (ErrorCode.SIGN_IN_FAILED, ErrorCode.RETIRED):  # a new password, or the house has moved
            self._open()
        else:
            if not self._outage:
                _log.info("An outage began: %s", failure.code)
            self._outage = True


def _arrive(client: Client, request: BeginVisit | RegisterPlayer) -> _Arrival:
    visit = client.call(request)
    player = client.signed_in(visit.signed_in.token)
    return player, visit, read_view(player)
