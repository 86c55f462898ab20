from io import BytesIO

from PIL import Image, ImageDraw

from pos.counter.admin.logo import load_logo
from pos.ui.office.settings_screen import SettingsScreen
from tests.support.pseudo_language import PseudoCatalog, clipped, untranslated


def sample_of(driver):
    driver.wait()
    return Image.open(BytesIO(driver.workspace.screen_of(SettingsScreen).ticket.sample))


def choose(driver, path):
    driver.press("F6")
    driver.type(f"{path}\r")
    driver.wait()


def test_the_sample_follows_the_typing_and_nothing_is_kept_until_saved(driver, lounge, tmp_path):
    logo = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(logo).ellipse((0, 0, 299, 299), "darkgreen")
    logo.save(tmp_path / "logo.png")
    driver.press("Alt+S", "F5")
    plain = sample_of(driver).height
    driver.type("1 Main St / Reno")
    addressed = sample_of(driver).height
    assert addressed == plain + 60
    choose(driver, tmp_path / "logo.png")
    assert sample_of(driver).height > addressed + 160
    assert (lounge.sql("SELECT id FROM logo"), lounge.house.settings().values["ticket_address"]) == ([], "")
    driver.press("F12")
    assert lounge.house.settings().lines("ticket_address") == ["1 Main St", "Reno"]
    assert Image.open(BytesIO(load_logo(lounge.house.store))).size == (160, 160)
    driver.click("Remove the logo", "Save the settings")
    assert (driver.notice, load_logo(lounge.house.store)) == ("Saved. Tickets now print with no logo.", b"")
    assert sample_of(driver).height == addressed


def test_a_file_that_is_no_picture_is_refused(driver, tmp_path):
    (tmp_path / "logo.png").write_text("words")
    driver.press("Alt+S")
    driver.click("Ticket design")
    choose(driver, tmp_path / "logo.png")
    assert "logo.png is not a JPEG, PNG" in driver.notice
    driver.press("F12")
    assert driver.notice == "Nothing has been changed."


def test_it_fits_a_small_screen_in_a_longer_language(open_window, monkeypatch):
    monkeypatch.setattr("pos.i18n.messages.catalog_for", lambda _: PseudoCatalog())
    driver = open_window(size=(1024, 640), practice=True)
    driver.press("Alt+S", "F5")
    design = driver.workspace.screen_of(SettingsScreen).ticket
    assert design.isVisible()
    assert (clipped(driver.workspace.screen_of(SettingsScreen)), untranslated(design, "^$")) == (set(), set())
    assert driver.window.size().toTuple() == (1024, 640)
