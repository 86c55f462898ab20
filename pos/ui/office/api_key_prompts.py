"""Listing, making and revoking the read-only keys for the casino's other systems."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout

from pos.api.admin.api_keys import AddApiKey, ListApiKeys, RevokeApiKey
from pos.i18n import tr, trc
from pos.records.office.api_keys import ApiKey, NewApiKey, read_key_name
from pos.ui.runtime.station import Station
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import Button, column, field, label, row
from pos.ui.widgets.prompt import ClosingButton, Prompt


def show_api_keys(station: Station) -> None:
    station.do(ListApiKeys(), partial(_show, station))


def _show(station: Station, keys: Sequence[ApiKey]) -> None:
    def line(place: int, key: ApiKey) -> QLayout:
        ask = partial(_ask_to_revoke, station, key.name)
        revoke = ClosingButton(tr("Revoke the key"), ask, str(place) if place < 10 else "")
        return row((label(key.words(station.state.settings), wrap=True), 1), revoke)

    lines = [line(*each) for each in enumerate((key for key in keys if key.revoked_at is None), 1)]
    prompt = Prompt(
        tr("API keys"),
        tr("With a key, another system can read reports, tickets and games from the server. It can change nothing."),
        tr("Make a key"),
        partial(_ask_for_name, station),
        column(*lines) if lines else label(tr("The house has no API key."), "small"),
        no=trc("dialog", "Close"),
    )
    station.ask(prompt)


def _ask_for_name(station: Station) -> None:
    name = field(tr("Key's name"))

    def confirm() -> None:
        station.do(AddApiKey(read_key_name(name.text())), partial(_show_key, station))

    words = tr("Name it after the system that will use it.")
    station.ask(form_prompt(tr("Make a key"), words, tr("Make the key"), confirm, [[name]]))


def _show_key(station: Station, made: NewApiKey) -> None:
    def copy() -> None:
        QGuiApplication.clipboard().setText(made.key)
        prompt.notice.say(tr("The key is copied."), "good")

    advice = tr("Copy this key into {name} now. It is never shown again.", name=made.name)
    body = label(made.key, "strong"), Button(tr("Copy the key"), copy, "F5", "answer")
    prompt = Prompt(tr("API key"), advice, "", lambda: None, *body, no=trc("dialog", "Close"))
    station.ask(prompt)


def _ask_to_revoke(station: Station, name: str) -> None:
    def revoked(name: str) -> None:
        station.say(tr("The API key for {name} is revoked.", name=name))

    title, words = tr("Revoke the API key for {name}?", name=name), tr("That system can read nothing more with it.")
    revoke = partial(station.do, RevokeApiKey(name), revoked)
    station.ask(Prompt(title, words, tr("Revoke the key"), revoke, look="grave"))
