"""An auditor's note on an exception."""

from db import models
from pos.counter.command import Command, perform
from pos.counter.names import read_text
from pos.counter.people import READ_BOOKS, Session
from pos.refusals import BadInput


def add_note(session: Session, exception: int, words: str) -> None:
    words = read_text(words, "the note", 300, "bad_reason")

    def work(command: Command) -> None:
        if not 0 < exception <= command.store.last_id(models.Incident):
            raise BadInput("usage", f"There is no exception {exception}. The exceptions report numbers them.")
        command.entry.add(models.Note, incident_id=exception, words=words)

    perform(session, "note", READ_BOOKS, work)
