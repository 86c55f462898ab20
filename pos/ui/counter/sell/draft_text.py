"""The ticket being written, in words: one line for the writer, and a view for the customer."""

from pos.drafts.draft import Draft
from pos.errors import ErrorCode, Refusal
from pos.games.pay_table import STANDARD
from pos.i18n import tr, trn
from pos.money import dollars
from pos.papers.meter_text import meter_words
from pos.papers.play_text import play_summary
from pos.records.games import pay_table_named
from pos.records.station import GameState
from pos.records.tickets import NewTicket
from pos.ui.displays.customer_display import CustomerView

_BETWEEN = "  ·  "


def summary_line(draft: Draft, checked: NewTicket | Refusal | None, game: GameState) -> tuple[str, str]:
    """With its look."""
    special = [draft.pay_table_name] if draft.pay_table_name != STANDARD else []
    if draft.picture:
        special.append(tr("Blank"))
    if isinstance(checked, Refusal):
        # Half a mark is no mistake yet, nor are groups that await their rates.
        waiting = draft.awaits_rates if checked.code == ErrorCode.BAD_WAGER else draft.half_typed
        return checked.message, "muted" if waiting else "wrong"
    if checked is None:
        is_open = tr("{game} game {number} is open.", game=draft.rules.title, number=game.open_number)
        return _BETWEEN.join([is_open, *special]), "muted"
    sold = pay_table_named(game.pay_tables, checked.pay_table_name)
    top, meter = checked.play.top_prize_cents(sold.shown_for(checked.play)), sold.meter_for(checked.play)
    # A progressive's prize is outside the limit.
    outside = meter and top == max(meter.cents, meter.terms.odds(sold.pay_table).table_prize_cents)
    if top > (limit := game.limit.aggregate_cents) and not outside:
        warning = tr(
            "Tell the player: top prize {top} is over the {limit} limit.", top=dollars(top), limit=dollars(limit)
        )
        return warning, "caution"
    price = dollars(checked.play.price_cents) + (f" × {checked.games:,}" if checked.games > 1 else "")
    return _BETWEEN.join(
        [*special, play_summary(checked.play), price, tr("top prize {top}", top=dollars(top))]
    ), "strong"


def view_for_customer(draft: Draft, checked: NewTicket | Refusal, game: GameState) -> CustomerView:
    number = draft.game_number or game.open_number
    headline: list[str] = [tr("{game} game {number}", game=draft.rules.title, number=number)]
    words: list[str] = [tr("Check your numbers")]
    if isinstance(checked, NewTicket):
        headline.append(dollars(checked.price_cents))
        words = [*([checked.pay_table_name] if checked.pay_table_name != STANDARD else []), play_summary(checked.play)]
        if meter := pay_table_named(game.pay_tables, checked.pay_table_name).meter_for(checked.play):
            words.append(meter_words(meter))
        if checked.games > 1:
            price = dollars(checked.play.price_cents)
            words.append(trn("{count} game at {price}", "{count} games at {price}", checked.games, price=price))
    groups = draft.lettered_groups
    return CustomerView(_BETWEEN.join(headline), _BETWEEN.join(words), "dull", draft.rules.card, draft.cells, groups)
