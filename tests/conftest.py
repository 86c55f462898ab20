import os

import pytest

from tests.lounge import Lounge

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
