import sys
from contextlib import closing

import pytest
from openpyxl import load_workbook

from pos.cli.main import run
from pos.records.office.reports import ReportKind
from tests.support.house_fixture import PASSWORD
from tests.support.mail_server import SMTP_PASSWORD, MailServer
from tests.support.waiting import until


@pytest.fixture
def words(capfd):
    def said(*arguments, exits=0):
        assert run([*map(str, arguments)]) == exits
        return capfd.readouterr().out

    return said


def test_every_report_saves_as_xlsx_with_the_tables_of_its_json(trading, tmp_path):
    trading("sell", "keno", "1 2", "--wager", "3")
    path = tmp_path / "report.xlsx"
    for kind in ReportKind:
        answer = trading("report", kind, "--xlsx", path)
        pages = load_workbook(answer["xlsx"]).worksheets[:-1]
        assert [[cell.value.strip() for cell in page[1]] for page in pages] == [t["columns"] for t in answer["tables"]]
    trading("report", "day", "--xlsx", path)
    assert [*load_workbook(path)["By writer"].values][1][:3] == ("Ann", 1, 3)


@pytest.mark.parametrize("long_table", [0, 200])
def test_a_listing_is_shown_unless_it_is_saved(trading, words, tmp_path, monkeypatch, long_table):
    monkeypatch.setattr("pos.cli.report_output._LONG_TABLE", long_table)
    trading("sell", "keno", "17 23", "--wager", "3")
    assert "17 23" in words("report", "tickets")
    saved = words("report", "tickets", "--csv", tmp_path / "tickets.csv")
    assert "17 23" not in saved
    assert "Saved" in saved


def test_someone_who_types_their_password_sees_a_short_drawer_before_the_close(trading, words, monkeypatch, capfd):
    trading("shift", "close", "--counted", "999")
    shown = []
    with monkeypatch.context() as typing:
        typing.delenv("MOKO_PASSWORD")
        typing.setattr(sys.stdin, "isatty", lambda: True)
        typing.setattr("click.prompt", lambda *_, **__: PASSWORD)
        typing.setattr("click.confirm", lambda *_, **__: shown.append(capfd.readouterr().err))
        words("day", "close", exits=1)
    assert "Shift 1, Ann. Cash: $1.00 short." in shown[0]
    assert trading("report", "day")["number"] is None
    closed = words("day", "close")
    assert closed.index("$1.00 short") < closed.index("By game")
    assert "email" not in closed


@pytest.mark.filterwarnings("ignore:subprocess .* is still running")
def test_the_close_returns_while_the_smtp_server_is_silent(trading, monkeypatch, tmp_path, words):
    with closing(MailServer(tmp_path)) as mail:
        (authority := tmp_path / "authority.pem").write_bytes(mail.certificate)
        monkeypatch.setenv("SSL_CERT_FILE", str(authority))
        monkeypatch.setenv("MOKO_SMTP_PASSWORD", SMTP_PASSWORD)
        trading("settings", "set", *(f"{key}={value}" for key, value in mail.settings.items()))
        trading("email", "password")
        assert SMTP_PASSWORD not in words("settings", "show")
        assert trading("email", "test") == {"sent_to": ["books@example.com"]}
        trading("shift", "close", "--counted", "1000")
        mail.awake.clear()
        day = trading("day", "close")["date"]
        assert trading("email", "status") == {"waiting": [day], "trouble": None}
        mail.awake.set()
        until(lambda: len(mail.received) == 2)
        until(lambda: not trading("email", "status")["waiting"])


def test_a_file_that_cannot_be_saved_says_what_was_recorded_first(trading, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Keep this")
    trading("settings", "set", "accounts=on")
    identity = ("--born", "1980-01-31", "--id-type", "License", "--id-number", "A1234")
    assert "The account is open." in trading("card", "open", "Pat", *identity, "--pdf", notes, exits=2)["message"]
    trading("shift", "close", "--counted", "1000")
    refused, closed = trading("day", "close", "--csv", notes, exits=2), trading("report", "day")
    assert closed["number"] == 1
    assert refused["message"].endswith(f"do not close again. Use `moko report day --date {closed['date']}`.")


def test_a_paired_station_starts_no_process_to_send_the_report(trading, monkeypatch):
    started = []
    trading("settings", "set", "email_to=books@example.com")
    trading("shift", "close", "--counted", "1000")
    monkeypatch.setattr("pos.cli.commands.office.email.is_paired", lambda _: True)
    monkeypatch.setattr("subprocess.Popen", lambda command, **_: started.append(command))
    day = trading("day", "close")["date"]
    assert (started, trading("email", "status")["waiting"]) == ([], [day])
