"""One of a few words, chosen with one touch. It reads and sets its text as a field does."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pos.ui.widgets.parts import row, toggle


class Choice(QWidget):
    changed = Signal()

    def __init__(self, name: str, choices: Sequence[str], shortcuts: Sequence[str] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._text = ""
        self._keys = {
            word: toggle(word[:1].upper() + word[1:], partial(self.setText, word), keys, "choice")
            for word, keys in zip_longest(choices, shortcuts, fillvalue="")
        }
        self.setLayout(row(*self._keys.values(), gap=4))
        self.setText(choices[0])

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        for word, key in self._keys.items():
            key.setChecked(word == text)
        if text != self._text:
            self._text = text
            self.changed.emit()
