"""`shift open` and `shift close`."""

import click

from pos.cli.desk import Desk, at_desk, request_option
from pos.counter.shifts import close_shift, open_shift
from pos.money import dollars, over_short, read_dollars


@click.group(no_args_is_help=False)
def shift() -> None:
    """Open and close this station's drawer."""


@shift.command("open")
@click.option("--float", "amount", required=True, metavar="AMOUNT", help="The cash that the drawer starts with.")
@request_option
@at_desk
def open_(desk: Desk, amount: str, request: str | None) -> None:
    """Start a shift."""
    cents, session = read_dollars(amount), desk.sign_in()
    slip = open_shift(session, cents, request)
    number = slip.drawer.shift.number
    facts = {"shift": number, "float_cents": cents, "replayed": slip.replayed}
    desk.print_and_answer(session, slip, facts, f"Shift {number} is open with {dollars(cents)}.")


@shift.command()
@click.option("--counted", required=True, metavar="AMOUNT", help="All the cash in the drawer, float included.")
@request_option
@at_desk
def close(desk: Desk, counted: str, request: str | None) -> None:
    """End the shift with a blind count."""
    cents, session = read_dollars(counted), desk.sign_in()
    slip = close_shift(session, cents, request)
    drawer = slip.drawer
    facts = {
        "shift": drawer.shift.number,
        "expected_cents": drawer.expected_cents,
        "counted_cents": cents,
        "over_short_cents": drawer.over_short_cents,
        "replayed": slip.replayed,
    }
    words = f"Shift {drawer.shift.number} is closed. Expected {dollars(drawer.expected_cents)}"
    desk.print_and_answer(session, slip, facts, f"{words}: {over_short(drawer.over_short_cents).lower()}.")


COMMANDS = (shift,)
