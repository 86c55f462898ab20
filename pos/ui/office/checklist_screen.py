"""A new house's checklist. It is there for managers until each line is done or waived."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from pos.api.admin.checklist import CloseChecklist, ReadSetUpChecklist, WaiveChecklistLine
from pos.i18n import tr, translatable, trn
from pos.records.office.checklist import CHECKLIST, Finding, Standing, Topic, count_to_do
from pos.records.people import MANAGE
from pos.records.station import StationState
from pos.typed_text import read_reason
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import STRETCH, Button, column, field, frame, label, restyle, row, scrolling

_PLACES = {
    Topic.RATE_CARD: (translatable("Pay tables"), "F5"),
    Topic.STAFF: (translatable("Staff"), "F6"),
    Topic.PRINTER: (translatable("Devices"), "F7"),
    Topic.BACKUP_FOLDER: (translatable("Settings"), "F8"),
    Topic.TAX_KEY: (translatable("Tax key"), "F9"),
}
_LOOKS = {Standing.OK: "passed", Standing.WAIVED: "muted", Standing.TO_DO: "warned"}


class _Line(QFrame):
    def __init__(self, topic: Topic, go: Button, waive: Button) -> None:
        super().__init__()
        self.setProperty("look", "panel")
        self._standing, self.words, self._waive = label(), label("", "muted", wrap=True), waive
        policy = waive.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        waive.setSizePolicy(policy)
        text = column(row(label(topic.caption, "strong"), self._standing, STRETCH, gap=12), self.words, gap=2)
        self.setLayout(row((text, 8), (waive, 2), (go, 2), margin=8))

    def show_finding(self, finding: Finding) -> None:
        self._standing.setText(finding.standing.word)
        restyle(self._standing, "look", _LOOKS[finding.standing])
        self.words.setText(finding.words)
        self._waive.setVisible(finding.standing is Standing.TO_DO)


class ChecklistScreen(Screen):
    title, keys, permission = translatable("Checklist"), "Ctrl+L", MANAGE
    hint = translatable("Do each line, or waive one that your house does not need. The checklist then goes away.")

    chosen = Signal(object)  # the topic to go and work on

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._lines = {topic: self._line(topic) for topic in CHECKLIST}
        self._left = label("", "strong")
        lines = scrolling(frame(column(*self._lines.values(), STRETCH, gap=6)))
        self.setLayout(column(row(label(tr("Before you take real money"), "title"), STRETCH, self._left), (lines, 1)))

    @classmethod
    def open_to(cls, state: StationState) -> bool:
        return "checklist" in state.in_use and super().open_to(state)

    def enter(self) -> None:
        self.check()
        super().enter()

    def check(self) -> None:
        """The workspace calls it at every change, so that the tab goes as soon as the last line is done elsewhere."""
        self.station.read(ReadSetUpChecklist(), self._show, None if self.isVisible() else lambda _: None)

    def _line(self, topic: Topic) -> _Line:
        place, keys = _PLACES[topic]
        go = Button(tr(place), partial(self.chosen.emit, topic), keys)
        return _Line(topic, go, Button(tr("Waive"), partial(self._ask_to_waive, topic), f"Shift+{keys}", "quiet"))

    def _show(self, findings: tuple[Finding, ...]) -> None:
        for finding in findings:
            self._lines[finding.topic].show_finding(finding)
        if left := count_to_do(findings):
            self._left.setText(trn("{count} thing is left to do.", "{count} things are left to do.", left))
        elif self.open_to(self.station.state):
            self._left.setText(tr("Nothing is left to do."))
            self.station.do(CloseChecklist(), self._closed, lambda _: None)  # the next change tries again

    def _closed(self, _: None) -> None:
        if self.isVisible():
            self.station.say(tr("The checklist is finished. To start selling, open a shift on the Shift screen."))

    def _ask_to_waive(self, topic: Topic) -> None:
        reason = field(tr("Reason"))

        def waive() -> None:
            request = WaiveChecklistLine(topic, read_reason(reason.text()))
            self.station.do(request, lambda _: self.station.say(tr("That line is waived.")))

        risk = label(self._lines[topic].words.text(), "caution", wrap=True)
        words = tr("The house will go without this. Your name and reason go in the exceptions report.")
        self.station.ask(form_prompt(topic.caption, words, tr("Waive"), waive, [[reason]], risk))
