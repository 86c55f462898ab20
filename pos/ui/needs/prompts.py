"""Asking for whatever a refused request needs, so that it can be sent again. Every screen's requests come here."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, assert_never

from pos.api.client import Credentials
from pos.api.request import Request
from pos.api.selling import CheckOut
from pos.i18n import sentences, tr
from pos.money import dollars
from pos.records.needs import (
    ApprovalNeed,
    CageNeed,
    ClockNeed,
    ConfirmNeed,
    CustomerNeed,
    NeedsMore,
    PayeeNeed,
    PlayerNeed,
    RecoveryCodeNeed,
    SignatureNeed,
)
from pos.records.shifts import read_cage_cashier
from pos.ui.needs.approval_prompt import approval_prompt
from pos.ui.needs.attempt import Attempt
from pos.ui.needs.clock_question import clock_question
from pos.ui.needs.customer_answers import customer_prompt, payout_prompt
from pos.ui.needs.player_prompt import player_prompt
from pos.ui.needs.signature_prompts import cage_signature_prompt, recovery_code_prompt
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import filled
from pos.ui.widgets.prompt import Prompt

T = TypeVar("T")


def prompt_for(
    refusal: NeedsMore, attempt: Attempt[T], resend: Callable[[Attempt[T]], object], last_cage_cashier: str
) -> Prompt:
    message, need = refusal.message, refusal.need
    match need:
        case ApprovalNeed():
            shown = need if need.preview else attempt.approving or need
            asking = replace(attempt, approving=shown).with_extras(approved=shown.preview)
            return approval_prompt(message, shown, lambda approver: resend(asking.with_extras(approver=approver)))
        case PlayerNeed() if isinstance(attempt.request, CheckOut):  # its account's name may be what was mistyped
            return player_prompt("", message, tr("Continue"), lambda player: resend(_on_account(attempt, player)))
        case PlayerNeed():
            return player_prompt(
                need.name, message, tr("Continue"), lambda player: resend(attempt.with_extras(player=player))
            )
        case PayeeNeed():
            return payout_prompt(message, need, attempt, resend, last_cage_cashier)
        case CustomerNeed():
            return customer_prompt(message, need, attempt, resend)
        case CageNeed():
            words = (tr("Cash for the cage"), message, tr("Continue"))
            if need.to_pay:
                words = (
                    tr("Not enough cash"),
                    sentences(message, _still_to_collect(attempt.request)),
                    tr("Pay from the cage"),
                )
                attempt = attempt.with_fields(from_cage=True)
            return cage_prompt(*words, last_cage_cashier, lambda name: resend(attempt.with_extras(cage_cashier=name)))
        case SignatureNeed():
            cash = need if need.preview else attempt.signing or need
            # Whoever signs is the cage cashier on the slip.
            signing = replace(attempt, signing=cash).with_extras(cage_signed=cash.preview, cage_cashier=None)
            return cage_signature_prompt(message, cash, lambda signer: resend(signing.with_extras(cage_signer=signer)))
        case RecoveryCodeNeed():
            return recovery_code_prompt(message, lambda code: resend(attempt.with_fields(recovery_code=code)))
        case ClockNeed():
            return clock_question(refusal, lambda: resend(attempt.with_extras(clock_is_right=True)))
        case ConfirmNeed():
            confirmed = attempt.with_fields(confirmed=True)
            return Prompt(tr("Are you sure?"), message, tr("Yes, continue"), lambda: resend(confirmed), look="grave")
        case _:
            assert_never(need)


def cage_prompt(
    title: str, words: str, yes: str, last_name: str, go_on: Callable[[str], object], no: str = ""
) -> Prompt:
    name = filled(tr("Cage cashier"), last_name)
    name.selectAll()
    return form_prompt(
        title, words, yes, lambda: go_on(read_cage_cashier(name.text())), [[name]], look="money", no=no or tr("Back")
    )


def _on_account(attempt: Attempt[T], player: Credentials) -> Attempt[T]:
    return attempt.with_fields(account=player.name).with_extras(player=player)


def _still_to_collect(request: Request[Any]) -> str:
    sales_cents = sum(ticket.price_cents for ticket in request.new_tickets) if isinstance(request, CheckOut) else 0
    return tr("Then collect {sales} here for the new tickets.", sales=dollars(sales_cents)) if sales_cents else ""
