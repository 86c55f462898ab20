"""The keno board, on a monitor of this computer. It needs no browser and no server."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pos.api.client import Client
from pos.board.feed import Feed
from pos.board.prize_list import Prizes
from pos.board.text import BoardText, GameText, board_labels, board_text
from pos.board.turns import turn_at
from pos.games import GAMES
from pos.i18n import tr
from pos.records.players.board import BoardState
from pos.ui.displays.display import Display, PublicCard
from pos.ui.displays.fitted_label import FittedLabel
from pos.ui.languages import drawable
from pos.ui.theme import GAP
from pos.ui.widgets.parts import CENTER, RIGHT, STRETCH, column, frame, label, refill, restyle, row

_TICK_MS = 100
_RECENT_LINES = 3


class BoardWindow(Display):
    """It follows the action. With `dismissible`, any key or touch closes it."""

    def __init__(self, client: Client, *, dismissible: bool = False) -> None:
        super().__init__(tr("Keno board"))
        self._client, self._dismissible = client, dismissible
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, not dismissible)
        self._feed: Feed | None = None
        self._text: tuple[BoardState, BoardText] | None = None
        self._shown: tuple[GameText, int] | None = None
        self.stale = label(board_labels().stale, "far_alarm", align=CENTER)
        self._practice = label("", "practice", align=CENTER)
        self._title, self.heading, self.call = label("", "far_title"), label("", "huge"), FittedLabel("", "far")
        self.call.setAlignment(RIGHT)
        self.card = PublicCard()
        self.lines = [(label("", "far_muted"), FittedLabel("", "far_small")) for _ in range(_RECENT_LINES)]
        self.selling, self.countdown = FittedLabel("", "far_muted"), FittedLabel("", "far_clock")
        for part in (self.selling, self.countdown):
            part.setAlignment(CENTER)
        self.notice = label("", "far_gold", wrap=True, align=CENTER)
        self._next = frame(column(self.selling, self.countdown, gap=0, margin=GAP), "panel")
        self._pays, self._limit = label("", "far_muted", align=RIGHT), label("", "far_muted", wrap=True, align=CENTER)
        self._casino, self._tables = FittedLabel("", "far_gold"), column(gap=GAP)
        self._catch = label("", "far_muted")
        pay_table = column(row(self._catch, self._pays), (self._tables, 1), self._limit, margin=2 * GAP)
        side = frame(column(self._next, (frame(pay_table, "panel"), 1), gap=2 * GAP))
        recent = column(*(row(name, (result, 1), gap=3 * GAP) for name, result in self.lines), gap=0)
        top = row(self._title, self.heading, (self.call, 1), gap=3 * GAP)
        self.celebration, self._meters = label("", "far", wrap=True, align=CENTER), row(gap=GAP)
        self._hit = frame(column(self.celebration, margin=GAP), "last_call")
        self._hit.hide()
        play = frame(column(top, self._hit, self.notice, (self.card, 1), self._meters, recent, self._casino))
        for half in (play, side):
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(
            column(self.stale, self._practice, (row((play, 3), (side, 1), gap=3 * GAP, margin=2 * GAP), 1), gap=0)
        )
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._feed = self._feed or Feed(self._client, lambda: None)
        self._timer.start()
        self._refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        if feed := self._feed:
            self._feed = None
            feed.stop(wait=False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._dismissible:
            self.close()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dismissible:
            self.close()

    def _refresh(self) -> None:
        live, seen, now = bool(self._feed and self._feed.live), self._feed and self._feed.seen, self._client.now()
        self.stale.setVisible(not live)
        self._practice.setVisible(bool(seen and seen[0].settings.practice))
        if not seen:
            return
        state, text = seen[0], self._drawable_text(*seen)
        turn, games = turn_at(state, now), {game.key: game for game in text.games}
        game = games[turn.featured]
        if (shown := (game, turn.page % (len(game.prizes.pages) * (len(game.meters) or 1)))) != self._shown:
            self._shown = shown
            self._lay_out(*shown)
        self._show_lines([games[key].line for key in turn.others], game)
        notices = [*(games[key].stalled_words for key in turn.stalled if live), game.earlier_pay_table]
        self.notice.setText("\n".join(filter(None, notices)))
        self.notice.setVisible(any(notices))
        self._casino.setText(text.casino)
        left = game.countdown.words(now) if game.countdown and live else ""
        last_call = bool(left and game.countdown and game.countdown.is_last_call(now))
        self.selling.setText(game.last_call_words if last_call else game.closing_words if left else game.selling_words)
        sale = text.labels.on_sale if game.on_sale else text.labels.not_on_sale
        self.countdown.setText(left or (sale if live else "–"))
        restyle(self.countdown, "look", "far_clock" if left else "far_open" if game.on_sale else "far")
        restyle(self._next, "look", "last_call" if last_call else "panel")

    def _drawable_text(self, state: BoardState, text: BoardText) -> BoardText:
        """The house's language, or English where this computer has no font for it."""
        if self._text is None or self._text[0] is not state:
            reader = self.card.reader = drawable(state.settings.reader())
            if reader.language != text.language:
                text = board_text(state, reader.language)
            self._text = state, text
            self.stale.setText(text.labels.stale)
            self._practice.setText(text.labels.practice)
            self._catch.setText(text.labels.catch)
        return self._text[1]

    def _show_lines(self, others: list[tuple[str, str]], game: GameText) -> None:
        """Other games' draws take the place of this one's oldest results."""
        own = game.recent[: _RECENT_LINES - len(others)]
        texts = (*own, *others, *[(" ", " ")] * _RECENT_LINES)
        for place, ((name, result), words) in enumerate(zip(self.lines, texts, strict=False)):
            name.setText(words[0])
            result.setText(words[1])
            restyle(result, "look", "far_small" if place < len(own) else "far_gold")

    def _lay_out(self, game: GameText, page: int) -> None:
        self._title.setText(game.title)
        self.heading.setText(game.heading)
        self.call.setText(game.call)
        self.card.display(GAMES[game.key].card, lit=game.lit, calling=game.calling)
        self._pays.setText(game.prizes.pays)
        self._limit.setText(game.prizes.limit)
        refill(self._tables, *map(_table, game.prizes.pages[page % len(game.prizes.pages)]), STRETCH)
        self.celebration.setText(game.celebration)
        self._hit.setVisible(bool(game.celebration))
        meters = game.meters[page % len(game.meters)] if game.meters else ()
        refill(self._meters, *(_meter(*words) for words in meters))


def _meter(amount: str, offer: str) -> QWidget:
    lines = label(amount, "far_title", align=CENTER), label(offer, "far_muted", wrap=True, align=CENTER)
    return frame(column(*lines, gap=0, margin=GAP), "panel")


def _table(prizes: Prizes) -> QWidget:
    catches, pays = ("\n".join(words) for words in zip(*prizes.rows, strict=True))
    return frame(
        column(
            FittedLabel(prizes.title, "far_gold"),
            row(label(catches, "far_small"), label(pays, "far_small", align=RIGHT)),
            gap=0,
        )
    )
