"""Questions that several screens ask before they commit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pos.counter.approvals import with_approver
from pos.counter.devices import MAIN
from pos.counter.names import read_reason
from pos.counter.people import Session
from pos.counter.tickets import Ticket
from pos.counter.voids import Void
from pos.money import dollars
from pos.papers.owed import Printable
from pos.refusals import Refusal
from pos.ui.station import Station
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.parts import Key, captioned, field, row
from pos.ui.widgets.prompt import Prompt

P = TypeVar("P", bound=Printable)

_VOID_REASONS = ("Wrong marks", "Wrong wager", "Player changed their mind")


def reason_prompt(
    title: str, words: str, yes: str, presets: Sequence[str], use: Callable[[str], object], look: str = "main"
) -> Prompt:
    reason, keyboard = field("Reason", "Type a reason, or touch one"), TouchKeyboard()
    choices = row(*(Key(text, partial(reason.setText, text), f"F{5 + place}") for place, text in enumerate(presets)))
    body = (row((reason, 1), keyboard.switch), choices, keyboard)
    return Prompt(title, words, yes, lambda: use(read_reason(reason.text())), *body, look=look)


def ask_to_void(
    station: Station,
    ticket: Ticket,
    words: str,
    void: Callable[[Session, str], Void],
    presets: Sequence[str] = _VOID_REASONS,
) -> None:
    refund = dollars(ticket.price_cents)

    def voided(_: Void) -> None:
        station.say(f"Ticket {ticket.number} is void. Hand back {refund}.")

    def commit(reason: str) -> None:
        commit_approved(station, lambda session: void(session, reason), voided)

    station.ask(
        reason_prompt(f"Void ticket {ticket.number}?", words, f"Void and refund {refund}", presets, commit, "grave")
    )


def commit_approved(station: Station, work: Callable[[Session], P], done: Callable[[P], object]) -> None:
    """Commit, and call for a second person on this screen if it turns out to need one."""

    def refused(refusal: Refusal) -> None:
        if refusal.code not in ("approval_needed", "sign_in_failed"):
            station.refuse(refusal)
            return
        name, password = field("Approver's name"), field("Approver's password", secret=True)
        name.returnPressed.connect(password.setFocus)

        def approve() -> None:
            who, secret = name.text(), password.text()
            station.commit(lambda session: work(with_approver(session, who, secret)), done, refused)

        keyboard = TouchKeyboard()
        body = (row(captioned(name), captioned(password)), keyboard.switch, keyboard)
        station.ask(Prompt("A second person must approve", refusal.message, "Approve", approve, *body))

    station.commit(work, done, refused)


def mind_the_printer(station: Station, words: str, yes: str, go_on: Callable[[], object]) -> None:
    """Go on at once, unless the printer is known to be down."""
    status = station.statuses.get(MAIN)
    if status and status.down:
        warning = f"The printer {status.words}. {words}"
        station.ask(Prompt("Nothing can print", warning, yes, go_on, look="grave", no="Wait for the printer"))
    else:
        go_on()
