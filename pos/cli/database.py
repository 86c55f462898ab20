"""`move`, `join` and `station-role`: a house on PostgreSQL."""

import click

from pos.books import moving
from pos.cli.desk import Desk, at_desk

_UNRESTRICTED = "This computer's role could remove the guards. Give stations one from `moko station-role`."


def _answer(desk: Desk, joined: moving.Joined, words: str, **more: object) -> None:
    facts = {"home": str(desk.home), "casino": joined.casino, "database": joined.database}
    desk.answer(
        {**facts, "restricted": joined.restricted, **more}, words + f"\n{_UNRESTRICTED}" * (not joined.restricted)
    )


@click.command()
@click.argument("url")
@at_desk
def move(desk: Desk, url: str) -> None:
    """Move this home's house into an empty PostgreSQL database, audit it there, and retire the file."""
    session = desk.sign_in()
    with desk.progress("Auditing") as progress:
        moved = moving.move_house(session, url, progress)
    words = f"{moved.casino} is now on {moved.database}, and its audit is clean. The old file is retired."
    _answer(desk, moved, words, retired=session.house.store.name)


@click.command()
@click.argument("url")
@at_desk
def join(desk: Desk, url: str) -> None:
    """Point this home at a house on PostgreSQL."""
    joined = moving.join_house(desk.home, url)
    _answer(desk, joined, f"This computer has joined {joined.casino}. Give each drawer its own --station number.")


@click.command("station-role")
@click.argument("name")
@click.option("--existing", is_flag=True, help="The server's administrator has made the role. Set no password.")
@at_desk
def station_role(desk: Desk, name: str, existing: bool) -> None:
    """Make a database role that can read and add rows but change none. Its password is MOKO_NEW_PASSWORD."""
    session = desk.sign_in()
    moving.admit_stations(session, name, None if existing else desk.new_password())
    desk.answer({"role": name}, f"Stations can now `moko join` as {name}.")


COMMANDS = (move, join, station_role)
