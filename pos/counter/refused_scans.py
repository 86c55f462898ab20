"""A paid or retired code brought to the counter is an exception, whoever brought it."""

import contextlib
from collections.abc import Sequence

from pos.counter.command import perform
from pos.counter.judging import check_ticket
from pos.counter.people import LOOK_UP, Session
from pos.counter.verdicts import Status, Verdict
from pos.refusals import Refusal


def scan_ticket(session: Session, scan: str) -> Verdict:
    """Look a ticket up for someone who has presented it."""
    verdict = check_ticket(session, scan)
    if verdict.status in (Status.PAID, Status.REPLACED) and not verdict.ticket.account:  # a receipt claims nothing
        why = "Already paid" if verdict.status is Status.PAID else "Replaced by a reprint"
        with contextlib.suppress(Refusal):  # the verdict matters more than its record
            perform(
                session,
                "scan.refused",
                LOOK_UP,
                lambda act: act.log_incident("Refused scan", why, verdict.ticket.number),
            )
    return verdict


def note_refused(session: Session, scans: Sequence[str]) -> None:
    for scan in scans:
        with contextlib.suppress(Refusal):
            scan_ticket(session, scan)
