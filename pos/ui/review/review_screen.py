"""Where an auditor works: the open exceptions and the audit log, with the way to the writers' comparison."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from pos.i18n import tr, translatable
from pos.records.people import READ_BOOKS
from pos.ui.review.audit_log_page import AuditLogPage
from pos.ui.review.queue_page import QueuePage
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.parts import STRETCH, Button, column, row, toggle


class ReviewScreen(Screen):
    title, keys, permission, hint = translatable("Review"), "Ctrl+R", READ_BOOKS, QueuePage.hint

    comparison_wanted = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self.queue, self.audit_log = QueuePage(station), AuditLogPage(station)
        self._front: QueuePage | AuditLogPage = self.queue
        self._pages, self._tabs, keyboard = QStackedWidget(), {}, TouchKeyboard()
        for page, name, keys in ((self.queue, tr("Open exceptions"), "F5"), (self.audit_log, tr("Audit log"), "F6")):
            self._pages.addWidget(page)
            self._tabs[page] = toggle(name, partial(self._go, page), keys, "choice")
        self.audit_log.counted.connect(self._show_due)
        compare = Button(tr("Writers compared"), self.comparison_wanted.emit, "F7")
        top = row(*self._tabs.values(), compare, STRETCH, keyboard.switch)
        self.setLayout(column(top, (self._pages, 1), keyboard))

    def enter(self) -> None:
        self._go(self.queue)
        self.audit_log.load()

    def take_focus(self) -> None:
        self._front.work.entry.setFocus()

    def _go(self, front: QueuePage | AuditLogPage) -> None:
        self._front = front
        for page, tab in self._tabs.items():
            tab.setChecked(page is front)
        self._pages.setCurrentWidget(front)
        self.station.say(tr(front.hint), "plain")
        front.load()
        self.take_focus()

    def _show_due(self, count: int) -> None:
        self._tabs[self.audit_log].retitle(tr("Audit log: {number} due", number=count) if count else tr("Audit log"))
