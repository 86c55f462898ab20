"""`backups`: how the automatic backups stand, their test restore and their key."""

from datetime import UTC, datetime
from pathlib import Path

import click

from pos.api.admin.backups import CheckBackupKey, ListKeptBackups, ProveBackups, ReadBackupStatus, SetBackupKey
from pos.api.admin.books import BackUpIfDue, BackUpNow
from pos.cli.context import CliContext, with_context
from pos.i18n import sentences, tr
from pos.records.office.backups import BackupKey, BackupStatus, is_encrypted, local_time
from pos.records.office.books import Backup


@click.group(no_args_is_help=False)
def backups() -> None:
    """The automatic backups: their state, their test restore and their key."""


@backups.command()
@with_context
def status(context: CliContext) -> int:
    """Show the last good backup and the last test restore."""
    return _answer(context, context.call(ReadBackupStatus()))


@backups.command()
@click.option("--if-due", is_flag=True, help="Only if the hourly one is due. For a scheduler.")
@with_context
def now(context: CliContext, if_due: bool) -> None:
    """Make a backup in the backup folder, of the kind that the house has chosen."""
    answer_backup(context, context.call(BackUpIfDue(with_proof=False) if if_due else BackUpNow()))


@backups.command()
@with_context
def test(context: CliContext) -> int:
    """Back up, restore that backup to a scratch file, and check it."""
    return _answer(context, context.call(ProveBackups()))


@backups.command("list")
@click.argument("folder", type=Path)
@with_context
def list_kept(context: CliContext, folder: Path) -> None:
    """List the backups in a folder. It needs no house."""
    kept = context.call(ListKeptBackups(folder))
    facts = [
        {"at": each.at.isoformat(), "entry": each.entry, "file": str(each.path), "encrypted": is_encrypted(each.path)}
        for each in kept.backups
    ]
    lines = [f"{local_time(each.at, kept.zone)}  {each.path.name}" for each in kept.backups]
    context.answer({"backups": facts, "timezone": kept.timezone}, "\n".join([kept.timezone, *lines]))


@backups.command()
@click.option("--off", is_flag=True, help="Stop encrypting.")
@with_context
def encrypt(context: CliContext, off: bool) -> None:
    """Make a new key for the safe, and encrypt later backups with it."""
    if off:
        context.call(SetBackupKey(""))
        context.answer({"backup_key": None}, tr("Later backups are not encrypted. Keep the key for the earlier ones."))
        return
    made = BackupKey(context.house.settings, context.client.now())
    context.call(SetBackupKey(made.code))
    words = sentences(
        tr("The backup key is {key}. Keep it in the safe: it is not shown again.", key=made.code),
        tr("Earlier backups stay as they are."),
    )
    context.print_and_answer(made, {"backup_key": made.code}, words)


@backups.command("check-key")
@with_context
def check_key(context: CliContext) -> None:
    """Check the key from the safe. It is read from MOKO_BACKUP_KEY, or asked for."""
    context.sign_in()
    context.call(CheckBackupKey(context.secret("MOKO_BACKUP_KEY", tr("Backup key"))))
    context.answer({"ok": True}, tr("That is the backup key."))


def answer_backup(context: CliContext, made: Backup | None) -> None:
    facts = {"file": str(made.path) if made else None, "verified": made is not None}
    context.answer(facts, tr("Saved and verified {file}", file=made.path) if made else tr("No backup is due."))


def _answer(context: CliContext, found: BackupStatus) -> int:
    last, proof = found.last_good, found.last_proof
    facts = {
        "ok": not found.trouble,
        "folder": str(found.folder),
        "incremental": found.incremental,
        "encrypted": found.encrypted,
        "last_good": last and {"at": last.at.isoformat(), "entry": last.entry, "file": str(last.path)},
        "last_test": proof
        and {"at": datetime.fromtimestamp(proof.at // 1000, UTC).isoformat(), "problem": proof.problem or None},
        "failure": found.failure or None,
    }
    offer = [] if found.incremental else [tr("Switch with `moko settings set backup_method=incremental`.")]
    context.answer(facts, "\n".join([str(found.folder), *found.lines(context.house.settings), *offer]))
    return 1 if found.trouble else 0


COMMANDS = (backups,)
