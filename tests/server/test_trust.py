"""The server trusts no station. Each walk sends every request in the table, so a new one is covered by itself."""

import re
import ssl
from datetime import date
from http.client import HTTPSConnection
from pathlib import Path

import pytest
from msgspec import inspect, msgpack

from pos.api import codec, protocol
from pos.api.admin.books import ReadReport
from pos.api.badges import UnlockWithBadge
from pos.api.cash import OpenShift
from pos.api.entry import SignIn
from pos.api.request import LOCAL_ONLY, Caller
from pos.api.staff import ChangeSettings
from pos.api.table import REQUESTS
from pos.api.terminal import BeginVisit
from pos.counter.admin.paired_stations import list_stations, revoke_station
from pos.counter.core.incident_kinds import IncidentKind
from pos.counter.drawing import draws
from pos.counter.drawing.game_clock import BALL_MS, tick
from pos.counter.staff.badges import issue_badge, revoke_badge
from pos.counter.station.poker_table import seat_players
from pos.records.office.reports import ReportKind
from pos.records.people import Role
from pos.remote.link import read_link
from pos.remote.replies import station_headers
from pos.reports.catalog import range_report
from pos.server.guesses import MOST_WRONG
from tests.support.busy_day import play_busy_day
from tests.support.house_fixture import ALL_RIGHT, MOKO, PASSWORD, refused
from tests.support.sample_requests import call_bytes, sample

FOR_STATIONS = {name: each.declared for name, each in REQUESTS.items() if name not in LOCAL_ONLY}
NEED_A_SIGN_IN = [name for name, declared in FOR_STATIONS.items() if declared.caller is not Caller.ANYBODY]


class BareStation:
    """It sends whatever it is told to, with none of the checks that the program's own station makes first."""

    def __init__(self, served, number, name=None, **options):
        self.client = served.client(number, name, **options)
        self.key, self.token = read_link(served.folder / f"station-{number}").key, self.client.token
        self.headers = {}
        self._line = HTTPSConnection("127.0.0.1", served.port, context=ssl._create_unverified_context())

    def post(self, body):
        self._line.request("POST", protocol.CALL_PATH, body, station_headers(self.key) | self.headers)
        return self._line.getresponse().read()

    def send(self, request, fields=None, **envelope):
        return self.post(call_bytes(request, sample(request) if fields is None else fields, self.token, **envelope))

    def outcome(self, request, fields=None, **envelope):
        failure = codec.decode_failure(self.send(request, fields, **envelope))
        return failure.code if failure else "done"

    def outcomes(self, names):
        """The names of the requests, by outcome."""
        found = {}
        for name in names:
            found.setdefault(self.outcome(name), []).append(name)
        return found

    def close(self):
        self._line.close()


@pytest.fixture
def station(served):
    made = []
    yield lambda *given, **options: made.append(BareStation(served, *given, **options)) or made[-1]
    for each in made:
        each.close()


def business(lounge):
    """The journal, less what the server notes by itself."""
    return lounge.sql("SELECT id FROM journal WHERE kind <> 'station.seen'")


def test_with_no_key_nothing_is_answered_even_with_a_sign_in(lounge, station):
    ann = station(1, "Ann")
    ann.key, before, names = "", business(lounge), list(REQUESTS)
    assert ann.outcomes(names) == {"not_allowed": names[:MOST_WRONG], "too_many_tries": names[MOST_WRONG:]}
    assert business(lounge) == before


def test_a_revoked_key_is_refused_everything(lounge, station):
    ann, sale = station(1, "Ann"), {"new_tickets": [sample("PlayTicket")["new_ticket"]]}
    ann.headers = {protocol.CALL_HEADER: "abc"}
    assert ann.outcome("CheckOut", sale) == "done"
    revoke_station(lounge.ann, 1)
    before = business(lounge)
    assert ann.outcome("CheckOut", sale) == "not_allowed"  # and not the answer that was kept for a retry
    assert ann.outcomes(REQUESTS) == {"not_allowed": list(REQUESTS)}
    assert business(lounge) == before


def test_a_revoked_key_cannot_have_its_version_recorded(lounge, station):
    ann = station(1, "Ann")
    revoke_station(lounge.ann, 1)
    ann.headers = {protocol.VERSION_HEADER: "9.9"}
    assert ann.outcome("OpenHouse") == "not_allowed"
    assert list_stations(lounge.ann)[0].version == protocol.VERSION


def test_with_no_sign_in_only_a_few_named_requests_are_looked_at(lounge, station):
    elsewhere, here = station(2, "Ann"), station(1, "Ann")
    before, (facts, _, signature) = business(lounge), here.token.partition(".")
    for here.token in (elsewhere.token, f"{facts}A.{signature}", ""):
        assert here.outcome("ListStaff") == "sign_in_failed"
    assert here.outcomes(NEED_A_SIGN_IN) == {"sign_in_failed": NEED_A_SIGN_IN}
    assert business(lounge) == before
    # Add to these only what any paired computer may know, or what has a password or a code of its own.
    assert FOR_STATIONS.keys() - NEED_A_SIGN_IN == {
        *("FindPastGame", "ListPastGames", "CountNumbers", "FollowTicket"),
        *("OpenHouse", "FindHouse", "ReadBoard", "ReadDevices", "ReadLogo"),
        *("SignIn", "Recover", "BeginVisit", "RegisterPlayer", "CheckOwnTicket", "WasIssued", "ReadNameOn"),
    }
    assert here.outcome("RegisterPlayer") == "not_allowed"
    for name in ("OpenHouse", "FindHouse"):
        assert str(lounge.house.home).encode() not in here.send(name)


def test_the_wrong_role_is_refused_everything_that_it_may_not_do(lounge, station, monkeypatch):
    monkeypatch.setattr("pos.server.guesses.WrongGuesses.count", lambda *_: None)
    roles = [role for role in Role if role is not Role.MANAGER]
    lounge.open_account("Pat")
    for role in roles:
        lounge.hire(role.title(), role)
    here = station(1)
    tokens = {role: here.client.call(SignIn(role.title(), PASSWORD)).token for role in roles}
    player, before = here.client.call(BeginVisit("Pat", PASSWORD)).signed_in.token, business(lounge)
    players = [name for name in NEED_A_SIGN_IN if FOR_STATIONS[name].caller is Caller.PLAYER]
    staffs = [name for name in NEED_A_SIGN_IN if name not in players]
    manager = {"approver": {"name": "Ann", "password": PASSWORD}}  # an approval lends nobody a role
    for role, here.token in tokens.items():
        forbidden = [name for name in staffs if (may := FOR_STATIONS[name].permission) and role not in may.roles]
        for name in forbidden:
            assert "needs the role of" in codec.decode_failure(here.send(name, extras=manager, seen=None)).message, name
        assert here.outcomes(players) == {"sign_in_failed": players}
    here.token = player
    assert here.outcomes(staffs) == {"sign_in_failed": staffs}
    assert business(lounge) == before


def test_nothing_touches_another_stations_shift_print_jobs_or_table(lounge, station, monkeypatch):
    """Every number in a sample is 1, as are Ann's shift, her first ticket and her poker series."""
    monkeypatch.setattr("pos.server.guesses.WrongGuesses.count", lambda *_: None)
    lounge.open_account("Pat", 20_00)
    lounge.hire("Bo", "writer", "cashier", "caller")
    sale, table = lounge.sell(), seat_players(lounge.ann, ["Di", "Ed"])
    bo = station(2, "Bo")

    def station_1():
        return [
            lounge.sql(query)
            for query in (
                "SELECT * FROM transfer WHERE shift_id = 1",
                "SELECT * FROM shift_count WHERE shift_id = 1",
                "SELECT * FROM cash_correction WHERE shift_id = 1",
                "SELECT * FROM print_outcome WHERE job_id IN (SELECT id FROM print_job WHERE station = 1)",
                "SELECT * FROM poker_move WHERE series_id = 1",
                "SELECT * FROM journal WHERE station = 1",
            )
        ]

    before, extras = station_1(), {"cage_cashier": "Cy"}
    hers = {"job": sale.print_job, "job_id": sale.print_job, "step": table.step, "seat": 0, "slip": None}
    sent = {
        name: bo.outcome(name, sample(name, whole=True, **hers), extras=extras, seen=None)
        for name in NEED_A_SIGN_IN
        if name not in ("OpenShift", "SeatPlayers")
    }
    assert {sent[name] for name in ("CloseShift", "HandOver", "Fill", "Drop")} == {"no_shift"}
    assert {sent[name] for name in ("CorrectCash", "RecordPrints", "PrintCopy", "ConfirmPrinted")} == {"not_allowed"}
    assert sent["DealSlip"] == "out_of_turn"
    assert station_1() == before


def test_a_drawer_is_its_owners_even_at_its_own_station(lounge, station):
    lounge.hire("Bo", "writer")
    bo, sale = station(1, "Bo"), {"new_tickets": [sample("PlayTicket")["new_ticket"]]}
    assert bo.outcome("CheckOut", sale) == "no_shift"
    for name in ("CloseShift", "HandOver", "Fill", "Drop"):
        assert bo.outcome(name, extras={"cage_cashier": "Cy"}) == "no_shift"


def test_no_station_names_a_file_on_the_server(lounge, station, tmp_path):
    def names_a_file(request):
        return repr(Path) in repr(inspect.type_info(request))

    ann = station(1, "Ann")
    assert {"BackUpTo", "Restore"} <= {name for name, each in REQUESTS.items() if names_a_file(each)} <= LOCAL_ONLY
    for name in LOCAL_ONLY:
        assert "server's own computer" in codec.decode_failure(ann.send(name)).message, name
    with refused("not_allowed", "backup folder"):
        ann.client.call(ChangeSettings({"backup_folder": str(tmp_path)}))
    lounge.set(backup_folder=str(tmp_path))
    assert ann.client.call(ChangeSettings({"backup_folder": str(tmp_path), "casino": "Fern"})).casino == "Fern"


def test_a_window_cannot_turn_into_a_script_and_a_script_is_logged(lounge, station):
    window, script = station(2, "Ann", in_window=True), station(3, "Ann")
    assert window.outcome("OpenShift") == "bad_name"  # with no window's header, and no cage cashier
    script.headers = {protocol.WINDOW_HEADER: "abc"}
    assert script.outcome("OpenShift") == "done"
    assert len(lounge.sql("SELECT id FROM incident WHERE kind = :kind", kind=IncidentKind.CAGE_NOT_NAMED.value)) == 1
    lounge.clock.at += 3600_001
    assert script.outcome("ListStaff") == "sign_in_failed"  # nor has it gained a window's 16 hours


def test_guessing_at_badges_is_slowed_down(lounge, served):
    badge, ann = issue_badge(lounge.ann, "Ann").code, served.client()
    revoke_badge(lounge.ann, "Ann")
    for code in ["sign_in_failed"] * MOST_WRONG + ["too_many_tries"]:
        with refused(code):
            ann.call(UnlockWithBadge(badge, "1234"))


def test_a_body_that_is_too_large_is_refused_unread(station):
    ann = station(1, "Ann")
    ann.headers = {"content-length": str(protocol.MOST_CALL_BYTES + 1)}
    assert "at most" in codec.decode_failure(ann.post(b"")).message


@pytest.mark.long
def test_no_answer_or_state_holds_a_hash_a_sealed_ball_or_another_sales_code(lounge, request, monkeypatch):
    codes = [sale.code for sale in play_busy_day(lounge) if sale.code]
    draws.confirm_draw(lounge.ann, MOKO, ALL_RIGHT)
    centers = tuple(f"{number}C" for number in range(20, 0, -1))  # no other draw or ticket has 20C to 13C
    monkeypatch.setattr(MOKO, "random_balls", lambda called, _: centers[len(called) :])
    lounge.set(moko__method="random", moko__clock="on")
    days = date(2026, 3, 1), date(2026, 3, 4)
    frequencies = range_report(lounge.ann, ReportKind.BALLS, *days).sheet.tables
    draws.close_game(lounge.ann, MOKO)
    for _ in range(2):
        tick(lounge.house)
    [(sealed,)] = lounge.sql("SELECT secret FROM sealed_draw WHERE game = 'moko'")
    assert tuple(sealed.split()[1:]) == centers
    ann = request.getfixturevalue("station")(9, "Ann")
    ann.client.call(OpenShift(100_00))
    player = ann.client.call(BeginVisit("Pat", PASSWORD)).signed_in.token
    stored = ("password", "account_password", "pairing", "api_key")
    secrets = [each for table in stored for (each,) in lounge.sql(f"SELECT secret FROM {table}")]
    secrets += [each for (each,) in lounge.sql("SELECT code_hash FROM claim UNION SELECT key_hash FROM station_key")]
    secrets += [sealed.split()[0], "$argon2", *codes]
    mine, answered = {"scan": codes[1], "code": codes[1], "which": codes[1]}, set()

    def look_at(name, **fields):
        token = player if FOR_STATIONS[name].caller is Caller.PLAYER else ann.token
        reply = ann.post(call_bytes(name, sample(name, **mine) | fields, token))
        assert [secret for secret in secrets if secret.encode() in reply] == [], name
        shown = set(re.findall(r"\b(?:1[3-9]|20)C\b", str(msgpack.decode(reply))))
        if shown:
            public = lounge.sql("SELECT ball FROM call UNION SELECT balls FROM draw")
            assert shown <= {ball for (balls,) in public for ball in (balls or "").split()}, name
        if not codec.decode_failure(reply):
            answered.add(name)
        return shown

    assert ann.client.call(ReadReport(ReportKind.BALLS, *days)).sheet.tables == frequencies  # it names every ball
    for kind in set(ReportKind) - {ReportKind.BALLS}:
        look_at("ReadReport", kind=kind.value, first=days[0], last=days[1])
    # Asking comes before doing, and ending the sealed game comes last.
    for name in sorted(FOR_STATIONS.keys() - {"CancelGame"}, key=lambda name: (bool(FOR_STATIONS[name].kind), name)):
        look_at(name)
    assert len(answered) > len(FOR_STATIONS) / 3
    assert answered >= {"ReadStationState", "ReadPlayerView", "ReadBoard", "FindTickets", "ListStaff", "RunAudit"}
    lounge.clock.at += BALL_MS
    tick(lounge.house)
    assert look_at("ReadBoard") == {"20C"}  # once it is called, and no sooner
    look_at("CancelGame")
