"""The order's Undo, Park and Empty buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from pos.errors import Refusal
from pos.i18n import tr, trc, trn
from pos.i18n.dates import show_time
from pos.money import dollars
from pos.ui.counter.order_list import line_words
from pos.ui.counter.orders import Orders, Parked
from pos.ui.runtime.station import Station
from pos.ui.widgets.parts import Button, alt_digit, restyle, row
from pos.ui.widgets.prompt import ClosingButton, menu_prompt

_MOST_PARKED = 6


class OrderTools(QWidget):
    def __init__(self, station: Station, orders: Orders, take_card: Callable[[], bool]) -> None:
        """`take_card` moves the ticket being written into the order, and gives False if it cannot."""
        super().__init__()
        self._station, self._orders, self._take_card = station, orders, take_card
        self._has_items = False
        self._undo = Button(trc("order", "Undo"), self._undo_last, "Alt+Z")
        self._park = Button("", self._park_or_resume, "Alt+L")
        self._empty = Button(tr("Empty"), orders.empty, "Alt+E")
        for button in (self._undo, self._park, self._empty):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row((self._undo, 3), (self._park, 4), (self._empty, 3), gap=4))

    def refresh(self, *, has_items: bool) -> None:
        self._has_items, parked = has_items, len(self._orders.parked)
        words = trc("order", "Resume") if parked and not has_items else trc("order", "Park")
        self._park.retitle(f"{words} ({parked})" if parked else words)
        self._park.setEnabled(has_items or parked > 0)
        restyle(self._park, "look", "parked" if parked else "")
        self._undo.setEnabled(self._orders.can_undo)
        self._empty.setEnabled(not self._orders.in_hand.empty)

    def _undo_last(self) -> None:
        try:
            self._orders.undo()
        except Refusal as refusal:
            self._station.refuse(refusal)

    def _park_or_resume(self) -> None:
        parked = self._orders.parked
        if not self._has_items and len(parked) == 1:
            self._orders.resume(parked[0])
        elif not self._has_items:
            self._ask_which()
        elif len(parked) >= _MOST_PARKED:
            self._station.say(tr("{most} orders are parked already. Finish this one first.", most=_MOST_PARKED), "bad")
        elif self._take_card():
            self._orders.park()
            self._station.say(tr("The order is parked, and nothing is sold or paid yet. Alt+L brings it back."), "wait")

    def _ask_which(self) -> None:
        def button(place: int, parked: Parked) -> Button:
            order = parked.order
            words = trn(
                "{time}: {count} ticket, {amount}",
                "{time}: {count} tickets, {amount}",
                len(order.items),
                time=show_time(self._station.state.settings.local(parked.at)),
                amount=dollars(order.net_cents),
            )
            first = order.runner or ", ".join(line_words(order.items[0]))
            return ClosingButton(f"{words}\n{first}", partial(self._orders.resume, parked), alt_digit(place), "line")

        buttons = (button(*each) for each in enumerate(self._orders.parked, 1))
        self._station.ask(menu_prompt(tr("Parked orders"), *buttons))
