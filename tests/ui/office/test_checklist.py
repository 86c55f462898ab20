from contextlib import closing

import pytest

from db.models import ChecklistMark
from pos.api.admin.checklist import CloseChecklist
from pos.counter.core.checklist_marks import OPENED
from pos.counter.core.command import perform
from pos.ui import theme
from pos.ui.office.checklist_screen import ChecklistScreen
from pos.ui.office.devices_screen import DevicesScreen
from pos.ui.office.pay_tables.pay_tables_screen import PayTablesScreen
from pos.ui.office.settings_screen import SettingsScreen
from pos.ui.office.staff_screen import StaffScreen
from tests.support.house_fixture import PASSWORD
from tests.support.printer_simulator import NetworkPrinter
from tests.support.pseudo_language import PseudoCatalog, clipped


@pytest.fixture(autouse=True)
def new_house(lounge):
    """As a real set-up leaves it, which the whole day's test goes through."""
    mark = {"kind": OPENED, "line": "", "station": 1, "reason": ""}
    perform(lounge.ann, CloseChecklist.declared, lambda command: command.entry.add(ChecklistMark, **mark))


def sign_in(open_window, lounge, name="Ann", station=2):
    driver = open_window(theme.SMALLEST_WINDOW, lounge.clock, station=station)
    driver.type(f"{name}\r{PASSWORD}\r")
    return driver


def has_tab(driver):
    return driver.workspace._tabs[ChecklistScreen].isVisible()


def test_each_line_leads_to_where_it_is_done(lounge, open_window):
    driver = sign_in(open_window, lounge)
    workspace = driver.workspace
    assert isinstance(workspace.front, ChecklistScreen)
    assert "5 things are left to do." in driver.words()
    for key, screen in (("F5", PayTablesScreen), ("F6", StaffScreen), ("F7", DevicesScreen), ("F8", SettingsScreen)):
        driver.press("Ctrl+L", key)
        assert isinstance(workspace.front, screen)
    folder = workspace.screen_of(SettingsScreen).form.field("backup_folder")
    assert (folder.hasFocus(), folder.visibleRegion().isEmpty()) == (True, False)
    driver.press("Ctrl+L", "F9")
    assert driver.key("Make the tax key")


@pytest.mark.also_through_server
def test_it_goes_for_good_when_the_last_line_is_done(lounge, reached, open_window):
    driver = sign_in(open_window, lounge)
    for key in ("F5", "F6", "F8", "F9"):
        driver.press(f"Shift+{key}")
        driver.type("Only me")
        driver.press("F11")
    assert ("Waived by Ann: Only me" in driver.words(), has_tab(driver)) == (True, True)
    with closing(NetworkPrinter()) as printer:
        driver.press("F7")
        driver.fill("Printer: Address", printer.url)
        driver.press("F5")
        driver.scan(printer.codes()[0])
        driver.until(lambda: not has_tab(driver))
        driver.fill("Printer: Address", "screen:")
        driver.press("F12")
    assert ("Saved for station 2" in driver.notice, has_tab(driver)) == (True, False)


def test_a_writer_does_not_see_it(lounge, open_window):
    lounge.hire("Wes", "writer")
    assert not has_tab(sign_in(open_window, lounge, "Wes"))


def test_it_fits_a_longer_language(lounge, open_window, monkeypatch):
    monkeypatch.setattr("pos.i18n.messages.catalog_for", lambda _: PseudoCatalog())
    driver = sign_in(open_window, lounge)
    assert (has_tab(driver), clipped(driver.window)) == (True, set())
