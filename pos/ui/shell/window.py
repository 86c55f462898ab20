"""The counter's one window. It finds the house, shows its pages, and catches scans.

What the sign-in form does not need is imported where it is used, so that the form comes up without it.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from pos.api.client import Client, disconnecting_after
from pos.api.entry import FindHouse, HasJoined, WasIssued
from pos.claim_code import BADGE, CARD, code_in
from pos.connect import connect
from pos.errors import ErrorCode, Failure
from pos.i18n import Reader, tr, translatable
from pos.remote.link import is_paired
from pos.scanning.wedge import Wedge
from pos.ui.languages import use_language
from pos.ui.runtime.support_file import SupportFileSaver
from pos.ui.runtime.worker import OnFailure, Worker
from pos.ui.shell.entry_pages import Closed, SignIn, Welcome
from pos.ui.widgets.entry_page import EntryPage
from pos.ui.widgets.paged_window import PagedWindow

_SCREEN_PRINTER = translatable(
    "On-screen printer: its saved tickets can claim wins until the shift closes. Not for real money."
)
_RESTORED = translatable("Restored from a backup: read-only until a manager resumes business on the Books screen.")
_HALTED = translatable(
    "The books failed their check. Nothing is sold or paid until a manager reviews the Books screen."
)
_OUT_OF_REACH = translatable("The house is out of reach. Nothing is sold or paid, and your work is kept. Reconnecting…")
_RETRY_MS = 3000
_SILENT_SECONDS, _PATIENT_SECONDS = 1, 30  # how long a closing window waits for its database

if TYPE_CHECKING:
    from pos.api.badges import ReadNameOn
    from pos.records.entry import HouseInfo
    from pos.settings.devices import Devices
    from pos.ui.runtime.background_services import BackgroundServices
    from pos.ui.runtime.station import Station
    from pos.ui.shell.sign_in_flow import Arrival, SignInFlow
    from pos.ui.shell.sign_in_scanner import SignInScanner
    from pos.ui.shell.workspace import Workspace


class CounterWindow(PagedWindow):
    _upgrading = Signal(int, int)

    def __init__(
        self, home: Path, station: int = 1, *, practice: bool = False, clock: Callable[[], int] | None = None
    ) -> None:
        super().__init__(tr("Moko counter"))
        self.chosen_language = ""  # on the sign-in page. It is saved for whoever signs in next.
        self.home, self.station_number, self.clock = home, station, clock
        self._connect = partial(connect, home, station, in_window=True, clock=clock)
        self.client = self._connect()  # to the live house, with nobody signed in
        self._workspace: Workspace | None = None
        # By home: the live house's boards go on while someone is in the practice house.
        self.backgrounds: dict[Path, BackgroundServices] = {}
        self.retry = QTimer(self, interval=_RETRY_MS, singleShot=True)
        self.retry.timeout.connect(self.find_house)
        self._upgrading.connect(self._show_upgrade)
        self.sign_in_worker, self.device_worker = Worker("sign-in", self), Worker("devices", self)
        self.support_file = SupportFileSaver(home, station, self)
        self._support_news = "", "plain"
        self._scanner: SignInScanner | None = None
        self._closed = False
        self.wedge = Wedge(self, self._ask_if_issued)
        self.wedge.scanned.connect(self._scanned)
        self.wedge.broken.connect(self._scan_broken)
        self.wedge.unknown.connect(self._code_unknown)
        self.wedge.alt_digit.connect(self.shortcuts.press_alt)
        if practice:
            self._enter_practice()
        else:
            self.find_house()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()  # the last print job may take a few seconds more
        self._closed = True
        self._stop_scanner()
        self.retry.stop()
        outage = self._workspace and self._workspace.station.poller.outage
        self.sign_in_worker.run_and_forget(self._leave_page())
        clients = [self.client, *(background.client for background in self.backgrounds.values())]
        self._close_backgrounds()
        with disconnecting_after(clients, _SILENT_SECONDS if outage else _PATIENT_SECONDS):
            self.support_file.close()
            self.device_worker.finish()
            self.sign_in_worker.finish(self.client.close)

    def _background_for(self, client: Client, house: HouseInfo, devices: Devices) -> BackgroundServices:
        from pos.ui.runtime.background_services import BackgroundServices

        moved = house.home in self.backgrounds and self.backgrounds[house.home].database != house.database
        if moved:
            self._close_backgrounds()
        if house.home not in self.backgrounds:
            background = self.backgrounds[house.home] = BackgroundServices(
                client.signed_in(""), house, self, self.clock
            )
            background.changed.connect(self._follow_background)
            if moved:  # again, once the old one has let go of the port
                self.sign_in_worker.run(lambda: None, lambda _: background.serve(), lambda _: None)
        self.backgrounds[house.home].follow(house.settings, devices)
        return self.backgrounds[house.home]

    def _close_backgrounds(self, but: Path | None = None) -> None:
        for background in [self.backgrounds.pop(home) for home in set(self.backgrounds) - {but}]:
            background.stop()
            self.sign_in_worker.run_and_forget(background.close)

    def _leave_page(self) -> Callable[[], None]:
        """Stop work here. Gives the rest of the job, which may wait for a printer, so must run on a worker."""
        if self._workspace is None:
            return lambda: None
        self._workspace.station.stop()
        self._workspace.station.background.present(None, None)
        return self._workspace.station.close

    def turn_to(self, page: QWidget) -> None:
        self.retry.stop()
        self._stop_scanner()
        self._workspace = None
        super().turn_to(page)

    def _open_terminal(self, practice: bool) -> None:
        from pos.ui.terminal.window import TerminalWindow

        self._stop_scanner()
        self.terminal = TerminalWindow(self.home, self.station_number, practice=practice, clock=self.clock)
        self.terminal.setGeometry(self.screen().geometry())  # for a kiosk with no window manager
        self.terminal.showFullScreen()
        self.terminal.activateWindow()
        if not practice:
            self.close()

    def show_entry_page(
        self, form: EntryPage, submit: Callable[[], object], aside: Callable[[], object] | None = None
    ) -> None:
        form.submitted.connect(submit)
        form.alternative_chosen.connect(aside or self.find_house)
        form.practice_chosen.connect(self._enter_practice)
        self.turn_to(form)
        self.warn("")
        form.take_focus()

    def _enter_practice(self) -> None:
        self.retry.stop()
        if isinstance(self.page, EntryPage):
            self.page.notice.say(tr("Opening the practice house…"), "wait")
        self._sign_in_flow.enter_practice(self._connect(practice=True))

    def find_house(self) -> None:
        """With a new client, since the home may have been set up, joined or moved meanwhile."""
        leave, earlier = self._leave_page(), self.client
        client = self.client = self._connect()

        def find() -> HouseInfo | None:
            leave()
            earlier.close()
            return client.call(FindHouse(), progress=self._upgrading.emit)

        self.retry.stop()
        self.page.setEnabled(False)
        self.sign_in_worker.run(find, self._found, self._not_found)
        self._close_backgrounds(but=self.home)

    def _show_upgrade(self, done: int, total: int) -> None:
        from pos.ui.shell.upgrade_page import UpgradePage

        if not isinstance(page := self.page, UpgradePage):
            self.turn_to(page := UpgradePage())
        page.bar.report(done, total)

    def _found(self, house: HouseInfo | None) -> None:
        reader = house.settings.reader(self.chosen_language) if house else Reader(self.chosen_language or "en")
        font_warning = self._use_language(reader)
        if house is None:
            self.show_entry_page(
                welcome := Welcome(),
                lambda: self._sign_in_flow.begin_set_up(),
                lambda: self._sign_in_flow.begin_restore(),
            )
            welcome.play_chosen.connect(partial(self._open_terminal, True))
            welcome.join_chosen.connect(lambda: self._sign_in_flow.begin_joining())
            self._offer_languages(welcome, font_warning)
            return
        words = tr("Sign in at station {station}.", station=self.client.station)
        form, client = SignIn(house.settings.casino, words), self.client
        self.show_entry_page(
            form, lambda: self._sign_in_flow.sign_in(form), lambda: self._sign_in_flow.begin_recovery()
        )
        self.warn_of_practice(house.settings.practice)
        self._offer_languages(form, font_warning)
        form.repaint()
        self.device_worker.run(
            partial(_read_devices, client), partial(self._start_devices, client, house), self._try_again
        )

    def _use_language(self, reader: Reader) -> str:
        font_warning = use_language(reader)
        self.setWindowTitle(tr("Moko counter"))
        return font_warning

    def _offer_languages(self, page: EntryPage, font_warning: str) -> None:
        def choose(language: str) -> None:
            self.chosen_language = language
            self.find_house()

        page.offer_languages(choose)
        page.notice.say(font_warning)

    def _change_language(self, client: Client) -> None:
        self.page.setEnabled(False)
        self._sign_in_flow.come_back(client, self._leave_page())

    def _try_again(self, failure: Failure) -> None:
        if isinstance(self.page, SignIn):  # or an unattended window would have no game clock and no boards
            self._not_found(failure)

    def _start_devices(self, client: Client, house: HouseInfo, devices: Devices) -> None:
        """Set up the scanner and the boards after the sign-in form is showing, so that it opens sooner."""
        self.wedge.gap_ms = devices.scan_gap_ms
        self._background_for(client, house, devices)
        if devices.serial_scanner and isinstance(self.page, SignIn) and not (self._scanner or self._closed):
            from pos.ui.shell.sign_in_scanner import SignInScanner

            self._scanner = SignInScanner(devices.serial_scanner, self)
            self._scanner.scanned.connect(self._scanned)

    def _stop_scanner(self) -> None:
        if scanner := self._scanner:
            self._scanner = None
            scanner.stop()

    def _not_found(self, failure: Failure) -> None:
        self.show_failure(failure)
        if failure.code == ErrorCode.UNREACHABLE:
            self.retry.start()

    def show_failure(self, failure: Failure) -> None:
        if failure.code == ErrorCode.RETIRED and self.client.call(HasJoined()):  # it moved while this window waited
            self.find_house()
            return
        if not isinstance(self.page, EntryPage) or not self.page.isEnabled():
            closed = Closed(may_pair_again=is_paired(self.home))
            self.show_entry_page(closed, self.find_house)
            closed.join_chosen.connect(lambda: self._sign_in_flow.begin_joining())
            closed.support_chosen.connect(partial(self.support_file.save, self._say_on_closed_page))
            closed.support_notice.say(*self._support_news)  # each retry makes a new page
        if isinstance(self.page, EntryPage):
            self.page.notice.say(failure.message)
            self.page.take_focus()

    def _say_on_closed_page(self, words: str, tone: str) -> None:
        self._support_news = words, tone
        if isinstance(self.page, Closed):
            self.page.support_notice.say(words, tone)

    @cached_property
    def _sign_in_flow(self) -> SignInFlow:
        from pos.ui.shell.sign_in_flow import SignInFlow

        return SignInFlow(self)

    def start_work(self, arrival: Arrival) -> None:
        from pos.ui.office.pay_tables.pay_tables_screen import PayTablesScreen
        from pos.ui.runtime.station import Station
        from pos.ui.shell.idle_lock import IdleLock
        from pos.ui.shell.workspace import Workspace

        self._stop_scanner()
        state, practice = arrival.state, arrival.state.settings.practice
        self.chosen_language, font_warning = "", self._use_language(state.reader)
        station = Station(arrival.client, state, self._background_for(arrival.client, arrival.house, state.devices))
        workspace = Workspace(station)
        station.setParent(workspace)
        workspace.signed_out.connect(self.find_house)
        workspace.language_changed.connect(partial(self._change_language, arrival.client))
        workspace.terminal_chosen.connect(partial(self._open_terminal, practice))
        self.turn_to(workspace)
        self._workspace = workspace
        station.changed.connect(partial(self._follow_station, station))
        station.poller.troubled.connect(partial(self._show_strip, station))
        self._follow_station(station)
        IdleLock(workspace, self._pages, lambda: self.wedge.last_touched)
        workspace.arrive()
        if arrival.own_rate_card:
            workspace.go(PayTablesScreen)
            station.say(tr("Paste or import your rate card. The standard one is sold until you press F12."), "wait")
        for printable in arrival.to_print:
            station.print(printable)
        if arrival.to_print and practice:
            station.say(tr("Sell a ticket here, or go to Printouts and touch a sample ticket to scan it."), "wait")
        if font_warning:
            station.say(font_warning, "bad")

    def _follow_background(self) -> None:
        if self._workspace:
            self._show_strip(self._workspace.station)

    def _follow_station(self, station: Station) -> None:
        devices = station.state.devices
        self.wedge.gap_ms = devices.scan_gap_ms
        state = station.state
        station.background.follow(state.settings, devices)
        self._show_strip(station)

    def _show_strip(self, station: Station) -> None:
        state, devices = station.state, station.state.devices
        trouble = state.clock_warning or station.backup_trouble or station.background.clock_trouble
        trouble = trouble or state.email_trouble
        stopped = tr(_RESTORED) if state.restored else tr(_HALTED) if state.halted else trouble
        if outage := station.poller.outage:
            stopped = tr(_OUT_OF_REACH) if outage.code == ErrorCode.UNREACHABLE else outage.message
        if stopped:
            self.warn(tr("PRACTICE  ·  {warning}", warning=stopped) if state.settings.practice else stopped)
        elif state.settings.practice:
            self.warn_of_practice(True)
        else:
            self.warn(tr(_SCREEN_PRINTER) if devices.on_screen() else "", "standing")

    def _ask_if_issued(self, code: str, answer: Callable[[bool], object]) -> None:
        client = self._workspace.station.background.client if self._workspace else self.client

        def ask() -> bool:
            with closing(client):
                return client.call(WasIssued(code))

        self.device_worker.run(ask, answer, lambda _: answer(False))

    def _scan_broken(self, text: str) -> None:
        if self._workspace and not self.sign_in_worker.busy:
            self._workspace.scan_broken(text)
        else:
            self._scanned(text)

    def _code_unknown(self) -> None:
        if self._workspace:
            self._workspace.warn_of_unknown_code()

    def _scanned(self, text: str) -> None:
        if self._workspace and not self.sign_in_worker.busy:
            self._workspace.scan(text)
        elif isinstance(self.page, SignIn) and (code := code_in(text, BADGE)):
            from pos.ui.shell.badge_scans import take_scan

            take_scan(code, self, self._ask_name, self.page.notice)
        elif isinstance(self.page, EntryPage):
            self.page.notice.say(
                tr("That badge or card is not used on this page.")
                if code_in(text, BADGE, CARD)
                else tr("Sign in before scanning a ticket.")
            )

    def _ask_name(self, request: ReadNameOn, done: Callable[[str], object], failed: OnFailure) -> None:
        client = self.client

        def ask() -> str:
            with closing(client):
                return client.call(request)

        self.device_worker.run(ask, done, failed)


def _read_devices(client: Client) -> Devices:
    from pos.api.station import ReadDevices

    with closing(client):
        return client.call(ReadDevices())
