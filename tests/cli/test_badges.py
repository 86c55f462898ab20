import sys

import pypdfium2

from tests.support.house_fixture import PASSWORD
from tests.support.paper import codes_in, pdf_words

ID = ("--born", "1980-01-31", "--id-type", "Nevada license", "--id-number", "NV1234567")


def saved_anywhere(home, secret):
    return [path for path in home.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]


def test_a_badge_signs_a_script_in_until_it_is_revoked(trading, monkeypatch, tmp_path):
    old = trading("badge", "print", "Ann")
    assert (old["printed"], old["paper"]) == ("yes", [])
    assert trading("badge", "list")["badges"] == [{"name": "Ann", "has_pin": False}]
    code = trading("badge", "print", "Ann", "--pdf", pdf := tmp_path / "ann.pdf")["code"]
    assert codes_in(pypdfium2.PdfDocument(pdf)[0].render(scale=3).to_pil()) == [code]
    assert pdf_words(pdf).startswith("Silver Fern STAFF BADGE Ann")
    assert sys.platform == "win32" or pdf.stat().st_mode & 0o077 == 0
    monkeypatch.setenv("MOKO_NEW_PASSWORD", "2468")
    trading("password", "--pin")
    monkeypatch.setenv("MOKO_USER", code)
    monkeypatch.setenv("MOKO_PASSWORD", "2468")
    trading("password", "--pin", exits=1)  # a PIN is set only with the password
    assert trading("badge", "revoke", "ann") == {"name": "Ann"}
    assert "no longer works" in str(trading("badge", "list", exits=1))
    assert saved_anywhere(tmp_path / "house", code) == saved_anywhere(tmp_path / "house", old["code"]) == []


def test_a_card_does_for_the_players_password(trading, monkeypatch, tmp_path):
    trading("settings", "set", "accounts=on")
    code = trading("card", "open", "Pat", *ID)["code"]
    trading("account", "deposit", "Pat", "20")
    monkeypatch.setenv("MOKO_PLAYER_PASSWORD", code)
    assert trading("account", "withdraw", "Pat", "5")["balance_cents"] == 15_00
    trading("card", "print", "Pat", exits=1)
    assert trading("card", "revoke", "Pat")["has_card"] is False
    trading("account", "withdraw", "Pat", "5", exits=1)
    trading("card", "print", "Pat", "--no-password")
    trading("account", "open", "Sam")
    trading("card", "id", "Sam", *ID[:-1], "NV7654321")
    monkeypatch.setenv("MOKO_PLAYER_PASSWORD", PASSWORD)
    trading("card", "print", "Sam")
    shown = {"name": "Sam", "has_card": True, "born": "1980-01-31", "id_type": "Nevada license", "id_number": "…4321"}
    assert trading("card", "show", "Sam") == shown
    assert saved_anywhere(tmp_path / "house", code) == []
