"""Keeping the books: closing the day, recounts, adjustments, the audit, backups, and starting again after a stop."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from pos.api.admin.books import (
    Acknowledge,
    BackUpNow,
    CloseDay,
    ReadBooksOverview,
    ReadDayBook,
    ReadLastNumbers,
    Resume,
    RunAudit,
)
from pos.api.admin.email import SendEmailNow
from pos.api.cash import RecountShift
from pos.api.client import Extras, Progress
from pos.api.request import Request
from pos.api.staff import NewRecoveryCode
from pos.drafts.request_id import new_request_id
from pos.errors import ErrorCode, Failure, Refusal
from pos.games import GAMES
from pos.i18n import sentences, tr, translatable
from pos.money import dollars, read_dollars
from pos.records.journal import read_head
from pos.records.office.backups import newest_backup_words
from pos.records.office.books import Audit, BooksOverview, DayBook, LastNumbers
from pos.records.office.email import EmailStatus
from pos.records.office.reviews import open_words
from pos.records.people import MANAGE, READ_BOOKS
from pos.records.shifts import ShiftSlip
from pos.records.tenders import count_results
from pos.typed_text import read_number, read_reason
from pos.ui.dialogs.adjustment_prompt import ask_to_adjust
from pos.ui.dialogs.correction_prompts import ask_to_correct_cash, ask_to_correct_dates
from pos.ui.dialogs.promotion_prompts import (
    ask_for_promotional_payout,
    ask_to_cancel_coupons,
    ask_to_issue_coupons,
    ask_to_reprint_coupon,
)
from pos.ui.dialogs.questions import ask_if_amount_unusual, cage_question, reason_prompt
from pos.ui.dialogs.tender_count_prompt import Counts, ask_for_tender_counts
from pos.ui.office.backup_prompts import ask_about_backups
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.choice import Choice
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.notice import count_tone
from pos.ui.widgets.parts import STRETCH, Button, ShortLabel, column, field, frame, label, refill, row, scrolling
from pos.ui.widgets.progress import ProgressBar
from pos.ui.widgets.prompt import Prompt

T = TypeVar("T")

_MOST_LISTED = 100


class BooksScreen(Screen):
    title, keys, permission = translatable("Books"), "Alt+B", READ_BOOKS
    hint = translatable(
        "Selling continues during all of these. Keep the signed slips: an audit can check the books against them."
    )

    day_closed = Signal(object)

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._day = station.state.today
        self._audited: Audit | None = None
        self._bar, self._findings, self._backups = ProgressBar(), column(gap=6), label("", "muted", wrap=True)
        self._backup_folder = ShortLabel("", "small")
        self._close = Button("", self._ask_to_close, "F5", "answer")
        self._reopen = Button("", self._ask_to_reopen, "F12", "grave")
        self._email = Button(tr("Send the email again"), self._send_email, "Ctrl+E")
        managers = (
            self._panel(
                tr("The day"), label(tr("Close the day's shifts first."), "muted", wrap=True), self._close, self._email
            ),
            self._panel(
                tr("Corrections"),
                Button(tr("Recount a shift"), self._ask_recount, "F6"),
                Button(tr("Make an adjustment"), partial(ask_to_adjust, station), "F7"),
                Button(tr("Correct a bank, fill or drop"), partial(ask_to_correct_cash, station), "Alt+1"),
                Button(tr("Correct a wrong date"), partial(ask_to_correct_dates, station), "Alt+2"),
            ),
        )
        self._promotions = self._panel(
            tr("Promotions"),
            Button(tr("Issue coupons"), partial(ask_to_issue_coupons, station), "Alt+3"),
            Button(tr("Promotional payout"), partial(ask_for_promotional_payout, station), "Alt+4"),
            Button(tr("Reprint a coupon"), partial(ask_to_reprint_coupon, station), "Alt+5"),
            Button(tr("Cancel coupons"), partial(ask_to_cancel_coupons, station), "Alt+9"),
        )
        self._recovery = self._panel(
            tr("Backups and recovery"),
            frame(
                row(
                    (column(self._backups, self._backup_folder, gap=0), 1),
                    Button(tr("Backups"), partial(ask_about_backups, station), "Ctrl+B"),
                )
            ),
            frame(
                row(
                    Button(tr("Back up now"), self._back_up, "F9"),
                    Button(tr("New recovery code"), self._ask_code, "F10"),
                )
            ),
        )
        self._managers = scrolling(frame(column(*managers, self._promotions, STRETCH)))
        top = row(label(tr("Audit"), "heading"), STRETCH, Button(tr("Run the audit"), self._ask_audit, "F8", "answer"))
        auditing = frame(
            column(top, self._bar, (scrolling(frame(self._findings)), 1), self._reopen, margin=12), "panel"
        )
        self.setLayout(row((self._managers, 2), (column((auditing, 1), self._recovery), 3)))

    def refresh(self) -> None:
        state, manages = self.station.state, self.station.state.person.may(MANAGE)
        self._managers.setVisible(manages)
        self._email.setVisible(bool(state.email_trouble))
        self._promotions.setVisible(state.settings.on("coupons"))
        self._recovery.setVisible(manages)
        self._reopen.setVisible(manages and (state.restored or bool(state.halted)))
        self._reopen.retitle(tr("Resume business") if state.restored else tr("Review and reopen"))
        if self.isVisible():
            self.station.read(ReadBooksOverview(), self._show_overview)
            self._show_findings()

    def _panel(self, heading: str, *parts: QWidget) -> QWidget:
        return frame(column(label(heading, "heading", wrap=True), *parts, margin=12), "panel")

    def _show_overview(self, overview: BooksOverview) -> None:
        self._day = overview.day_to_close
        day = self.station.state.settings.show_day(self._day)
        self._close.retitle(tr("{day} is closed", day=day) if overview.closed_already else tr("Close {day}", day=day))
        self._close.setEnabled(not overview.closed_already)
        newest = newest_backup_words(overview.newest_backup, self.station.state.settings)
        self._backups.setText(self.station.backup_trouble or newest)
        self._backup_folder.setText(str(overview.backup_folder))

    def _show_findings(self) -> None:
        state, found = self.station.state, self._audited
        problems: Sequence[str] = ()
        if state.restored:
            verdict: str = tr("This house was restored from a backup. It is read-only until a manager resumes it.")
            look = "warned"
        elif found:
            verdict, look, problems = found.verdict, "wrong" if found.problems else "passed", found.problems
        elif state.halted:
            verdict = tr("The quick check failed, so nothing is sold or paid. It found:")
            look, problems = "wrong", state.halted
        else:
            verdict = tr(
                "The audit checks every record against the journal, regrades every ticket, and adds up every drawer "
                "and day."
            )
            look = "muted"
        lines = [
            *problems[:_MOST_LISTED],
            *([tr("`moko audit` lists the rest.")] if len(problems) > _MOST_LISTED else []),
        ]
        refill(self._findings, label(verdict, look, wrap=True), *(label(line, wrap=True) for line in lines), STRETCH)

    def _slowly(self, request: Request[T], done: Callable[[T], object], progress: Progress | None = None) -> None:
        def finished(answer: T) -> None:
            self._bar.hide()
            done(answer)
            self.refresh()

        def failed(failure: Failure) -> None:
            self._bar.hide()
            self.station.refuse(failure)
            self.refresh()

        self._bar.begin()
        self.station.read(request, finished, failed, progress)

    def _ask_audit(self) -> None:
        head = field(tr("Journal line from a slip (optional)"), "812: 3fa9c1d2 0b77e410")

        def audited(found: Audit) -> None:
            self._audited = found

        def run() -> None:
            heads = (read_head(head.text()),) if head.text().strip() else ()
            self._slowly(RunAudit(heads), audited, self._bar.report)

        words = tr(
            "Copy the “Journal” line from a slip, and the audit also detects a journal that was rewritten or shortened."
        )
        self.station.ask(form_prompt(tr("Run the audit"), words, tr("Run audit"), run, [[head]]))

    def _ask_to_close(self) -> None:
        self._slowly(ReadDayBook(self._day), self._show_day_to_close)

    def _show_day_to_close(self, figures: DayBook) -> None:
        def closed(book: DayBook) -> None:
            self.station.background.send_email()
            self.day_closed.emit(book.day)
            words = sentences(
                tr("The day is closed, as report no. {number}.", number=book.number),
                book.backup_trouble or tr("It is backed up."),
                open_words(book.facts["open_exceptions"]),
            )
            self.station.say(words, "bad" if book.backup_trouble else count_tone(book.facts["over_short_cents"]))

        words = tr(
            "The day's report gets a number and can no longer change. Any shift opened later belongs to the next day."
        )
        tiles = QGridLayout()
        tiles.setContentsMargins(0, 0, 0, 0)
        for place, (name, value) in enumerate(figures.sheet.highlights):
            tile = column(label(name, "small", wrap=True), label(value, "heading"), gap=0)
            tiles.addLayout(tile, *divmod(place, 4))
        drawers = [label(line, "wrong", wrap=True) for line in figures.drawers_off]
        warnings = [label(line, "caution", wrap=True) for line in figures.sheet.warnings]
        body = frame(tiles), frame(column(*drawers, *warnings, label(words, wrap=True), gap=4))
        request = CloseDay(figures.day)
        title = tr("Close {day}?", day=self.station.state.settings.show_day(figures.day))
        self.station.ask(
            Prompt(title, "", tr("Close the day"), lambda: self._slowly(request, closed), *body, no=tr("Back"))
        )

    def _send_email(self) -> None:
        def tried(status: EmailStatus) -> None:
            self.station.say(status.words, "bad" if status.waiting else "good")

        self.station.say(tr("Sending the email…"), "wait")
        self._slowly(SendEmailNow(), tried)

    def _ask_recount(self) -> None:
        shift, amount, reason, request_id = (
            field(tr("Shift number")),
            field(tr("Counted")),
            field(tr("Reason")),
            new_request_id(),
        )

        def recounted(slip: ShiftSlip) -> None:
            cents = slip.drawer.over_short_cents
            words = sentences(_recount_result(slip.drawer.shift.number, cents), count_results(slip.drawer.tenders))
            self.station.say(words, count_tone(slip.drawer.worst_over_short_cents))

        def confirm() -> None:
            number, cents = read_number(shift.text(), tr("Shift number")), read_dollars(amount.text())
            why = read_reason(reason.text())

            def commit(tenders: Counts, cage: Extras) -> None:
                self.station.commit(RecountShift(number, cents, why, request_id, tenders), recounted, extras=cage)

            def ask_cage(tenders: Counts) -> None:
                self.station.ask(cage_question(self.station, title, explained, yes, partial(commit, tenders)))

            title, explained, yes = (
                tr("Record a recount of {amount}?", amount=dollars(cents)),
                tr("Both counts are kept."),
                tr("Record it"),
            )
            ask_if_amount_unusual(
                self.station, cents, lambda: ask_for_tender_counts(self.station, number, ask_cage, recount=True)
            )

        self.station.ask(form_prompt(tr("Recount a shift"), "", tr("Continue"), confirm, [[shift, amount], [reason]]))

    def _back_up(self) -> None:
        self._slowly(BackUpNow(), lambda made: self.station.say(tr("Saved and verified {path}", path=made.path)))

    def _ask_code(self) -> None:
        def make() -> None:
            self.station.commit(NewRecoveryCode(), lambda _: None)

        self.station.ask(
            Prompt(tr("Make a new recovery code?"), tr("The old one stops working."), tr("Make new code"), make)
        )

    def _ask_to_reopen(self) -> None:
        def acknowledge(reason: str) -> None:
            self.station.do(
                Acknowledge(reason), lambda _: self.station.say(tr("Selling and paying can continue."), "warn")
            )

        if self.station.state.restored:
            self.station.read(ReadLastNumbers(), self._ask_to_resume)
        else:
            words = tr("Describe what you found. The audit will keep reporting these problems.")
            self.station.ask(
                reason_prompt(
                    tr("Reopen for business?"),
                    words,
                    tr("Continue"),
                    [translatable("Reported to the auditor")],
                    acknowledge,
                    "grave",
                )
            )

    def _ask_to_resume(self, known: LastNumbers) -> None:
        ticket = field(tr("Last ticket"), tr("{number} or more", number=known.ticket))
        retired = Choice(tr("Is the original house retired?"), {False: tr("No"), True: tr("Yes, permanently")})
        games = {
            key: field(tr("Last {game} game", game=rules.title), tr("{number} or more", number=known.games[key]))
            for key, rules in GAMES.items()
        }

        def resume() -> None:
            if not retired.value:
                raise Refusal(
                    ErrorCode.CONFIRM_NEEDED,
                    tr("Retire the original first. Two houses would each pay the same ticket."),
                )
            numbers = {key: read_number(entry.text(), tr("Game number")) for key, entry in games.items()}
            on_paper = LastNumbers(read_number(ticket.text(), tr("Ticket number")), numbers)
            done = tr(
                "The house is open again. A game that had tickets in the backup awaits its balls on the Draw screen."
            )
            self.station.do(Resume(on_paper, original_retired=True), lambda _: self.station.say(done))

        words = tr("Enter the highest numbers on any house copy or slip, so that none is used twice.")
        self.station.ask(
            form_prompt(
                tr("Resume business"), words, tr("Resume"), resume, [[ticket, retired], [*games.values()]], look="grave"
            )
        )


def _recount_result(shift: int, over_cents: int) -> str:
    if over_cents > 0:
        return tr("Shift {shift} is recounted: {amount} over.", shift=shift, amount=dollars(over_cents))
    if over_cents < 0:
        return tr("Shift {shift} is recounted: {amount} short.", shift=shift, amount=dollars(-over_cents))
    return tr("Shift {shift} is recounted: balanced.", shift=shift)
