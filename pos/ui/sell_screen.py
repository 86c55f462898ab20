"""Entering a player's marks. The marks field is the draft; touching the card edits that text."""

import contextlib
import re
from functools import partial
from random import SystemRandom

from PySide6.QtWidgets import QSizePolicy

from pos.counter.people import SELL
from pos.counter.sales import Order
from pos.counter.setting_list import WAGER_KEYS
from pos.games import GAMES
from pos.games.play import Play
from pos.games.rules import Bet, Cell, Marks, Rules, cells_of, number_of
from pos.money import dollars, read_dollars
from pos.papers.ticket import play_summary
from pos.refusals import BadInput, Refusal
from pos.ui.screen import CounterScreen
from pos.ui.station import Station
from pos.ui.widgets.card import CardView
from pos.ui.widgets.game_tabs import GameTabs
from pos.ui.widgets.parts import Key, ShortLabel, column, field, restyle, row, toggle
from pos.ui.widgets.prompt import number_prompt


class SellScreen(CounterScreen):
    title, keys, duty = "Sell", "F1", SELL
    hint = "Type or touch the marks, choose a wager, then F12 sells. Enter starts another ticket. Alt+G changes game."

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._games = GameTabs()
        self._wager_cents = {rules: self._wager_keys(rules)[0] for rules in GAMES.values()}
        self._set_aside: dict[Rules, str] = {}
        self._shown = self._rules
        self._game_numbers: dict[Rules, int] = {}  # the game that was open at a draft's first mark
        self._picked: Marks | None = None
        self._last_touched: Cell | None = None

        self.entry = field("Marks", look="entry")
        self.card = CardView(self._rules.card, paper=True)
        self.summary = ShortLabel()
        self._wagers = [toggle("", partial(self._choose_key, n), f"F{5 + n}", "wager") for n in range(WAGER_KEYS)]
        self._other = toggle("Other", self._ask_wager, "Alt+W", "wager")
        self._insure = Key("Insure", self._insure_last, "Alt+I")
        self._add = Key("Add to basket", self._add_to_basket)
        tools = (Key("Quick pick", self._ask_spots, "F9"), self._insure, Key("Clear", self.hand_over, "Esc"), self._add)
        for key in (*self._wagers, self._other, *tools):
            key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(
            column(
                row(self._games, (self.entry, 1)),
                (self.card, 1),
                self.summary,
                row(*self._wagers, self._other),
                row(*tools),
                gap=6,
            )
        )
        self._games.changed.connect(self._change_game)
        self.entry.textChanged.connect(self._marks_changed)
        self.entry.returnPressed.connect(self._add_to_basket)
        self.card.touched.connect(self._touch)

    def take_focus(self) -> None:
        self.entry.setFocus()

    def in_hand(self) -> Order | None:
        if not self.entry.text().strip():
            return None
        rules, outlook = self._rules, self.station.outlook
        play = Play(rules, rules.read_marks(self.entry.text()), Bet(self._wager_cents[rules]))
        play.check(outlook.games[rules.key].chart)
        outlook.settings.check_price(rules, play.price_cents)
        return Order(play, self._game_numbers.get(rules), quick_pick=play.marks == self._picked)

    def hand_over(self) -> None:
        self._picked = self._last_touched = None
        self.entry.clear()

    def make_room_for(self, rules: Rules) -> bool:
        """Turn to this game, and move any draft of it to the basket. False if that draft is not fit to sell."""
        self._games.setText(rules.title)
        self._add_to_basket()
        return not self.entry.text().strip()

    def take_up(self, order: Order) -> None:
        """Put a ticket from the basket back on the card, for the game that is open now."""
        self._wager_cents[self._rules] = order.play.bet.wager_cents
        self._picked = order.play.marks if order.quick_pick else None
        self._write(order.play.marks)

    def refresh(self) -> None:
        rules, wager = self._rules, self._wager_cents[self._rules]
        rule = self.station.outlook.settings.wagers(rules)
        if rule.range_cents is None and wager not in rule.keys_cents and not self.entry.text():
            wager = self._wager_cents[rules] = rule.keys_cents[0]
        for place, key in enumerate(self._wagers):
            key.setVisible(place < len(rule.keys_cents))
            if place < len(rule.keys_cents):
                key.retitle(dollars(rule.keys_cents[place]))
                key.setChecked(rule.keys_cents[place] == wager)
        self._other.setVisible(rule.range_cents is not None)
        self._other.setChecked(wager not in rule.keys_cents)
        self._other.retitle("Other" if wager in rule.keys_cents else dollars(wager))
        self._insure.setVisible(len(rules.card.panels) > 1)
        self._add.setEnabled(bool(self.entry.text().strip()))
        self.entry.setPlaceholderText(f"Marks, like {rules.marks_example}")
        self.card.display(rules.card, self._readable_cells())
        words, look = self._describe()
        self.summary.setText(words)
        restyle(self.summary, "look", look)
        self.hand_changed.emit()

    @property
    def _rules(self) -> Rules:
        return self._games.rules

    def _wager_keys(self, rules: Rules) -> tuple[int, ...]:
        return self.station.outlook.settings.wagers(rules).keys_cents

    def _describe(self) -> tuple[str, str]:
        game = self.station.outlook.games[self._rules.key]
        try:
            order = self.in_hand()
        except Refusal as refusal:
            # Half a mark is no mistake yet.
            return refusal.message, "wrong" if self.entry.text().endswith(" ") else "muted"
        if order is None:
            return f"{self._rules.title} game {game.open_number} is open.", "muted"
        top, limit = order.play.top_prize_cents(game.chart), game.limit.aggregate_cents
        if top > limit:
            return f"Tell the player: top prize {dollars(top)} is over the {dollars(limit)} limit.", "caution"
        price = dollars(order.play.price_cents)
        return f"{play_summary(order.play)}   ·   {price}   ·   top prize {dollars(top)}", "strong"

    def _readable_cells(self) -> set[Cell]:
        """One slip of the finger does not blank the card."""
        cells: set[Cell] = set()
        for word in self.entry.text().replace(",", " ").split():
            with contextlib.suppress(Refusal):
                cells |= cells_of(self._rules.read_marks(word))
        return cells

    def _marks_changed(self, text: str) -> None:
        if text.strip():
            self._game_numbers.setdefault(self._rules, self.station.outlook.games[self._rules.key].open_number)
        else:
            self._game_numbers.pop(self._rules, None)
        self.refresh()

    def _change_game(self) -> None:
        self._set_aside[self._shown] = self.entry.text()
        self._shown, self._last_touched = self._rules, None
        self.entry.setText(self._set_aside.pop(self._rules, ""))
        self.enter()

    def _write(self, marks: Marks) -> None:
        self.entry.setText(f"{self._rules.write_marks(marks)} " if marks else "")
        self.enter()

    def _mark(self, cells: set[Cell]) -> None:
        try:
            self._write(self._rules.read_marks(" ".join(cells)))
        except Refusal as refusal:
            self.station.refuse(refusal)

    def _touch(self, cell: Cell) -> None:
        self._last_touched = cell
        self._mark(self._readable_cells() ^ {cell})

    def _insure_last(self) -> None:
        cells = self._readable_cells()
        typed = re.findall(r"[0-9]{1,2}", self.entry.text())
        if self._last_touched in cells:
            number = number_of(self._last_touched or "")
        elif typed:
            number = int(typed[-1])
        else:
            self.station.say("Mark a number first. Insure then marks it in every column.", "bad")
            return
        self._mark(cells | {f"{number}{panel.letter}" for panel in self._rules.card.panels})

    def _choose_key(self, place: int) -> None:
        self._wager_cents[self._rules] = self._wager_keys(self._rules)[place]
        self.refresh()

    def _ask_wager(self) -> None:
        def use(text: str) -> None:
            cents = read_dollars(text, "bad_wager")
            self.station.outlook.settings.check_price(self._rules, cents)
            self._wager_cents[self._rules] = cents
            self.refresh()

        self.refresh()
        self.station.ask(number_prompt("Wager", use, {}))

    def _ask_spots(self) -> None:
        counts = [str(spots) for spots in range(1, self._rules.most_spots + 1)]

        def use(text: str) -> None:
            if text.strip() not in counts:
                raise BadInput("bad_marks", f"A quick pick has 1 to {counts[-1]} spots.")
            self._picked = self._rules.quick_pick(int(text), SystemRandom())
            self._write(self._picked)

        self.station.ask(number_prompt("How many spots?", use, {count: count for count in counts}, keypad=False))

    def _add_to_basket(self) -> None:
        try:
            order = self.in_hand()
        except Refusal as refusal:
            self.station.refuse(refusal)
            return
        if order:
            self.hand_over()
            self.offered.emit(order)
