import pytest

from pos.ui import theme
from pos.ui.window import CounterWindow
from tests.lounge import PASSWORD, Clock
from tests.ui.hands import Hands


@pytest.fixture(scope="session", autouse=True)
def dressed(qapp):
    theme.dress(qapp)


@pytest.fixture
def open_window(qtbot, tmp_path):
    def start(size=(1024, 768), clock=None, kind=CounterWindow, **options):
        window = kind(tmp_path / "house", clock=clock or Clock(), **options)
        qtbot.addWidget(window)
        return Hands(window, size)

    return start


@pytest.fixture
def hands(lounge, open_window):
    """Ann at the sell screen of the lounge."""
    made = open_window(clock=lounge.clock)
    made.type(f"Ann\r{PASSWORD}\r")
    return made
