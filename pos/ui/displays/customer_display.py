"""What faces the customer: their ticket as it is written, what it costs, and a scanned ticket's result."""

from dataclasses import dataclass

from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from pos.games.rules import Card, Cell, Marks
from pos.i18n import reading_as, tr
from pos.i18n.rereading import reread
from pos.settings.house import Settings
from pos.ui.displays.display import Display, PublicCard
from pos.ui.languages import drawable
from pos.ui.theme import GAP
from pos.ui.widgets.paged_window import PRACTICE
from pos.ui.widgets.parts import CENTER, RIGHT, STRETCH, ShortLabel, column, frame, label, restyle, row


@dataclass(frozen=True)
class CustomerView:
    """A ticket, for its holder. It has no claim code, and no staff name."""

    headline: str
    words: str
    tone: str
    card: Card
    marked: frozenset[Cell]
    groups: Marks
    lit: tuple[Cell, ...] | None = None  # none while it is being written


@dataclass(frozen=True)
class CustomerTotal:
    total: str
    change: str


class CustomerDisplay(Display):
    def __init__(self) -> None:
        super().__init__(tr("Customer display"))
        self._practice = label("", "practice", align=CENTER)
        self.casino, self.greeting = label("", "far_title", wrap=True, align=CENTER), label("", "far", align=CENTER)
        self.headline, self.words = label("", "far_title", align=CENTER), label("", "far", wrap=True, align=CENTER)
        self._banner = frame(column(self.headline, self.words, gap=2, margin=GAP), "verdict")
        self.card = PublicCard()
        self.total, self.change = label("", "huge"), ShortLabel("", "call")
        self.change.setAlignment(RIGHT)
        self._total_panel = frame(row(self.total, (self.change, 1), margin=2 * GAP), "panel")
        self._pages = QStackedWidget()
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pages.addWidget(frame(column(STRETCH, self.casino, self.greeting, STRETCH)))
        self._pages.addWidget(frame(column(self._banner, (self.card, 1))))
        self.setLayout(column(self._practice, (column((self._pages, 1), self._total_panel, margin=2 * GAP), 1), gap=0))

    def present(self, settings: Settings, customer_view: CustomerView | None, total: CustomerTotal | None) -> None:
        """With no total, nobody is serving."""
        self._practice.setVisible(settings.practice)
        self.casino.setText(settings.casino)
        self.card.reader = drawable(settings.reader())
        with reading_as(self.card.reader):
            self._practice.setText(tr(PRACTICE))
            self.greeting.setText(
                tr("This window is closed") if total is None else tr("Good luck") if total.total else tr("Welcome")
            )
        self._pages.setCurrentIndex(customer_view is not None)
        self._total_panel.setVisible(bool(total and total.total))
        if total:
            self.total.setText(self._for_customer(total.total))
            self.change.setText(self._for_customer(total.change))
        if customer_view:
            self.headline.setText(self._for_customer(customer_view.headline))
            self.words.setText(self._for_customer(customer_view.words))
            restyle(self._banner, "tone", customer_view.tone)
            self.card.paper = customer_view.lit is None
            self.card.display(
                customer_view.card, customer_view.marked, customer_view.lit or (), groups=customer_view.groups
            )

    def _for_customer(self, text: str) -> str:
        """A message that was worded for the writer, in the house's language."""
        with reading_as(self.card.reader):
            return reread(text)
