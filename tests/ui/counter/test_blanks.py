"""A film stands in for the webcam: OpenCV opens both the same way."""

import cv2
import numpy as np
import pytest
from PIL import Image

from pos.books.audit import audit
from pos.books.backups import back_up_to
from pos.books.restoring import restore
from pos.counter.core.house import open_house
from pos.counter.core.people import Session
from pos.reports.search import ticket_history
from pos.ui.counter.sell.blank_prompts import BlankReview
from pos.ui.office.search_screen import SearchScreen
from pos.ui.widgets.paper_view import PaperView
from tests.support.crayon import marked_blank, scan
from tests.support.house_fixture import FIXTURES, KENO

MOKO_BLANK = FIXTURES / "blanks" / "layout-1-moko.jpg"


@pytest.fixture
def plug(driver, lounge):
    def wire(**values):
        lounge.wire(**{f"blanks__{key}": str(value) for key, value in values.items()})
        driver.until(lambda: all(getattr(driver.workspace.station.images, key) for key in values))

    return wire


def film(path, *pictures):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, (1280, 720))
    for picture in pictures:
        frame = Image.new("RGB", (1280, 720), "grey")
        frame.paste(picture)
        for _ in range(40):
            writer.write(np.asarray(frame))
    writer.release()
    return path


def reviewing(driver):
    driver.until(lambda: isinstance(driver.workspace.prompt, BlankReview))
    driver.wait()
    return driver.workspace.prompt


def test_from_the_camera_to_a_ticket_its_search_and_a_backup(driver, lounge, plug, tmp_path):
    plug(camera=film(tmp_path / "camera.avi", Image.new("L", (9, 9)), Image.open(MOKO_BLANK)))
    driver.press("Alt+K")
    assert reviewing(driver).card.marked == {"5R", "7L", "12L", "12C", "12R"}
    driver.press("F12", "Return")
    driver.press("F11")
    assert (driver.workspace.sell.entry.text(), lounge.sql("SELECT * FROM ticket")) == ("5R 7L 12LCR ", [])
    driver.press("F12")
    driver.type("1l")
    driver.press("F12")
    assert lounge.sql("SELECT marks, price_cents FROM ticket") == [("5R 7L 12LCR", 120), ("1L", 60)]
    driver.press("Alt+F")
    assert "The player's blank" not in driver.words()
    driver.press("Down")
    assert any(
        view.isVisible() and view.heightForWidth(100)
        for view in driver.workspace.screen_of(SearchScreen).findChildren(PaperView)
    )
    restore(back_up_to(lounge.ann, tmp_path / "backup").path, tmp_path / "restored")
    restored = Session(open_house(tmp_path / "restored"), 1, 1)
    assert ticket_history(restored, 1).picture == ticket_history(lounge.ann, 1).picture != b""
    assert (audit(restored).problems, len(str(lounge.everything()["journal"][-4:])) < 10_000) == ((), True)


def test_doubts_must_be_settled_and_groups_are_added_by_hand(driver, lounge, tmp_path):
    blank = marked_blank(KENO, "1 2 9", wagers=[0, 1])
    blank.mark(blank.layout.cells["44"], "cross", offset=(0.5, 0), size=0.7, pressure=0.9)
    scan(blank).save(tmp_path / "scan.png")
    driver.press("Alt+K")
    assert "This station has no camera" in driver.words()
    driver.press("F5")
    driver.type(f"{tmp_path / 'scan.png'}\r")
    review = reviewing(driver)
    for settle, words in (
        (("F11",), "Is 44 marked?"),
        (("F3", "F11"), "Is 45 marked?"),
        (("F2", "F11"), "Choose the wager"),
    ):
        driver.press(*settle)
        assert (driver.workspace.prompt, words in review.notice.text) == (review, True)
    driver.press("F6", "F11", "Alt+X", "F6", "F6")
    driver.type("1\r")
    driver.press("F12")
    assert lounge.sql("SELECT marks FROM ticket JOIN blank ON ticket_id = ticket.id") == [("1 / 2 / 9 / 45",)]


def test_a_scan_opens_by_itself_or_waits_while_the_writer_is_busy(driver, lounge, plug, tmp_path):
    (folder := tmp_path / "scans").mkdir()
    plug(folder=folder)
    driver.until(lambda: driver.workspace.station.images.folder._given is not None)
    (folder / "1.jpg").write_bytes(MOKO_BLANK.read_bytes())
    reviewing(driver)
    driver.press("F11")
    (folder / "2.jpg").write_bytes(MOKO_BLANK.read_bytes())
    Image.new("L", (99, 99)).save(folder / "3.png")
    driver.until(lambda: "3.png: There is no blank" in driver.notice and driver.workspace.station.images.waiting)
    assert (driver.workspace.prompt, driver.key("Blank").words) == (None, "Blank 1")
    driver.press("Esc")
    driver.type("3c")
    driver.press("F12", "Alt+K")
    reviewing(driver)
    assert lounge.sql("SELECT * FROM blank") == []  # the cleared ticket took its picture with it


def test_the_camera_reads_a_tickets_code_and_pays_nothing(driver, lounge, plug, tmp_path):
    driver.press("Alt+G")
    driver.type("1 2")
    driver.press("F12")
    lounge.draw()
    ticket = Image.open(next(lounge.house.home.glob("paper/*/*player*.png"))).convert("L")
    plug(camera=film(tmp_path / "camera.avi", ticket.rotate(80, expand=True, fillcolor=90).resize((1200, 700))))
    driver.press("F2", "Alt+K")
    driver.until(lambda: driver.workspace.pay.headline.text() == "WINNER $12.00")
    assert (driver.workspace.prompt, lounge.sql("SELECT * FROM ending")) == (None, [])


def test_an_unplugged_camera_and_a_missing_extra_each_say_what_to_do(driver, plug, tmp_path, monkeypatch):
    plug(camera=tmp_path / "nothing")
    driver.press("Alt+K")
    driver.until(lambda: "gives no picture" in driver.words())
    monkeypatch.setattr("pos.scanning.reading.find_spec", lambda _: None)
    driver.press("Esc", "Alt+K")
    assert "pip install '.[camera]'" in driver.words()


def test_a_manager_saves_blanks(driver, lounge):
    driver.press("Alt+C", "F8")
    driver.click("A4", "2", "Save the PDF")
    assert (lounge.house.home / "reports" / "moko-blanks-a4-2.pdf").read_bytes().startswith(b"%PDF")
