"""The winners and losers that a rush drill's customers bring to the counter."""

from collections.abc import Mapping, Sequence

from pos.counter.admin import practice
from pos.counter.core.people import Session
from pos.counter.selling.checkout import check_out
from pos.games import GAMES
from pos.games.play import Play
from pos.games.rules import Ball
from pos.records.tickets import NewTicket, Sale


def prepare_drill(session: Session, plays: Sequence[Play], draws: Mapping[str, tuple[Ball, ...]]) -> tuple[Sale, ...]:
    practice.require_practice(session.house)
    balls = {rules: rules.read_draw(" ".join(draws[key])) for key, rules in GAMES.items() if key in draws}
    practice.take_drawer(session)
    for rules in balls:
        practice.draw_waiting_game(session, rules)
    sales = check_out(session, [NewTicket(play) for play in plays]).sales if plays else ()
    jobs = (job for sale in sales for job in (sale.print_job, sale.house_job) if job)
    practice.skip_printing(session, jobs)
    sold_on = {sale.ticket.play.rules: sale.ticket.first_game for sale in sales}
    for rules in balls:
        # Even with no ticket on it, so that the drill does not begin in the middle of a last call.
        practice.close_and_draw(session, rules, sold_on.get(rules), balls[rules])
    return sales
