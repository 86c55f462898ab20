"""What faces the customer: their ticket as it is written, what it costs, and a scanned ticket's result."""

from dataclasses import dataclass

from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from pos.counter.settings import Settings
from pos.games import GAMES
from pos.games.rules import Card, Cell, Marks
from pos.ui.theme import GAP
from pos.ui.widgets.card import CardView
from pos.ui.widgets.display import Display
from pos.ui.widgets.paged_window import PRACTICE
from pos.ui.widgets.parts import CENTRE, RIGHT, STRETCH, ShortLabel, column, frame, label, restyle, row


@dataclass(frozen=True)
class Exhibit:
    """A ticket, for its holder. It has no claim code, and no staff name."""

    headline: str
    words: str
    tone: str
    card: Card
    marked: frozenset[Cell]
    groups: Marks
    lit: tuple[Cell, ...] | None = None  # none while it is being written


@dataclass(frozen=True)
class Bill:
    total: str
    change: str


class CustomerDisplay(Display):
    def __init__(self) -> None:
        super().__init__("Customer display")
        self._practice = label(PRACTICE, "practice", align=CENTRE)
        self.casino, self.greeting = label("", "far_title", wrap=True, align=CENTRE), label("", "far", align=CENTRE)
        self.headline, self.words = label("", "far_title", align=CENTRE), label("", "far", wrap=True, align=CENTRE)
        self._banner = frame(column(self.headline, self.words, gap=2, margin=GAP), "verdict")
        self.card = CardView(next(iter(GAMES.values())).card, paper=False)
        self.total, self.change = label("", "huge"), ShortLabel("", "call")
        self.change.setAlignment(RIGHT)
        self._bill = frame(row(self.total, (self.change, 1), margin=2 * GAP), "panel")
        self._pages = QStackedWidget()
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pages.addWidget(frame(column(STRETCH, self.casino, self.greeting, STRETCH)))
        self._pages.addWidget(frame(column(self._banner, (self.card, 1))))
        self.setLayout(column(self._practice, (column((self._pages, 1), self._bill, margin=2 * GAP), 1), gap=0))

    def present(self, settings: Settings, exhibit: Exhibit | None, bill: Bill | None) -> None:
        """With no bill, nobody is serving."""
        self._practice.setVisible(settings.practice)
        self.casino.setText(settings.casino)
        self.greeting.setText("This window is closed" if bill is None else "Good luck" if bill.total else "Welcome")
        self._pages.setCurrentIndex(exhibit is not None)
        self._bill.setVisible(bool(bill and bill.total))
        if bill:
            self.total.setText(bill.total)
            self.change.setText(bill.change)
        if exhibit:
            self.headline.setText(exhibit.headline)
            self.words.setText(exhibit.words)
            restyle(self._banner, "tone", exhibit.tone)
            self.card.paper = exhibit.lit is None
            self.card.display(exhibit.card, exhibit.marked, exhibit.lit or (), groups=exhibit.groups)
