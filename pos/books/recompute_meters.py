"""Working each progressive's meter out again, from its terms, its tickets and the draws.

Each move is checked against the one before it, so a check of every day works the meter out from its seed. This shares
no arithmetic with the code that moves a meter.
"""

from collections.abc import Iterator

from db import models
from db.dated_rows import dated
from db.store import Store
from pos.counter.core.house import House
from pos.counter.drawing.meter_hits import tickets_on_meters
from pos.counter.tickets.tickets import stored_play
from pos.games import GAMES
from pos.i18n import tr
from pos.money import dollars
from pos.records.meters import MeterState, MoveKind

# Each ticket with the meter that it is on, and the one that was on sale for its rate and spot count.
_SOLD = f"""
    SELECT ticket.id, ticket.game, marks, bet, meter.id, spots, meter.price_cents, meter_ticket.meter_id
    FROM ticket JOIN chart_version ON chart_version.id = chart_id
    LEFT JOIN meter_ticket ON meter_ticket.ticket_id = ticket.id
    JOIN meter ON meter.id = meter_ticket.meter_id OR (
        meter.game = ticket.game AND meter.name = chart_version.name AND meter.entry < ticket.entry AND NOT EXISTS (
            SELECT 1 FROM meter_move WHERE source_id = meter.id AND kind = '{MoveKind.SALE_STOPPED}'
            AND meter_move.entry < ticket.entry
        )
    ) WHERE {dated("ticket")}
"""
_BEFORE = "SELECT fund_cents FROM meter_move WHERE meter_id = :meter AND id < :move ORDER BY id DESC LIMIT 1"


def rework_meters(house: House, day: str) -> Iterator[str]:
    store = house.store
    if not store.last_id(models.Meter):
        return
    for ticket, game, marks, bet, meter_id, spots, price, is_on in store.run(_SOLD, day=day):
        if (stored_play(game, marks, bet).wagers == {spots: (1, price)}) != (is_on == meter_id):
            yield tr("ticket {ticket}: it is not on the meter that it was sold for", ticket=ticket)
    for draw in store.matching(models.Draw, day=day):
        if draw.balls and not _is_whole(store, draw):
            yield tr("draw {row}: its meters' growth and hits are not those of its tickets", row=draw.id)
    for move in store.matching(models.MeterMove, day=day):
        before = next((cents for (cents,) in store.run(_BEFORE, meter=move.meter_id, move=move.id)), 0)
        change = _change(house, move, before)
        if (change, before + change) != (move.change_cents, move.fund_cents):
            yield tr(
                "meter_move {row}: meter {meter} works out to {worked}, not {kept}",
                row=move.id,
                meter=move.meter_id,
                worked=dollars(before + change),
                kept=dollars(move.fund_cents),
            )


def _is_whole(store: Store, draw: models.Draw) -> bool:
    """Whether it has every hit and move that it should, and no other hit."""
    hits = set()
    for meter_id in tickets_on_meters(store, GAMES[draw.game], draw.number):
        meter = store.get(models.Meter, id=meter_id)
        winners, share = _winners(store, meter, draw)
        hits |= {(meter_id, ticket, share, len(winners)) for ticket in winners}
        kinds = (MoveKind.GROWTH, MoveKind.HIT, MoveKind.SEED)
        counts = [len(_moves(store, meter, kind, draw.number)) for kind in kinds]
        if draw.revision == 1 and counts != [1, bool(winners), bool(winners)]:
            return False
        if draw.revision > 1:
            made = [move for move in _moves(store, meter, MoveKind.CORRECTION, draw.number) if move.entry == draw.entry]
            if len(made) != bool(_corrected_by(store, meter, draw)):
                return False
    rows = store.matching(models.MeterHit, draw_id=draw.id)
    return hits == {(row.meter_id, row.ticket_id, row.share_cents, row.winners) for row in rows}


def _change(house: House, move: models.MeterMove, before: int) -> int:
    """What the move should have been. It is 0 if there was no cause for it."""
    store, kind = house.store, MoveKind(move.kind)
    meter, entry = store.get(models.Meter, id=move.source_id), store.get(models.Journal, id=move.entry)
    draws = store.matching(models.Draw, game=meter.game, number=move.number) if move.number else []
    draw = next((each for each in reversed(draws) if each.entry <= move.entry), None)
    seed = 0 if move.state == MeterState.RETIRED else store.get(models.Meter, id=move.meter_id).seed_cents
    if draw is None:
        if kind is MoveKind.MOVED_IN:
            return -sum(out.change_cents for out in _moves(store, meter, MoveKind.MOVED_OUT))
        changes = {
            MoveKind.SEED: meter.seed_cents if move.entry == meter.entry else 0,
            MoveKind.SEED_RETURNED: -meter.seed_cents,
            MoveKind.MOVED_OUT: -before if _moves(store, meter, MoveKind.MOVED_IN) else 0,
            MoveKind.ADJUSTMENT: move.change_cents if entry.approver_id and entry.kind == "progressive.adjust" else 0,
        }
        return int(changes.get(kind, 0))
    if kind in (MoveKind.EXPIRED, MoveKind.REVIVED):
        cents = _expiry(house, meter, move, entry.at)
        return max(cents, seed - before)
    if not draw.balls or draw.entry != move.entry:
        return 0
    if kind is MoveKind.GROWTH:
        playing = tickets_on_meters(store, GAMES[meter.game], draw.number).get(meter.id, [])
        wagers = sum(stored_play(meter.game, marks, bet).price_cents for _, marks, bet, _ in playing)
        return int(wagers * meter.millionths // 10**6)
    if kind is MoveKind.CORRECTION:
        return max(_corrected_by(store, meter, draw), seed - before)
    winners, share = _winners(store, meter, draw)
    if kind is MoveKind.HIT:
        return -share * len(winners)
    return int(meter.seed_cents) if kind is MoveKind.SEED and winners else 0


def _expiry(house: House, meter: models.Meter, move: models.MeterMove, at: int) -> int:
    store, ticket = house.store, move.ticket_id
    draws = store.matching(models.Draw, game=meter.game, number=move.number)
    winners, share = _winners(store, meter, [each for each in draws if each.entry < move.entry][-1])
    paid = any(row.entry < move.entry for row in store.matching(models.Ending, ticket_id=ticket))
    last_days = [row.last_day for row in store.matching(models.Deadline, ticket_id=ticket) if row.entry < move.entry]
    today = str(house.settings_as_of(move.entry - 1).business_date(at))
    lapsed = not paid and bool(last_days) and max(last_days) < today
    was_back = _is_back(store, ticket or 0, move.number or 0, move.entry - 1)
    if ticket not in winners or lapsed == was_back:
        return 0
    return _less_seed(meter, share, len(winners)) * (1 if lapsed else -1)


def _corrected_by(store: Store, meter: models.Meter, draw: models.Draw) -> int:
    def taken(revision: models.Draw) -> int:
        winners, share = _winners(store, meter, revision)
        back = [ticket for ticket in winners if _is_back(store, ticket, draw.number, draw.entry)]
        given_back = sum(_less_seed(meter, share, len(winners)) for _ in back)
        return int(share * len(winners) - meter.seed_cents - given_back) if winners else 0

    return taken(store.get(models.Draw, game=draw.game, number=draw.number, revision=draw.revision - 1)) - taken(draw)


def _winners(store: Store, meter: models.Meter, draw: models.Draw) -> tuple[list[int], int]:
    """The tickets that hit, and each one's share."""
    rules, winners = GAMES[meter.game], []
    for ticket, marks, bet, _ in tickets_on_meters(store, rules, draw.number).get(meter.id, []):
        play = stored_play(meter.game, marks, bet)
        if rules.catches(play.marks, play.bet, draw.balls.split()).get((meter.spots, meter.catch)):
            winners.append(ticket)
    fund = sum(move.fund_cents for move in _moves(store, meter, MoveKind.GROWTH, draw.number))
    return winners, (min(fund, meter.cap_cents) if meter.cap_cents else fund) // max(len(winners), 1)


def _is_back(store: Store, ticket: int, number: int, entry: int) -> bool:
    """Whether an expired hit was on the meter after that journal entry."""
    kinds = [
        row.kind for row in store.matching(models.MeterMove, ticket_id=ticket, number=number) if row.entry <= entry
    ]
    return kinds[-1:] == [MoveKind.EXPIRED]


def _less_seed(meter: models.Meter, share: int, winners: int) -> int:
    return int(max((share * winners - meter.seed_cents) // winners, 0))


def _moves(store: Store, meter: models.Meter, kind: MoveKind, number: int | None = None) -> list[models.MeterMove]:
    game = {"number": number} if number else {}
    return store.matching(models.MeterMove, source_id=meter.id, kind=kind.value, **game)
