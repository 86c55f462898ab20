"""What a computer does for the casino floor, whoever is signed in: the game clock, email, displays and servers."""

from __future__ import annotations

import logging
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from pos.api.admin.email import SendDueEmail
from pos.api.client import Client
from pos.api.entry import RunGameClock, StopGameClock
from pos.connect import Clock, start_server
from pos.errors import Fault
from pos.i18n import sentences, tr, translatable
from pos.i18n.rereading import reread
from pos.logs.redaction import summarize
from pos.records.entry import HouseInfo
from pos.remote.link import is_paired
from pos.settings.devices import Devices
from pos.settings.house import Settings
from pos.ui.runtime.worker import Worker

if TYPE_CHECKING:
    from pos.board.server import BoardServer
    from pos.connect import HouseServer
    from pos.ui.displays.board_window import BoardWindow
    from pos.ui.displays.customer_display import CustomerDisplay, CustomerTotal, CustomerView
    from pos.ui.displays.display import Display

_CLOCK_CHECK_MS, _EMAIL_CHECK_MS = 500, 15_000
_CUSTOMER, _BOARD = "customer", "board"
_NO_MONITOR = {
    _CUSTOMER: translatable("The customer display's monitor is not plugged in."),
    _BOARD: translatable("The keno board's monitor is not plugged in."),
}
_log = logging.getLogger(__name__)


class BackgroundServices(QObject):
    changed = Signal()  # `news` or `clock_trouble`

    def __init__(self, client: Client, house: HouseInfo, counter: QWidget, clock: Clock | None = None) -> None:
        super().__init__(counter)
        self._clock = clock
        self.client, self.home, self.database = client, house.home, house.database
        self._settings, self._counter = house.settings, counter
        self.displays: dict[str, Display] = {}
        self.board_here: BoardWindow | None = None
        self._devices = Devices.stored()
        self._server: BoardServer | None = None
        self._house_server: HouseServer | None = None
        self.server_url = ""  # while this computer serves other stations
        self._serving = Worker("serving", self)
        self._clock_worker = Worker("game clock", self)
        self._news: dict[str, str] = {}
        self._presented: tuple[CustomerView | None, CustomerTotal | None] = (None, None)
        self.clock_trouble = ""
        self._clock_timer = QTimer(self, interval=_CLOCK_CHECK_MS)
        self._clock_timer.timeout.connect(self._check_clock)
        self._clock_timer.start()
        self._check_clock()
        self._email_worker = Worker("email", self)
        self._email_timer = QTimer(self, interval=_EMAIL_CHECK_MS)
        self._email_timer.timeout.connect(self.send_email)
        self._email_timer.start()
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._place_displays)
        application.screenRemoved.connect(self._place_displays)

    @property
    def busy(self) -> bool:
        return self._serving.busy

    @property
    def news(self) -> list[str]:
        """In the language of whoever is signed in now, since most of it dates from before they were."""
        return [reread(words) for words in self._news.values() if words]

    def follow(self, settings: Settings, devices: Devices) -> None:
        before, self._settings, self._devices = self._devices, settings, devices
        if devices.board_address != before.board_address:
            self.serve()
        if devices.server_address != before.server_address:
            self._serve_stations()
        if any(devices.monitor(kind) != before.monitor(kind) for kind in _NO_MONITOR):
            self._place_displays()
        self.present(*self._presented)

    def send_email(self) -> None:
        """A failure is recorded, and so shows at every station. A paired station leaves it to its server."""
        if self._settings.values["email_to"] and not is_paired(self.home) and not self._email_worker.busy:
            self._email_worker.run_and_forget(partial(self.client.call, SendDueEmail()))

    def serve(self) -> None:
        """Start, move or stop the board's page, to match the device settings."""
        tell = partial(self._tell, "page")
        self._serving.run(partial(self._serve, self._devices.board_address), tell, lambda no: tell(no.message))

    def _serve_stations(self) -> None:
        def started(url: str, trouble: str = "") -> None:
            self.server_url = url
            self._tell("server", tr("The server is at {url}", url=url) if url else trouble)

        run = partial(self._run_server, self._devices.server_address)
        self._serving.run(run, started, lambda failure: started("", failure.message))

    def _run_server(self, address: tuple[str, int] | None) -> str:
        if server := self._house_server:
            self._house_server = None
            server.stop()
        if address is None:
            return ""
        self._house_server = start_server(self.home, *address, None, self._clock)
        return self._house_server.url

    def present(self, customer_view: CustomerView | None, total: CustomerTotal | None) -> None:
        self._presented = customer_view, total
        if display := self.displays.get(_CUSTOMER):
            cast("CustomerDisplay", display).present(self._settings, customer_view, total)

    def show_board_here(self) -> None:
        from pos.ui.displays.board_window import BoardWindow

        board = self.board_here = self.board_here or BoardWindow(self.client, dismissible=True)
        board.setGeometry(self._counter.screen().geometry())
        board.showFullScreen()
        board.activateWindow()

    def stop(self) -> None:
        """Close its windows. `close` can then wait on another thread."""
        self._clock_timer.stop()
        self._email_timer.stop()
        self._devices = Devices.stored()
        self._place_displays()
        if self.board_here:
            self.board_here.close()

    def close(self) -> None:
        self._serving.finish(lambda: (self._serve(None), self._run_server(None)))
        self._clock_worker.finish(self._stop_clock)
        self._email_worker.finish(self.client.close)

    def _stop_clock(self) -> None:
        self.client.call(StopGameClock())
        self.client.close()

    def _serve(self, address: tuple[str, int] | None) -> str:
        if server := self._server:
            self._server = None
            server.stop()
            _log.info("The board server stopped")
        if address is None:
            return ""
        from pos.board.server import BoardServer

        try:
            self._server = BoardServer(self.client, *address)
        except Fault as fault:
            _log.warning("The board server cannot start on port %d: %s", address[1], summarize(fault))
            raise
        _log.info("The board server started at %s", self._server.url)
        return tr("The keno board is at {url}", url=self._server.url)

    def _place_displays(self) -> None:
        typing = self._counter.isActiveWindow()
        for kind, no_monitor in _NO_MONITOR.items():
            placed = True
            if monitor := self._devices.monitor(kind):
                from pos.ui.displays.board_window import BoardWindow
                from pos.ui.displays.customer_display import CustomerDisplay

                if kind not in self.displays:
                    self.displays[kind] = CustomerDisplay() if kind == _CUSTOMER else BoardWindow(self.client)
                placed = self.displays[kind].put_on(monitor, self._counter)
            elif gone := self.displays.pop(kind, None):
                gone.close()
                gone.deleteLater()
            self._tell(kind, "" if placed else tr(no_monitor))
        if typing and self.displays:
            self._counter.activateWindow()  # some window systems give every new window the keyboard
        self.present(*self._presented)

    def _check_clock(self) -> None:
        if not self._clock_worker.busy:
            run = partial(self.client.call, RunGameClock())
            self._clock_worker.run(run, self._clock_checked, lambda failure: self._clock_checked(failure.message))

    def _clock_checked(self, cause: str) -> None:
        if (
            trouble := cause and sentences(tr("The game clock cannot run on this computer."), cause)
        ) != self.clock_trouble:
            self.clock_trouble = trouble
            _log.info("The game clock %s", "cannot run here" if trouble else "can run again")
            self.changed.emit()

    def _tell(self, subject: str, words: str) -> None:
        self._news[subject] = words
        self.changed.emit()
