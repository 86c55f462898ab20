"""Pairing, moving and revoking a station, and adding or changing an outlet."""

from collections.abc import Callable, Sequence
from functools import partial

from pos.api.admin.outlets import AddOutlet, ChangeOutlet, MoveStation
from pos.api.admin.paired_stations import AddStation, RevokeStation
from pos.games.progressive import read_percent
from pos.i18n import tr, trc
from pos.money import plain_dollars, read_dollars
from pos.records.office.paired_stations import PairedStation, PairingCode, StationStatus
from pos.records.outlets import HOUSE_COUNTER, Outlet, moved_words
from pos.typed_text import read_number
from pos.ui.office.outlet_choice import OutletChoice
from pos.ui.office.server_address import addresses_to_type, server_advice
from pos.ui.runtime.station import Station
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import CENTER, column, field, filled, frame, label
from pos.ui.widgets.prompt import ClosingButton, Prompt, menu_prompt


def ask_to_pair(station: Station, known: Sequence[PairedStation], outlets: Sequence[Outlet], number: int = 0) -> None:
    taken = {each.number: each for each in known}
    number = number or min({*range(2, len(taken) + 4)} - {station.number, *taken})
    entry, place = filled(tr("Station number"), str(number)), OutletChoice(tr(HOUSE_COUNTER), outlets)

    def follow_number() -> None:
        typed = entry.text().strip()
        place.choose(next((each.outlet for each in known if str(each.number) == typed), place.value))

    def pair() -> None:
        request = AddStation(read_number(entry.text(), tr("Station number")), place.value)
        station.do(request, lambda made: station.ask(_code_prompt(station, made)))

    follow_number()
    entry.textEdited.connect(follow_number)
    entry.selectAll()
    words = tr("The computer that uses the code becomes this station, in place of any earlier one.")
    station.ask(form_prompt(tr("Pair a computer"), words, tr("Make a code"), pair, [[entry]], place))


def ask_about_station(station: Station, chosen: PairedStation, outlets: Sequence[Outlet]) -> None:
    pair = partial(ask_to_pair, station, [chosen], outlets, chosen.number)
    buttons = [ClosingButton(tr("Make a new pairing code"), pair, "F5")]
    if outlets:
        move = partial(ask_to_move, station, [chosen], outlets, chosen.number)
        buttons.append(ClosingButton(trc("station", "Move"), move, "F7"))
    if chosen.status in (StationStatus.PAIRED, StationStatus.WAITING):
        revoke = partial(_ask_to_revoke, station, chosen.number)
        buttons.append(ClosingButton(trc("station", "Revoke"), revoke, "F8"))
    station.ask(menu_prompt(tr("Station {number}", number=chosen.number), *buttons))


def ask_to_move(station: Station, known: Sequence[PairedStation], outlets: Sequence[Outlet], number: int = 0) -> None:
    entry, place = filled(tr("Station number"), str(number or "")), OutletChoice(tr(HOUSE_COUNTER), outlets)
    place.choose(next((each.outlet for each in known if each.number == number), ""))

    def move() -> None:
        request = MoveStation(read_number(entry.text(), tr("Station number")), place.value)
        station.do(request, lambda outlet: station.say(moved_words(request.number, outlet)))

    words = tr("Close its shift first. What it has sold and paid stays where it was.")
    station.ask(form_prompt(tr("Move a station"), words, trc("station", "Move"), move, [[entry]], place))


def ask_for_outlet(station: Station, outlet: Outlet | None, saved: Callable[[Outlet], object]) -> None:
    name = filled(tr("Name"), outlet.name if outlet else "")
    share = filled(tr("Commission, in percent"), outlet.percent if outlet else "")
    limit = field(tr("Pays one player up to"), tr("No limit"))
    limit.setText(plain_dollars(outlet.pay_limit_cents) if outlet and outlet.pay_limit_cents else "")

    def save() -> None:
        terms = read_percent(share.text().strip() or "0"), read_dollars(limit.text().strip() or "0")
        station.do(ChangeOutlet(outlet.name, name.text(), *terms) if outlet else AddOutlet(name.text(), *terms), saved)

    if outlet:
        title, words = tr("Change an outlet"), tr("A day that the outlet has begun keeps its commission.")
    else:
        title, words = tr("Add an outlet"), tr("Its name goes on every ticket that it sells.")
    station.ask(form_prompt(title, words, tr("Save the outlet"), save, [[name], [share, limit]]))


def _ask_to_revoke(station: Station, number: int) -> None:
    def revoke() -> None:
        station.do(RevokeStation(number), lambda _: station.say(tr("Station {station} is revoked.", station=number)))

    words = tr("Its computer is shut out at once, until it is paired again. Any shift there stays open.")
    station.ask(Prompt(tr("Revoke station {station}?", station=number), words, trc("station", "Revoke"), revoke))


def _code_prompt(station: Station, made: PairingCode) -> Prompt:
    addresses = addresses_to_type(station.background.server_url)
    shown = [label(address, "title", align=CENTER) for address in addresses]
    advice = server_advice(station.background.server_url)
    words = tr(
        "Start Moko on the new computer, and join the house with the server's address and this code. The code works "
        "once, until {time}.",
        time=station.state.settings.when(made.expires_at),
    )
    return Prompt(
        tr("Pairing code for station {station}", station=made.station),
        words,
        "",
        lambda: None,
        frame(column(label(made.code, "net", align=CENTER), margin=14), "well"),
        *([frame(column(*shown, margin=10), "well")] if shown else []),
        *([label(advice, "caution", wrap=True)] if advice else []),
        no=tr("Done"),
    )
