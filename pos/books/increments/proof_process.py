"""The test restore itself: rebuild the newest backup beside the house, check it, and delete it."""

import _thread
import json
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

import psutil

from db import journal, migrations
from db.journal_check import journal_differences
from db.sqlite import SqliteStore
from db.store import Store, StoreError
from pos.books.increments.folder import noted_proof
from pos.books.increments.keys import secret_in_force
from pos.books.increments.rebuilding import Rebuilder, scratch_folder
from pos.books.increments.writing import OwnPiece, newest_own
from pos.counter.core.database_location import DATABASE_NAME
from pos.counter.core.house import House, open_house
from pos.errors import ErrorCode, Failure, fault_from
from pos.i18n import sentences, tr
from pos.i18n.stored import to_stored

_SCRATCH = ".test-restore-"


def find_problem(house: House, folder: Path) -> tuple[str, int]:
    """Gives any problem and, if the pieces are at fault, the number of the newest."""
    with house.reading() as store:
        newest, secret = newest_own(store, folder), secret_in_force(store)
    rebuilder = Rebuilder(folder)
    problem = next(iter(rebuilder.faults_after(noted_proof(folder).unsound_through)), "")
    if not problem:
        if newest is None:
            return tr("There is no backup in {folder}. Check that folder.", folder=folder), 0
        with scratch_folder(house.home, _SCRATCH) as scratch:
            problem = _try_restoring(house, rebuilder, newest, secret, scratch / DATABASE_NAME)
    if not problem:
        return "", 0
    advice = tr("The backups start again with a whole copy. Have the backup disk checked.")
    return sentences(problem, advice), rebuilder.pieces[-1].number


def _try_restoring(house: House, rebuilder: Rebuilder, newest: OwnPiece, secret: str, path: Path) -> str:
    try:
        rebuilder.rebuild(newest.piece, secret, path)
    except Failure as failure:
        if failure.code != ErrorCode.BAD_BACKUP:
            raise
        return failure.message
    with closing(SqliteStore(path)) as copy:
        migrations.upgrade(copy, path.parent)
        with copy.reading():
            found, head = {*copy.damage(), *_differences(copy)}, journal.head(copy)
    if found:  # those that the house has too are for its audit, and no fault of the backup
        with house.reading() as store:
            found -= _differences(store)
    if head != journal.Head(newest.state.entry, newest.state.hash):
        return tr("The restored journal ends at entry {entry}, which is too soon.", entry=head.entry)
    return tr("The restored house differs: {difference}.", difference=min(found)) if found else ""


def _differences(store: Store) -> set[str]:
    return set(journal_differences(store, 1, lambda _: None))


def _stop_with(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    _thread.interrupt_main()


def main(home: str, folder: str, parent: str) -> None:
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    threading.Thread(target=_stop_with, args=(int(parent),), daemon=True).start()
    try:
        with closing(open_house(Path(home))) as house:
            problem, unsound_through = find_problem(house, Path(folder))
    except OSError as error:
        problem = tr("{folder} cannot be written to: {error}.", folder=home, error=error.strerror)
        unsound_through = 0
    except (Failure, StoreError) as error:
        problem, unsound_through = (error if isinstance(error, Failure) else fault_from(error)).message, 0
    print(json.dumps([problem and to_stored(problem), unsound_through]))


if __name__ == "__main__":
    main(*sys.argv[1:])
