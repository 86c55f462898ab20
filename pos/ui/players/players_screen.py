"""Accounts, runners and the Money Poker table. Each shows only in a house that uses it."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget

from pos.i18n import tr, translatable
from pos.records.people import ANYONE
from pos.records.station import StationState
from pos.ui.players.accounts_screen import AccountsScreen
from pos.ui.players.poker_screen import PokerScreen
from pos.ui.players.runners_screen import RunnersScreen
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.parts import STRETCH, column, row, toggle

_FEATURES: dict[type[Screen], str] = {AccountsScreen: "accounts", RunnersScreen: "runners", PokerScreen: "poker"}


def _is_open(part: type[Screen], state: StationState) -> bool:
    return _FEATURES[part] in state.in_use and part.open_to(state)


class PlayersScreen(Screen):
    title, keys, permission, hint = translatable("Players"), "Alt+A", ANYONE, ""

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self.accounts, self.runners, self.poker = AccountsScreen(station), RunnersScreen(station), PokerScreen(station)
        self._parts: tuple[Screen, ...] = (self.accounts, self.runners, self.poker)
        self._tabs = {
            part: toggle(tr(part.title), partial(self._go, part), part.keys, "choice") for part in self._parts
        }
        self._pages = QStackedWidget()
        self._front: Screen = self.accounts
        for part in self._parts:
            self._pages.addWidget(part)
        self.setLayout(column(row(*self._tabs.values(), STRETCH), (self._pages, 1)))

    @classmethod
    def open_to(cls, state: StationState) -> bool:
        return any(_is_open(part, state) for part in _FEATURES)

    def refresh(self) -> None:
        for part, tab in self._tabs.items():
            tab.setVisible(part in self._open_parts(self.station.state))

    def enter(self) -> None:
        self.refresh()
        parts = self._open_parts(self.station.state)
        self._go(self._front if self._front in parts or not parts else parts[0])

    def take_focus(self) -> None:
        self._front.take_focus()

    def _open_parts(self, state: StationState) -> list[Screen]:
        return [part for part in self._parts if _is_open(type(part), state)]

    def _go(self, front: Screen) -> None:
        self._front = front
        for part, tab in self._tabs.items():
            tab.setChecked(part is front)
        self._pages.setCurrentWidget(front)
        self.station.say(tr(front.hint), "plain")
        front.enter()
