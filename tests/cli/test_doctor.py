import shutil
from types import SimpleNamespace

from pos.cli.main import run
from printing.layout import width_of


def test_doctor_fails_until_nothing_is_left(trading, monkeypatch, capfd):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50 * 10**9))
    found = trading("doctor", exits=1)
    left = [key for key, check in found["checks"].items() if check["status"] == "to_do"]
    assert left == ["rate_card", "staff", "printer", "backup_folder", "tax_key", "last_backup"]
    assert (found["ok"], found["last_backup"], found["free_bytes"]) == (False, None, 50 * 10**9)
    assert (run(["doctor"]), capfd.readouterr().out.endswith("6 things are left to do.\n")) == (1, True)

    trading("printer", "set", "system:Receipts")
    trading("checklist", "tested")
    for line in ("rate_card", "staff", "backup_folder", "tax_key"):
        trading("checklist", "waive", line, "--reason", "One-person lounge")
    trading("backup")
    found = trading("doctor")
    assert (found["ok"], found["checks"]["printer"]["status"], bool(found["last_backup"])) == (True, "ok", True)
    assert found["checks"]["staff"] == {"status": "waived", "message": "Waived by Ann: One-person lounge"}
    assert "Waived on the checklist: Tax key (One-person lounge)" in str(trading("report", "exceptions"))

    monkeypatch.setenv("MOKO_LANGUAGE", "zh")  # in which a character takes two columns
    run(["doctor"])
    standing, _, rest = capfd.readouterr().out.partition("  ")
    assert rest.splitlines()[1].startswith(" " * (width_of(standing) + 2))
