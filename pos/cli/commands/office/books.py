"""`audit`, `acknowledge`, `backup`, `restore` and `resume`."""

from contextlib import suppress
from pathlib import Path

import click

from pos.api.admin.backups import ReadBackupStatus
from pos.api.admin.books import Acknowledge, BackUpIfDue, BackUpTo, Restore, Resume, RunAudit
from pos.cli.commands.office.backups import answer_backup
from pos.cli.context import CliContext, with_context
from pos.cli.options import database_option, read_pairs, reason_option
from pos.errors import BadInput, ErrorCode, Refusal
from pos.games import GAMES
from pos.i18n import all_of, sentences, tr
from pos.records.journal import journal_mark, read_head
from pos.records.office.books import LastNumbers
from pos.typed_text import read_number


@click.command()
@click.option("--head", "heads", multiple=True, metavar="TEXT", help="From a slip, such as '812: 3fa9c1d2 0b77e410'.")
@with_context
def audit(context: CliContext, heads: tuple[str, ...]) -> int:
    """Check the journal and every row, regrade every ticket, and add up every drawer and day."""
    on_paper = tuple(map(read_head, heads))
    context.sign_in()
    with context.progress(tr("Auditing")) as progress:
        found = context.call(RunAudit(on_paper), progress)
    mark = journal_mark(found.head.entry, found.head.hash)
    context.answer(
        {"ok": not found.problems, "problems": found.problems, "head": mark},
        "\n".join([*found.problems, found.verdict]),
    )
    return 1 if found.problems else 0


@click.command()
@reason_option
@with_context
def acknowledge(context: CliContext, reason: str) -> None:
    """Show why a failed check stopped business, and reopen."""
    problems = context.call(Acknowledge(reason))
    context.answer({"problems": problems}, "\n".join([*problems, tr("Selling and paying can continue.")]))


@click.command()
@click.argument("file", type=Path, required=False)
@with_context
def backup(context: CliContext, file: Path | None) -> None:
    """Copy the house, and verify the copy. With no FILE, make the hourly backup if one is due."""
    made = context.call(BackUpTo(file.absolute()) if file else BackUpIfDue(whole=True))
    with suppress(Refusal):  # a writer may make the hourly one, and may not ask
        if made and context.call(ReadBackupStatus()).encrypted:
            context.warn(tr("This file is not encrypted, and it can unlock the encrypted backups. Lock it away."))
    answer_backup(context, made)


@click.command()
@click.argument("file", type=Path)
@click.option("--at", default="", metavar="TIME", help="The latest backup by then, such as '2026-03-02 14:00'.")
@database_option
@with_context
def restore(context: CliContext, file: Path, at: str, database: str | None) -> None:
    """Restore a backup, or a backup folder's latest, into an empty home. It is read-only until `moko resume`."""
    try:
        done = context.call(Restore(file, database, at))
    except BadInput as bad:
        if bad.code != ErrorCode.BAD_PASSWORD:
            raise
        context.warn(bad.message)
        done = context.call(Restore(file, database, at, context.secret("MOKO_BACKUP_KEY", tr("Backup key"))))
    mark, warning = journal_mark(done.head.entry, done.head.hash), {"warning": done.warning} if done.warning else {}
    words = sentences(tr("Restored into {folder}, read-only until `moko resume`.", folder=context.home), mark)
    context.answer(
        {"home": str(context.home), "head": mark, "file": str(done.file), **warning},
        "\n".join(filter(None, (words, str(done.file), done.warning))),
    )


@click.command()
@click.option("--original-retired", is_flag=True, help="The house that was backed up will never be opened again.")
@click.option("--last-ticket", required=True, type=int, metavar="NUMBER", help="The highest on any paper.")
@click.option(
    "--last-game", "games", multiple=True, metavar="GAME=NUMBER", help="For each game; 0 if it was never played."
)
@with_context
def resume(context: CliContext, original_retired: bool, last_ticket: int, games: tuple[str, ...]) -> None:
    """Start business again after a restore, with numbers that no printed ticket has."""
    typed = read_pairs(games, "keno=412")
    if unknown := set(typed) - set(GAMES):
        raise click.UsageError(tr("The games are {games}, and not {typed}.", games=all_of(GAMES), typed=min(unknown)))
    on_paper = LastNumbers(last_ticket, {game: read_number(text, tr("Game number")) for game, text in typed.items()})
    context.call(Resume(on_paper, original_retired))
    context.answer(
        {"next_ticket": last_ticket + 1},
        tr("The house is open again. The next ticket is {number}.", number=last_ticket + 1),
    )


COMMANDS = (audit, acknowledge, backup, restore, resume)
