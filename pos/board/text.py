"""What a board says, in the words that the page and the window both show."""

from dataclasses import dataclass

from pos.board.prize_list import PrizeList, prize_list, wager_choices
from pos.games.rules import Cell, Rules, number_of
from pos.i18n import reading_as, tr, trc
from pos.money import dollars
from pos.papers.meter_text import celebration_words, offer_words
from pos.records.games import Countdown
from pos.records.players.board import CANCELLED, CLOSED, BoardGame, BoardState, PostedGame
from pos.settings.house import Settings

STALE_SECONDS = 3
_METERS_ACROSS = 2


@dataclass(frozen=True)
class GameText:
    key: str
    title: str
    number: int  # of the game on the card; 0 before the first
    heading: str
    call: str
    calling: bool
    lit: tuple[Cell, ...]  # in the order called
    spoken: tuple[str, ...]  # the caller's words for each ball, while the game is being called
    on_sale: bool
    selling: int
    countdown: Countdown | None
    recent: tuple[tuple[str, str], ...]  # a game's name, and its result
    prizes: PrizeList
    wagers: tuple[tuple[int, str], ...]  # for a phone to choose from; 0 is what every board shows
    earlier_pay_table: str  # a notice, if tickets in play are on one
    selling_words: str  # above the countdown, as are the next two
    closing_words: str
    last_call_words: str
    drawing_words: str  # the game's link, while its balls are called
    stalled_words: str  # a notice, if its draw stalls
    delayed_words: str  # the game's link then
    line: tuple[str, str]  # its name and its balls so far, for under another game's card
    meters: tuple[tuple[tuple[str, str], ...], ...]  # in pages: each progressive's amount, and how it is won
    celebration: str  # of a progressive's hit, until the next game closes


@dataclass(frozen=True)
class Labels:
    title: str
    connecting: str
    stale: str
    practice: str
    catch: str
    on_sale: str
    not_on_sale: str
    voice_on: str
    voice_off: str
    jump: str
    wager: str
    results: str
    hot_and_cold: str


@dataclass(frozen=True)
class BoardText:
    casino: str
    practice: bool
    games: tuple[GameText, ...]
    language: str
    labels: Labels


def board_text(state: BoardState, language: str = "") -> BoardText:
    """In that language, or else the house's."""
    settings = state.settings
    with reading_as(reader := settings.reader(language)):
        games = (_game_text(game, settings) for game in state.games)
        return BoardText(settings.casino, settings.practice, tuple(games), reader.language, board_labels())


def board_labels() -> Labels:
    return Labels(
        title=tr("Keno board"),
        connecting=tr("NOT LIVE  ·  Connecting…"),
        stale=tr("NOT LIVE  ·  This may be out of date  ·  Reconnecting…"),
        practice=tr("PRACTICE  ·  Nothing here is real money"),
        catch=tr("Catch"),
        on_sale=tr("On sale"),
        not_on_sale=tr("Not on sale"),
        voice_on=tr("Voice on"),
        voice_off=tr("Voice off"),
        jump=tr("Jump to"),
        wager=tr("Wager"),
        results=tr("Past results"),
        hot_and_cold=tr("Hot and cold"),
    )


def _game_text(game: BoardGame, settings: Settings) -> GameText:
    rules, latest = game.rules, game.posted[0] if game.posted else None
    number = latest.number if latest else 0
    meters = tuple((dollars(meter.cents), offer_words(meter)) for meter in game.meters)
    return GameText(
        key=rules.key,
        title=rules.title,
        number=number,
        heading=tr("Game {number}", number=latest.number) if latest else "",
        call=_call(rules, latest) if latest else tr("No game drawn yet"),
        calling=bool(latest and latest.state == CLOSED),
        lit=rules.lit_cells(latest.balls) if latest else (),
        spoken=tuple(map(rules.announce, latest.balls)) if latest and latest.state == CLOSED else (),
        on_sale=rules in settings.games_on_sale,
        selling=game.open_number,
        countdown=game.countdown,
        recent=tuple((_name(past), _result(rules, past)) for past in game.posted[1:]),
        prizes=prize_list(game, settings),
        wagers=wager_choices(game, settings),
        earlier_pay_table=tr("Some tickets in play were sold on an earlier pay table, and keep its prizes.")
        if game.earlier_pay_table
        else "",
        selling_words=tr("Game {number}", number=game.open_number),
        closing_words=tr("Game {number} closes in", number=game.open_number),
        last_call_words=tr("LAST CALL, game {number}", number=game.open_number),
        drawing_words=tr("{game} drawing", game=rules.title),
        stalled_words=tr(
            "{game} game {number} is delayed. Keep your ticket: it is still good.", game=rules.title, number=number
        ),
        delayed_words=tr("{game} delayed", game=rules.title),
        line=(f"{rules.title} {number}", _line(rules, latest) if latest else ""),
        meters=tuple(meters[start : start + _METERS_ACROSS] for start in range(0, len(meters), _METERS_ACROSS)),
        celebration="\n".join(
            celebration_words(won) for won in game.meter_wins if latest and won.number == latest.number
        ),
    )


def no_balls_words(state: str) -> str:
    return {CLOSED: tr("No more tickets"), CANCELLED: tr("Canceled: wagers are refunded")}.get(
        state, tr("See a writer")
    )


def _name(posting: PostedGame) -> str:
    if posting.corrected:
        return tr("Game {number}, corrected", number=posting.number)
    return tr("Game {number}", number=posting.number)


def _line(rules: Rules, posting: PostedGame) -> str:
    if posting.state == CLOSED and posting.balls and rules.balls_are_cells:
        return " ".join(posting.balls)
    result = _result(rules, posting)
    return tr("Corrected: {result}", result=result) if posting.corrected else result


def _call(rules: Rules, posting: PostedGame) -> str:
    if not posting.balls:
        return no_balls_words(posting.state)
    if rules.balls_in_draw == 1:
        call = rules.announce(posting.balls[0])
        return tr("Corrected: {result}", result=call) if posting.corrected else call
    if posting.state == CLOSED:
        progress = trc("balls called", "{called} of {total}", called=len(posting.balls), total=rules.balls_in_draw)
        return f"{rules.announce(posting.balls[-1])}  ·  {progress}"
    return tr("Corrected result") if posting.corrected else tr("Final result")


def _result(rules: Rules, posting: PostedGame) -> str:
    if not posting.balls:
        return no_balls_words(posting.state)
    if not rules.balls_are_cells:
        return rules.announce(posting.balls[0])
    between = "\u00a0" if rules.card.panels[1:] else " "  # a column stays on one line
    panels = (
        [*filter(None, [panel.letter]), *(str(number_of(cell)) for cell in panel.cells if cell in posting.balls)]
        for panel in rules.card.panels
    )
    return "   ".join(map(between.join, panels))
