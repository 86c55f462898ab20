"""The line where an answer or a refusal appears, in place."""

from PySide6.QtWidgets import QFrame

from pos.errors import Failure
from pos.ui.widgets.parts import label, restyle, row


class Notice(QFrame):
    def __init__(self, *, keeps_its_place: bool = False) -> None:
        super().__init__()
        self._keeps_its_place = keeps_its_place
        self.failure: Failure | None = None  # the one showing, if one is
        self._words = label(wrap=True)
        self.setProperty("look", "notice")
        layout = row(self._words)
        layout.setContentsMargins(12, 3, 12, 3)
        self.setLayout(layout)
        self.say("", "plain")

    @property
    def text(self) -> str:
        return self._words.text()

    @property
    def tone(self) -> str:
        return str(self.property("tone"))

    @property
    def tells_of_money(self) -> bool:
        """It may say what to collect or hand over, or how a count came out, so other news must not replace it."""
        return self.tone in ("good", "warn")

    def say(self, words: str, tone: str = "bad") -> None:
        self.failure = None
        self._words.setText(words)
        restyle(self, "tone", tone)
        if not self._keeps_its_place:
            self.setVisible(bool(words))

    def refuse(self, failure: Failure) -> None:
        self.say(failure.message)
        self.failure = failure


def count_tone(over_short_cents: int) -> str:
    """A drawer that is over is as wrong as one that is short, so neither is green."""
    return "warn" if over_short_cents else "good"
