"""The one place that prints. It runs after the commit, and a printer's failure never undoes one."""

import contextlib
import importlib
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pos.api.admin.logo import ReadLogo
from pos.api.client import Client
from pos.api.station import ReadDevices, RecordPrints
from pos.errors import Failure
from pos.i18n import sentences
from pos.papers.language import language_warning
from pos.papers.pending_prints import PendingPrint, Printable, opens_drawer, pending_prints, settings_of
from pos.papers.printer_messages import drawer_advice, printout_name, trouble_sentence, unprinted_sentence
from pos.records.print_jobs import PrintResult
from pos.records.shifts import NoSale, ShiftSlip
from pos.settings.devices import HOUSE, MAIN, Devices, PrinterSetup
from printing.address import Screen
from printing.links.link import cause_of
from printing.screen_printer import SavedPrint, ScreenPrinter
from printing.sheet import Sheet
from printing.status import NO, UNKNOWN, YES, Condition, Delivery, PrinterStatus
from printing.thermal_printer import ThermalPrinter

PRINTER_NAMES = {MAIN: "The printer", HOUSE: "The house-copy printer"}  # for the log
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Printed:
    printed: str  # yes, no or unknown, of the customer's paper
    paper: tuple[SavedPrint, ...]
    trouble: str
    statuses: Mapping[str, PrinterStatus] = field(default_factory=dict)
    unsaved: tuple[bytes, ...] = field(default=(), repr=False)  # PNGs of confidential slips, from the on-screen printer


class PrintService:
    """For one thread. One for each printer keeps a slow one from holding up the other."""

    def __init__(self, client: Client, home: Path, serves: Sequence[str] = (MAIN, HOUSE)) -> None:
        self._client, self._serves = client, serves
        self._unrecorded: list[PrintResult] = []
        self._devices: Devices | None = None
        self._logo = b""
        self._printers: dict[PrinterSetup, ThermalPrinter] = {}
        self._logged: dict[str, PrinterStatus] = {}
        self._warned_of_font = False
        self.screen = ScreenPrinter(home / "paper" / f"station-{client.station}")

    def warm_up(self) -> None:
        """Load the printer library ahead of the first sale."""
        importlib.import_module("printing.escpos_stream")

    def statuses(self) -> dict[str, PrinterStatus]:
        self._record([])
        statuses = {
            name: PrinterStatus(Condition.READY) if setup.place == Screen() else self._thermal(setup).status()
            for name, setup in self._current_devices().printers.items()
            if name in self._serves
        }
        for name, status in statuses.items():
            self._log_status(name, status)
        return statuses

    def print(self, printable: Printable) -> Printed:
        devices = self._current_devices()
        owed, printers = list(pending_prints(printable, devices, self._current_logo())), devices.printers
        if MAIN in self._serves and _ends_live_shift(printable):
            with contextlib.suppress(OSError):
                self.screen.shred()  # saved player's copies can claim wins
        paper: list[SavedPrint | bytes] = []
        results: list[tuple[PendingPrint, str]] = []
        troubles, statuses = [], {}
        for name, setup in printers.items():
            printouts = [
                printout for printout in owed if (printout.copy == HOUSE and HOUSE in printers) == (name == HOUSE)
            ]
            if printouts and name in self._serves:
                pin = devices.drawer_pin if name == MAIN and opens_drawer(printable) else None
                delivery = self._deliver(setup, printouts, devices.native_qr, pin, paper)
                self._record(_outcomes(name, printouts, delivery, may_wait=not isinstance(printable, NoSale)))
                results += zip(printouts, delivery.printed, strict=True)
                statuses[name] = delivery.status
                self._log_status(name, delivery.status)
                if delivery.trouble:
                    _log_failed_print(name, printouts, delivery)
                    troubles.append(_trouble(name, printouts, delivery, drawer=bool(pin) and setup.place != Screen()))
        saved, unsaved = (
            tuple(p for p in paper if isinstance(p, SavedPrint)),
            tuple(p for p in paper if isinstance(p, bytes)),
        )
        if MAIN in statuses:
            troubles.append(self._font_warning(printable))
        return Printed(_overall(results), saved, sentences(*troubles), statuses, unsaved)

    def _font_warning(self, printable: Printable) -> str:
        """Given once, so that it does not cover the change due on every sale."""
        if self._warned_of_font or isinstance(printable, Sheet):
            return ""
        warning = language_warning(settings_of(printable))
        self._warned_of_font = bool(warning)
        return warning

    def _log_status(self, printer: str, status: PrinterStatus) -> None:
        if status != self._logged.get(printer):
            self._logged[printer] = status
            _log.info("%s %s", PRINTER_NAMES[printer], status.words)

    def _current_devices(self) -> Devices:
        try:
            self._devices = self._client.call(ReadDevices())
        except Failure:
            if self._devices is None:
                raise
        return self._devices  # printing a committed sale must not depend on the database

    def _current_logo(self) -> bytes:
        with contextlib.suppress(Failure):  # the last one known will do
            self._logo = self._client.call(ReadLogo())
        return self._logo

    def _thermal(self, setup: PrinterSetup) -> ThermalPrinter:
        if setup not in self._printers:
            self._printers[setup] = ThermalPrinter(
                setup.place, asks=setup.checks != "off", confirms=setup.checks == "full"
            )
        return self._printers[setup]

    def _deliver(
        self,
        setup: PrinterSetup,
        printouts: Sequence[PendingPrint],
        native_qr: bool,
        pin: int | None,
        paper: list[SavedPrint | bytes],
    ) -> Delivery:
        from printing.escpos_stream import render

        streams = [
            render(printout.document, setup.dots, native_qr=native_qr, drawer_pin=None if place else pin)
            for place, printout in enumerate(printouts)
        ]
        if setup.place != Screen():
            return self._thermal(setup).print(streams, pin)
        screen = replace(self.screen, dots=setup.dots)
        for done, (printout, stream) in enumerate(zip(printouts, streams, strict=True)):
            try:
                paper.append(
                    screen.show(stream) if printout.secret else screen.print(stream, printout.copy, printout.subject)
                )
            except OSError as error:
                status = PrinterStatus(Condition.OFFLINE, f"{cause_of(error)}: {screen.folder}")
                return Delivery((YES,) * done + (NO,) * (len(printouts) - done), status, status.words)
        return Delivery((YES,) * len(printouts), PrinterStatus(Condition.READY))

    def _record(self, outcomes: Sequence[PrintResult]) -> None:
        """What the database will not take now is offered again later. Until then the job reads as unknown."""
        self._unrecorded += outcomes
        if not self._unrecorded:
            return
        with contextlib.suppress(Failure):
            self._client.call(RecordPrints(tuple(self._unrecorded)))
            self._unrecorded = []


def _log_failed_print(printer: str, printouts: Sequence[PendingPrint], delivery: Delivery) -> None:
    """By job number, since a slip's subject may name a player."""
    jobs = ", ".join(
        f"job {printout.job or '-'}: {printed}" for printout, printed in zip(printouts, delivery.printed, strict=True)
    )
    _log.warning("A print failed. %s %s. Printed? %s", PRINTER_NAMES[printer], delivery.trouble, jobs)


def _ends_live_shift(printable: Printable) -> bool:
    if not isinstance(printable, ShiftSlip):
        return False
    return bool(printable.drawer.count) and not (printable.replayed or printable.settings.practice)


def _outcomes(
    printer: str, printouts: Sequence[PendingPrint], delivery: Delivery, *, may_wait: bool
) -> list[PrintResult]:
    trouble = delivery.trouble and trouble_sentence(printer, delivery)
    return [
        PrintResult(printout.job, printed, False)
        if printed == YES
        else PrintResult(printout.job, printed, may_wait and bool(trouble), trouble)
        for printout, printed in zip(printouts, delivery.printed, strict=True)
        if printout.job is not None
    ]


def _overall(results: Sequence[tuple[PendingPrint, str]]) -> str:
    answers = {printed for printout, printed in results if printout.copy != HOUSE} or {
        printed for _, printed in results
    }
    return NO if answers <= {NO} else YES if answers == {YES} else UNKNOWN


def _trouble(printer: str, printouts: Sequence[PendingPrint], delivery: Delivery, *, drawer: bool) -> str:
    failed = [
        (printout, printed) for printout, printed in zip(printouts, delivery.printed, strict=True) if printed != YES
    ]
    (first, _), *others = [pair for pair in failed if pair[0].copy != HOUSE] or failed
    certain = all(printed == NO for _, printed in failed)
    return sentences(
        trouble_sentence(printer, delivery),
        unprinted_sentence(printout_name(first.subject, first.copy), len(others), certain=certain),
        drawer_advice(delivery.status) if drawer else "",
    )
