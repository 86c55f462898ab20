"""The house's settings, as a form made from the list of settings."""

from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from pos.counter.people import MANAGE
from pos.counter.setting_changes import change_settings
from pos.counter.setting_list import SETTINGS, Setting
from pos.counter.settings import Settings
from pos.ui.screen import Screen
from pos.ui.station import Station
from pos.ui.widgets.choice import Choice
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.parts import STRETCH, Key, column, field, frame, label, row, scrolling
from pos.ui.widgets.zone_field import offer_zones


class SettingsScreen(Screen):
    title, keys, duty = "Settings", "Alt+S", MANAGE
    hint = "Amounts are in dollars. A change never alters a ticket already sold, or a game already closed."

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._entries: dict[str, QLineEdit | Choice] = {}
        self._loaded = station.outlook.settings
        sections = QGridLayout()
        sections.setContentsMargins(0, 0, 0, 0)
        for place, (name, settings) in enumerate(groupby(SETTINGS.values(), lambda setting: setting.section)):
            sections.addWidget(self._section(name, list(settings)), *divmod(place, 2))
            sections.setColumnStretch(place % 2, 1)
        keyboard = TouchKeyboard()
        top = row(
            label("Settings", "title"), STRETCH, keyboard.switch, Key("Save the settings", self._save, "F12", "main")
        )
        self.setLayout(column(top, (scrolling(frame(sections)), 1), keyboard))

    def enter(self) -> None:
        self._load(self.station.outlook.settings)
        self.take_focus()

    def take_focus(self) -> None:
        next(iter(self._entries.values())).setFocus()

    def _section(self, name: str, settings: list[Setting]) -> QWidget:
        lines = []
        for setting in settings:
            known_as = f"{name}: {setting.label}"
            entry = self._entries[setting.key] = (
                Choice(known_as, setting.choices) if setting.choices else field(known_as)
            )
            if setting.key == "timezone" and isinstance(entry, QLineEdit):
                offer_zones(entry)
            lines.append(row((label(setting.label, "muted", wrap=True), 4), (entry, 5)))
        return frame(column(label(name, "heading"), *lines, STRETCH, gap=5, margin=12), "panel")

    def _load(self, settings: Settings) -> None:
        self._loaded = settings
        for key, entry in self._entries.items():
            entry.setText(settings.values[key])

    def _save(self) -> None:
        # Only what was edited, so that another manager's change meanwhile is not undone.
        edited = {key: entry.text() for key, entry in self._entries.items() if entry.text() != self._loaded.values[key]}
        if edited:
            self.station.do(partial(change_settings, typed=edited), self._saved)
        else:
            self.station.say("Nothing has been changed.", "wait")

    def _saved(self, settings: Settings) -> None:
        self._load(settings)
        self.station.say(f"Saved. Version {settings.version} of the settings is in force.")
