"""The two copies of a ticket. Only the player's carries the code."""

from collections.abc import Iterator

from pos import claim_code
from pos.counter.reprints import Reprint
from pos.counter.tickets import Ticket
from pos.games.play import Play
from pos.games.rules import cells_of, number_of
from pos.money import dollars
from pos.papers.letterhead import counted, headed
from printing.document import Banner, Document, Element, Grid, GridPanel, Pair, Qr, Rule, Text


def player_copy(ticket: Ticket, code: str, reprint: Reprint | None = None) -> Document:
    claim = (
        Qr(code),
        Text(claim_code.spaced(code), centred=True, bold=True),
        Text("Check your marks before the game closes. Only this copy can claim a win.", centred=True),
    )
    return headed(ticket.settings, "PLAYER'S COPY", (*_reprinted(reprint), *_face(ticket), *claim))


def house_copy(ticket: Ticket, reprint: Reprint | None = None) -> Document:
    warning = (Rule(), Banner("HOUSE COPY"), Text("Cannot claim a win or a refund.", centred=True))
    return headed(ticket.settings, "HOUSE COPY", (*_reprinted(reprint), *_face(ticket), *warning))


def play_summary(play: Play) -> str:
    """`3 spots`, or `3 spots, 9 ways`."""
    ways = sum(play.ways.values())
    return counted(play.spots, "spot") + (f", {counted(ways, 'way')}" if ways > 1 else "")


def _reprinted(reprint: Reprint | None) -> Iterator[Element]:
    if reprint:
        yield Banner("REPRINT" if reprint.count == 1 else f"REPRINT {reprint.count}")
        yield Pair("On", reprint.sale.ticket.settings.when(reprint.at))
        yield Pair("By", reprint.by)
        yield Text("Earlier copies no longer pay.", centred=True)


def _face(ticket: Ticket) -> Iterator[Element]:
    play, settings = ticket.play, ticket.settings
    yield Rule()
    yield Pair(play.rules.title.upper(), f"GAME {ticket.first_game}", bold=True, large=True)
    yield Pair(f"Ticket {ticket.number}", f"Station {ticket.station}", bold=True)
    yield Pair("Sold", settings.when(ticket.sold_at))
    yield Pair("Writer", ticket.writer)
    yield Rule()
    yield _punched_card(play)
    yield Rule()
    yield Pair("Quick pick" if ticket.quick_pick else "Marks", play.written, bold=True)
    yield Pair(play_summary(play), f"Ways/spots {play.conditioning}")
    yield Pair("WAGER", dollars(ticket.price_cents), bold=True, large=True)
    yield Rule()
    yield Pair("Limit a game, all tickets", dollars(ticket.limit.aggregate_cents))
    yield Pair("Wins expire", f"{counted(settings.expiry_days, 'day')} after the game")
    yield Pair("Good at least through", ticket.good_through.isoformat())


def _punched_card(play: Play) -> Grid:
    marked, card = cells_of(play.marks), play.rules.card
    panels = tuple(
        GridPanel(
            panel.heading,
            tuple(str(number_of(cell)) for cell in panel.cells),
            frozenset(str(number_of(cell)) for cell in panel.cells if cell in marked),
        )
        for panel in card.panels
    )
    return Grid(panels, card.across)
