"""Adding a bet's column to the pay table being edited, or removing one."""

from collections.abc import Callable, Sequence
from functools import partial

from pos.errors import BadInput, ErrorCode
from pos.games.rules import Rules
from pos.i18n import tr
from pos.money import dollars, read_dollars
from pos.papers.play_text import spots_title
from pos.ui.office.pay_tables.typed_prizes import Typed, add_column, remove_column, typed_bets
from pos.ui.widgets.choice import Choice
from pos.ui.widgets.keypads import Keypad
from pos.ui.widgets.parts import RIGHT, STRETCH, button_grid, captioned, column, field, row
from pos.ui.widgets.prompt import ClosingButton, Prompt


def bet_columns_prompt(rules: Rules, typed: Typed, spots: int, changed: Callable[[], object]) -> Prompt:
    """The change is made in `typed` itself."""
    scope: Choice[Sequence[int]] = Choice(
        tr("Columns to change"),
        {rules.spot_counts: tr("Whole pay table"), (spots,): spots_title(rules, spots)},
        ("F5", "F6"),
    )
    entry, bets = field(tr("New column's bet"), look="amount"), typed_bets(typed, spots)
    entry.setAlignment(RIGHT)

    def add() -> None:
        bet = read_dollars(entry.text(), ErrorCode.BAD_WAGER)
        if not bet:
            raise BadInput(ErrorCode.BAD_WAGER, tr("A wager must be more than $0.00."))
        if all(bet in typed_bets(typed, each) for each in scope.value):
            raise BadInput(
                ErrorCode.BAD_WAGER, tr("There is a column for {bet} already. Enter another bet.", bet=dollars(bet))
            )
        add_column(typed, scope.value, bet)
        changed()

    def remove(bet: int) -> None:
        remove_column(typed, scope.value, bet)
        changed()

    removals = [
        ClosingButton(tr("Remove {bet}", bet=dollars(bet)), partial(remove, bet), look="")
        for bet in bets
        if len(bets) > 1
    ]
    words = tr("A new column starts with what its bet wins now. To change a column's bet, add one and remove the old.")
    choices = column(captioned(entry), scope, button_grid(removals, 2), STRETCH)
    prompt = Prompt(tr("Bet columns"), words, tr("Add column"), add, row((choices, 3), (Keypad(entry), 2)))
    entry.returnPressed.connect(prompt.accept)
    return prompt
