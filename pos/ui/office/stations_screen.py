"""The computers that are paired with the house, and the outlets that they stand in."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pos.api.admin.outlets import ListOutlets
from pos.api.admin.paired_stations import ListStations
from pos.i18n import one_of, tr, translatable
from pos.records.office.paired_stations import PairedStation
from pos.records.outlets import HOUSE_COUNTER, Outlet
from pos.records.people import MANAGE
from pos.records.station import StationState
from pos.ui.office.api_key_prompts import show_api_keys
from pos.ui.office.server_address import addresses_to_type, office_addresses, server_advice
from pos.ui.office.station_prompts import ask_about_station, ask_for_outlet, ask_to_move, ask_to_pair
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.parts import STRETCH, Button, column, frame, label, refill, restyle, row, scrolling


class StationsScreen(Screen):
    title, keys, permission = translatable("Stations"), "Ctrl+T", MANAGE
    hint = translatable("Touch a station or an outlet to change it. The time last seen is right to the hour.")

    saved = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._stations: tuple[PairedStation, ...] | None = None
        self._outlets: tuple[Outlet, ...] | None = None
        self._station_lines, self._outlet_lines = column(gap=6), column(gap=6)
        self._server, self._office = label("", wrap=True), label("", wrap=True)
        pair = Button(tr("Pair a computer"), lambda: ask_to_pair(station, *self._known), "F5", "main")
        self._move = Button(tr("Move a station"), lambda: ask_to_move(station, *self._known), "F7")
        self._move.hide()
        stations = column(
            row(label(tr("Stations"), "title"), STRETCH, self._move, pair),
            self._server,
            self._office,
            (scrolling(frame(self._station_lines)), 1),
            margin=12,
        )
        outlets = column(
            label(tr("Outlets"), "title"),
            Button(tr("Add an outlet"), partial(self._edit, None), "F6"),
            (scrolling(frame(self._outlet_lines)), 1),
            Button(tr("API keys"), partial(show_api_keys, station), "F9"),
            margin=12,
        )
        self.setLayout(row((frame(stations, "panel"), 2), (frame(outlets, "side"), 1)))
        station.background.changed.connect(self.refresh)

    @classmethod
    def open_to(cls, state: StationState) -> bool:
        """A house with no outlets reaches it from Devices."""
        return "outlets" in state.in_use and super().open_to(state)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        url = self.station.background.server_url
        advice = server_advice(url)
        self._server.setText(advice or tr("The server is at {url}", url=one_of(addresses_to_type(url))))
        restyle(self._server, "look", "muted" if advice else "strong")
        self._office.setText(tr("The web office is at {url}", url=one_of(office_addresses(url))) if url else "")
        self._office.setVisible(bool(url))
        self.station.read(ListOutlets(), self._list_outlets)
        self.station.read(ListStations(), self._list_stations)

    @property
    def _known(self) -> tuple[tuple[PairedStation, ...], tuple[Outlet, ...]]:
        return self._stations or (), self._outlets or ()

    def _list_stations(self, stations: tuple[PairedStation, ...]) -> None:
        if stations != self._stations:  # any sale refreshes the screen, and must not take the focus off a line
            self._stations = stations
            lines: list[QWidget] = [
                Button(self._words(each), partial(self._choose, each), look="line") for each in stations
            ]
            refill(self._station_lines, *lines or [label(tr("No computer is paired yet."), "muted")], STRETCH)

    def _list_outlets(self, outlets: tuple[Outlet, ...]) -> None:
        if outlets != self._outlets:
            self._outlets = outlets
            lines = [self._outlet_line(each) for each in outlets]
            words = tr("An outlet is a place, such as a bar, that sells on the house's draws for a commission.")
            refill(self._outlet_lines, *lines or [label(words, "muted", wrap=True)], STRETCH)
            self._move.setVisible(bool(outlets))

    def _outlet_line(self, outlet: Outlet) -> QWidget:
        button = Button(outlet.name, partial(self._edit, outlet), look="line")
        return frame(column(button, label(outlet.terms, "small", wrap=True), gap=2))

    def _words(self, each: PairedStation) -> str:
        name = tr("Station {station}: {outlet}", station=each.number, outlet=each.outlet or tr(HOUSE_COUNTER))
        if not each.last_seen:
            return f"{name}\n{each.status.word}"
        values = {"status": each.status.word, "version": each.version}
        seen = self.station.state.settings.when(each.last_seen)
        return f"{name}\n" + tr("{status}, version {version}, last seen {time}", time=seen, **values)

    def _choose(self, chosen: PairedStation) -> None:
        ask_about_station(self.station, chosen, self._outlets or ())

    def _edit(self, outlet: Outlet | None) -> None:
        ask_for_outlet(self.station, outlet, self._saved)

    def _saved(self, outlet: Outlet) -> None:
        self.station.say(tr("Saved {name}: {terms}.", name=outlet.name, terms=outlet.terms))
        self.saved.emit()
