"""What a house must do before it takes real money. Each line is judged from the house as it is now."""

import os
from pathlib import Path

from db import models
from db.store import Store
from pos.api.admin.checklist import CloseChecklist, RecordPrinterTest, WaiveChecklistLine
from pos.books.backups import backup_folder
from pos.counter.core.checklist_marks import CLOSED, TESTED, WAIVED
from pos.counter.core.command import Command, perform
from pos.counter.core.database_location import is_linked
from pos.counter.core.house import House
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.people import Session, everyone, staff_name
from pos.counter.core.stored_lists import with_commas
from pos.counter.station.devices import load_devices
from pos.counter.tickets.pay_tables import pay_tables_in_force
from pos.errors import BadInput, ErrorCode, Refusal
from pos.i18n import tr
from pos.records.office.checklist import CHECKLIST, Finding, Standing, Topic, count_to_do
from pos.records.people import APPROVE, Role
from pos.typed_text import read_reason

_Judged = tuple[bool, str]  # whether it is done, and what to say


def read_checklist(session: Session) -> tuple[Finding, ...]:
    house = session.house
    backups = _backup_folder(house)  # first, since a network drive may be slow to answer
    with house.reading() as store:
        judged = {
            Topic.RATE_CARD: _rate_card(house, store),
            Topic.STAFF: _staff(store),
            Topic.PRINTER: _printer(store),
            Topic.BACKUP_FOLDER: backups,
            Topic.TAX_KEY: _tax_key(store),
        }
        return tuple(_finding(store, topic, *judged[topic]) for topic in CHECKLIST)


def waive_line(session: Session, topic: Topic, reason: str) -> None:
    reason = read_reason(reason)
    if topic not in CHECKLIST:
        raise BadInput(ErrorCode.USAGE, tr("Only a line of the checklist can be waived."))

    def work(command: Command) -> None:
        _mark(command, WAIVED, topic.value, reason)
        detail = tr("Waived on the checklist: {line} ({reason})", line=topic.caption, reason=reason)
        command.log_incident(IncidentKind.SETTINGS, detail)

    perform(session, WaiveChecklistLine.declared, work)


def record_printer_test(session: Session) -> None:
    def work(command: Command) -> None:
        if load_devices(command.store, command.station).on_screen():
            raise Refusal(
                ErrorCode.NOT_ALLOWED, tr("This station prints on the screen. Set up a real printer, and test that.")
            )
        _mark(command, TESTED)

    perform(session, RecordPrinterTest.declared, work)


def close_checklist(session: Session) -> None:
    left = count_to_do(read_checklist(session))  # outside the write lock, which a slow drive must not hold

    def work(command: Command) -> None:
        if left:
            raise Refusal(ErrorCode.NOT_ALLOWED, tr("The checklist is not finished. Do or waive each line first."))
        _mark(command, CLOSED)

    perform(session, CloseChecklist.declared, work)


def disk_of(folder: Path) -> int:
    return folder.stat().st_dev


def _mark(command: Command, kind: str, line: str = "", reason: str = "") -> None:
    command.entry.add(models.ChecklistMark, kind=kind, line=line, station=command.station, reason=reason)


def _finding(store: Store, topic: Topic, done: bool, words: str) -> Finding:
    if not done and (waiver := store.newest(models.ChecklistMark, kind=WAIVED, line=topic.value)):
        name = staff_name(store, store.get(models.Journal, id=waiver.entry).staff_id)
        return Finding(topic, Standing.WAIVED, tr("Waived by {name}: {reason}", name=name, reason=waiver.reason))
    return Finding(topic, Standing.OK if done else Standing.TO_DO, words)


def _rate_card(house: House, store: Store) -> _Judged:
    built_in = [
        rules.title for rules in house.settings().games_on_sale if pay_tables_in_force(store, rules)[0].version == 1
    ]
    if built_in:
        return False, tr(
            "The built-in pay table is on sale for {games}. Enter your own, or waive this line to keep it.",
            games=with_commas(built_in),
        )
    return True, tr("Each game on sale has the house's own pay table.")


def _staff(store: Store) -> _Judged:
    people = [person for person in everyone(store) if person.active and person.outlet_id is None]
    if sum(person.may(APPROVE) for person in people) < 2:
        return False, tr("Add a supervisor or a second manager. One manager alone cannot pay a large win.")
    if not any(Role.WRITER in person.roles for person in people):
        return False, tr("Add your writers, so that nobody sells under a manager's name.")
    return True, tr("The house has a writer, and two people who can approve.")


def _printer(store: Store) -> _Judged:
    tested = {mark.station for mark in store.matching(models.ChecklistMark, kind=TESTED)}
    if working := [station for station in tested if not load_devices(store, station).on_screen()]:
        return True, tr("A test page printed and scanned back at station {number}.", number=min(working))
    return False, tr("Set up a real printer, print its test page, and scan that page.")


def _backup_folder(house: House) -> _Judged:
    folder = backup_folder(house)
    try:
        place = folder if folder.exists() else folder.parent  # the first backup makes the folder, but not its parents
        apart, usable = disk_of(place) != disk_of(house.home), place.is_dir() and os.access(place, os.W_OK)
    except OSError:
        apart = usable = False
    if not usable:
        return False, tr("Backups cannot be written to {folder}. Connect its disk, or choose another.", folder=folder)
    # On PostgreSQL the house is not in the home, so any folder that somebody has chosen will do.
    if apart or (is_linked(house.home) and house.settings().values["backup_folder"]):
        return True, tr("Backups go to {folder}.", folder=folder)
    return False, tr("If this disk fails, the house and its backups are both lost. Choose a folder on another disk.")


def _tax_key(store: Store) -> _Judged:
    if number := store.last_id(models.TaxKey):
        return True, tr("Whole taxpayer numbers are kept, encrypted to tax key {number}.", number=number)
    return False, tr("The house has no tax key, so it keeps only a number's last four digits.")
