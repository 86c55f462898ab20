"""`printer` and `no-sale`: this station's hardware."""

import click

from pos.cli.desk import Desk, at_desk
from pos.cli.options import NUMBER, read_pairs, reason_option
from pos.counter import unprinted
from pos.counter.devices import HOUSE, MAIN, Devices, change_devices, devices_at
from pos.counter.no_sales import no_sale
from pos.papers.press import PRINTER_NAMES, Press
from pos.papers.trial_page import TrialPage


@click.group(no_args_is_help=False)
def printer() -> None:
    """Set up and check this station's printers, drawer and scanner."""


def _show(desk: Desk, devices: Devices, changed: str = MAIN) -> None:
    values = devices.values
    facts = {"url": values[f"{changed}.url"], "width": int(values[f"{changed}.width"]), "settings": values}
    desk.answer(facts, "\n".join(f"{key} = {value}" for key, value in values.items()))


@printer.command("set")
@click.argument("url")
@click.option("--width", metavar="DOTS", help="384, 512 or 576.")
@click.option("--house-copies", is_flag=True, help="Set the second printer. An empty URL removes it.")
@at_desk
def set_(desk: Desk, url: str, width: str | None, house_copies: bool) -> None:
    """Choose the printer: screen:, network://HOST:PORT, serial:PORT, usb:VENDOR:PRODUCT, device:PATH or system:NAME."""
    which = HOUSE if house_copies else MAIN
    typed = {f"{which}.url": url} | ({} if width is None else {f"{which}.width": width})
    _show(desk, change_devices(desk.sign_in(), typed), which)


@printer.command()
@click.argument("changes", metavar="[KEY=VALUE]...", nargs=-1)
@at_desk
def settings(desk: Desk, changes: tuple[str, ...]) -> None:
    """Show this station's settings, after making any changes."""
    typed, session = read_pairs(changes, "printer.qr=native"), desk.sign_in()
    _show(desk, change_devices(session, typed) if typed else devices_at(session))


@printer.command()
@at_desk
def status(desk: Desk) -> None:
    """Ask each printer how it is."""
    found = Press(desk.sign_in()).statuses()
    words = "\n".join(f"{PRINTER_NAMES[name]} {state.words}." for name, state in found.items())
    house = found[HOUSE].condition if HOUSE in found else None
    desk.answer({"status": found[MAIN].condition, "house_status": house, "message": words}, words)


@printer.command()
@at_desk
def test(desk: Desk) -> None:
    """Print a test page."""
    session = desk.sign_in()
    page = TrialPage(session.house.settings(), session.station)
    desk.print_and_answer(session, page, {"code": page.code}, f"The test page's QR code should scan as {page.code}.")


@printer.command()
@at_desk
def waiting(desk: Desk) -> None:
    """List the paper that did not print, or may not have."""
    papers = unprinted.list_unprinted(desk.sign_in())
    facts = [
        {"job": p.job, "kind": p.kind, "ticket": p.ticket, "printed": p.printed, "trouble": p.trouble} for p in papers
    ]
    words = "\n".join(f"Job {paper.job}: {paper.name}. {paper.trouble}" for paper in papers)
    desk.answer({"waiting": facts}, words or "No paper is waiting.")


@printer.command()
@click.argument("job", type=NUMBER)
@at_desk
def copy(desk: Desk, job: int) -> None:
    """Print a waiting slip or house copy. A ticket takes `moko reprint`."""
    session = desk.sign_in()
    desk.print_and_answer(session, unprinted.print_copy(session, job), {"job": job}, f"Job {job} is sent again.")


@printer.command()
@click.argument("job", type=NUMBER)
@at_desk
def seen(desk: Desk, job: int) -> None:
    """Record that waiting paper did come out."""
    unprinted.confirm_printed(desk.sign_in(), job)
    desk.answer({"job": job}, f"Job {job} is recorded as printed.")


@click.command("no-sale")
@reason_option
@at_desk
def open_drawer(desk: Desk, reason: str) -> None:
    """Open the drawer, and log why."""
    session = desk.sign_in()
    desk.print_and_answer(session, no_sale(session, reason), {}, "The no-sale is logged.")


COMMANDS = (printer, open_drawer)
