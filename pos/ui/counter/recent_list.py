"""A writer's recent tickets as a list. Only the lines in sight are drawn."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import QListView, QScroller, QStyledItemDelegate, QStyleOptionViewItem

from pos.i18n import reading_as, tr, trc
from pos.i18n.dates import show_time
from pos.money import dollars
from pos.papers.play_text import brief_marks
from pos.records.tickets import RecentTicket
from pos.settings.house import Settings
from pos.ui import theme

_Index = QModelIndex | QPersistentModelIndex
_LINE_HEIGHT = 4.3  # in letter sizes, which grow with the window
_SIDE = 8


def time_of_day(settings: Settings, at: int) -> str:
    """`7:03 AM`, in the house's locale."""
    with reading_as(settings.reader()):
        return show_time(settings.local(at))


class _Lines(QAbstractListModel):
    tickets: Sequence[RecentTicket] = ()
    settings: Settings

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.tickets)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        return "\n".join(text for row in self.rows(index.row()) for text in row if text)

    def rows(self, place: int) -> tuple[tuple[str, str], ...]:
        """One ticket's three rows of text, each with its left and its right."""
        ticket = self.tickets[place]
        return (
            (tr("Ticket {number}", number=ticket.number), dollars(ticket.price_cents)),
            (ticket.game_name, time_of_day(self.settings, ticket.sold_at)),
            (brief_marks(ticket.play), trc("ticket ending", "Void") if ticket.voided else ""),
        )


class _LinePainter(QStyledItemDelegate):
    def __init__(self, view: "RecentList", lines: _Lines) -> None:
        super().__init__(view)
        self._view, self._lines = view, lines

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(1, round(self._view.font().pixelSize() * _LINE_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        view, ticket = self._view, self._lines.tickets[index.row()]
        box, chosen = view.visualRect(index).adjusted(1, 2, -1, -2), ticket.number == view.marked
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.GOLD), 2) if chosen else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.DEEP_GOLD if chosen else theme.RAISED))
        painter.drawRoundedRect(box, 6, 6)
        bold, small = QFont(view.font()), QFont(view.font())
        bold.setBold(True)
        bold.setStrikeOut(ticket.voided)
        small.setPixelSize(view.font().pixelSize() * 13 // 15)
        ink = theme.MUTED if ticket.voided else theme.TEXT
        looks = ((bold, ink, ink), (small, theme.MUTED, theme.MUTED), (small, ink, theme.RED))
        row = QRect(box.left() + _SIDE, box.top() + 3, box.width() - 2 * _SIDE, (box.height() - 4) // len(looks))
        for (left, right), (font, left_ink, right_ink) in zip(self._lines.rows(index.row()), looks, strict=True):
            painter.setFont(font)
            room = row.width() - painter.fontMetrics().horizontalAdvance(f" {right}")
            painter.setPen(QColor(left_ink))
            cut = painter.fontMetrics().elidedText(left, Qt.TextElideMode.ElideRight, room)
            painter.drawText(row, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, cut)
            painter.setPen(QColor(right_ink))
            painter.drawText(row, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, right)
            row.translate(0, row.height())
        painter.restore()


class RecentList(QListView):
    """It never takes the focus. Its screen's Up and Down move through it."""

    touched = Signal(object)  # a RecentTicket

    def __init__(self) -> None:
        super().__init__()
        self.marked: int | None = None  # the number of the ticket that is chosen
        self._lines = _Lines(self)
        self.setModel(self._lines)
        self.setItemDelegate(_LinePainter(self, self._lines))
        self.setAccessibleName(tr("My recent tickets"))
        self.setStyleSheet("QListView { border: none; background: transparent }")
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(lambda index: self.touched.emit(self.tickets[index.row()]))
        QScroller.grabGesture(self.viewport(), QScroller.ScrollerGestureType.TouchGesture)

    @property
    def tickets(self) -> Sequence[RecentTicket]:
        return self._lines.tickets

    def list_tickets(self, tickets: Sequence[RecentTicket], settings: Settings) -> None:
        self._lines.settings = settings
        if tickets != self.tickets:
            self._lines.beginResetModel()
            self._lines.tickets = tickets
            self._lines.endResetModel()

    def mark(self, number: int | None) -> None:
        if number != self.marked:
            self.marked = number
            for place, ticket in enumerate(self.tickets):
                if ticket.number == number:
                    self.scrollTo(self._lines.index(place))
            self.viewport().update()
