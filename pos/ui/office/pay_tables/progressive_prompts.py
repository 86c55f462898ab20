"""A manager's prompts for progressives: the list, setting one up, adjusting it and retiring it."""

from functools import partial

from pos.api.progressives import AddProgressive, AdjustProgressive, ListProgressives, RetireProgressive
from pos.drafts.request_id import new_request_id
from pos.errors import Refusal
from pos.games.pay_table import STANDARD
from pos.games.progressive import Progressive, all_the_spots, read_percent
from pos.games.rules import Rules
from pos.i18n import sentences, tr, trc
from pos.money import dollars, read_dollars
from pos.papers.meter_text import odds_words, standing_words
from pos.records.games import HousePayTable, pay_table_named
from pos.records.meters import Meter
from pos.typed_text import read_number, read_reason
from pos.ui.runtime.station import Station
from pos.ui.widgets.choice import Choice
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import Placed, alt_digit, button_grid, field, filled, label, row
from pos.ui.widgets.prompt import ClosingButton, menu_prompt


def show_progressives(station: Station, rules: Rules, rate: HousePayTable | None) -> None:
    """A new one goes on `rate`, the pay table in force that is open."""

    def listed(meters: tuple[Meter, ...]) -> None:
        body: list[Placed] = [
            ClosingButton(
                f"{each.title}  ·  {dollars(each.cents)}", partial(_show_meter, station, each, meters), alt_digit(n)
            )
            for n, each in enumerate(meters, 1)
        ]
        if rate and rate.name != STANDARD:
            words = tr("New progressive on {name}", name=rate.name)
            body.append(ClosingButton(words, partial(_ask_terms, station, rules, rate), "F5"))
        else:
            body.append(label(tr("To start one, put a special rate on sale, open it, and come back here."), wrap=True))
        station.ask(menu_prompt(tr("Progressives"), *body))

    station.do(ListProgressives(), listed)


def _ask_terms(station: Station, rules: Rules, rate: HousePayTable) -> None:
    counts = rate.pay_table.spot_counts
    spots = filled(tr("Spots"), "" if counts[1:] else str(counts[0]))
    catch, cap = field(tr("Catch"), tr("All the spots")), field(trc("meter", "Cap"), tr("no cap"))
    price, seed, share = (field(trc("meter", "Price")), field(trc("meter", "Seed")), field(tr("Percent to the meter")))
    waiting = tr("Fill in the terms to see its return and its break-even meter.")
    odds = label(waiting, "strong", wrap=True)

    def read_terms() -> Progressive:
        count = read_number(spots.text(), tr("Spots"))
        won_on = read_number(catch.text(), tr("Catch")) if catch.text().strip() else all_the_spots(rules, count)
        figures = (read_dollars(price.text()), read_dollars(seed.text()), read_percent(share.text()))
        most = read_dollars(cap.text()) if cap.text().strip() else 0
        terms = Progressive(rules, rate.name, count, won_on, *figures, most)
        terms.check(rate.pay_table)
        station.state.settings.check_price(rules, terms.price_cents)
        rate.terms.check_wager(rate.name, terms.sample_play)
        return terms

    def show_odds() -> None:
        try:
            terms = read_terms()
        except Refusal:
            odds.setText(waiting)
        else:
            odds.setText(odds_words(Meter(0, terms, terms.seed_cents), rate.pay_table, for_the_house=True))

    for entry in (spots, catch, price, seed, share, cap):
        entry.textChanged.connect(show_odds)
    station.ask(
        form_prompt(
            tr("New progressive on {name}", name=rate.name),
            "",
            tr("Put on sale"),
            lambda: station.do(AddProgressive(read_terms()), partial(_tell, station)),
            [[spots, catch, price], [seed, share, cap]],
            odds,
        )
    )


def _show_meter(station: Station, meter: Meter, meters: tuple[Meter, ...]) -> None:
    terms = meter.terms
    body: list[Placed] = [label(standing_words(meter), "strong", wrap=True)]
    actions = [ClosingButton(tr("Adjust the meter"), partial(_ask_to_adjust, station, meter), "F6", look="")]
    if meter.on_sale:
        rate = pay_table_named(station.state.games[terms.rules.key].pay_tables, terms.pay_table_name)
        seed_and_cap = tr(
            "Seed: {seed}. Cap: {cap}.",
            seed=dollars(terms.seed_cents),
            cap=dollars(terms.cap_cents) if terms.cap_cents else tr("no cap"),
        )
        body.append(label(sentences(seed_and_cap, odds_words(meter, rate.pay_table, for_the_house=True)), wrap=True))
        retire = partial(_ask_for_heir, station, meter, [each for each in meters if each.on_sale and each != meter])
        actions.append(ClosingButton(tr("Retire it"), retire, "F7", look=""))
    station.ask(menu_prompt(meter.title, *body, row(*actions)))


def _ask_to_adjust(station: Station, meter: Meter) -> None:
    sign = Choice(tr("Adjust the meter"), {1: trc("meter", "Raise"), -1: trc("meter", "Lower")}, ("F6", "F7"))
    amount, reason, request_id = field(tr("Amount")), field(tr("Reason")), new_request_id()

    def confirm() -> None:
        cents, why = sign.value * read_dollars(amount.text()), read_reason(reason.text())
        station.do(AdjustProgressive(meter.id, cents, why, request_id), partial(_tell, station))

    lines = [[amount, reason]]
    station.ask(form_prompt(meter.title, standing_words(meter), tr("Record it"), confirm, lines, sign, look="money"))


def _ask_for_heir(station: Station, meter: Meter, others: list[Meter]) -> None:
    if others[1:]:
        buttons = [
            ClosingButton(each.title, partial(_ask_to_retire, station, meter, each), alt_digit(n))
            for n, each in enumerate(others, 1)
        ]
        station.ask(menu_prompt(tr("Which meter gets its growth?"), button_grid(buttons, 1)))
    else:
        _ask_to_retire(station, meter, others[0] if others else None)


def _ask_to_retire(station: Station, meter: Meter, heir: Meter | None) -> None:
    reason = field(tr("Reason"))

    def confirm() -> None:
        request = RetireProgressive(meter.id, read_reason(reason.text()), heir.id if heir else None)
        station.do(request, partial(_tell, station))

    words = (
        tr("Its sale stops now. Once its tickets have played, its growth moves to {meter}.", meter=heir.title)
        if heir
        else tr("Its sale stops now. Its growth stays a liability until another meter is started.")
    )
    title = tr("Retire {meter}?", meter=meter.title)
    station.ask(form_prompt(title, words, tr("Retire it"), confirm, [[reason]], look="grave"))


def _tell(station: Station, meter: Meter) -> None:
    station.say(tr("{meter}. {change}", meter=meter.title, change=standing_words(meter)))
