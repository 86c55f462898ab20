"""The signed-in window: the screens that a person's roles reach, the order, and any open prompt."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from pos.api.admin.checklist import RecordPrinterTest
from pos.api.staff import ChooseLanguage
from pos.claim_code import BADGE, CARD, code_in, is_code
from pos.drafts.order import Item, TicketToVoid, Winner
from pos.errors import Refusal
from pos.i18n import reading_as, sentences, tr, translatable
from pos.papers.pending_prints import Printable
from pos.papers.print_service import Printed
from pos.records.office.checklist import Topic
from pos.records.office.reports import ReportKind
from pos.records.people import KEEP_DRAWER, LOOK_UP, MANAGE, PAY, RecoveryCode
from pos.records.tickets import NewTicket
from pos.ui.counter.draw.draw_screen import DrawScreen
from pos.ui.counter.order_panel import OrderPanel
from pos.ui.counter.paper_screen import PaperScreen
from pos.ui.counter.pay_screen import PayScreen
from pos.ui.counter.reprint_screen import ReprintScreen
from pos.ui.counter.sell.sell_screen import SellScreen
from pos.ui.counter.shift_screen import ShiftScreen
from pos.ui.dialogs.crash_question import crash_question
from pos.ui.dialogs.secret_paper import recovery_prompt, unsaved_prompt
from pos.ui.dialogs.unprinted_statement import show_unprinted_statement
from pos.ui.languages import drawable
from pos.ui.office.books_screen import BooksScreen
from pos.ui.office.checklist_screen import ChecklistScreen
from pos.ui.office.devices_screen import DevicesScreen
from pos.ui.office.pay_tables.pay_tables_screen import PayTablesScreen
from pos.ui.office.reports.report_screen import ReportScreen
from pos.ui.office.reports.tax_prompts import ask_about_tax_files
from pos.ui.office.search_screen import SearchScreen
from pos.ui.office.settings_screen import SettingsScreen
from pos.ui.office.staff_screen import StaffScreen
from pos.ui.office.stations_screen import StationsScreen
from pos.ui.players.players_screen import PlayersScreen
from pos.ui.practice.drill_screen import DrillScreen
from pos.ui.review.review_screen import ReviewScreen
from pos.ui.runtime.station import Station
from pos.ui.screen import CounterScreen, Screen
from pos.ui.shell.badge_scans import take_scan
from pos.ui.shell.header import Header
from pos.ui.shell.help_prompt import help_prompt
from pos.ui.shell.notice_bar import NoticeBar
from pos.ui.shell.rail import Rail
from pos.ui.theme import GAP
from pos.ui.widgets.parts import column, frame, restyle, row
from pos.ui.widgets.prompt import Prompt
from pos.ui.widgets.prompt_host import PromptHost

_SCAN_ADVICE = translatable(
    "If it keeps failing, set the scanner to this computer's keyboard layout, and raise its gap on Devices."
)
_SCAN_FAILED = translatable("That scan was not a ticket's code. Scan the ticket again.")
_SCAN_BROKEN = translatable("That scan was not a whole code. Delete any digits that it typed, then scan again.")
_CODE_UNKNOWN = translatable(
    "Those 24 digits look like a ticket's code, but the house could not find it. Delete them, and scan it on Pay. "
    "Raising the scanner's gap on Devices keeps such digits out."
)
_SCREENS: tuple[type[Screen], ...] = (  # in the order of their tabs
    *(ChecklistScreen, SellScreen, PayScreen, DrawScreen, ShiftScreen, ReprintScreen, PlayersScreen, PaperScreen),
    *(DrillScreen, ReportScreen, ReviewScreen, SearchScreen, BooksScreen, PayTablesScreen, StaffScreen),
    *(SettingsScreen, DevicesScreen, StationsScreen),
)
_SCREEN_FOR: dict[Topic, type[Screen]] = {
    Topic.RATE_CARD: PayTablesScreen,
    Topic.STAFF: StaffScreen,
    Topic.PRINTER: DevicesScreen,
}

S = TypeVar("S", bound=Screen)


class Workspace(PromptHost):
    signed_out = Signal()
    language_changed = Signal()  # the window must build a new workspace
    terminal_chosen = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__()
        self.station = station
        self._reader = station.state.reader
        self.header, self.order = Header(station), OrderPanel(station)
        self.notice = NoticeBar(station, self.order)
        rail = Rail(_SCREENS, self.go)
        self._tabs = rail.tabs
        self._built: dict[type[Screen], Screen] = {}
        self._stack = QStackedWidget()
        # Or the widest screen would squeeze the order beside a narrow one.
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.sell, self.pay = self.screen_of(SellScreen), self._add(PayScreen(station, self.order.orders))
        self.front: Screen = self.sell
        work_area = column((row((self._stack, 2), (self.order, 1)), 1), self.notice, margin=GAP)
        drill_panel = [self.screen_of(DrillScreen).panel] if station.state.settings.practice else []
        self.set_body(frame(column(self.header, *drill_panel, (row(rail, (work_area, 1), gap=0), 1), gap=0)))
        self._connect()

    def screen_of(self, kind: type[S]) -> S:
        """Built when it is first needed, so that a writer's sign-in does not wait for the back office."""
        built = self._built.get(kind)
        return built if isinstance(built, kind) else self._add(kind(self.station))

    def _add(self, screen: S) -> S:
        self._built[type(screen)] = screen
        self._stack.addWidget(screen)
        self._connect_screen(screen)
        return screen

    def _connect_screen(self, screen: Screen) -> None:
        if isinstance(screen, StaffScreen | SettingsScreen | StationsScreen):
            screen.saved.connect(self.notice.check_setup)
        match screen:
            case SearchScreen():
                screen.offered.connect(self._pay_lost)
            case BooksScreen():
                screen.day_closed.connect(self._show_day)
            case ReviewScreen():
                screen.comparison_wanted.connect(self._compare_writers)
            case DevicesScreen():
                screen.stations_wanted.connect(partial(self.go, StationsScreen))
            case ChecklistScreen():
                screen.chosen.connect(self._go_to_topic)
            case SettingsScreen():
                screen.saved.connect(self._follow_language)
            case ShiftScreen():
                screen.opened.connect(self.begin)
            case PaperScreen():
                screen.scanned.connect(self.scan)
            case PlayersScreen():
                screen.accounts.terminal_chosen.connect(self.terminal_chosen)
            case DrillScreen():
                screen.scanned.connect(self.scan)
                screen.running_changed.connect(self.header.setHidden)
                screen.running_changed.connect(lambda running: self.go(SellScreen if running else DrillScreen))
                screen.panel.help_wanted.connect(self._show_help)

    def _connect(self) -> None:
        for counter_screen in (self.sell, self.pay):
            counter_screen.offered.connect(self.order.orders.add)
            counter_screen.commit_wanted.connect(self.order.commit_button.click)
            counter_screen.item_changed.connect(self.order.refresh)
        self.order.totaled.connect(self._update_customer_display)
        self.station.images.arrived.connect(self._offer_scanned_blank)
        self.pay.scanned.connect(self.scan)
        self.pay.selling_wanted.connect(self._back_to_selling)
        self.pay.rewrite_wanted.connect(self._rewrite)
        self.order.lines.opened.connect(self._reopen)
        self.order.orders.customer_left.connect(self.sell.begin_next_customer)
        self.sell.erased.connect(self._remember_erased)
        self.station.printed.connect(self._show_unsaved)
        self.header.signing_out.connect(self._sign_out)
        self.header.help_wanted.connect(self._show_help)
        self.sell.edited.connect(partial(self._clear_notice, "bad"))
        self.order.next_customer.connect(partial(self._clear_notice, "good"))
        self.pay.lookup_began.connect(self.order.forget_last_customer)
        self.station.asked.connect(self.ask)
        self.station.hardware.scanned.connect(self.scan)
        self.station.changed.connect(self._follow_state)

    def arrive(self) -> None:
        self.begin()
        self.notice.check_setup()
        self._ask_about_crash()
        self.station.start_maintenance()

    @property
    def drawing(self) -> bool:
        """A game is being called from here."""
        return isinstance(self.front, DrawScreen) and self.front.calling

    def _ask_about_crash(self) -> None:
        state = self.station.state
        if state.unconfirmed and state.person.may(KEEP_DRAWER):
            self.ask(crash_question(self.station, state.unconfirmed))

    def begin(self) -> None:
        """Go to where this person's work starts."""
        state = self.station.state
        self._follow_state()
        if (state.restored or state.halted) and state.person.manages_house:
            self.go(BooksScreen)
        elif ChecklistScreen.open_to(state) and not state.has_drawer:
            self.go(ChecklistScreen)
        elif state.person.may(KEEP_DRAWER) and not state.has_drawer:
            self.go(ShiftScreen)
            if state.person.may(MANAGE):
                self.notice.say(
                    tr("Open a shift to sell or pay. Add the rest of your team on the Staff screen."), "plain"
                )
        else:
            preferred = (SellScreen, PayScreen) if state.has_drawer else (DrawScreen, ReportScreen)
            self.go(next((kind for kind in preferred if kind.open_to(state)), PaperScreen))

    def go(self, kind: type[S]) -> S:
        screen = self.screen_of(kind)
        for other, tab in self._tabs.items():
            tab.setChecked(other is kind)
        left, self.front = self.front, screen
        self._stack.setCurrentWidget(screen)
        self.order.setVisible(isinstance(screen, CounterScreen) and self.station.state.person.may(PAY))
        if isinstance(screen, CounterScreen):
            self.order.work_beside(screen)
        self.notice.say(tr(screen.hint), "plain")
        if left is not screen and isinstance(left, CounterScreen) and self.pay in (left, screen):
            left.leave()
        screen.enter()
        self._update_customer_display()
        if kind is ShiftScreen:
            self._ask_about_crash()  # before the count, which would leave nothing to ask
        return screen

    def scan(self, text: str) -> None:
        """Every scan comes here, whatever made it. It only ever looks the ticket up."""
        if code := code_in(text, BADGE, CARD):
            accounts = self.front.accounts if isinstance(self.front, PlayersScreen) else None
            open_account = accounts.choose if accounts and accounts.isVisible() and not self.prompt else None
            take_scan(code, self.window(), self.station.do, (self.prompt or self).notice, open_account)
            return
        if not self.isEnabled():
            return
        if DevicesScreen in self._built and self.screen_of(DevicesScreen).takes(text):
            self.dismiss()
            if not isinstance(self.front, DevicesScreen):
                self.go(DevicesScreen)
            self._record_printer_test()
            return
        try:
            self.station.state.person.require(LOOK_UP)
        except Refusal as refusal:
            self.station.refuse(refusal)
            return
        self.dismiss()
        self.pay.look_up(text)
        self.go(PayScreen)
        if not is_code(text):
            self.notice.say(sentences(tr(_SCAN_FAILED), tr(_SCAN_ADVICE)), "bad")

    def scan_broken(self, text: str) -> None:
        """Stay on this screen: the first digits may be in a field, and leaving Sell would order them as marks."""
        if self.front is self.pay and not self.prompt:
            self.scan(text)
        else:
            (self.prompt or self).notice.say(sentences(tr(_SCAN_BROKEN), tr(_SCAN_ADVICE)), "bad")

    def warn_of_unknown_code(self) -> None:
        if self.prompt or not isinstance(self.front, PayScreen | DevicesScreen):  # those two give their own answer
            (self.prompt or self).notice.say(tr(_CODE_UNKNOWN), "bad")

    def take_focus(self) -> None:
        self.front.take_focus()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.EnabledChange:  # locked, or unlocked
            self._update_customer_display()

    def _update_customer_display(self) -> None:
        if not self.isEnabled():
            self.station.background.present(None, None)
        else:
            with reading_as(drawable(self.station.state.settings.reader())):
                view = self.front.customer_view() if isinstance(self.front, CounterScreen) else None
            self.station.background.present(view, self.order.customer_total)

    def _offer_scanned_blank(self) -> None:
        """Show a scanned blank if the writer is idle on Sell. Otherwise it waits, counted on the Blank button."""
        if self.front is self.sell and self.sell.idle and self.isEnabled() and not self.prompt:
            self.sell.ask_for_blank()
        self.sell.refresh()

    def _follow_state(self) -> None:
        state, person = self.station.state, self.station.state.person
        if not (person.active and person.works_at(state.outlet.id if state.outlet else None)):
            self.signed_out.emit()
            return
        for kind, tab in self._tabs.items():
            tab.setVisible(kind.open_to(state))
        if ChecklistScreen.open_to(state):
            self.screen_of(ChecklistScreen).check()
        if not any(map(state.devices.on_screen, state.devices.printers)):
            self._tabs[PaperScreen].hide()
        waiting, tab = len(state.unprinted), self._tabs[ReprintScreen]
        title = tr(ReprintScreen.title)
        tab.retitle(f"{title} {waiting if waiting < 10 else '!'}" if waiting else title)
        restyle(tab, "waiting", "yes" if waiting else "no")

    def _clear_notice(self, tone: str) -> None:
        if self.notice.tone == tone:
            self.notice.say(tr(self.front.hint), "plain")

    def _reopen(self, item: Item) -> None:
        if not isinstance(item, NewTicket):
            if item.code:
                self.pay.look_up(item.code)
                self.go(PayScreen)
            return
        self.go(SellScreen)
        if self.sell.make_room_for(item.play.rules):
            self.order.orders.hold(self.order.order.without(item))
            self.sell.take_up(item)

    def _back_to_selling(self) -> None:
        if self.sell.open_to(self.station.state):
            self.go(SellScreen)

    def _rewrite(self, void: TicketToVoid) -> None:
        ticket = void.verdict.ticket
        self.go(SellScreen)
        if self.sell.make_room_for(ticket.play.rules):
            self.order.orders.add(void)
            self.sell.take_up(NewTicket(ticket.play, games=ticket.games, pay_table_name=ticket.pay_table_name))
            words = tr("Change the ticket, then press F12. Touch a number to take it off, or type it after a dash.")
            self.notice.say(words, "wait")

    def _remember_erased(self, put_back: Callable[[], object]) -> None:
        def undo() -> None:
            self.go(SellScreen)
            put_back()

        self.order.orders.remember(undo)

    def _pay_lost(self, winner: Winner) -> None:
        self.go(PayScreen)
        if winner.verdict.ticket.account:
            self.notice.say(tr("That ticket is on an account. Credit its win on the Players screen."), "bad")
        else:
            self.order.orders.add(winner)

    def _show_day(self, day: date) -> None:
        self.go(ReportScreen).open("day", day)

    def _compare_writers(self) -> None:
        self.go(ReportScreen).open(ReportKind.COMPARISON, self.station.state.today)

    def _show_unsaved(self, printable: Printable, outcome: Printed) -> None:
        if isinstance(printable, RecoveryCode):
            self.ask(recovery_prompt(printable, self._add_approver))
        elif outcome.unsaved:
            self.ask(unsaved_prompt(outcome.unsaved[0], self.height() * 2 // 3))
        else:
            show_unprinted_statement(self.station, printable, outcome)

    def _add_approver(self) -> None:
        self.go(StaffScreen).offer_approver()

    def _go_to_topic(self, topic: Topic) -> None:
        if topic is Topic.TAX_KEY:
            ask_about_tax_files(self.station, self.station.state.today.year)
        elif topic is Topic.BACKUP_FOLDER:
            self.go(SettingsScreen).show_setting("backup_folder")
        else:
            self.go(_SCREEN_FOR[topic])

    def _record_printer_test(self) -> None:
        state = self.station.state
        if not (state.devices.on_screen() or state.person.outlet_id or state.restored):
            self.station.do(RecordPrinterTest(), lambda _: None)

    def _show_help(self) -> None:
        self.ask(help_prompt(self.front, (self._stack, self.order), self._choose_language))

    def _choose_language(self, language: str) -> None:
        self.dismiss()
        if self._has_work_in_hand:
            self.notice.say(tr("Finish or clear the ticket and the order first, then change the language."), "bad")
        else:
            self.station.do(ChooseLanguage(language), lambda _: self.language_changed.emit())

    def _follow_language(self) -> None:
        """After this person changes the house's language. Other stations follow at their next sign-in."""
        if self.station.state.reader != self._reader and not self._has_work_in_hand:
            self.language_changed.emit()

    @property
    def _has_work_in_hand(self) -> bool:
        return bool(self.order.orders.parked) or not (self.order.order.empty and self.sell.idle)

    def _sign_out(self) -> None:
        if self.order.order.empty and not self.order.orders.parked:
            self.signed_out.emit()
        else:
            words = tr("An order has not been sold or paid. It will be cleared, and so will any parked order.")
            self.ask(Prompt(tr("Sign out?"), words, tr("Sign out"), self.signed_out.emit, no=tr("Back")))
