"""Starting a rush drill, following it while the trainee works Sell and Pay, and showing its score."""

from functools import partial

from PySide6.QtCore import QTimer, Signal

from pos.api.station import PrepareDrill
from pos.drill.customers import CUSTOMERS_A_GAME, Line, line_up
from pos.drill.drill import Drill
from pos.drill.wording import minutes_and_seconds
from pos.errors import Failure
from pos.games import GAMES
from pos.i18n import tr, translatable
from pos.records.people import MANAGE
from pos.records.receipts import Receipt, Void
from pos.records.station import StationState
from pos.records.tickets import Sale
from pos.ui.practice.customer_panel import CustomerPanel
from pos.ui.practice.drill_caller import DrillCaller
from pos.ui.practice.score_view import score_view
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.choice import Choice
from pos.ui.widgets.parts import STRETCH, Button, captioned, column, frame, label, refill, row
from pos.ui.widgets.prompt import Prompt

_LINE_LENGTHS = (5, 10, 20)
_GAME_MS = (120_000, 90_000, 60_000)
_ALL_GAMES = ""
_TICK_MS = 100


class DrillScreen(Screen):
    title, keys, permission = translatable("Drill"), "Alt+0", MANAGE
    hint = translatable("Serve a line of computer players before their game closes, then see your time and mistakes.")

    running_changed = Signal(bool)
    scanned = Signal(str)  # a ticket that the customer hands over

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self.panel = CustomerPanel()
        self.drill: Drill | None = None
        self._caller: DrillCaller | None = None
        self._seed: int | None = None  # of the last line
        self._preparing = self._calling_next = False

        games = {key: rules.title for key, rules in GAMES.items()} | {_ALL_GAMES: tr("All")}
        self._games = Choice(tr("Game"), games, [f"Alt+{place}" for place in range(1, len(games) + 1)])
        self._games.choose(_ALL_GAMES)
        self._length = Choice(tr("Customers"), {count: str(count) for count in _LINE_LENGTHS}, ("F5", "F6", "F7"))
        self._pace = Choice(tr("Time per game"), {ms: minutes_and_seconds(ms) for ms in _GAME_MS}, ("F8", "F9", "F10"))
        self._choices = frame(
            row((captioned(self._games), 5), (captioned(self._length), 3), (captioned(self._pace), 3), gap=18)
        )
        self._start = Button(tr("Start the drill"), lambda: self._prepare(station.now()), "F12", "main")
        self._again = Button(tr("Same line again"), lambda: self._prepare(self._seed or 0), "Alt+X", "answer")
        self._stop = Button(tr("Stop the drill"), self._finish, "F11", "grave")
        steps = (
            tr("Each customer's request shows at the top of the window. Serve them on Sell and Pay."),
            tr("Take ticket (Alt+5) scans what they hand you. They may change their mind, even after the sale."),
            tr("Press Next in line (Alt+6) when you are done with them. Until then, you can put a mistake right."),
            tr("{number} customers are in line for each game. Serve them before it closes.", number=CUSTOMERS_A_GAME),
        )
        lines = (label(step, wrap=True) for step in steps)
        self._body = column(
            frame(column(label(tr("Rush drill"), "title"), *lines, STRETCH, gap=14, margin=18), "panel")
        )
        self.setLayout(column((self._body, 1), self._choices, row((self._again, 1), (self._start, 2), self._stop)))

        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self.panel.ticket_wanted.connect(self._take_ticket)
        self.panel.next_wanted.connect(self._call_next)
        station.printed.connect(self._record)
        station.asked.connect(self._show_through)
        self.refresh()

    @classmethod
    def open_to(cls, state: StationState) -> bool:
        return state.settings.practice and super().open_to(state)

    def refresh(self) -> None:
        running = self.drill is not None
        self._games.offer([_ALL_GAMES, *(rules.key for rules in self.station.state.settings.games_on_sale)])
        self._start.setVisible(not running)
        self._again.setVisible(not running and self._seed is not None)
        self._stop.setVisible(running)
        self._choices.setEnabled(not (running or self._preparing))

    @property
    def _open_games(self) -> dict[str, int]:
        return {key: game.open_number for key, game in self.station.state.games.items()}

    def _prepare(self, seed: int) -> None:
        if self._preparing:
            return
        state = self.station.state
        on_sale = state.settings.games_on_sale or (self.station.game,)
        games = [rules for rules in on_sale if self._games.value in (rules.key, _ALL_GAMES)]
        pay_tables = {rules: state.games[rules.key].pay_tables for rules in games}
        line = line_up(seed, self._length.value, pay_tables, state.settings)
        self._seed, self._preparing = seed, True
        self._choices.setEnabled(False)
        request = PrepareDrill(tuple(old.play for old in line.old_tickets), line.draws)
        self.station.do(request, partial(self._begin, line), self._not_prepared)

    def _not_prepared(self, failure: Failure) -> None:
        self._preparing = False
        self.refresh()
        self.station.refuse(failure)

    def _begin(self, line: Line, old_sales: tuple[Sale, ...]) -> None:
        self._preparing = False
        self.drill = Drill(line, old_sales, self._open_games, self.station.now())
        self._caller = DrillCaller(self.station, [GAMES[key] for key in line.draws], self._pace.value, self)
        self._timer.start()
        self._tick()
        self._show_running(True)

    def _finish(self) -> None:
        if self.drill and self._caller:
            refill(self._body, score_view(self.drill.score))
            self._caller.stop()
            self._timer.stop()
            self.drill, self._caller, self._calling_next = None, None, False
            self._show_running(False)

    def _show_running(self, running: bool) -> None:
        self.refresh()
        self.panel.setVisible(running)
        self.running_changed.emit(running)

    def _record(self, printable: object, _outcome: object) -> None:
        if self.drill and isinstance(printable, Receipt | Void):
            turn, said = self.drill.turn, self.drill.turn.says
            turn.record(printable)
            if turn.says != said:  # they speak up before the next customer gets to the counter
                self._calling_next = False
            self._display()

    def _show_through(self, prompt: Prompt) -> None:
        if self.drill:
            self.panel.show_through(prompt)
            self._display()

    def _take_ticket(self) -> None:
        if self.drill and self.drill.turn.in_hand:
            self.scanned.emit(self.drill.turn.hand_over())
            self._display()

    def _call_next(self) -> None:
        self._calling_next = True
        self._tick()

    def _tick(self) -> None:
        if not self.drill:
            return
        if not self._calling_next:
            self.drill.turn.wait(self.station.now())
        elif not self.station.busy:  # or a sale still on its way to the printer would count for the next customer
            self._calling_next = False
            self.drill.next_customer(self._open_games, self.station.now())
            if self.drill.finished:
                self._finish()
        self._display()

    def _display(self) -> None:
        if self.drill and self._caller:
            self.panel.display(self.drill, self._caller.countdown, self.station.now())
