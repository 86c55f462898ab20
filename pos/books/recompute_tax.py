"""Working each tax form's withholding out again, from its payee and the settings of that moment."""

from collections import Counter
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from db import models
from db.dated_rows import dated
from pos.counter.core.house import House
from pos.counter.tickets.customers import stored_customer
from pos.i18n import tr
from pos.money import dollars
from pos.records.taxes.tax import Customer
from pos.settings.house import Settings
from pos.settings.tax import OTHER_WAGER

_WITHHELD = f"""
    SELECT entry, withheld_cents FROM ending WHERE {dated("ending")} AND withheld_cents <> 0
    UNION ALL SELECT entry, withheld_cents FROM adjustment WHERE {dated("adjustment")} AND withheld_cents <> 0
"""


def rework_tax(house: House, day: str) -> Iterator[str]:
    store, on_forms, taken = house.store, Counter[int](), Counter[int]()
    for payee in store.matching(models.Customer, day=day):
        for form in store.matching(models.TaxWin, customer_id=payee.id):
            on_forms[form.entry] += form.withheld_cents
            for figure, worked, kept in _figures(house, form, stored_customer(payee)):
                if worked != kept:
                    yield tr(
                        "tax form {number}: its {figure} works out to {worked}, not {kept}",
                        number=form.id,
                        figure=figure,
                        worked=dollars(worked),
                        kept=dollars(kept),
                    )
    for entry, cents in store.run(_WITHHELD, day=day):
        taken[entry] += cents
    for entry in sorted({*on_forms, *taken}):
        if on_forms[entry] != taken[entry]:
            yield tr(
                "journal entry {entry}: {taken} was withheld, and its tax forms show {shown}",
                entry=entry,
                taken=dollars(taken[entry]),
                shown=dollars(on_forms[entry]),
            )


def _figures(house: House, form: models.TaxWin, payee: Customer) -> Iterator[tuple[str, int, int]]:
    """Each as the database names it, as worked out, and as kept."""
    store = house.store
    if not (detail := store.newest(models.TaxDetail, tax_win_id=form.id)):
        return  # from before format 3
    if tickets := store.matching(models.TaxTicket, tax_win_id=form.id):
        yield "win_cents", sum(each.win_cents for each in tickets), form.win_cents
        yield "wager_cents", sum(each.wager_cents for each in tickets), form.wager_cents
    settings = house.settings_as_of(form.entry)
    net = max(form.win_cents - form.wager_cents, 0)
    other_wager = settings.values.get(f"{form.game}.tax") == OTHER_WAGER
    # The player's other wins may have taken a smaller one over the limit.
    over = detail.always_withheld or (tickets and net > settings.cents("other_withhold_over"))
    federal = 0
    if payee.foreign:
        federal = 0 if payee.treaty else _share(form.win_cents, settings, "withhold_foreign_percent")
    elif other_wager and over:
        federal = _share(net, settings, "other_withhold_percent")
    elif not payee.tin:
        federal = _share(net, settings, "withhold_percent")
    state = 0 if payee.treaty else _share(net, settings, "withhold_state_percent")
    withheld = min(federal + state, detail.paying_cents)
    yield "withheld_cents", withheld, form.withheld_cents
    yield "state_cents", max(withheld - federal, 0), detail.state_cents


def _share(cents: int, settings: Settings, percent_key: str) -> int:
    return int((cents * Decimal(settings.values[percent_key]) / 100).to_integral_value(ROUND_HALF_UP))
