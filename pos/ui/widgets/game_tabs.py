"""Choosing a game."""

from PySide6.QtGui import QKeySequence, QShortcut

from pos.games import GAMES
from pos.games.rules import Rules
from pos.ui.widgets.choice import Choice

_BY_TITLE = {rules.title: rules for rules in GAMES.values()}


class GameTabs(Choice):
    def __init__(self) -> None:
        super().__init__("Game", list(_BY_TITLE))
        QShortcut(QKeySequence("Alt+G"), self, self._choose_next)

    @property
    def rules(self) -> Rules:
        return _BY_TITLE[self.text()]

    def _choose_next(self) -> None:
        titles = list(_BY_TITLE)
        self.setText(titles[(titles.index(self.text()) + 1) % len(titles)])
