"""A list to work through, with the chosen line's details beside it and one field to write in below."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractSlider, QLineEdit, QListView, QScroller, QWidget

from pos.ui.widgets.parts import STRETCH, Placed, column, frame, label, refill, row, scrolling


class WorkList(QWidget):
    """The field keeps the focus: Up and Down move through the list, and Page Up and Page Down through the details.

    What was typed for one line waits there while another is looked at, so it cannot be saved on the wrong one.
    """

    chosen = Signal()

    def __init__(self, name: str, entry: QLineEdit, *buttons: Placed) -> None:
        super().__init__()
        self.entry, self.heading, self.view = entry, label("", "heading", wrap=True), QListView()
        self._model, self._details = QStringListModel(self), column(gap=6)
        self._keys: Sequence[object] = ()
        self._key: object = None
        self._drafts: dict[object, str] = {}
        self._area = scrolling(frame(self._details), gives_way=True)
        self._set_up_list(name)
        side = frame(column(self.heading, self.view, margin=10), "side")
        beside = frame(column(self._area, margin=12), "panel")
        self.setLayout(column((row((side, 1), (beside, 2)), 1), row((entry, 1), *buttons)))
        self.view.selectionModel().currentRowChanged.connect(self._follow)
        for arrow, step in (("Up", -1), ("Down", 1)):
            QShortcut(QKeySequence(arrow), self, partial(self.step, step))
        paging = QAbstractSlider.SliderAction
        for key, action in (("PgUp", paging.SliderPageStepSub), ("PgDown", paging.SliderPageStepAdd)):
            QShortcut(QKeySequence(key), self, partial(self._area.verticalScrollBar().triggerAction, action))

    def _set_up_list(self, name: str) -> None:
        view = self.view
        view.setAccessibleName(name)
        view.setProperty("look", "work")
        view.setModel(self._model)
        view.setUniformItemSizes(True)  # or it would measure every line
        view.setMinimumHeight(1)
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        QTimer.singleShot(  # late, as in `scrolling`
            250, view, lambda: QScroller.grabGesture(view.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        )

    @property
    def place(self) -> int | None:
        return self._keys.index(self._key) if self._key in self._keys else None

    def fill(self, keys: Sequence[object], lines: Sequence[str]) -> None:
        """The chosen line stays chosen. If it has gone, the one that took its place is."""
        place = keys.index(self._key) if self._key in keys else min(self.place or 0, len(keys) - 1)
        self._keys = keys
        self._model.setStringList(lines)
        if keys:
            self.view.setCurrentIndex(self._model.index(place))
        else:
            self._follow()

    def step(self, step: int) -> None:
        if self.place is not None:
            self.view.setCurrentIndex(self._model.index((self.place + step) % len(self._keys)))

    def show_details(self, *parts: QWidget) -> None:
        refill(self._details, *parts, STRETCH)

    def saved(self, key: object) -> None:
        self._drafts.pop(key, None)
        if key == self._key:
            self.entry.clear()

    def _follow(self) -> None:
        index = self.view.currentIndex()
        key = self._keys[index.row()] if index.isValid() else None
        if key != self._key:
            self._drafts[self._key] = self.entry.text()
            self._key = key
            self.entry.setText(self._drafts.pop(key, ""))
            self._area.verticalScrollBar().setValue(0)
        self.chosen.emit()
