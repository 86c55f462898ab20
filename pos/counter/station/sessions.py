"""A window's time at a station, and what a crash during one leaves in doubt."""

from collections.abc import Callable

from db import models
from pos.api.accounts import Deposit, PayTips, Withdraw
from pos.api.cash import CloseShift, HandOver, OpenShift
from pos.api.selling import CheckOut, VoidTicket
from pos.api.station import ConfirmAfterCrash, LeaveStation, TakeStation
from pos.counter.core.command import Command, perform
from pos.counter.core.house import House, storage_faults
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.people import Session, staff_name, station_lock_name
from pos.counter.core.stored_lists import with_semicolons
from pos.counter.selling.banking import account_slip_recorded
from pos.counter.selling.checkout import receipt_recorded
from pos.counter.selling.print_log import write_outcomes
from pos.counter.selling.runners import tip_slip_recorded
from pos.counter.selling.voids import void_recorded
from pos.counter.station.unprinted import jobs_without_outcome
from pos.errors import ErrorCode, Refusal
from pos.i18n import sentences, tr
from pos.records.print_jobs import PrintKind, PrintResult
from pos.records.station import Business, UnconfirmedTransaction

_CASH_BUSINESS: dict[str, Callable[[House, models.Journal], Business]] = {
    CheckOut.declared.kind: receipt_recorded,
    VoidTicket.declared.kind: void_recorded,
    Deposit.declared.kind: account_slip_recorded,
    Withdraw.declared.kind: account_slip_recorded,
    PayTips.declared.kind: tip_slip_recorded,
}
# A shift's opening or close is here because the count has settled whatever came before it.
_LAST_CASH = f"""
    SELECT job.entry FROM print_job AS job CROSS JOIN journal
    WHERE journal.id = job.entry AND job.station = :station AND job.entry > :after
    AND journal.kind IN {(*_CASH_BUSINESS, *(each.declared.kind for each in (OpenShift, CloseShift, HandOver)))}
    ORDER BY job.entry DESC LIMIT 1
"""


class StationLock:
    """One window to a drawer, on whichever computer. A window that crashes lets go of it."""

    def __init__(self, session: Session) -> None:
        self._station = session.station
        self._lock = session.window_lock or session.house.store.process_lock(station_lock_name(session.station))

    def acquire(self) -> None:
        """Call it again from time to time, as an outage frees it."""
        with storage_faults():
            if not self._lock.acquire():
                advice = tr("Start this one with --station N.")
                raise Refusal(
                    ErrorCode.NOT_ALLOWED,
                    sentences(tr("Station {station} is open in another window.", station=self._station), advice),
                )

    def release(self) -> None:
        self._lock.release()


def open_window(session: Session) -> None:
    lock = StationLock(session)
    lock.acquire()
    try:
        take_station(session)
    except BaseException:
        lock.release()
        raise


def close_window(session: Session, record: bool) -> None:
    """Without the record, the next sign-in asks about the last sale, which is safe."""
    try:
        if record:
            leave_station(session)
    finally:
        StationLock(session).release()


def take_station(session: Session) -> None:
    perform(session, TakeStation.declared, lambda command: _sign_in_or_out(command, working=True))


def leave_station(session: Session) -> None:
    """Call it after the last print job. A person who was deactivated while signed in can still sign out."""
    perform(session, LeaveStation.declared, lambda command: _sign_in_or_out(command, working=False))


def unconfirmed_at(house: House, station: int) -> UnconfirmedTransaction | None:
    last_session = house.store.newest(models.StationSession, station=station)
    if last_session is None or last_session.in_doubt is None:
        return None
    entry = house.store.get(models.Journal, id=last_session.in_doubt)
    business = _CASH_BUSINESS[entry.kind](house, entry)
    return UnconfirmedTransaction(entry.id, business, staff_name(house.store, entry.staff_id), entry.at)


def confirm_after_crash(session: Session, entry: int, *, paper: bool, cash: bool) -> None:
    """Record the answers. The transaction stands, so anything unprinted is queued and any unmoved cash is still due."""

    def work(command: Command) -> None:
        store, doubt = command.store, unconfirmed_at(command.house, command.station)
        if doubt is None or doubt.entry != entry:
            raise Refusal(ErrorCode.NOT_ALLOWED, tr("Those questions have already been answered."))
        name, outcomes = command.person.name, []
        seen = (
            tr("Seen by {name} after a crash.", name=name)
            if paper
            else tr("Not seen by {name} after a crash.", name=name)
        )
        for job in store.matching(models.PrintJob, station=command.station, entry=entry):
            last = store.newest(models.PrintOutcome, job_id=job.id)
            copies = store.matching(models.PrintJob, ticket_id=job.ticket_id, kind=job.kind) if job.ticket_id else [job]
            if copies[-1].id == job.id and (last is None or last.printed != "no"):  # not since printed again
                outcomes.append(PrintResult(job.id, "yes" if paper else "unknown", not paper, seen))
        write_outcomes(command, outcomes)
        answers = {
            (True, True): tr("Paper printed, cash had changed hands."),
            (True, False): tr("Paper printed, cash had not changed hands."),
            (False, True): tr("Paper did not print, cash had changed hands."),
            (False, False): tr("Paper did not print, cash had not changed hands."),
        }[paper, cash]
        command.log_incident(IncidentKind.AFTER_A_CRASH, answers)
        _write_session(command, working=True, in_doubt=None)

    perform(session, ConfirmAfterCrash.declared, work)


def _sign_in_or_out(command: Command, *, working: bool) -> None:
    """The station's last cash business is in doubt if its window crashed, or nothing says whether it printed."""
    store, station = command.store, command.station
    last = store.newest(models.StationSession, station=station)
    in_doubt, crashed = last.in_doubt if last else None, working and last is not None and bool(last.working)
    for (entry,) in store.run(_LAST_CASH, station=station, after=last.entry if last else 0):
        job = store.get(models.PrintJob, station=station, entry=entry)
        if job.kind == PrintKind.SHIFT:
            in_doubt = None
        elif crashed or not store.newest(models.PrintOutcome, job_id=job.id):
            in_doubt = entry
    _write_session(command, working=working, in_doubt=in_doubt)
    if (last is None or last.in_doubt != in_doubt) and (doubt := unconfirmed_at(command.house, station)):
        command.log_incident(IncidentKind.CRASH, with_semicolons(doubt.lines))


def _write_session(command: Command, *, working: bool, in_doubt: int | None) -> None:
    cut_short = jobs_without_outcome(command.store, command.station)
    write_outcomes(command, [PrintResult(paper.job, "unknown", True, paper.trouble) for paper in cut_short])
    command.entry.add(models.StationSession, station=command.station, working=working, in_doubt=in_doubt)
