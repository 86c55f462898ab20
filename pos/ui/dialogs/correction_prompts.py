"""Correcting a mistyped opening bank, fill or drop, and a day that a wrong clock dated."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from pos.api.admin.books import CorrectDates, ListWrongDays
from pos.api.cash import CorrectCash, ListCashFigures
from pos.api.client import Extras
from pos.drafts.request_id import new_request_id
from pos.i18n import sentences, tr, trn
from pos.i18n.dates import show_date
from pos.money import dollars, read_dollars
from pos.records.office.books import WrongDay
from pos.records.shifts import CashFigure, CorrectionSlip, read_cage_cashier
from pos.typed_text import read_day, read_reason
from pos.ui.dialogs.questions import ask_if_amount_unusual
from pos.ui.runtime.station import Station
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import Button, alt_digit, button_grid, field, filled
from pos.ui.widgets.prompt import menu_prompt


def ask_to_correct_cash(station: Station) -> None:
    def choose(figures: Sequence[CashFigure]) -> None:
        buttons = [
            Button(
                tr("Shift {shift}, {name}: {amount}", shift=each.shift, name=each.name, amount=dollars(each.cents)),
                partial(_ask_right_amount, station, each),
                alt_digit(place),
                "answer",
            )
            for place, each in enumerate(figures, 1)
        ]
        if len(buttons) > 1:
            station.ask(menu_prompt(tr("Which amount was mistyped?"), button_grid(buttons, 2)))
        elif buttons:
            _ask_right_amount(station, figures[0])
        else:
            station.say(tr("There is no opening bank, fill or drop to correct on a day that is still open."), "bad")

    station.do(ListCashFigures(), choose)


def _ask_right_amount(station: Station, figure: CashFigure) -> None:
    amount, reason, request_id = field(tr("Right amount")), field(tr("Reason")), new_request_id()
    cage = filled(tr("Cage cashier"), station.cage_cashier)

    def corrected(slip: CorrectionSlip) -> None:
        station.say(tr("{correction}. Sign the correction slip.", correction=slip.line))

    def confirm() -> None:
        cents, why, name = read_dollars(amount.text()), read_reason(reason.text()), read_cage_cashier(cage.text())
        request = CorrectCash(cents, why, figure.shift, figure.slip, request_id)
        extras = Extras(cage_cashier=name)
        ask_if_amount_unusual(station, cents, lambda: station.commit(request, corrected, extras=extras))

    title = tr("Correct shift {shift}: {name}", shift=figure.shift, name=figure.name)
    words = tr(
        "It is recorded as {amount}. No cash moves, and both amounts stay on record.", amount=dollars(figure.cents)
    )
    station.ask(form_prompt(title, words, tr("Correct it"), confirm, [[amount, cage], [reason]], look="money"))


def ask_to_correct_dates(station: Station) -> None:
    def corrected(moved: Sequence[WrongDay]) -> None:
        station.say(sentences(*(each.words for each in moved)))

    def ask(ahead: Sequence[WrongDay]) -> None:
        other, reason = field(tr("Wrong date"), show_date(date(2020, 1, 31))), field(tr("Reason"))
        right = {
            each.day: filled(
                trn(
                    "Right date for {day} ({count} shift)",
                    "Right date for {day} ({count} shifts)",
                    each.shifts,
                    day=each.day,
                ),
                show_date(each.right_day),
            )
            for each in ahead
        }
        other_right = filled(tr("Right date"), show_date(station.state.today))

        def confirm() -> None:
            typed = right or {read_day(other.text()): other_right}
            chosen = {day: read_day(entry.text()) for day, entry in typed.items()}
            station.do(CorrectDates(read_reason(reason.text()), chosen), corrected)

        found = (
            tr("These days have not come yet.") if ahead else tr("No day is dated ahead, but an open day can be moved.")
        )
        words = sentences(
            found, tr("Make sure that the clock is right now. Shifts, tickets and draws move with their day.")
        )
        lines = [[entry] for entry in right.values()] or [[other, other_right]]
        station.ask(
            form_prompt(tr("Correct a wrong date"), words, tr("Correct it"), confirm, [*lines, [reason]], look="grave")
        )

    station.do(ListWrongDays(), ask)
