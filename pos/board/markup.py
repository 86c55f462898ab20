"""The frame and the parts of the pages for phones. They are built as elements, so any text stays text."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode
from xml.etree.ElementTree import Element, tostring

from pos.board.text import board_labels, no_balls_words
from pos.games.rules import Cell, Rules, number_of
from pos.i18n import LANGUAGES, current_reader, tr
from pos.i18n.dates import show_moment
from pos.records.players.board import CLOSED, PastGame
from pos.settings.house import Settings

Part = Element | str | None


@dataclass(frozen=True)
class Site:
    """Where a page is, and whose it is."""

    root: str  # the relative way to the board
    query: Mapping[str, str]
    settings: Settings
    games: tuple[Rules, ...]  # those that are on sale, or have results

    def here(self, **changes: object) -> str:
        """This page, with those parts of its query changed or, where empty, left out."""
        return "?" + urlencode({key: value for key, value in {**self.query, **changes}.items() if value})


def tag(name: str, css_class: str = "", /, *parts: Part, **attributes: str) -> Element:
    """An underscore in an attribute's name is a hyphen."""
    made = Element(name, {key.replace("_", "-"): value for key, value in attributes.items()})
    if css_class:
        made.set("class", css_class)
    for part in parts:
        if isinstance(part, Element):
            made.append(part)
        elif part and len(made):
            made[-1].tail = (made[-1].tail or "") + part
        elif part:
            made.text = (made.text or "") + part
    return made


def links(choices: Iterable[tuple[str, str]], current: str = "") -> Element:
    """A row of buttons, from their words and addresses. `current` is the words of the one that is showing."""
    return tag("nav", "", *(tag("a", "shown" if words == current else "", words, href=to) for words, to in choices))


def whole_page(site: Site, title: str, main: Iterable[Part], *, scripts: Iterable[str] = ()) -> str:
    casino, language, labels = site.settings.casino, current_reader().language, board_labels()
    head = (
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "", " · ".join(filter(None, (title, casino)))),
        tag("link", rel="icon", href="data:,"),
        tag("link", rel="stylesheet", href=f"{site.root}phone.css"),
    )
    body = (
        tag("div", "", labels.stale, id="stale", role="alert"),
        tag("div", "practice", labels.practice) if site.settings.practice else None,
        tag("header", "", tag("a", "", casino or labels.title, href=site.root)),
        tag("main", "", *main),
        tag("footer", "", links(((name, site.here(lang=key)) for key, name in LANGUAGES.items()), LANGUAGES[language])),
        *(tag("script", src=site.root + script) for script in scripts),
    )
    page = tag("html", "", tag("head", "", *head), tag("body", "", *body, data_root=site.root), lang=language)
    return f"<!DOCTYPE html>{tostring(page, 'unicode', 'html')}"


def card(rules: Rules, lit: Collection[Cell], marked: Collection[Cell] = ()) -> Element:
    panels = (
        tag(
            "div",
            "panel",
            tag("h3", "", panel.heading) if panel.heading else None,
            tag(
                "div", "cells", *(ball(cell, str(number_of(cell)), cell in lit, cell in marked) for cell in panel.cells)
            ),
        )
        for panel in rules.card.panels
    )
    return tag("div", f"card across-{rules.card.across}", *panels)


def ball(cell: Cell, words: str, lit: bool, marked: bool) -> Element:
    return tag("span", "ball" + (" lit" if lit else "") + (" marked" if marked else ""), words, data_cell=cell)


def result(rules: Rules, game: PastGame, marked: Collection[Cell] = ()) -> Element:
    """In the card's order, with any marks that were caught picked out."""
    if not game.balls:
        return tag("p", "", no_balls_words(game.state))
    if not rules.balls_are_cells:
        return tag("p", "", rules.announce(game.balls[0]))
    drawn = set(game.balls)
    cells = (cell for panel in rules.card.panels for cell in panel.cells if cell in drawn)
    return tag("p", "balls", *(tag("b", "", cell) if cell in marked else tag("span", "", cell) for cell in cells))


def game_heading(site: Site, game: PastGame) -> tuple[Part, ...]:
    when = tr("Being called") if game.state == CLOSED else show_moment(site.settings.local(game.at))
    return (
        tag("strong", "", tr("Game {number}", number=game.number)),
        tag("span", "corrected", tr("Corrected result")) if game.corrected_at else None,
        tag("span", "muted", when),
    )


def trouble_page(site: Site, message: str) -> str:
    """Never a dead end: it offers each game."""
    boards = [(rules.title, site.root + rules.key) for rules in site.games]
    results = [(board_labels().results, f"{site.root}{rules.key}/results") for rules in site.games[:1]]
    return whole_page(site, board_labels().title, (tag("p", "notice", message), links(boards), links(results)))
