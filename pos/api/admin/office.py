"""Requests that are for the web office. `pos/server/office_host.py` lists all that it may send."""

from pos.api.request import Caller, Request, local_only, query
from pos.records.entry import SignedIn
from pos.records.people import READ_BOOKS
from printing.sheet import Sheet


@local_only
@query("host.entry:sign_in_to_office", None, Caller.ANYBODY)
class SignInToOffice(Request[SignedIn], frozen=True):
    """A wrong password is not recorded, so it locks nobody out of the counter. The server limits the guesses."""

    name: str
    password: str


@query("reports.glance:glance", READ_BOOKS)
class ReadGlance(Request[Sheet], frozen=True):
    """Today's write and hold, and the drawers, stations, printers and meters as they stand."""
