import pytest

from pos.counter.selling.print_log import record_prints
from pos.i18n import Reader, reading_as, tr
from pos.records.print_jobs import PrintResult
from pos.ui.languages import _has_font
from tests.support.house_fixture import PASSWORD
from tests.support.postgres_server import free_port
from tests.ui.test_text_and_help import faults_on, screens_of


def in_language(language, english):
    with reading_as(Reader(language)):
        return tr(english)


def test_a_persons_language_follows_them_and_nobody_else(lounge, driver):
    lounge.hire("Bob", "writer")
    driver.press("Alt+H", "Alt+8")
    assert driver.key("Vender")
    driver.press("Alt+O")
    assert "Sign in at station 1." in driver.words()
    driver.type(f"Bob\r{PASSWORD}\r")
    assert driver.key("Sign out")
    driver.press("Alt+O")
    driver.type(f"Ann\r{PASSWORD}\r")
    assert driver.key("Vender")


def test_the_language_chosen_at_sign_in_is_kept_and_refusals_come_in_it(lounge, open_window, needs):
    needs("" if _has_font("zh") else "No Chinese font is installed (Debian's package is fonts-noto-cjk)")
    driver = open_window(clock=lounge.clock)
    driver.press("Alt+9")
    driver.type(f"Ann\r{PASSWORD}\r")
    driver.scan("0" * 24)
    assert in_language("zh", "NOT A TICKET CODE") in driver.words()
    assert driver.workspace.station.state.reader.language == "zh"


def test_an_order_in_hand_is_not_lost_to_a_change_of_language(driver):
    driver.type("5R 7L")
    driver.press("Alt+H", "Alt+8")
    assert "Finish or clear the ticket" in driver.notice
    assert driver.workspace.sell.entry.text().strip() == "5R 7L"


def test_with_no_chinese_font_the_window_stays_in_english_and_names_the_font(lounge, open_window, monkeypatch):
    monkeypatch.setattr("pos.ui.languages._has_font", lambda language: language != "zh")
    lounge.set(language="zh")
    driver = open_window(clock=lounge.clock)
    assert "Install Noto Sans CJK SC" in driver.words()
    assert "Sign in at station 1." in driver.words()


@pytest.mark.long
@pytest.mark.parametrize("keys", ["Alt+8", "Alt+9"])
def test_no_screen_or_dialog_clips_spanish_or_chinese(open_window, keys):
    driver = open_window(practice=True)
    driver.press("Alt+H", keys)
    assert faults_on(driver, screens_of(driver)) == []


def test_what_the_house_says_at_sign_in_is_in_the_persons_language(lounge, open_window):
    sale = lounge.sell()
    trouble = tr("The printer is out of paper.")
    record_prints(lounge.ann, [PrintResult(job, "no", True, trouble) for job in (sale.print_job, sale.house_job)])
    driver = open_window(clock=lounge.clock)
    driver.type(f"Ann\r{PASSWORD}\r")
    driver.press("Alt+H", "Alt+8", "Alt+O")
    assert driver.window.windowTitle() == "Moko counter"
    driver.type(f"Ann\r{PASSWORD}\r")
    driver.press("Alt+U")
    assert in_language("es", "The printer is out of paper.") in driver.words()
    assert driver.window.windowTitle() == in_language("es", "Moko counter")


def test_the_boards_address_from_before_sign_in_follows_the_language(lounge, driver):
    lounge.wire(board__serve="local", board__port=str(port := free_port()))
    driver.until(lambda: driver.workspace.station.background.news)
    driver.press("Alt+H", "Alt+8", "Alt+D")
    with reading_as(Reader("es")):
        assert tr("The keno board is at {url}", url=f"http://127.0.0.1:{port}") in driver.words()
