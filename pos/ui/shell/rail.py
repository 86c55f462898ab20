"""The column of tabs that leads to each screen."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QStyle, QStyleOptionButton, QStylePainter

from pos.i18n import tr
from pos.ui import theme
from pos.ui.screen import Screen
from pos.ui.widgets.icons import draw_icon
from pos.ui.widgets.parts import STRETCH, Button, column, frame, scrolling

# By each screen's English title.
ICONS = {
    "Checklist": "list",
    "Sell": "ticket",
    "Pay": "bill",
    "Draw": "balls",
    "Shift": "drawer",
    "Reprint": "printer",
    "Players": "chip",
    "Printouts": "slip",
    "Reports": "chart",
    "Review": "checked",
    "Search": "magnifier",
    "Books": "book",
    "Pay tables": "table",
    "Staff": "person",
    "Settings": "sliders",
    "Devices": "plug",
    "Stations": "network",
    "Drill": "stopwatch",
}
_ICON_LEFT, _ICON_SIDE, _TEXT_LEFT, _TEXT_RIGHT = 0.1, 0.42, 0.62, 0.12  # as shares of a tab's height


class Tab(Button):
    """An icon, with words beside it."""

    def __init__(self, text: str, action: Callable[[], object], keys: str, icon_name: str) -> None:
        super().__init__(text, action, keys, "nav")
        self.icon_name = icon_name
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def text_room(self) -> int:
        return self.width() - round(self.height() * (_TEXT_LEFT + _TEXT_RIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionButton())
        height, color, (text, scale) = self.height(), self._color(), self.fitted_text()
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            side, top = height * _ICON_SIDE, height // 4 if self.keys and "\n" in text else 0
            if self.icon_name:
                draw_icon(painter, self.icon_name, color, QRectF(height * _ICON_LEFT, (height - side) / 2, side, side))
            painter.setPen(color)
            painter.translate(height * _TEXT_LEFT, top)
            painter.scale(scale, scale)
            room = QRect(0, 0, round(self.width() / scale), round((height - top) / scale))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextHideMnemonic, text)
        self.paint_shortcut()

    def _color(self) -> str:
        if not self.isEnabled():
            return theme.FAINT
        if self.property("waiting") == "yes":
            return theme.RED
        return theme.GOLD if self.isChecked() else theme.TEXT if self.isCheckable() else theme.BLUE


class Rail(QFrame):
    """When the window is too short for every tab, a last button scrolls to the rest and back."""

    def __init__(self, screens: Iterable[type[Screen]], go: Callable[[type[Screen]], object]) -> None:
        super().__init__()
        self.setProperty("look", "rail")
        self.tabs = {
            screen: Tab(tr(screen.title), partial(go, screen), screen.keys, ICONS.get(screen.title, ""))
            for screen in screens
        }
        self._list = frame(column(*self.tabs.values(), STRETCH, gap=0))
        self._area = scrolling(self._list)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._bar = self._area.verticalScrollBar()
        self.more = Tab(tr("More tabs"), self._turn_page, "", "down")
        self.more.hide()
        self.setLayout(column((self._area, 1), self.more, gap=0, margin=3))
        for tab in self.tabs.values():
            tab.setCheckable(True)
            tab.toggled.connect(partial(self._show_chosen, tab))
        self._bar.rangeChanged.connect(self._offer_more)
        self._bar.valueChanged.connect(self._offer_more)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_more()

    @property
    def _at_end(self) -> bool:
        return self._bar.value() >= self._bar.maximum()

    def _offer_more(self) -> None:
        room = self.height() - 2 * self._area.y()
        self.more.setVisible(self._list.minimumSizeHint().height() > room)
        self.more.icon_name = "up" if self._at_end else "down"
        self.more.update()

    def _turn_page(self) -> None:
        self._bar.setValue(0 if self._at_end else self._bar.value() + self._area.height() - self.more.height())

    def _show_chosen(self, tab: Tab, chosen: bool) -> None:
        if chosen and tab.isVisible():
            self._area.ensureWidgetVisible(tab, 0, 0)
