"""Questions that several screens ask before they commit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pos.counter.approvals import with_approver
from pos.counter.basket import new_request_id
from pos.counter.devices import MAIN
from pos.counter.names import read_reason
from pos.counter.people import Session
from pos.counter.tickets import Ticket
from pos.counter.voids import Void, void_ticket
from pos.money import dollars
from pos.refusals import Refusal
from pos.ui.station import Station
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.parts import Key, captioned, field, row
from pos.ui.widgets.prompt import Prompt
from pos.ui.worker import OnRefusal

T = TypeVar("T")
Approval = Callable[[Session], Session]

WANTS_APPROVER = ("approval_needed", "sign_in_failed")
_UNPRINTED_REASONS = ("Did not print", "Player did not pay")
_VOID_REASONS = ("Wrong marks", "Wrong wager", "Player changed their mind")


def reason_prompt(
    title: str, words: str, yes: str, presets: Sequence[str], use: Callable[[str], object], look: str = "main"
) -> Prompt:
    reason, keyboard = field("Reason", "Type a reason, or touch one"), TouchKeyboard()
    choices = row(*(Key(text, partial(reason.setText, text), f"F{5 + place}") for place, text in enumerate(presets)))
    body = (row((reason, 1), keyboard.switch), choices, keyboard)
    return Prompt(title, words, yes, lambda: use(read_reason(reason.text())), *body, look=look)


def ask_to_void(station: Station, ticket: Ticket, code: str | None) -> None:
    """With no `code`, there is no player's copy to take back."""
    refund, request_id = dollars(ticket.price_cents), new_request_id()

    def voided(void: Void) -> None:
        station.say(f"Ticket {ticket.number} is void. {'The cage pays' if void.from_cage else 'Hand back'} {refund}.")

    def commit(reason: str, from_cage: bool = False) -> None:
        def refused(refusal: Refusal) -> None:
            if refusal.code == "drawer_short":
                station.ask(cage_prompt(ticket.price_cents, "", partial(commit, reason, True)))
            else:
                station.refuse(refusal)

        void = partial(
            void_ticket, which=code or ticket.number, reason=reason, request_id=request_id, from_cage=from_cage
        )
        do_approved(station, station.commit, void, voided, refused)

    words = "Take the player's copy back first." if code else "With no player's copy to take back, this needs approval."
    reasons = _VOID_REASONS if code else _UNPRINTED_REASONS
    station.ask(
        reason_prompt(f"Void ticket {ticket.number}?", words, f"Void and refund {refund}", reasons, commit, "grave")
    )


def cage_prompt(cents: int, more: str, from_cage: Callable[[], object]) -> Prompt:
    words = f"The drawer does not hold {dollars(cents)}. The cage can pay it against the slip. {more}"
    return Prompt("Not enough cash", words.strip(), "Pay from the cage", from_cage, look="money", no="Back")


def approval_prompt(refusal: Refusal, retry: Callable[[Approval], object]) -> Prompt:
    name, password = field("Approver's name"), field("Approver's password", secret=True)
    name.returnPressed.connect(password.setFocus)

    def approve() -> None:
        retry(partial(with_approver, name=name.text(), password=password.text()))

    keyboard = TouchKeyboard()
    body = (row(captioned(name), captioned(password)), keyboard.switch, keyboard)
    return Prompt("A second person must approve", refusal.message, "Approve", approve, *body)


def do_approved(
    station: Station,
    run: Callable[[Callable[[Session], T], Callable[[T], object], OnRefusal], None],
    work: Callable[[Session], T],
    done: Callable[[T], object],
    refused: OnRefusal | None = None,
) -> None:
    """`run` is the station's `do` or `commit`. A second person is called for if the work turns out to need one."""

    def retry(approval: Approval) -> None:
        run(lambda session: work(approval(session)), done, ask_or_refuse)

    def ask_or_refuse(refusal: Refusal) -> None:
        if refusal.code in WANTS_APPROVER:
            station.ask(approval_prompt(refusal, retry))
        else:
            (refused or station.refuse)(refusal)

    run(work, done, ask_or_refuse)


def mind_the_printer(station: Station, words: str, yes: str, go_on: Callable[[], object]) -> None:
    """Go on at once, unless the printer is known to be down."""
    status = station.hardware.statuses.get(MAIN)
    if status and status.down:
        warning = f"The printer {status.words}. {words}"
        station.ask(Prompt("Nothing can print", warning, yes, go_on, look="grave", no="Wait for the printer"))
    else:
        go_on()
