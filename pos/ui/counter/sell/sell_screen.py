"""Writing a ticket: marks by touch or keyboard, a wager or rates, and the games that it plays."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import SystemRandom

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from pos.drafts.draft import Draft
from pos.errors import BadInput, ErrorCode, Refusal
from pos.games import GAMES
from pos.games.patterns import Pattern
from pos.games.play import Play
from pos.games.rules import Cell, Rules, WagerRule, number_of
from pos.i18n import sentences, tr, translatable, trn
from pos.money import dollars, read_dollars
from pos.records.games import pay_table_named
from pos.records.people import SELL
from pos.records.station import GameState
from pos.records.tickets import NewTicket
from pos.scanning.reading import Reading
from pos.settings.definitions import WAGER_KEYS
from pos.ui.counter.sell.blank_prompts import ask_for_blank
from pos.ui.counter.sell.draft_text import summary_line, view_for_customer
from pos.ui.counter.sell.more_prompt import more_prompt
from pos.ui.counter.sell.odds_prompt import odds_prompt
from pos.ui.counter.sell.pattern_prompts import ask_to_save_pattern, patterns_prompt
from pos.ui.counter.sell.quick_pick_prompt import quick_pick_prompt
from pos.ui.counter.sell.rates_prompt import Rates, over_the_cap, rates_prompt
from pos.ui.counter.sell.special_buttons import SpecialButtons
from pos.ui.displays.customer_display import CustomerView
from pos.ui.runtime.station import Station
from pos.ui.screen import CounterScreen
from pos.ui.widgets.card import CardView
from pos.ui.widgets.game_tabs import GameTabs
from pos.ui.widgets.keypad_keys import KeypadKeys
from pos.ui.widgets.parts import Button, ShortLabel, column, field, frame, label, restyle, row, toggle
from pos.ui.widgets.prompt import menu_prompt, number_prompt

_USUAL_GAMES = (1, 2, 5, 10, 20)
_COLUMN_SIGNS = "/*-"  # left, center and right on the keypad's top row


def _games_words(count: int) -> str:
    return trn("{count} game", "{count} games", count)


def _unfinished(rules: Rules) -> BadInput:
    message = tr("A {game} ticket is not finished. Finish or clear it first.", game=rules.title)
    return BadInput(ErrorCode.BAD_MARKS, message)


class SellScreen(CounterScreen):
    title, keys, permission = translatable("Sell"), "F1", SELL
    hint = translatable(
        "Type or touch the numbers, choose a wager, and press F12 to sell. Enter starts another ticket."
    )

    edited = Signal()  # by the writer
    erased = Signal(object)  # marks were cleared or replaced. Gives the function that puts them back.

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._games = GameTabs()
        self._games.choose(station.game)
        self._drafts = {rules: self._new_draft(rules) for rules in GAMES.values()}
        self._rules = self._games.rules
        self._last_touched: Cell | None = None

        self.entry = field(tr("Marks"), look="entry")
        self.entry.setMaxLength(1000)
        self.card = CardView(self._rules.card, paper=True)
        self.specials = SpecialButtons(station, self._edit)
        self.summary, self.offer = ShortLabel(), ShortLabel("", "strong")
        self._wagers = [toggle("", partial(self._choose_wager, n), f"F{5 + n}", "wager") for n in range(WAGER_KEYS)]
        self._other = toggle(tr("Other"), self._ask_wager, "Alt+W", "wager")
        self._rates, self._split = (
            toggle(tr("Rates"), self._ask_rates, "F5", "wager"),
            toggle(tr("Split"), self._ask_split, "F6", "wager"),
        )
        self._insure = Button(tr("Insure"), self._insure_last, "Alt+I")
        self._group = Button(tr("Next group"), lambda: self._edit(Draft.next_group), "Alt+N")
        self._game_count = toggle("", self._ask_games, "Alt+M")
        self._blank = Button(tr("Blank"), self.ask_for_blank, "Alt+K")
        self._add = Button(tr("Add to order"), self._add_to_order)
        self._patterns = Button(tr("Patterns"), self._ask_pattern, "Alt+V")
        tools = (
            Button(tr("Quick pick"), self._ask_quick_pick, "F9"),
            self._insure,
            self._group,
            self._patterns,
            self._game_count,
            Button(tr("More"), self._ask_more, "Alt+X"),
            Button(tr("Clear"), self._erase, "Esc"),
            self._add,
        )
        for button in (*self._wagers, self._other, self._rates, self._split):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._straight = frame(row(*self._wagers, self._other))
        offer = column(label(tr("Ways/spots available"), "small"), self.offer, gap=0)
        self._grouped = frame(row((self._rates, 1), (self._split, 1), (offer, 3)))
        self.setLayout(
            column(
                row(self._games, (self.entry, 1), self._blank),
                (row((self.card, 1), self.specials, gap=4), 1),
                self.summary,
                self._straight,
                self._grouped,
                row(*tools, gap=4),
                gap=4,
            )
        )
        self._games.changed.connect(self._change_game)
        self.entry.textChanged.connect(lambda text: self._show(self._draft.typing(text)))
        self.entry.returnPressed.connect(self._add_to_order)
        self.specials.hours_changed.connect(self.refresh)
        self.card.touched.connect(self._touch)
        self.card.dragged.connect(self._drag)
        signs = {sign: partial(self._keypad_sign, sign) for sign in f"{_COLUMN_SIGNS}.,"}
        KeypadKeys(self.entry, {**signs, "+": self.commit_wanted.emit})

    @property
    def idle(self) -> bool:
        return self._draft.blank

    def ask_for_blank(self) -> None:
        ask_for_blank(self.station, self._take_blank, self.height() * 2 // 3)
        self.refresh()

    def _take_blank(self, reading: Reading, marks: str, wager_cents: int | None) -> None:
        if not self.make_room_for(reading.rules):
            raise _unfinished(reading.rules)
        wager = wager_cents or self._draft.wager_cents
        self._show(replace(self._draft, text=f"{marks} ", wager_cents=wager, picture=reading.picture))
        check = "" if wager_cents else tr("The blank gave no wager: ask the player.")
        self.station.say(sentences(tr("Add any groups, then press F12 to sell."), check), "wait")

    def take_focus(self) -> None:
        self.entry.setFocus()

    def current_item(self) -> NewTicket | None:
        if self._draft.blank:
            return None
        new_ticket = self._draft.new_ticket()
        new_ticket.check(self._game.pay_tables, self.station.state.settings, self.station.now())
        return new_ticket

    def customer_view(self) -> CustomerView | None:
        checked = self._checked()
        return None if checked is None else view_for_customer(self._draft, checked, self._game)

    def _checked(self) -> NewTicket | Refusal | None:
        try:
            return self.current_item()
        except Refusal as refusal:
            return refusal

    def begin_next_customer(self) -> None:
        """One customer's wager, games and special rate must not be charged to the next."""
        for rules, draft in self._drafts.items():
            if draft.blank:
                self._drafts[rules] = self._new_draft(rules)
        self.refresh()

    def item_taken(self) -> None:
        self._clear()

    def leave(self) -> None:
        self._set_aside()

    def _clear(self) -> None:
        self._last_touched = None
        self._show(self._draft.cleared())

    def _erase(self) -> None:
        if self._draft.blank:
            self._show(self._new_draft(self._rules))
        else:
            self._last_touched = None
            self._edit(Draft.cleared)

    def _put_back(self, before: Draft, after: Draft) -> None:
        untouched = before.rules is self._rules and self._draft.text == after.text
        if not (untouched or self.make_room_for(before.rules)):
            raise _unfinished(before.rules)
        self._show(before)

    def _set_aside(self) -> None:
        """A ticket fit to sell goes to the order, where it stays in sight and in the total."""
        if isinstance(new_ticket := self._checked(), NewTicket):
            self._clear()
            self.offered.emit(new_ticket)

    def make_room_for(self, rules: Rules) -> bool:
        """Turn to this game, and move any draft of it to the order. False if that draft is not fit to sell."""
        self._games.choose(rules)
        self._add_to_order()
        return self._draft.blank

    def take_up(self, new_ticket: NewTicket) -> None:
        """Put a ticket from the order back on the card, for the game that is open now."""
        self._edit(lambda draft: draft.taking_up(new_ticket))

    def refresh(self) -> None:
        # A game that has just been turned off keeps its tab while a ticket of it is on the card.
        self._games.offer([*self.station.state.settings.games_on_sale, *([] if self.idle else [self._rules])])
        rules, rule = self._rules, self.station.state.settings.wagers(self._rules)
        if rule.range_cents is None and self._draft.wager_cents not in rule.keys_cents and self._draft.blank:
            self._drafts[rules] = replace(self._draft, wager_cents=rule.keys_cents[0])
        draft = self._draft
        self._show_wagers(rule)
        self._insure.setVisible(len(rules.card.panels) > 1)
        self._group.setVisible(rules.forms_groups)
        self._patterns.setVisible(rules.forms_groups or bool(self._game.patterns))
        self._game_count.retitle(_games_words(draft.games))
        self._game_count.setChecked(draft.games > 1)
        self._blank.retitle(f"{tr('Blank')} {len(self.station.images.waiting) or ''}".strip())
        self._add.setEnabled(not draft.blank)
        self.entry.setPlaceholderText(tr("Marks, like {marks_example}", marks_example=rules.marks_example))
        self.card.display(rules.card, draft.cells, groups=draft.lettered_groups)
        self.specials.display(draft)
        words, look = summary_line(draft, self._checked(), self._game)
        self.summary.setText(words)
        restyle(self.summary, "look", look)
        self.item_changed.emit()

    def _show_wagers(self, rule: WagerRule) -> None:
        draft, wager = self._draft, self._draft.wager_cents
        for place, button in enumerate(self._wagers):
            button.setVisible(place < len(rule.keys_cents))
            if place < len(rule.keys_cents):
                button.retitle(dollars(rule.keys_cents[place]))
                button.setChecked(rule.keys_cents[place] == wager)
        self._other.setVisible(rule.range_cents is not None)
        self._other.setChecked(wager not in rule.keys_cents)
        self._other.retitle(tr("Other") if wager in rule.keys_cents else dollars(wager))
        self._straight.setVisible(not draft.in_groups)
        self._grouped.setVisible(draft.in_groups)
        self._rates.setChecked(bool(draft.rates) and not draft.split)
        self._split.setChecked(draft.split)
        self.offer.setText("  ".join(f"{ways}/{spots}" for spots, ways in self._ways_on_offer().items()))

    @property
    def _draft(self) -> Draft:
        return self._drafts[self._rules]

    @property
    def _game(self) -> GameState:
        return self.station.state.games[self._rules.key]

    @property
    def _most_cents(self) -> int:
        rule = self.station.state.settings.wagers(self._rules)
        return max(rule.range_cents or rule.keys_cents)

    def _usual_wagers(self, rules: Rules) -> tuple[int, ...]:
        return self.station.state.settings.wagers(rules).keys_cents

    def _new_draft(self, rules: Rules) -> Draft:
        return Draft(rules, self._usual_wagers(rules)[0])

    def _ways_on_offer(self) -> dict[int, int]:
        """Ways by spot count, for the counts that the pay table sells and that a ticket can afford at a cent a way."""
        sold = {
            n
            for each in self._game.pay_tables
            if each.name == self._draft.pay_table_name
            for n in each.pay_table.spot_counts
        }
        offer = self._rules.ways_on_offer(self._draft.marked_groups)
        return {spots: ways for spots, ways in offer.items() if spots in sold and ways <= self._most_cents}

    def _show(self, draft: Draft) -> None:
        number = None if draft.blank else draft.game_number or self._game.open_number
        self._drafts[self._rules] = replace(draft, game_number=number, picture=b"" if draft.blank else draft.picture)
        if self.entry.text() == draft.text:
            self.edited.emit()
            self.refresh()
        else:
            self.entry.setText(draft.text)

    def _change(self, **parts: object) -> None:
        self._show(replace(self._draft, **parts))  # type: ignore[arg-type]

    def _edit(self, edit: Callable[[Draft], Draft]) -> None:
        before = self._draft
        try:
            self._show(edit(before))
        except Refusal as refusal:
            self.station.refuse(refusal)
        after = self._draft
        touched_off = len(before.cells ^ after.cells) == 1 and not after.blank  # another touch puts that back
        if not before.blank and (after.picked != before.picked or (before.cells - after.cells and not touched_off)):
            self.erased.emit(partial(self._put_back, before, after))
        self.take_focus()

    def _change_game(self) -> None:
        self._set_aside()
        self._rules, self._last_touched = self._games.rules, None
        self.station.game = self._rules
        self._edit(lambda draft: draft)

    def _touch(self, cell: Cell) -> None:
        self._last_touched = cell
        self._edit(lambda draft: draft.touching(cell))

    def _drag(self, cells: list[Cell], marking: bool) -> None:
        for cell in cells:
            if (cell in self._draft.cells) != marking:
                self._touch(cell)

    def _keypad_sign(self, sign: str) -> None:
        panels, after = self._rules.card.panels, self.entry.text()[: self.entry.cursorPosition()][-1:]
        if sign in _COLUMN_SIGNS and len(panels) == len(_COLUMN_SIGNS) and after.isalnum():
            self.entry.insert(panels[_COLUMN_SIGNS.index(sign)].letter.lower())
        elif sign == "*":
            wagers, chosen = self._usual_wagers(self._rules), self._draft.wager_cents
            self._change(wager_cents=next((cents for cents in wagers if cents > chosen), wagers[0]))
        else:
            self.entry.insert(sign if sign in _COLUMN_SIGNS else " ")

    def _insure_last(self) -> None:
        typed = re.findall(r"[0-9]{1,2}", self._draft.text)
        if self._last_touched in self._draft.cells:
            number = number_of(self._last_touched or "")
        elif typed:
            number = int(typed[-1])
        else:
            self.station.say(tr("Mark a number first. Insure then marks it in every column."), "bad")
            return
        self._edit(lambda draft: draft.adding(*(f"{number}{panel.letter}" for panel in self._rules.card.panels)))

    def _choose_wager(self, place: int) -> None:
        self._change(wager_cents=self._usual_wagers(self._rules)[place])

    def _ask_number(self, title: str, use: Callable[[str], object], presets: dict[str, str], times: int = 0) -> None:
        """With `times`, the number is a wager, and is flagged as it is typed if that many are over the cap."""

        def warning(text: str) -> str:
            try:
                return over_the_cap(read_dollars(text) * times, self._most_cents)
            except BadInput:
                return ""

        self.refresh()  # or the button that asked would look chosen, whatever the answer
        self.station.ask(number_prompt(title, use, presets, warning=warning))

    def _ask_wager(self) -> None:
        def use(text: str) -> None:
            cents = read_dollars(text, ErrorCode.BAD_WAGER)
            self.station.state.settings.check_price(self._rules, cents)
            self._change(wager_cents=cents)

        self._ask_number(tr("Wager"), use, {}, times=1)

    def _ask_split(self) -> None:
        def use(text: str) -> None:
            self._change(wager_cents=read_dollars(text, ErrorCode.BAD_WAGER), split=True, rates=())

        presets = {dollars(cents): dollars(cents) for cents in self._usual_wagers(self._rules)}
        self._ask_number(tr("Wager on each group"), use, presets, times=len(self._draft.marked_groups))

    def _ask_rates(self, only: int = 0) -> None:
        def use(rates: Rates) -> None:
            replace(self._draft, rates=rates, split=False).new_ticket().check(
                self._game.pay_tables, self.station.state.settings
            )
            self._change(rates=rates, split=False)

        self.refresh()
        if offer := {spots: ways for spots, ways in self._ways_on_offer().items() if only in (0, spots)}:
            marks = self._draft.marked_groups
            self.station.ask(rates_prompt(self._rules, marks, offer, self._draft.rates, self._most_cents, use))
        else:
            self.station.say(tr("These groups cannot make any way that is on sale. Change the groups."), "bad")

    def _ask_games(self) -> None:
        def use(text: str) -> None:
            games = int(text.strip()) if text.strip().isdecimal() else 0
            self.station.state.settings.check_games(games)
            self._change(games=games)

        self._ask_number(tr("How many games in a row?"), use, {_games_words(n): str(n) for n in _USUAL_GAMES})

    def _ask_quick_pick(self) -> None:
        def picking(spots: int, draft: Draft) -> Draft:
            picked = draft.rules.quick_pick(spots, SystemRandom())
            return replace(draft, picked=picked).marking(picked)

        def use(spots: int, tickets: int) -> None:
            if tickets == 1:
                self._edit(partial(picking, spots))
                return
            draft = replace(self._draft, game_number=self._game.open_number)
            batch = [picking(spots, draft).new_ticket() for _ in range(tickets)]
            batch[0].check(self._game.pay_tables, self.station.state.settings, self.station.now())
            if self.idle:
                self._clear()
            for new_ticket in batch:
                self.offered.emit(new_ticket)

        self.station.ask(quick_pick_prompt(self._rules, use))

    def _ask_pattern(self) -> None:
        def use(pattern: Pattern) -> None:
            if pattern.bet:
                play = Play(self._rules, pattern.marks, pattern.bet)
                self.take_up(NewTicket(play, games=self._draft.games, pay_table_name=self._draft.pay_table_name))
            else:
                self._edit(lambda draft: replace(draft, rates=(), split=False).marking(pattern.marks))
                self._ask_rates(only=pattern.spots)

        self.station.ask(patterns_prompt(self.station, self._rules, self._edit, use))

    def _ask_more(self) -> None:
        def with_ticket(title: str, use: Callable[[NewTicket], object]) -> None:
            if isinstance(checked := self._checked(), NewTicket):
                use(checked)
            else:
                why = checked.message if checked else tr("Mark a ticket first.")
                self.station.ask(menu_prompt(title, label(why, wrap=True)))

        def show_odds(new_ticket: NewTicket) -> None:
            pay_table = pay_table_named(self._game.pay_tables, new_ticket.pay_table_name)
            self.station.ask(odds_prompt(new_ticket.play, pay_table, self.height() * 2 // 3))

        odds = partial(with_ticket, tr("This ticket's odds"), show_odds)
        buttons = [Button(tr("This ticket's odds and prizes"), odds, "F5", "answer")]
        if self.station.state.person.manages_house:
            title = tr("Save as a pattern")
            save = partial(with_ticket, title, lambda new_ticket: ask_to_save_pattern(self.station, new_ticket.play))
            buttons.append(Button(title, save, "F7", "answer"))
        rule = self.station.state.settings.wagers(self._rules)
        self.station.ask(more_prompt(self._draft, self.specials.on_sale(), rule, self._edit, buttons))

    def _add_to_order(self) -> None:
        if isinstance(checked := self._checked(), Refusal):
            self.station.refuse(checked)
        self._set_aside()
