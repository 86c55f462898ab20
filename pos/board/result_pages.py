"""The pages of past games: one game, a day's games, and hot and cold numbers."""

from collections.abc import Iterable, Sequence
from datetime import date

from pos.board.markup import Part, Site, ball, card, game_heading, links, result, tag, whole_page
from pos.board.text import board_labels, no_balls_words
from pos.games.rules import Cell, Rules
from pos.i18n import tr, trn
from pos.i18n.dates import show_date, show_moment
from pos.records.players.board import NumberCounts, PastGame, PastGames

GAMES_COUNTED = (100, 20, 500)  # the first is the default
_SHARE_LISTED = 8  # an eighth of the card is hot, and an eighth cold


def game_page(site: Site, rules: Rules, game: PastGame, newest: int) -> str:
    title = tr("{game} game {number}", game=rules.title, number=game.number)
    steps = ((tr("Previous game"), game.number - 1), (tr("Next game"), game.number + 1))
    return _page(
        site,
        rules,
        "results",
        title,
        tag("p", "line", *game_heading(site, game)[1:]),
        card(rules, rules.lit_cells(game.balls)),
        tag("p", "", _as_called(rules, game.balls) if game.balls else no_balls_words(game.state)),
        _correction(site, rules, game),
        links((words, f"{site.root}{rules.key}/{number}") for words, number in steps if 0 < number <= newest),
        *_search(site, rules),
    )


def results_page(site: Site, rules: Rules, day: date | None, found: PastGames) -> str:
    if day:
        title = tr("{game} results for {day}", game=rules.title, day=show_date(day))
    else:
        title = tr("{game} results", game=rules.title)
    rows = (
        tag(
            "a",
            "draw",
            tag("p", "line", *game_heading(site, game)),
            result(rules, game),
            href=f"{site.root}{rules.key}/{game.number}",
        )
        for game in found.games
    )
    nothing = tr("No game was drawn on that date. Try another.") if day else tr("No game drawn yet")
    return _page(
        site,
        rules,
        "results",
        title,
        *_search(site, rules, day),
        *rows,
        None if found.games else tag("p", "notice", nothing),
        links([(tr("Earlier games"), site.here(before=found.games[-1].number))]) if found.more else None,
    )


def no_game_page(site: Site, rules: Rules, message: str) -> str:
    title = tr("{game} results", game=rules.title)
    return _page(site, rules, "results", title, tag("p", "notice", message), *_search(site, rules))


def hot_page(site: Site, rules: Rules, asked: int, counted: NumberCounts) -> str:
    warning = tr("This is history, and it predicts nothing. Every number has the same chance in every game.")
    choices = links(((_last(games), site.here(games=games)) for games in sorted(GAMES_COUNTED)), _last(asked))
    seen = dict(counted.counts)
    every = [(cell, seen.get(cell, 0)) for panel in rules.card.panels for cell in panel.cells]
    listed = max(len(every) // _SHARE_LISTED, 1)
    basis = trn(
        "How many times each number came up in the last {count} game.",
        "How many times each number came up in the last {count} games.",
        counted.games,
    )
    counts = (
        tag("p", "muted", basis),
        *_counts(tr("Hot: came up most"), sorted(every, key=lambda each: -each[1])[:listed], "hot"),
        *_counts(tr("Cold: came up least"), sorted(every, key=lambda each: each[1])[:listed], "cold"),
        *_counts(tr("Every number"), every, "every"),
    )
    body = (choices, *counts) if counted.games else (tag("p", "", tr("No game drawn yet")),)
    title = tr("{game} hot and cold numbers", game=rules.title)
    return _page(site, rules, "hot", title, tag("p", "notice", warning), *body)


def _page(site: Site, rules: Rules, page: str, title: str, *parts: Part) -> str:
    labels, board = board_labels(), site.root + rules.key
    games = links(((each.title, f"{site.root}{each.key}/{page}") for each in site.games), rules.title)
    pages = ((tr("Live board"), board), (labels.results, f"{board}/results"), (labels.hot_and_cold, f"{board}/hot"))
    tabs = links(pages, labels.hot_and_cold if page == "hot" else labels.results)
    return whole_page(site, title, (games if site.games[1:] else None, tabs, tag("h1", "", title), *parts))


def _search(site: Site, rules: Rules, day: date | None = None) -> Iterable[Part]:
    fields = (
        (tr("Game number"), tag("input", name="number", inputmode="numeric", maxlength="12", required="")),
        (tr("Date"), tag("input", name="date", type="date", value=day.isoformat() if day else "", required="")),
    )
    action = f"{site.root}{rules.key}/results"
    return (
        tag("form", "", tag("label", "", words, field), tag("button", "", tr("Find")), action=action)
        for words, field in fields
    )


def _as_called(rules: Rules, balls: Sequence[str]) -> str:
    if rules.balls_are_cells:
        return tr("In the order called: {balls}", balls=" ".join(balls))
    return rules.announce(balls[0])


def _correction(site: Site, rules: Rules, game: PastGame) -> Part:
    if not game.corrected_at:
        return None
    when = show_moment(site.settings.local(game.corrected_at))
    words = tr("This result was corrected on {when}. Tickets are paid on the corrected result.", when=when)
    if not game.first_balls:
        return tag("p", "notice", words)
    first = " ".join(game.first_balls) if rules.balls_are_cells else rules.announce(game.first_balls[0])
    return tag("div", "notice", tag("p", "", words), tag("p", "muted", tr("First posted as: {balls}", balls=first)))


def _last(games: int) -> str:
    return trn("Last {count} game", "Last {count} games", games)


def _counts(title: str, counts: Iterable[tuple[Cell, int]], css_class: str) -> tuple[Part, Part]:
    items = (tag("span", "", ball(cell, cell, False, False), tag("small", "", f"{count}×")) for cell, count in counts)
    return tag("h2", "", title), tag("div", f"counts {css_class}", *items)
