"""`audit`, `acknowledge`, `backup`, `restore` and `resume`."""

from pathlib import Path

import click

from pos.books import audit as auditing
from pos.books import backups, restoring
from pos.cli.desk import Desk, at_desk
from pos.cli.options import database_option, read_pairs, reason_option
from pos.games import GAMES
from pos.papers.letterhead import journal_mark
from pos.reports.search import read_number


@click.command()
@click.option("--head", "heads", multiple=True, metavar="TEXT", help="From a slip, such as '812: 3fa9c1d2 0b77e410'.")
@at_desk
def audit(desk: Desk, heads: tuple[str, ...]) -> int:
    """Check the journal and every row, regrade every ticket, and foot every drawer and day."""
    on_paper, session = [*map(auditing.read_head, heads)], desk.sign_in()
    with desk.progress("Auditing") as progress:
        found = auditing.audit(session, on_paper, progress)
    mark = journal_mark(found.head.entry, found.head.hash)
    desk.answer(
        {"ok": not found.problems, "problems": found.problems, "head": mark},
        "\n".join([*found.problems, found.verdict]),
    )
    return 1 if found.problems else 0


@click.command()
@reason_option
@at_desk
def acknowledge(desk: Desk, reason: str) -> None:
    """Show why a failed check stopped business, and let it go on."""
    problems = auditing.acknowledge(desk.sign_in(), reason)
    desk.answer({"problems": problems}, "\n".join([*problems, "Selling and paying can go on."]))


@click.command()
@click.argument("file", type=Path, required=False)
@at_desk
def backup(desk: Desk, file: Path | None) -> None:
    """Copy the house, and verify the copy. With no FILE, make the hourly backup if one is due."""
    session = desk.sign_in()
    made = backups.back_up_to(session, file.absolute()) if file else backups.back_up_if_due(session)
    facts = {"file": str(made.path) if made else None, "verified": made is not None}
    desk.answer(facts, f"Saved and verified {made.path}" if made else "No backup is due.")


@click.command()
@click.argument("file", type=Path)
@database_option
@at_desk
def restore(desk: Desk, file: Path, database: str | None) -> None:
    """Restore a backup into an empty home. It is read-only until `moko resume`."""
    head = restoring.restore(file, desk.home, database=database)
    mark = journal_mark(head.entry, head.hash)
    desk.answer(
        {"home": str(desk.home), "head": mark}, f"Restored into {desk.home}, read-only until `moko resume`. {mark}"
    )


@click.command()
@click.option("--original-retired", is_flag=True, help="The house that was backed up will never be opened again.")
@click.option("--last-ticket", required=True, type=int, metavar="NUMBER", help="The highest on any paper.")
@click.option(
    "--last-game", "games", multiple=True, metavar="GAME=NUMBER", help="For each game; 0 if it was never played."
)
@at_desk
def resume(desk: Desk, original_retired: bool, last_ticket: int, games: tuple[str, ...]) -> None:
    """Start business again after a restore, with numbers that no paper has."""
    typed = read_pairs(games, "keno=412")
    if unknown := set(typed) - set(GAMES):
        raise click.UsageError(f"The games are {', '.join(GAMES)}, and not {min(unknown)}.")
    on_paper = restoring.LastNumbers(
        last_ticket, {game: read_number(text, "a game's number") for game, text in typed.items()}
    )
    restoring.resume(desk.sign_in(), on_paper, original_retired=original_retired)
    desk.answer({"next_ticket": last_ticket + 1}, f"The house is open again. The next ticket is {last_ticket + 1}.")


COMMANDS = (audit, acknowledge, backup, restore, resume)
