"""What the workspace needs of a screen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pos.records.people import Permission
from pos.records.station import StationState
from pos.records.tickets import NewTicket
from pos.ui.displays.customer_display import CustomerView
from pos.ui.runtime.station import Station


class Screen(QWidget):
    title: str  # `title` and `hint` are `translatable` constants
    keys: str  # its shortcut
    permission: Permission
    hint: str  # what the notice bar says when there is nothing else to say
    for_outlets = False  # whether an outlet's staff get it too

    def __init__(self, station: Station) -> None:
        super().__init__()
        self.station = station
        station.changed.connect(self.refresh)

    @classmethod
    def open_to(cls, state: StationState) -> bool:
        return state.person.may(cls.permission) and (cls.for_outlets or not state.person.outlet_id)

    def refresh(self) -> None:
        """The station's state has changed, or the screen has come to the front."""

    def enter(self) -> None:
        """The screen has come to the front."""
        self.refresh()
        self.take_focus()

    def take_focus(self) -> None:
        self.setFocus()


class CounterScreen(Screen):
    """A screen that works beside the order. Its current item is checked out along with the order."""

    for_outlets = True

    item_changed = Signal()
    offered = Signal(object)  # a line for the order
    commit_wanted = Signal()  # by the keypad's plus key

    def current_item(self) -> NewTicket | None:
        """The ticket being written. Raises a refusal if it cannot be checked out yet."""
        return None

    def customer_view(self) -> CustomerView | None:
        """What the customer may see of it."""
        raise NotImplementedError

    def leave(self) -> None:
        """The screen is leaving the front."""
        raise NotImplementedError

    def item_taken(self) -> None:
        """The order has taken the current item."""
