"""Labels, buttons, fields and boxes, made the same way everywhere. A `look` names a rule in the theme."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QScroller,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from pos.ui.theme import GAP

CENTER = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
STRETCH = None
_BUTTON_EDGES = 10
_LIST_LOOK = "line"  # a button that is one line of a list: long words are cut, and do not widen it
_DECIMAL_SIGNS = frozenset(",\u066b\u2396\uff0c\uff0e")  # what other layouts put on the keypad's decimal key

Part = QWidget | QLayout | None
Placed = Part | tuple[QWidget | QLayout, int]  # with its share of spare room


def label(text: str = "", look: str = "", *, wrap: bool = False, align: Qt.AlignmentFlag | None = None) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)  # names are never markup
    made.setProperty("look", look)
    if align:
        made.setAlignment(align)
    return made


class ShortLabel(QLabel):
    """One line that ends in an ellipsis rather than push its neighbors aside."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("look", look)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Button(QPushButton):
    """A button that shows its shortcut, leaves the typing focus alone, and takes a double click as one.

    Text that is too wide, as in a longer language, goes on two lines or gets smaller.
    """

    def __init__(
        self, text: str, action: Callable[[], object], keys: str = "", look: str = "", *, repeats: bool = False
    ) -> None:
        super().__init__()
        self.words = ""
        self.keys, self._repeats = keys, repeats
        self.setProperty("look", look)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        width = QSizePolicy.Policy.Ignored if look == _LIST_LOOK else QSizePolicy.Policy.Preferred
        self.setSizePolicy(width, QSizePolicy.Policy.Fixed)
        self.retitle(text)
        self.clicked.connect(lambda: action())
        if keys:
            QShortcut(QKeySequence(keys), self, self.click, autoRepeat=False)

    def retitle(self, text: str) -> None:
        self.words = text
        self.setAccessibleName(text)
        self.setText(text.replace("&", "&&"))

    def minimumSizeHint(self) -> QSize:
        usual = self.sizeHint()
        return QSize(min(usual.width(), max(usual.height() * 2, usual.width() * 3 // 4)), usual.height())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._repeats:
            super().mouseDoubleClickEvent(event)

    def text_room(self) -> int:
        return self.width() - _BUTTON_EDGES

    def fitted_text(self) -> tuple[str, float]:
        """The text as it is drawn, and its size as a share of the usual."""
        metrics, text, room = self.fontMetrics(), self.text(), self.text_room()
        if self.property("look") == _LIST_LOOK or metrics.size(0, text).width() <= room:
            return text, 1
        height = self.height() * (0.72 if self.keys else 0.9)  # the shortcut is in the top corner

        def scale(lines: str) -> float:
            size = metrics.size(0, lines)
            return min(1, room / size.width(), height / size.height())

        broken = (f"{text[:at]}\n{text[at + 1 :]}" for at, letter in enumerate(text) if letter == " ")
        best = max((text, *broken), key=lambda lines: (scale(lines), -metrics.size(0, lines).width()))
        return best, max(scale(best), 0.1)

    def _is_squeezed(self) -> bool:
        return self.width() < self.sizeHint().width() and self.property("look") != _LIST_LOOK

    def _paint_fitted(self, text: str, scale: float) -> None:
        self.initStyleOption(option := QStyleOptionButton())
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            painter.scale(scale, scale)
            top = self.height() // 5 if self.keys and "\n" in text else 0
            option.text = text
            option.rect = QRect(
                0, round(top / scale), round(self.width() / scale), round((self.height() - top) / scale)
            )
            painter.drawControl(QStyle.ControlElement.CE_PushButtonLabel, option)

    def paintEvent(self, event: QPaintEvent) -> None:
        text, scale = self.fitted_text()
        if (text, scale) == (self.text(), 1) and not self._is_squeezed():
            super().paintEvent(event)
        else:
            self._paint_fitted(text, scale)
        self.paint_shortcut()

    def paint_shortcut(self) -> None:
        if self.keys:
            with QPainter(self) as painter:
                font = self.font()
                font.setBold(False)
                font.setPixelSize(max(9, min(self.height() * 10 // 46, font.pixelSize() * 2 // 3)))
                painter.setFont(font)
                painter.setOpacity(0.7)
                corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
                painter.drawText(self.rect().adjusted(0, 3, -6, 0), corner, self.keys)


def toggle(text: str, action: Callable[[], object], keys: str = "", look: str = "") -> Button:
    made = Button(text, action, keys, look)
    made.setCheckable(True)
    return made


def line_button(text: str, action: Callable[[], object], *, chosen: bool = False) -> Button:
    """One line of a list, which can show that it is the chosen one."""
    made = toggle(text, action, look=_LIST_LOOK)
    made.setChecked(chosen)
    return made


def alt_digit(place: int) -> str:
    """The shortcut for a menu's choice. Those after the ninth have none."""
    return f"Alt+{place}" if place < 10 else ""


class _DecimalField(QLineEdit):
    """The keypad's decimal key types a point, whatever the layout."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.KeypadModifier and event.text() in _DECIMAL_SIGNS:
            event = QKeyEvent(event.type(), Qt.Key.Key_Period, event.modifiers(), ".")
        super().keyPressEvent(event)


def field(name: str, hint: str = "", look: str = "", *, secret: bool = False) -> QLineEdit:
    # Any field may hold an amount, but for a password, and for marks and balls, which commas separate.
    kind = QLineEdit if secret or look == "entry" else _DecimalField
    made = kind(placeholderText=hint, maxLength=400)
    made.setAccessibleName(name)
    made.setProperty("look", look)
    made.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
    if secret:
        made.setEchoMode(QLineEdit.EchoMode.Password)
    return made


def filled(name: str, text: str, look: str = "") -> QLineEdit:
    made = field(name, look=look)
    made.setText(text)
    return made


def captioned(entry: QWidget) -> QVBoxLayout:
    return column(label(entry.accessibleName(), "small"), entry, gap=3)


def row(*parts: Placed, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, gap, margin)
    return layout


def column(*parts: Placed, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, gap, margin)
    return layout


def button_grid(buttons: Sequence[Button], across: int) -> QGridLayout:
    grid = QGridLayout()
    for place, button in enumerate(buttons):
        grid.addWidget(button, *divmod(place, across))
    return grid


def frame(layout: QLayout, look: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget, *, gives_way: bool = False) -> QScrollArea:
    """With `gives_way` it may shrink to nothing, as when the touch keyboard needs its room."""
    area = QScrollArea(widgetResizable=True)
    if gives_way:
        area.setMinimumHeight(1)
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # or touching a button inside would take the focus from a field
    # Not at once: the first `viewport()` makes PySide6 build every widget class, which would hold up the first screen.
    QTimer.singleShot(
        250, area, lambda: QScroller.grabGesture(area.viewport(), QScroller.ScrollerGestureType.TouchGesture)
    )
    return area


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Change a property that the theme selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        for part in (widget, *widget.findChildren(QLabel)):
            part.style().unpolish(part)
            part.style().polish(part)
        widget.update()


def refill(layout: QBoxLayout, *parts: QWidget | None) -> None:
    while item := layout.takeAt(0):
        if old := item.widget():
            old.hide()
            old.deleteLater()
    _fill(layout, parts, layout.spacing(), layout.contentsMargins().top())


def _fill(layout: QBoxLayout, parts: tuple[Placed, ...], gap: int, margin: int) -> None:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for placed in parts:
        part, share = placed if isinstance(placed, tuple) else (placed, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(part, share)
