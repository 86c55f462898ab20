import os

import pytest
from hypothesis import settings

from tests.lounge import Lounge
from tests.printer_simulator import NetworkPrinter, PtyPrinter

settings.register_profile("untimed", deadline=None)
settings.load_profile("untimed")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def no_real_house(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("MOKO_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MOKO_HOME", str(tmp_path / "house"))


@pytest.fixture
def lounge(tmp_path):
    made = Lounge(tmp_path / "house")
    yield made
    made.house.close()


@pytest.fixture
def plug_in(tmp_path):
    """Gives a simulated printer: network, serial or device."""
    printers = []

    def make(kind="network"):
        printers.append(NetworkPrinter() if kind == "network" else PtyPrinter(tmp_path / f"tty{len(printers)}", kind))
        return printers[-1]

    yield make
    for printer in printers:
        printer.close()
