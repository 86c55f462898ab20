"""A station's printers and serial scanner, each on its own thread, and what is known of them."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from pos.api.client import Client
from pos.errors import Failure
from pos.papers.pending_prints import Printable
from pos.papers.print_service import Printed, PrintService
from pos.scanning.serial_scanner import SerialScanner
from pos.settings.devices import HOUSE, MAIN, Devices
from pos.ui.runtime.worker import Worker
from printing.status import UNKNOWN, PrinterStatus

_ASK_EVERY_MS = 2000


class Hardware(QObject):
    changed = Signal()  # a printer's status, or the scanner's
    scanned = Signal(str)
    _scanner_troubled = Signal(str)

    def __init__(self, client: Client, home: Path, devices: Devices, parent: QObject) -> None:
        super().__init__(parent)
        self.statuses: Mapping[str, PrinterStatus] = {}  # by printer; empty until they have been asked
        self.scanner_trouble = ""
        self._client, self._devices = client, devices
        self._print_services = {name: PrintService(client, home, [name]) for name in (MAIN, HOUSE)}
        self._workers = {name: Worker(name, self) for name in self._print_services}
        self._timers = {name: QTimer(self, interval=_ASK_EVERY_MS, singleShot=True) for name in self._print_services}
        self._scanner: SerialScanner | None = None
        self.screen = self._print_services[MAIN].screen
        self._scanner_troubled.connect(self._see_scanner, Qt.ConnectionType.QueuedConnection)
        for name, timer in self._timers.items():
            timer.timeout.connect(partial(self._ask, name))
        self.follow(devices)
        self._workers[MAIN].run_and_forget(self._print_services[MAIN].warm_up)

    @property
    def busy(self) -> bool:
        return any(worker.busy for worker in self._workers.values())

    def follow(self, devices: Devices) -> None:
        self._devices, place = devices, devices.serial_scanner
        if self._scanner and self._scanner.place != place:
            self._scanner.stop()
            self._scanner = None
            self._scanner_troubled.emit("")
        if place and not self._scanner:
            self._scanner = SerialScanner(place, self.scanned.emit, self._scanner_troubled.emit)
        self.statuses = {}
        self.changed.emit()
        for name in devices.printers:
            self._ask(name)

    def print(self, printable: Printable, report: Callable[[Printed], object]) -> None:
        """From any thread. Each printer that had a share in it reports."""

        def printed(outcome: Printed) -> None:
            self._see_printers(outcome.statuses)
            if outcome.statuses:
                report(outcome)

        def failed(refusal: Failure) -> None:
            report(Printed(UNKNOWN, (), refusal.message))

        for name, worker in self._workers.items():
            worker.run(partial(self._print_services[name].print, printable), printed, failed)

    def stop(self) -> None:
        self.blockSignals(True)
        for timer in self._timers.values():
            timer.stop()

    def close(self) -> None:
        """Wait for the paper that is on its way."""
        if self._scanner:
            self._scanner.stop()
        for worker in self._workers.values():
            worker.finish(self._client.close)

    def _ask(self, name: str) -> None:
        devices = self._devices

        def answered(statuses: Mapping[str, PrinterStatus]) -> None:
            if devices == self._devices:
                self._see_printers(statuses)
            self._timers[name].start()

        if name in devices.printers:
            self._workers[name].run(self._print_services[name].statuses, answered, lambda _: answered({}))

    def _see_printers(self, heard: Mapping[str, PrinterStatus]) -> None:
        known = {**self.statuses, **heard}
        statuses = {name: known[name] for name in self._devices.printers if name in known}
        if statuses != self.statuses:
            self.statuses = statuses
            self.changed.emit()

    def _see_scanner(self, trouble: str) -> None:
        if trouble != self.scanner_trouble:
            self.scanner_trouble = trouble
            self.changed.emit()
