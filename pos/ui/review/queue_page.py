"""The open exceptions of all days, with each one's tickets beside it."""

from PySide6.QtWidgets import QWidget

from pos.api.admin.books import AddNote
from pos.api.admin.reviews import ListOpenExceptions, ReadException
from pos.errors import Failure
from pos.i18n import tr, translatable, trn
from pos.records.office.books import ExceptionToReview
from pos.records.office.reviews import LONGEST_NOTE, OpenException, noted_words, time_of
from pos.ui.review.history import history_parts, timed_line
from pos.ui.review.work_list import WorkList
from pos.ui.runtime.station import Station
from pos.ui.widgets.parts import Button, column, field, label


class QueuePage(QWidget):
    hint = translatable("Up and Down choose an exception. Type what you found, and press F12 to go on to the next.")

    def __init__(self, station: Station) -> None:
        super().__init__()
        self._station = station
        self._waiting: tuple[OpenException, ...] = ()
        self._shown: ExceptionToReview | None = None
        self._saving = False
        self._save = Button(tr("Add note"), self._add_note, "F12", "choice")
        self.work = WorkList(tr("Open exceptions"), field(tr("Note"), tr("What you checked, and found")), self._save)
        self.work.entry.setMaxLength(LONGEST_NOTE)
        self.work.chosen.connect(self._read_chosen)
        self.setLayout(column(self.work))

    def load(self) -> None:
        self._station.read(ListOpenExceptions(), self._list)

    def _list(self, waiting: tuple[OpenException, ...]) -> None:
        if waiting and waiting == self._waiting:  # keep the place in the list, and in the details
            self._read_chosen()
            return
        self._waiting = waiting
        self.work.heading.setText(trn("{count} is open", "{count} are open", len(waiting)))
        lines = [f"{each.number}  {each.what}\n{time_of(each)}  {each.by}" for each in waiting]
        self.work.fill([each.number for each in waiting], lines)

    @property
    def _chosen(self) -> int | None:
        return None if self.work.place is None else self._waiting[self.work.place].number

    def _read_chosen(self) -> None:
        self._save.setEnabled(self._chosen is not None)
        if self._chosen is None:
            self._shown = None
            self.work.show_details(label(tr("No exception is open for review."), "passed", wrap=True))
        else:
            self._station.read(ReadException(self._chosen), self._show)

    def _show(self, found: ExceptionToReview) -> None:
        each, settings = found.exception, self._station.state.settings
        if each.number != self._chosen or found == self._shown:
            return
        self._shown = found
        parts: list[QWidget] = [
            label(tr("Exception {number}: {what}", number=each.number, what=each.what), "title", wrap=True),
            label(f"{time_of(each)}  {each.who}", "muted", wrap=True),
            label(each.detail, wrap=True),
        ]
        if found.took_part:
            words = tr(
                "You took part in this, or are not independent of someone who did. Your note is kept, but is not its "
                "review."
            )
            parts.append(label(words, "warned", wrap=True))
        parts += [timed_line(settings.exactly_when(note.at), each.note_words(note)) for note in each.notes]
        parts += [part for history in found.histories for part in history_parts(history, "heading")]
        if rest := ", ".join(map(str, each.tickets[len(found.histories) :])):
            parts.append(label(tr("Find its other tickets on Search: {numbers}", numbers=rest), "caution", wrap=True))
        self.work.show_details(*parts)

    def _add_note(self) -> None:
        number = self._chosen
        if self._saving or self._shown is None or self._shown.exception.number != number:
            return  # a note goes only on what is in sight

        def noted(still_open: bool) -> None:
            self._saving = False
            self.work.saved(number)
            if self._chosen == number:
                self.work.step(1)
            done = (
                noted_words(number, still_open=True)
                if still_open
                else tr("Exception {number} is reviewed.", number=number)
            )
            self._station.say(done, "warn" if still_open else "good")
            self.load()

        def failed(failure: Failure) -> None:
            self._saving = False
            self._station.refuse(failure)

        self._saving = True
        self._station.do(AddNote(number, self.work.entry.text()), noted, failed)
