"""The auditor's tasks: when each is due, what was found last time, and writing down what was found now."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pos.api.admin.reviews import LogAuditWork, ReadChecklist
from pos.errors import Failure
from pos.i18n import tr, translatable, trn
from pos.records.office.audit_log import LONGEST_FINDING, TASKS, AuditTask, ChecklistLine, LoggedWork
from pos.ui.review.history import timed_line
from pos.ui.review.work_list import WorkList
from pos.ui.runtime.station import Station
from pos.ui.widgets.parts import Button, column, field, label

_STEPS = {
    AuditTask.EXCEPTIONS: translatable("Read the Exceptions report, including changes to staff and their roles."),
    AuditTask.RECORDINGS: translatable("Check the balls in the Games report against the camera's recording."),
    AuditTask.BALLS: translatable("Look for a pattern in the Ball frequencies report."),
    AuditTask.STATISTICS: translatable("Read the Hold by month report, and look into anything unusual."),
    AuditTask.PAYOUTS: translatable(
        "Add up the players' copies against the Payouts report. Regrade the sample in the Wins to regrade report."
    ),
    AuditTask.WRITE: translatable("Add up one shift's tickets by hand, against the Shifts and counts report."),
    AuditTask.READERS: translatable(
        "At every station, scan a ticket with each reader, and check that it finds that ticket. Name the readers."
    ),
    AuditTask.CASH: translatable("Look into each drawer that the Shifts and counts report flags."),
    AuditTask.LARGE_WINS: translatable(
        "Regrade each large win in the Wins to regrade report, and check its signatures."
    ),
    AuditTask.ADJUSTMENTS: translatable("Look for large or frequent payments in the Adjustments report."),
    AuditTask.ACCESS: translatable("Check in the Access list that nobody has a role that they should not."),
    AuditTask.ONE_PERSON: translatable("Check each ticket and game in the One-person regrade report."),
    AuditTask.INVESTIGATION: translatable("Say what happened, whom you asked, and what was done about it."),
    AuditTask.HOLD: translatable(
        "Say why the hold moved. The Wins to regrade and Writers compared reports may show it."
    ),
}


class AuditLogPage(QWidget):
    hint = translatable("Up and Down choose a task. Type what you found, then press F12, or F9 if there is a problem.")

    counted = Signal(int)  # the tasks that are due

    def __init__(self, station: Station) -> None:
        super().__init__()
        self._station = station
        self._lines: tuple[ChecklistLine, ...] = ()
        self._saving = False
        entry = field(tr("Findings"), tr("What you checked, and found"))
        entry.setMaxLength(LONGEST_FINDING)
        self.work = WorkList(
            tr("Audit log"),
            entry,
            Button(tr("Problem found"), partial(self._log, in_order=False), "F9", "choice"),
            Button(tr("In order"), partial(self._log, in_order=True), "F12", "choice"),
        )
        self.work.chosen.connect(self._show)
        self.setLayout(column(self.work))

    def load(self) -> None:
        """Holds are slow to find in a large house, so they wait until this page is in sight."""
        self._station.read(ReadChecklist(with_holds=self.isVisible()), self._list)

    def _list(self, lines: tuple[ChecklistLine, ...]) -> None:
        self._lines, due = lines, sum(line.is_due for line in lines)
        self.counted.emit(due)
        self.work.heading.setText(trn("{count} task is due", "{count} tasks are due", due))
        self.work.fill([*map(_key, lines)], [f"{line.title}\n{line.state}" for line in lines])

    def _show(self) -> None:
        if self.work.place is None:
            return
        line, settings = self._lines[self.work.place], self._station.state.settings
        self.work.show_details(
            label(line.title, "title", wrap=True),
            label(tr("Clause {clause} of 25 CFR 542.10", clause=TASKS[line.task].clause), "small"),
            label(line.state, "warned" if line.is_due else "muted", wrap=True),
            label(tr(_STEPS[line.task]), wrap=True),
            *(
                timed_line(
                    settings.when(w.at), tr("{name}: {result}. {words}", name=w.by, result=w.result, words=w.words)
                )
                for w in line.recent
            ),
        )

    def _log(self, *, in_order: bool) -> None:
        if self._saving or self.work.place is None:
            return
        line = self._lines[self.work.place]

        def logged(work: LoggedWork) -> None:
            self._saving = False
            self.work.saved(_key(line))
            self._station.say(work.answer, "good" if work.counts else "warn")
            self.load()

        def failed(failure: Failure) -> None:
            self._saving = False
            self._station.refuse(failure)

        self._saving = True
        request = LogAuditWork(line.task, self.work.entry.text(), in_order, line.game, line.month)
        self._station.do(request, logged, failed)


def _key(line: ChecklistLine) -> tuple[AuditTask, str, str]:
    return line.task, line.game, line.month
