"""Moving a meter, and passing a retired one's growth on."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from db import models
from db.store import Store
from pos.counter.core.command import Command
from pos.counter.core.game_state import last_drawn
from pos.counter.tickets.meters import every_meter, load_meter
from pos.records.meters import Meter, MeterState, MoveKind

_STILL_TO_PLAY = """
    SELECT 1 FROM ticket CROSS JOIN meter_ticket
    WHERE game = :game AND last_game > :drawn AND meter_ticket.ticket_id = ticket.id AND meter_id = :meter
    AND NOT EXISTS (SELECT 1 FROM ending WHERE ending.ticket_id = ticket.id) LIMIT 1
"""


def move_meter(
    command: Command,
    meter: Meter,
    kind: MoveKind,
    cents: int,
    *,
    source_id: int | None = None,
    number: int | None = None,
    ticket: int | None = None,
    day: date | None = None,
) -> Meter:
    """Its state and heir are recorded as given."""
    moved = replace(meter, fund_cents=meter.fund_cents + cents)
    command.entry.add(
        models.MeterMove,
        meter_id=meter.id,
        kind=kind.value,
        change_cents=cents,
        fund_cents=moved.fund_cents,
        state=meter.state.value,
        heir_id=meter.heir_id,
        source_id=source_id or meter.id,
        number=number,
        ticket_id=ticket,
        day=(day or command.business_day()).isoformat(),
    )
    return moved


def todays_meter(store: Store, meter_id: int) -> Meter:
    """The meter itself or, once its growth has moved, the one that has it."""
    meter = load_meter(store, meter_id)
    while meter.state is MeterState.RETIRED and meter.heir_id:
        meter = load_meter(store, meter.heir_id)
    return meter


def down_to_seed(meter: Meter, cents: int) -> int:
    """As much of a change as leaves the meter at its seed or above."""
    return max(cents, meter.least_cents - meter.fund_cents)


def choose_heir(meter: Meter, on_sale: Iterable[Meter], chosen: int | None) -> Meter | None:
    """The meter that gets a retired one's growth: the chosen one, or else the oldest, of its own game if any is."""
    rules = meter.terms.rules
    return min(on_sale, key=lambda each: (each.id != chosen, each.terms.rules is not rules, each.id), default=None)


def finish_retiring(command: Command) -> None:
    """Once a meter's last ticket has played, the house takes its seed back, and its growth goes to another."""
    store, meters = command.store, every_meter(command.store)
    on_sale = [meter for meter in meters if meter.on_sale]
    for meter in meters:
        rules, chosen = meter.terms.rules, meter.heir_id
        if meter.state is MeterState.RETIRING:
            if store.run(_STILL_TO_PLAY, game=rules.key, drawn=last_drawn(store, rules), meter=meter.id):
                continue
            retired = replace(meter, state=MeterState.RETIRED, heir_id=None)
            meter = move_meter(command, retired, MoveKind.SEED_RETURNED, -meter.terms.seed_cents)
        if (
            meter.state is MeterState.RETIRED
            and meter.heir_id is None
            and (heir := choose_heir(meter, on_sale, chosen))
        ):
            move_meter(command, replace(meter, heir_id=heir.id), MoveKind.MOVED_OUT, -meter.fund_cents)
            move_meter(command, load_meter(store, heir.id), MoveKind.MOVED_IN, meter.fund_cents, source_id=meter.id)
