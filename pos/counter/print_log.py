"""Recording what became of the paper that a command owed."""

from db import models
from pos.counter.command import Command, perform
from pos.counter.people import ANYONE, Session


def record_print(session: Session, job: int, printed: str, detail: str) -> None:
    def work(command: Command) -> None:
        command.entry.add(models.PrintOutcome, job_id=job, printed=printed, detail=detail)

    perform(session, "print", ANYONE, work)
