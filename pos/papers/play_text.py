"""A play and its win in words, the same on the screen and on paper."""

from collections.abc import Iterator
from math import floor

from pos.games.play import Play
from pos.games.rules import Marks, Rules
from pos.i18n import one_of, sentences, tr, trc, trn
from pos.money import dollars, fine_dollars
from pos.records.games import Result
from pos.records.tickets import Ticket
from pos.records.verdicts import PlayedGame

_LONGEST_BRIEF_MARKS = 44  # fifteen numbers


def play_summary(play: Play) -> str:
    """`3 spots`, or `3 spots, 9 ways`."""
    ways = sum(play.ways.values())
    spots = play.rules.spots_label(play.spots)
    if ways <= 1 and not play.groups:
        return spots
    if play.bet.split:
        return tr("{spots}, split in {groups}", spots=spots, groups=ways)
    return trn("{spots}, {count} way", "{spots}, {count} ways", ways, spots=spots)


def area_label(name: str) -> str:
    """What people call a part of the keno card. The name is what is stored and typed."""
    return {
        "top": trc("area", "Top"),
        "bottom": trc("area", "Bottom"),
        "left": trc("area", "Left"),
        "right": trc("area", "Right"),
        "edge": trc("area", "Edge"),
    }[name]


def shown_marks(rules: Rules, marks: Marks) -> str:
    """As they are typed, except that a part of the card is named in the reader's language."""
    groups = rules.write_marks(marks).split(" / ")
    return " / ".join(area_label(group).lower() if group in rules.areas else group for group in groups)


def brief_marks(play: Play) -> str:
    """For a line in a list: the marks themselves or, when they are too many, `80 spots, 190 ways`."""
    marks = shown_marks(play.rules, play.marks)
    return marks if len(marks) <= _LONGEST_BRIEF_MARKS else play_summary(play)


def spots_title(rules: Rules, spots: int) -> str:
    """`8 spots`, or `Edge` for a count that is sold by name."""
    names = [area_label(name) for name, cells in rules.areas.items() if len(cells) == spots]
    return one_of(names).capitalize() if names else rules.spots_label(spots)


def win_working(ticket: Ticket, won: PlayedGame) -> Iterator[tuple[str, int]]:
    """Lines such as `2 × 6 of 8 at $0.50`, whose cents add up to one game's win."""
    if ticket.meter and won.meter_winners:
        catch = ticket.play.caught(won.balls)
        alone = tr("Progressive, {catch}", catch=catch)
        shared = tr("Progressive, {catch}, shared by {count}", catch=catch, count=won.meter_winners)
        yield shared if won.meter_winners > 1 else alone, won.win_cents
        return
    play, shown_cents = ticket.play, 0
    for prize in play.prizes(ticket.pay_table, won.balls):
        ways = f"{prize.ways:,} × " if sum(play.ways.values()) > 1 else ""
        shown_cents += floor(prize.cents)
        caught = tr(
            "{catch} of {spots} at {wager}", catch=prize.catch, spots=prize.spots, wager=fine_dollars(prize.wager_cents)
        )
        if higher := ticket.pay_table.capped_by(prize.spots, prize.catch, play.column_bets[prize.spots]):
            caught = tr("{caught}, cut to the prize for {bet}", caught=caught, bet=dollars(higher))
        yield ways + caught, floor(prize.cents)
    if won.graded_cents > shown_cents:
        yield tr("Fractions of a cent, added up"), won.graded_cents - shown_cents
    if (cut := max(won.graded_cents, shown_cents) - won.win_cents) > 0:
        yield tr("Reduced by the aggregate limit"), -cut


def announcement(result: Result) -> str:
    """Its holder may be away for many games yet, so the caller says it aloud. Empty if there is no such win."""
    return sentences(
        *(
            tr("Announce: multi-game ticket {number} wins {amount}.", number=ticket, amount=dollars(cents))
            for ticket, cents in result.large_running
        )
    )
