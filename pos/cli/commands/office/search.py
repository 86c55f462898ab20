"""`search`: finding tickets."""

from dataclasses import fields

import click

from pos.api.admin.books import FindTickets, ReadTicketHistory
from pos.cli.context import CliContext, with_context
from pos.games import GAMES
from pos.i18n import tr
from pos.i18n.rereading import as_data
from pos.money import dollars
from pos.records.office.books import Search


@click.command()
@click.option("--number", default="", metavar="TICKET", help="One ticket, with its history.")
@click.option("--game", type=click.Choice(list(GAMES)))
@click.option("--game-number", default="", metavar="NUMBER")
@click.option("--writer", default="", metavar="NAME")
@click.option("--since", default="", metavar="TIME", help="2026-01-31, or 2026-01-31 18:30.")
@click.option("--until", default="", metavar="TIME")
@click.option("--amount", default="", metavar="AMOUNT", help="A price or a win, or a range such as 100-500.")
@with_context
def search(context: CliContext, **typed: str | None) -> None:
    """Find tickets, the newest hundred first."""
    wanted = Search(**{part.name: typed[part.name] or "" for part in fields(Search)})
    facts = []
    lines: list[str] = []
    for verdict in context.call(FindTickets(wanted)):
        ticket, settings = verdict.ticket, verdict.ticket.settings
        events = context.call(ReadTicketHistory(ticket.number)).events
        history = [{"at": f"{settings.local(at):%Y-%m-%d %H:%M:%S %Z}", "what": as_data(what)} for at, what in events]
        figures = {"price_cents": ticket.price_cents, "win_cents": verdict.win_cents}
        facts.append({"ticket": ticket.number, "status": verdict.status, **figures, "history": history})
        sold = {"number": ticket.number, "game": ticket.game_name, "price": dollars(ticket.price_cents)}
        lines.append(
            tr(
                "Ticket {number}, {game}, {price}, {writer}: {status}",
                writer=ticket.writer,
                status=verdict.status.word,
                **sold,
            )
        )
        lines += [f"  {settings.when(at)}  {what}" for at, what in events if wanted.number]
    context.answer({"tickets": facts}, "\n".join(lines) or tr("No ticket matches."))


COMMANDS = (search,)
