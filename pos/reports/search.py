"""Finding tickets, and telling each one's history."""

from base64 import b64decode
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from peewee import SQL, Expression, fn

from db import models
from db.dated_rows import dated
from db.store import Store
from pos.counter.core.game_state import DRAW_HOLDS, draw_of, last_drawn, load_result
from pos.counter.core.outlets import only_outlet
from pos.counter.core.people import Session, staff_name
from pos.counter.drawing.winners import wins_to_announce
from pos.counter.tickets.judging import judge, judge_number
from pos.errors import BadInput, ErrorCode, Refusal, quoted
from pos.games.rules import Rules
from pos.i18n import sentences, tr, trc
from pos.i18n.rereading import as_data, released_as
from pos.i18n.stored import from_stored
from pos.money import dollars, read_dollars
from pos.records.games import LOST, PostedResult
from pos.records.office.books import MOST_FOUND, History, Search
from pos.records.people import name_key
from pos.records.print_jobs import PrintKind
from pos.records.verdicts import Verdict
from pos.reports.incidents import load_incident
from pos.settings.definitions import RANDOM
from pos.settings.house import Settings
from pos.typed_text import read_number

_WON = f"""(
    SELECT SUM(win_cents) FROM win CROSS JOIN draw
    WHERE draw.id = win.draw_id AND ticket_id = ticket.id AND {DRAW_HOLDS}
)"""
_REVIEWS = f"""
    SELECT incident.id, tickets FROM incident CROSS JOIN review WHERE incident_id = incident.id AND {dated("incident")}
"""


def find_tickets(session: Session, search: Search) -> list[Verdict]:
    """The newest first, up to `MOST_FOUND`."""
    house = session.house
    with house.reading() as store:
        ticket = models.Ticket.alias("ticket")
        query = ticket.select(ticket.id).order_by(ticket.id.desc()).limit(MOST_FOUND)
        query = query.where(SQL(only_outlet("ticket", session.person().outlet_id)))
        for condition in _conditions(search, ticket, house.settings()):
            query = query.where(condition)
        return [judge(house, number) for (number,) in store.select(query)]


def ticket_history(session: Session, number: int) -> History:
    with session.house.reading() as store:
        verdict, row = judge_number(session.house, number), store.get(models.Ticket, id=number)
        ticket, title = verdict.ticket, verdict.ticket.play.rules.title
        sale = {"price": dollars(ticket.price_cents), "name": ticket.writer, "station": ticket.station}
        events: list[tuple[int, str]] = [(row.entry, tr("Sold for {price} by {name} at station {station}", **sale))]
        events += [(row.entry, tr("Bought on {name}'s account", name=ticket.account))] if ticket.account else []
        events += [(row.entry, tr("Carried by the runner {name}", name=ticket.runner))] if ticket.runner else []
        for job in store.matching(models.PrintJob, ticket_id=number, kind=PrintKind.TICKET):
            outcomes = store.matching(models.PrintOutcome, job_id=job.id)
            events += [(each.entry, _printing_words(each)) for each in outcomes]
        days = {row.day}
        wins = {win.draw_id: win for win in store.matching(models.Win, ticket_id=number)}
        played = {store.get(models.Draw, id=draw).number for draw in wins} | {each.number for each in verdict.rounds}
        for draw in (draw for game in played for draw in store.matching(models.Draw, game=row.game, number=game)):
            due = wins[draw.id].win_cents + wins[draw.id].refund_cents if draw.id in wins else 0
            events.append((draw.entry, _with_caller(store, draw, _draw_words(draw, title, due))))
            days.add(draw.day)
        for look in store.matching(models.LookUp, ticket_id=number):
            shown = {"name": staff_name(store, look.staff_id), "amount": dollars(look.win_cents)}
            events.append((look.entry, tr("Looked up by {name}, who was shown a win of {amount}", **shown)))
        if (end := store.newest(models.Ending, ticket_id=number)) and end.kind != "void":
            days.add(end.day)
        for each in _incidents_of(store, number, days):
            incident = load_incident(store, each)
            words = tr(
                "{exception} ({who}): {detail}", exception=incident.kind_word, who=incident.who, detail=incident.detail
            )
            events.append((each.entry, words))
            for note, said in zip(store.matching(models.Note, incident_id=each.id), incident.notes, strict=True):
                values = {"number": each.id, "name": said.by, "words": said.words}
                events.append((note.entry, tr("Note on exception {number} by {name}: {words}", **values)))
        if end and end.kind != "void":
            paid = _payment_words(end, staff_name(store, end.staff_id), credited=bool(ticket.account))
            if approver := store.get(models.Journal, id=end.entry).approver_id:
                events.append((end.entry, tr("Payment approved by {name}", name=staff_name(store, approver))))
            events.append((end.entry, paid))
        events.sort(key=lambda event: event[0])
        timed = tuple((store.get(models.Journal, id=entry).at, words) for entry, words in events)
        blank = store.newest(models.Blank, ticket_id=number)
        return History(verdict, timed, b64decode(blank.picture) if blank else b"")


def _incidents_of(store: Store, ticket: int, days: set[str]) -> list[models.Incident]:
    """An exception is filed under its first ticket. For its others, look on the days when they were handled."""
    listed = (row for day in days for row in store.run(_REVIEWS, day=day))
    numbers = {number for number, tickets in listed if str(ticket) in tickets.split()}
    numbers |= {each.id for each in store.matching(models.Incident, ticket_id=ticket)}
    return [store.get(models.Incident, id=number) for number in sorted(numbers)]


def _with_caller(store: Store, draw: models.Draw, words: str) -> str:
    if not draw.balls:
        return words
    if draw.method == RANDOM:
        return tr("{event} (random draw)", event=words)
    return tr("{event} (balls entered by {name})", event=words, name=staff_name(store, draw.staff_id))


def _printing_words(outcome: models.PrintOutcome) -> str:
    words = {
        "yes": tr("The player's copy printed."),
        "no": tr("The player's copy did not print."),
        "unknown": tr("The player's copy may not have printed."),
    }
    return sentences(words[outcome.printed], from_stored(outcome.detail))


def _draw_words(draw: models.Draw, game: str, due_cents: int) -> str:
    result = tr("{amount} due", amount=dollars(due_cents)) if due_cents else trc("history", "no win")
    values = {"game": game, "number": draw.number, "result": result}
    if not draw.balls:
        released = f"{as_data(game)} game {draw.number} cancelled: {as_data(result)}"
        return released_as(released, tr("{game} game {number} canceled: {result}", **values))
    if draw.revision > 1:
        return tr("{game} game {number} corrected: {result}", **values)
    return tr("{game} game {number} drawn: {result}", **values)


def _payment_words(end: models.Ending, name: str, *, credited: bool) -> str:
    values = {"amount": dollars(end.win_cents + end.refund_cents), "name": name, "station": end.station}
    if end.withheld_cents:
        values["tax"] = dollars(end.withheld_cents)
        if credited:
            return tr("Credited {amount} by {name} at station {station}, withholding {tax}", **values)
        return tr("Paid {amount} by {name} at station {station}, withholding {tax}", **values)
    if credited:
        return tr("Credited {amount} by {name} at station {station}", **values)
    return tr("Paid {amount} by {name} at station {station}", **values)


def find_result(session: Session, rules: Rules, number: int | None = None) -> PostedResult:
    """By default, the latest."""
    with session.house.reading() as store:
        draw = draw_of(store, rules, number := number or last_drawn(store, rules) or 1)
        if draw is None:
            raise Refusal(
                ErrorCode.NOT_DRAWN, tr("{game} game {number} has not been drawn.", game=rules.title, number=number)
            )
        if draw.method == LOST:
            raise Refusal(
                ErrorCode.NOT_DRAWN,
                tr(
                    "{game} game {number} was played after the backup. Its result is on paper only.",
                    game=rules.title,
                    number=number,
                ),
            )
        settings = session.house.settings()
        result = replace(load_result(store, draw), large_running=wins_to_announce(session, rules, draw))
        return PostedResult(result, settings)


def _conditions(search: Search, ticket: Any, settings: Settings) -> Iterator[Expression]:
    if search.number.strip():
        yield ticket.id == read_number(search.number, tr("Ticket number"))
    if search.game:
        yield ticket.game == search.game
    if search.game_number.strip():
        game = read_number(search.game_number, tr("Game number"))
        yield (ticket.last_game >= game) & (ticket.first_game <= game)
    if search.writer.strip():
        named = fn.strpos(models.Staff.name_key, name_key(search.writer)) > 0
        yield ticket.staff_id.in_(models.Staff.select(models.Staff.id).where(named))
    if search.since.strip():
        yield ticket.at >= _moment(search.since, settings, end=False)
    if search.until.strip():
        yield ticket.at < _moment(search.until, settings, end=True)
    if search.amount.strip():
        low, dash, high = search.amount.partition("-")
        least, most = read_dollars(low), read_dollars(high if dash else low)
        yield ticket.price_cents.between(least, most) | SQL(_WON).between(least, most)


def _moment(text: str, settings: Settings, *, end: bool) -> int:
    """The start of that minute or day on the house's clock, or with `end` the start of the next."""
    for form, length in (("%Y-%m-%d %H:%M", timedelta(minutes=1)), ("%Y-%m-%d", timedelta(days=1))):
        try:
            local = datetime.strptime(text.strip(), form).replace(tzinfo=ZoneInfo(settings.values["timezone"]))
            return int((local + length if end else local).timestamp()) * 1000
        except (ValueError, OverflowError):
            continue
    raise BadInput(
        ErrorCode.USAGE, tr("{typed} is not a time. Write it like 2026-01-31 or 2026-01-31 18:30.", typed=quoted(text))
    )
