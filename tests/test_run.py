import os
import sys

import pytest

import run


@pytest.mark.parametrize(
    ("arguments", "opens"),
    [("", True), ("--home demo --practice", True), ("--station=2", True), ("--home x demo", False), ("-h", False)],
)
def test_which_arguments_open_the_window(arguments, opens):
    assert run.opens_window(arguments.split()) is opens


@pytest.mark.skipif(sys.platform != "linux", reason="apt is for Linux")
def test_someone_who_is_not_root_is_given_the_exact_line(monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(SystemExit, match="3"):
        run.provide_qt_libraries({"libc.so.6": "libc6", "libnowhere.so.0": "libnowhere0"})
    assert capsys.readouterr().err.endswith("sudo apt-get update && sudo apt-get install -y libnowhere0\n")
