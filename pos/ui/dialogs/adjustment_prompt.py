"""Making an adjustment."""

from pos.api.selling import Adjust
from pos.drafts.request_id import new_request_id
from pos.i18n import sentences, tr
from pos.money import plain_dollars, read_dollars
from pos.records.receipts import KINDS, Adjustment, adjustment_label
from pos.records.verdicts import Verdict
from pos.typed_text import read_number, read_reason
from pos.ui.dialogs.questions import ask_if_amount_unusual
from pos.ui.runtime.station import Station
from pos.ui.widgets.choice import Choice
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import field, filled


def ask_to_adjust(station: Station, verdict: Verdict | None = None) -> None:
    """For a ticket that a corrected draw left unsettled, it starts filled in."""
    owed, request_id = verdict.unsettled_cents if verdict else 0, new_request_id()
    kind, reason = Choice(tr("Kind"), {each: adjustment_label(each) for each in KINDS}), field(tr("Reason"))
    kind.choose("underpayment" if owed > 0 else "recovery" if owed else "goodwill")
    amount = filled(tr("Amount"), plain_dollars(abs(owed)) if owed else "")
    ticket = filled(tr("Ticket, if any"), str(verdict.ticket.number) if verdict else "")

    def confirm() -> None:
        number = read_number(ticket.text(), tr("Ticket number")) if ticket.text().strip() else None
        cents, why = read_dollars(amount.text()), read_reason(reason.text())
        request = Adjust(kind.value, cents, why, number, request_id=request_id)
        commit_adjustment(station, request)

    words = tr("A recovery or an unrecorded sale puts cash into this drawer. The other kinds pay cash out.")
    station.ask(
        form_prompt(
            tr("An adjustment"), words, tr("Record it"), confirm, [[kind], [amount, ticket], [reason]], look="money"
        )
    )


def commit_adjustment(station: Station, request: Adjust) -> None:
    def made(done: Adjustment) -> None:
        recorded = tr("Adjustment {number} is recorded.", number=done.number)
        words = sentences(recorded, done.instruction, tr("Sign its slip."), done.alert)
        station.say(words, "wait" if done.alert else "good")

    ask_if_amount_unusual(station, request.cents, lambda: station.commit(request, made))
