"""`blank` and `read`: paper for players to mark, and reading a picture of it."""

from pathlib import Path

import click

from pos.api.entry import FindHouse
from pos.cli.context import CliContext, with_context
from pos.cli.options import FILE, game_argument
from pos.games.rules import Rules
from pos.i18n import tr
from pos.money import dollars
from pos.papers.blanks import PAPER_SIZES, PER_PAGE, save_blanks
from pos.scanning.picture import open_picture
from pos.scanning.reading import read_blank, require_camera_extra, written
from pos.settings.house import Settings


def _settings(context: CliContext) -> Settings:
    """The house's or, where there is none, the defaults."""
    house = context.call(FindHouse())
    return house.settings if house else Settings.stored(0, False, "{}")


@click.command()
@game_argument
@click.option("--pdf", required=True, type=FILE)
@click.option("--per-page", type=click.Choice(PER_PAGE), default=PER_PAGE[0], show_default=True)
@click.option("--paper", type=click.Choice(PAPER_SIZES, case_sensitive=False), default="letter", show_default=True)
@with_context
def blank(context: CliContext, rules: Rules, pdf: Path, per_page: int, paper: str) -> None:
    """Save blanks for players to mark, with the house's name and wagers."""
    saved = save_blanks(_settings(context), rules, pdf.absolute(), paper, per_page)
    context.answer({"pdf": str(saved), "per_page": per_page, "paper": paper}, tr("Saved {file}", file=pdf))


@click.command()
@click.argument("image", type=Path)
@with_context
def read(context: CliContext, image: Path) -> None:
    """Read the marks in a picture of a blank. It sells nothing."""
    require_camera_extra()
    reading = read_blank(open_picture(image))
    rules, marks = reading.rules, written(reading.rules, reading.marked)
    wager, doubt = reading.wager(_settings(context).wagers(rules).keys_cents)
    marked = marks or tr("no marks")
    lines = [
        tr("{game}: {marks}, for {wager}", game=rules.title, marks=marked, wager=dollars(wager))
        if wager
        else f"{rules.title}: {marked}",
        (tr("Doubtful: {marks}", marks=" ".join(reading.doubtful)) if reading.doubtful else ""),
        doubt,
    ]
    facts = {"game": rules.key, "marks": marks, "doubtful": reading.doubtful}
    context.answer({**facts, "wager_cents": wager, "wager_doubtful": bool(doubt)}, "\n".join(filter(None, lines)))


COMMANDS = (blank, read)
