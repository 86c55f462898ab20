"""Restoring a backup, and resuming business without repeating a number that was already printed."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from db import migrations, models
from db.backup_files import copy_house, remove_unfinished
from db.journal import Entry, Heading
from db.sqlite import SqliteStore
from db.store import Store, StoreError
from db.table_copy import copy_tables
from pos.api.admin.books import Resume
from pos.books.increments.keys import secret_of
from pos.books.increments.pieces import piece_at
from pos.books.increments.rebuilding import Rebuilder, scratch_folder
from pos.books.kept_backups import choose_backup
from pos.counter.admin.setup import new_store, server_taken
from pos.counter.core.approvals import require_approval
from pos.counter.core.command import Command, perform
from pos.counter.core.database_location import DATABASE_NAME, is_linked, link, make_home
from pos.counter.core.game_state import open_number
from pos.counter.core.house import Clock, storage_faults
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.people import Session
from pos.counter.core.stops import MOVED, RESTORED, last_on_paper, stop_in_force
from pos.counter.core.strict import strict_binds
from pos.counter.drawing.grading import pass_lost_games, write_on
from pos.errors import BadInput, ErrorCode, Fault, Refusal
from pos.games import GAMES
from pos.i18n import tr
from pos.i18n.rereading import joined
from pos.records.games import LOST
from pos.records.journal import JournalHead
from pos.records.office.backups import Restored
from pos.records.office.books import LastNumbers
from pos.reports.listings import games_named
from pos.settings.definitions import BLOWER

_MOST_GAMES_LOST, _MOST_TICKETS_LOST = 20_000, 10_000_000
_REBUILT, _UNPACKED = ".restoring-", ".unpacked-"  # the prefixes of scratch folders


def restore(
    backup: Path, home: Path, clock: Clock | None = None, database: str | None = None, at: str = "", key: str = ""
) -> Restored:
    """A file, or a folder's latest backup by the time `at`. Into the home, or into the empty database at that URL."""
    taken = Refusal(
        ErrorCode.HOUSE_EXISTS,
        tr("{folder} already holds a house, and a restore never overwrites one. Choose an empty folder.", folder=home),
    )
    if is_linked(home) or any(home.glob(f"{DATABASE_NAME}*")):
        raise taken
    backup = choose_backup(backup, at)
    if not (backup.is_file() or piece_at(backup)):
        raise BadInput(ErrorCode.BAD_BACKUP, tr("There is no file {file}.", file=backup))
    try:
        make_home(home)
        remove_unfinished(home, DATABASE_NAME)
        if database is None:
            with _as_one_file(backup, key, home) as (whole, warning):
                return Restored(_unpack(whole, home / DATABASE_NAME, clock), backup, warning)
        with closing(new_store(home, database)) as server, scratch_folder(home, _UNPACKED) as folder:
            with _as_one_file(backup, key, home) as (whole, warning):
                head = _unpack(whole, folder / DATABASE_NAME, clock or server.now)
            with storage_faults(), closing(SqliteStore(folder / DATABASE_NAME)) as file, server.writing():
                if server.tables():
                    raise server_taken(server)
                copy_tables(file, server)
    except FileExistsError:
        raise taken from None
    except OSError as error:
        raise Fault(
            ErrorCode.DISK, tr("{folder} cannot be written to: {error}.", folder=home, error=error.strerror)
        ) from error
    link(home, database)
    return Restored(head, backup, warning)


@contextmanager
def _as_one_file(backup: Path, key: str, home: Path) -> Iterator[tuple[Path, str]]:
    """With a warning, if a piece had to be worked around."""
    if (piece := piece_at(backup.absolute())) is None:
        yield backup, ""
        return
    with scratch_folder(home, _REBUILT) as scratch:
        whole = scratch / f"{piece.number}.sqlite3"
        with storage_faults():
            warning = Rebuilder(piece.path.parent.parent).rebuild(piece, secret_of(key), whole)
        yield whole, warning


def _unpack(backup: Path, path: Path, clock: Clock | None) -> JournalHead:
    def mark(copy: Store) -> None:
        migrations.upgrade(copy, path.parent)
        with copy.writing():
            if move := stop_in_force(copy, MOVED):
                raise Refusal(
                    ErrorCode.RETIRED,
                    tr("{file} is retired, since its house has moved to {place}.", file=backup.name, place=move["to"]),
                )
            entry = Entry(copy, Heading((clock or copy.now)(), "house.restore", 1))
            entry.add(models.Stop, kind=RESTORED, lifted=False, body=json.dumps({"last_ticket": _last_ticket(copy)}))
            entry.seal()

    try:
        with closing(SqliteStore(backup)) as source:
            return JournalHead(**vars(copy_house(source, path, mark, over=False)))
    except migrations.NewerFormat as error:
        raise Fault(ErrorCode.NEWER_HOUSE, str(error)) from error
    except StoreError as error:
        raise BadInput(
            ErrorCode.BAD_BACKUP,
            tr(
                "{file} is damaged, or is not a backup of a house. Try another. ({error})",
                file=backup.name,
                error=error,
            ),
        ) from error


def last_recorded(session: Session) -> LastNumbers:
    """The least that the paper can show."""
    with session.house.reading() as store:
        return LastNumbers(_last_ticket(store), {key: open_number(store, rules) - 1 for key, rules in GAMES.items()})


def resume(session: Session, on_paper: LastNumbers, *, original_retired: bool) -> None:
    """Games up to those numbers close. One with tickets here waits for its balls, from paper, or to be canceled."""

    def work(command: Command) -> None:
        store, known = command.store, last_recorded(session)
        if stop_in_force(store, RESTORED) is None:
            raise Refusal(ErrorCode.NOT_ALLOWED, tr("This house is not waiting to resume after a restore."))
        if not original_retired:
            raise Refusal(
                ErrorCode.CONFIRM_NEEDED,
                tr("Confirm that the original house is retired. Two would each pay the same ticket."),
            )
        _check_ticket(on_paper.ticket, known.ticket)
        _check_not_a_copy(command, known, on_paper)
        for key, rules in GAMES.items():
            _check_game(rules.title, on_paper.games.get(key), known.games[key])
            for number in range(known.games[key] + 1, on_paper.games[key] + 1):
                method = BLOWER if write_on(store, rules, number)[0] else LOST
                command.entry.add(models.GameClose, game=key, number=number, method=method, at=command.at)
            pass_lost_games(command, rules)
        command.entry.add(models.Stop, kind=RESTORED, lifted=True, body=json.dumps({"last_ticket": on_paper.ticket}))
        games = joined(", ", (games_named(key, number, number) for key, number in on_paper.games.items()))
        command.log_incident(
            IncidentKind.RESTORE,
            tr(
                "The backup ends at ticket {last}. On paper: ticket {ticket}, {games}",
                last=known.ticket,
                ticket=on_paper.ticket,
                games=games,
            ),
        )

    perform(session, Resume.declared, work)


def _check_not_a_copy(command: Command, known: LastNumbers, on_paper: LastNumbers) -> None:
    """Someone could resume a backup while the original is still in use, and sell from it off the books."""
    if strict_binds(command):
        preview: dict[str, str] = {
            tr("The backup's last ticket"): str(known.ticket),
            tr("Last ticket on paper"): str(on_paper.ticket),
        }
        why = tr("Resuming makes this copy the house. Check that the original is retired.")
        require_approval(command, why, preview=preview, alone_if_nobody=True)
    if command.entry.approver_id in (None, command.person.id):
        command.log_for_review(IncidentKind.COPY_MADE, tr("A restored backup was resumed with no supervisor"))


def _last_ticket(store: Store) -> int:
    return max(store.last_id(models.Ticket), last_on_paper(store))


def _check_ticket(given: int, least: int) -> None:
    if not least <= given <= least + _MOST_TICKETS_LOST:
        raise BadInput(
            ErrorCode.USAGE,
            tr("{given} cannot be the last ticket number: the backup ends at {last}.", given=given, last=least),
        )


def _check_game(game: str, given: int | None, least: int) -> None:
    if given is None:
        raise BadInput(
            ErrorCode.USAGE,
            tr("Give the last {game} game number on any paper. The backup ends at {last}.", game=game, last=least),
        )
    if not least <= given <= least + _MOST_GAMES_LOST:
        raise BadInput(
            ErrorCode.USAGE,
            tr(
                "{given} cannot be the last {game} game number: the backup ends at {last}.",
                given=given,
                game=game,
                last=least,
            ),
        )
