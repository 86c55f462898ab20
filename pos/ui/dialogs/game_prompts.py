"""Printing a game's result, and canceling a game."""

from pos.api.games import CancelGame, FindResult
from pos.games.rules import Rules
from pos.i18n import tr, translatable
from pos.money import dollars
from pos.records.games import PostedResult, Result
from pos.typed_text import read_number
from pos.ui.dialogs.questions import reason_prompt
from pos.ui.runtime.station import Station
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.game_tabs import GameTabs
from pos.ui.widgets.parts import field

_CANCEL_REASONS = (
    translatable("The blower failed"),
    translatable("A ball was missing"),
    translatable("Closed by mistake"),
)


def ask_for_result(station: Station, rules: Rules | None = None) -> None:
    games, number = GameTabs(), field(tr("Game number"), tr("Empty for the latest"))
    games.choose(rules or games.rules)

    def printed(posted: PostedResult) -> None:
        station.say(
            tr(
                "The result of {game} game {number} has gone to the printer.",
                game=posted.result.rules.title,
                number=posted.result.number,
            )
        )

    def find() -> None:
        wanted = read_number(number.text(), tr("Game number")) if number.text().strip() else None
        station.commit(FindResult(games.rules, wanted), printed)

    station.ask(form_prompt(tr("Print a game's result"), "", tr("Print it"), find, [[games], [number]]))


def ask_to_cancel(station: Station, rules: Rules) -> None:
    game = station.state.games[rules.key]
    number = game.closed.number if game.closed else game.open_number

    def canceled(result: Result) -> None:
        station.say(
            tr(
                "{title} game {number} is canceled. Players are owed {refunds}.",
                title=rules.title,
                number=number,
                refunds=dollars(result.refunds_cents),
            ),
            "wait",
        )

    def cancel(reason: str) -> None:
        station.do(CancelGame(rules, reason, number), canceled)

    words = tr("It will never be drawn. Each ticket's wager on it is refunded at the pay window.")
    station.ask(
        reason_prompt(
            tr("Cancel {title} game {number}?", title=rules.title, number=number),
            words,
            tr("Cancel the game"),
            _CANCEL_REASONS,
            cancel,
            "grave",
            tr("Back"),
        )
    )
