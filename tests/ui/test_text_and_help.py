import pytest

from pos.games import GAMES
from pos.ui import theme
from pos.ui.shell.help_text import HOW_TO_PLAY, STEPS
from pos.ui.widgets.parts import Button, column, frame, label
from tests.support.pseudo_language import PseudoCatalog, clipped, showing, stretched, untranslated

# Names and data, which no language changes.
NOT_WORDS = (
    r"\S*[/\\]\S+|English|Español|Chinese|12lcr|UTC|GMT|Practice Casino|Trainee|Sample \w+|Standard|\b[0-9a-f]{8}\b"
    r"|Alt\+\w|Ctrl\+\w|Shift\+F\d|^(Esc|Left|Right|PgUp|PgDown)$"
)


@pytest.fixture
def pseudo_language(monkeypatch):
    monkeypatch.setattr("pos.i18n.messages.catalog_for", lambda _: PseudoCatalog())


def screens_of(driver):
    """Shows each screen of the counter in turn, then each dialog that one of its buttons opens."""
    workspace = driver.workspace
    for kind in workspace._tabs:
        name, screen = kind.__name__, workspace.go(kind)
        driver.wait()
        yield name
        for keys in [*sorted({each.keys for each in showing(screen, Button) if each.keys}), "Alt+H"]:
            workspace.go(kind)
            driver.press(keys)
            yield f"{name}, {keys}"
            workspace.dismiss()


def faults_on(driver, places, allowed=None):
    faults = {}
    for place in places:
        if found := clipped(driver.window):
            driver.wait()  # text that has only just arrived is not laid out yet
            found = clipped(driver.window)
        for text in found:
            faults.setdefault(f"clipped: {text}", place)
        for text in untranslated(driver.window, allowed) if allowed else ():
            faults.setdefault(f"untranslated: {text}", place)
    return [f"{place}: {fault}" for fault, place in faults.items()]


def test_the_checks_notice_clipped_and_untranslated_text(open_window):
    driver = open_window()
    narrow = frame(
        column(label(stretched("Cash tendered")), Button(stretched("Reconciliation"), print), label("Float"))
    )
    narrow.setFixedWidth(70)
    driver.window.turn_to(narrow)
    driver.wait()
    assert clipped(driver.window) == {stretched("Cash tendered"), stretched("Reconciliation")}
    assert untranslated(driver.window, NOT_WORDS) == {"Float"}


@pytest.mark.long
def test_every_screen_and_dialog_fits_a_longer_language_and_has_no_english(pseudo_language, open_window):
    driver = open_window(theme.SMALLEST_WINDOW, practice=True)
    faults = faults_on(driver, screens_of(driver), NOT_WORDS)
    assert not faults, "\n".join(faults)


def test_the_pages_before_sign_in_fit_a_longer_language_and_have_no_english(pseudo_language, open_window):
    def pages():
        yield "welcome"
        for keys in ("F1", "F4"):
            driver.press(keys)
            yield keys
            driver.press("Esc")

    driver = open_window()
    assert faults_on(driver, pages(), NOT_WORDS) == []


def test_help_has_the_steps_and_keys_of_the_screen_in_front(driver):
    assert set(STEPS) == set(driver.workspace._tabs)
    assert set(HOW_TO_PLAY) == set(GAMES)
    driver.press("F3", "Alt+H")
    assert "Help: Draw" in driver.words()
    assert "F6 takes back the last ball." in driver.words()
    assert "F5\nClose" in driver.words()
    driver.press("F3")
    assert "Twenty balls are drawn" in driver.words()
