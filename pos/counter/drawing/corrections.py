"""When a game goes wrong: canceling it, or correcting its draw. Nothing that was paid is rewritten."""

from collections.abc import Sequence

from db import models
from db.store import Store
from pos.api.games import CancelGame, CorrectDraw
from pos.counter.accounts.account_wins import flag_for_the_counter
from pos.counter.core.approvals import require_approval
from pos.counter.core.command import Command, perform
from pos.counter.core.game_state import closed_game, draw_of, load_result, open_number
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.core.people import Session
from pos.counter.core.strict import strict_binds
from pos.counter.drawing.correction_preview import draw_change
from pos.counter.drawing.grading import end_game, write_on
from pos.counter.tickets.judging import judge
from pos.errors import BadInput, ErrorCode, Refusal
from pos.games.rules import Ball, Rules
from pos.i18n import tr, trn
from pos.money import dollars
from pos.records.games import ClosedGame, Result
from pos.records.receipts import Correction
from pos.settings.definitions import BLOWER, RANDOM
from pos.typed_text import read_reason

_CALLERS = """
    SELECT DISTINCT staff_id FROM journal
    WHERE id IN (SELECT entry FROM "call" WHERE game = :game AND number = :number) AND staff_id IS NOT NULL
"""


def cancel_game(session: Session, rules: Rules, reason: str, number: int | None = None) -> Result:
    """The game that is being called or, with none, the open one. Its wagers are refunded at the pay window."""
    reason = read_reason(reason)

    def work(command: Command) -> Result:
        closed = closed_game(command.store, rules)
        due = closed.number if closed else open_number(command.store, rules)
        method = closed.method if closed else command.settings.method(rules)
        if number not in (None, due):
            raise Refusal(
                ErrorCode.GAME_CLOSED,
                tr(
                    "Only {title} game {due} can be canceled now, not game {number}.",
                    title=rules.title,
                    due=due,
                    number=number,
                ),
            )
        if closed is None:
            command.entry.add(models.GameClose, game=rules.key, number=due, method=method, at=command.at)
        unwitnessed = closed is not None and _approve_canceling(command, closed, reason)
        result = end_game(command, rules, due, (), method)
        detail = tr(
            "{title} {due}, {refunds} of wagers: {reason}",
            title=rules.title,
            due=due,
            refunds=dollars(result.refunds_cents),
            reason=reason,
        )
        (command.log_for_review if unwitnessed else command.log_incident)(IncidentKind.CANCELLED_GAME, detail)
        return result

    return perform(session, CancelGame.declared, work)


def _approve_canceling(command: Command, game: ClosedGame, reason: str) -> bool:
    """Gives whether it goes ahead with no supervisor, though the blower may have shown balls that nobody entered."""
    store, rules, strict = command.store, game.rules, strict_binds(command)
    tickets, wagers = write_on(store, rules, game.number)
    if store.newest(models.Call, game=rules.key, number=game.number):
        if rules.balls_are_cells:
            why = tr("{title} game {number} has had a ball called.", title=rules.title, number=game.number)
        else:
            why = tr("{title} game {number} has had a bean count called.", title=rules.title, number=game.number)
    elif game.sealed:
        why = tr("The game clock has begun to draw {title} game {due}.", title=rules.title, due=game.number)
    elif game.method != BLOWER or not tickets:
        return False
    elif not strict:
        return True
    else:
        why = tr(
            "{title} game {number} has closed, so its draw may have been seen.", title=rules.title, number=game.number
        )
    preview: dict[str, str] = {
        tr("Cancels"): tr("{title} game {number}", title=rules.title, number=game.number),
        tr("Refunds"): trn(
            "{amount} on {count} ticket", "{amount} on {count} tickets", tickets, amount=dollars(wagers)
        ),
    }
    if game.balls and not game.sealed:  # the clock goes on calling, so its balls would never be as they were shown
        preview[tr("Called so far")] = " ".join(game.balls)
    preview[tr("Reason")] = reason
    callers = [staff for (staff,) in store.run(_CALLERS, game=rules.key, number=game.number)] if strict else []
    # A house with no supervisor must still get past a jammed blower, so its manager acts alone until a ball is called.
    require_approval(command, why, preview=preview, alone_if_nobody=not (callers or game.sealed), also_not=callers)
    return False


def find_draw_to_correct(session: Session, rules: Rules, number: int) -> Result:
    with session.house.reading() as store:
        return load_result(store, _correctable(store, rules, number))


def preview_correction(session: Session, rules: Rules, number: int, written: str) -> dict[str, str]:
    balls = rules.read_draw(written)
    with session.house.reading() as store:
        return draw_change(session.house, rules, _correctable(store, rules, number, balls), balls).preview


def correct_draw(session: Session, rules: Rules, number: int, written: str, reason: str) -> Correction:
    balls, reason, title = rules.read_draw(written), read_reason(reason), rules.title

    def work(command: Command) -> Correction:
        store, draw = command.store, _correctable(command.store, rules, number, balls)
        change = draw_change(command.house, rules, draw, balls)
        require_approval(
            command,
            tr("This corrects the draw of {title} game {number}.", title=title, number=number),
            *(each.ticket for each in change.wins if each.cents > 0),
            preview={tr("Reason"): reason, **change.preview},
            also_not=[draw.staff_id],
        )
        result = end_game(command, rules, number, balls, draw.method)
        command.log_incident(
            IncidentKind.CORRECTED_DRAW,
            tr(
                "{title} game {number}, {added} for {removed}: {reason}",
                title=title,
                number=number,
                added=" ".join(change.added),
                removed=" ".join(change.removed),
                reason=reason,
            ),
        )
        draws = store.matching(models.Draw, game=rules.key, number=number)
        tickets = sorted({win.ticket_id for each in draws for win in store.matching(models.Win, draw_id=each.id)})
        unsettled = tuple(v for ticket in tickets if (v := judge(command.house, ticket)).unsettled_cents)
        flag_for_the_counter(command, unsettled)
        return Correction(result, unsettled)

    return perform(session, CorrectDraw.declared, work)


def _correctable(store: Store, rules: Rules, number: int, balls: Sequence[Ball] = ()) -> models.Draw:
    draw, values = draw_of(store, rules, number), {"title": rules.title, "number": number}
    if draw is None:
        raise Refusal(
            ErrorCode.NOT_DRAWN,
            tr("{title} game {number} has not been drawn, so there is nothing to correct.", **values),
        )
    if draw.method == RANDOM or not draw.balls:
        raise Refusal(
            ErrorCode.NOT_ALLOWED,
            tr("{title} game {number} was drawn at random, which is final.", **values)
            if draw.balls
            else tr("{title} game {number} was canceled, which is final.", **values),
        )
    if sorted(balls) == sorted(draw.balls.split()):
        raise BadInput(
            ErrorCode.BAD_BALLS,
            tr("{title} game {number} already has that draw. Change the wrong balls, or cancel.", **values),
        )
    return draw
