"""The players' brochure: a game's rules, its prizes at the usual wagers, and its limit."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from pos.games.rules import Rules
from pos.i18n import reading_as, sentences, tr, trc, trn
from pos.money import dollars
from pos.papers.language import paper_reader
from pos.papers.letterhead import practice_stamp
from pos.papers.meter_text import rules_words
from pos.papers.play_text import spots_title
from pos.papers.prizes import meter_rows, prize, prize_rows, stated_wagers, wagers_from_least
from pos.papers.saving import save_file
from pos.records.games import HousePayTable
from pos.settings.house import Settings
from pos.wording import one_in
from printing.sheet import TextTable

_MOST_WAGERS_ACROSS = 5


def save_brochure(
    settings: Settings, pay_tables: tuple[HousePayTable, ...], rules: Rules, today: date, path: Path
) -> Path:
    with reading_as(paper_reader(settings)):
        content = _brochure(settings, pay_tables, rules, today)
    return save_file(content, path, "pdf")


def _brochure(settings: Settings, pay_tables: tuple[HousePayTable, ...], rules: Rules, today: date) -> bytes:
    from printing.pdfs.leaflet import Leaflet, Section, render_leaflet

    pay_tables = tuple(each for each in pay_tables if (each.terms.last_day or today) >= today)
    standard, *special = pay_tables
    sections = (
        Section(
            tr("How to play"),
            (*rules.how_to_play, *_terms(rules, settings), *_other_wagers(pay_tables)),
            _prizes(rules, standard, settings),
        ),
        *(
            Section(
                tr("Special rate: {name}", name=each.name),
                (sentences(tr("Ask for it by name."), *rules_words(each), each.terms.words(rules)),),
                _prizes(rules, each, settings),
            )
            for each in special
        ),
    )
    names = (trc("pay table", "Standard"), *(each.name for each in special))
    versions = ", ".join(f"{name} {each.version}" for name, each in zip(names, pay_tables, strict=True))
    footer = tr(
        "Prizes include the wager. One game pays at most {limit} over all tickets; * marks a prize cut to that limit. "
        "In force on {day}. Pay table versions: {versions}.",
        limit=dollars(settings.limit(rules).aggregate_cents),
        day=today,
        versions=versions,
    )
    return render_leaflet(Leaflet(settings.casino, rules.title, practice_stamp(settings), sections, footer))


def _terms(rules: Rules, settings: Settings) -> Iterator[str]:
    limit, most_games = settings.limit(rules), settings.number("most_games")
    several = trn(
        "It can play up to {count} game in a row, and is paid after the last.",
        "It can play up to {count} games in a row, and is paid after the last.",
        most_games,
    )
    yield sentences(
        tr("A ticket costs {prices} a game.", prices=settings.prices(rules)),
        several if most_games > 1 else "",
        tr("Check it before the game closes."),
    )
    yield tr(
        "One game pays at most {limit} over all tickets. When wins come to more, those of {small_win} or less are "
        "paid first, and the others share the rest in proportion.",
        limit=dollars(limit.aggregate_cents),
        small_win=dollars(limit.small_win_cents),
    )
    yield sentences(
        trn(
            "Only your printed ticket can claim a win, within {count} day of its last game.",
            "Only your printed ticket can claim a win, within {count} days of its last game.",
            settings.expiry_days,
        ),
        tr("Each game's win is rounded down to a cent."),
    )


def _prizes(rules: Rules, sold: HousePayTable, settings: Settings) -> tuple[TextTable, ...]:
    pay_table, rule, limit = sold.pay_table, settings.wagers(rules), settings.limit(rules).aggregate_cents

    def tables(spots: int) -> Iterator[TextTable]:
        if meter := sold.meter_on(spots):
            heading = trc("prize column", "Play {wager}", wager=prize(meter.terms.price_cents, limit))
            if meter.on_sale:
                yield TextTable(spots_title(rules, spots), (tr("Catch"), heading), meter_rows(meter, pay_table, limit))
            return
        wagers: Sequence[int] = rule.keys_cents
        if stated := stated_wagers(pay_table, spots, rule):
            with_keys = sorted({*stated, *wagers})
            wagers = with_keys if len(with_keys) <= _MOST_WAGERS_ACROSS else stated
        wagers = wagers_from_least(wagers, sold.terms.least_cents, rule)
        for start in range(0, len(wagers), _MOST_WAGERS_ACROSS):
            some = wagers[start : start + _MOST_WAGERS_ACROSS]
            any_win = min(pay_table.odds(rules, spots, wager).any_win for wager in some)
            title = tr("{spots}: {odds} wins", spots=spots_title(rules, spots), odds=one_in(any_win))
            headings = (trc("prize column", "Play {wager}", wager=prize(wager, limit)) for wager in some)
            yield TextTable(title, (tr("Catch"), *headings), prize_rows(pay_table, spots, some, limit))

    return tuple(table for spots in pay_table.spot_counts for table in tables(spots))


def _other_wagers(pay_tables: tuple[HousePayTable, ...]) -> Iterator[str]:
    if any(len(each.pay_table.bets(spots)) > 1 for each in pay_tables for spots in each.pay_table.spot_counts):
        yield tr(
            "A wager between two columns wins the lower column's prize in proportion, but never more than the higher "
            "column's. A wager below the first column or above the last wins that column's prize in proportion."
        )
