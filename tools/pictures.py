"""Make the manual's pictures from the real window, and the first shift card's PDF: `python -m tools.pictures`."""

import os
import tempfile
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QFont, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication, QWidget

from pos.ui import theme
from pos.ui.counter.sell.blank_prompts import BlankReview
from pos.ui.shell.window import CounterWindow
from pos.ui.terminal.window import TerminalWindow
from printing.layout import WIDEST
from printing.paper_picture import paper_png
from tests.support.house_fixture import FIXTURES, KENO, PASSWORD, HouseFixture
from tests.support.printer_simulator import NetworkPrinter
from tests.support.window_driver import WindowDriver

DOCS = Path(__file__).parent.parent / "docs"
KENO_DRAW = "3 17 42 8 61 25 77 30 54 12 69 36 48 5 73 21 58 44 80 66"


def save(widget: QWidget, name: str) -> None:
    widget.grab().save(str(DOCS / "images" / f"{name}.png"))


def sample_house(folder: Path) -> tuple[HouseFixture, str]:
    """With the code of a winning ticket."""
    house = HouseFixture(folder / "house")
    house.hire("Ava", "approver")
    house.hire("Cal", "caller")
    house.choose_password(house.hire("Wren", "writer", "cashier"))
    writer = house.hire("Bo", "writer", station=3, float_cents=500_00)
    for number in range(1, 41):
        house.sell(f"{number} {number + 20} {number + 40}", 500, by=writer)
    winner = house.sell("3 17 42 61 71", 200, by=writer).code
    house.draw(KENO_DRAW, KENO)
    return house, winner


def counter_pictures(driver: WindowDriver, printer: NetworkPrinter, winner: str) -> None:
    driver.scan(winner)
    save(driver.window, "pay")
    driver.press("F1")
    driver.type("2l 9c\r5r 7l 12lcr 18c")
    save(driver.window, "sell")
    driver.press("F12")
    players_copy = [piece for piece in printer.pieces if b"PLAYER" in piece][-1]
    (DOCS / "images" / "ticket.png").write_bytes(paper_png(players_copy, WIDEST))
    driver.press("Alt+G")
    driver.type("1 2 / 35 36 / 69 70")
    driver.press("F5")
    driver.type("1\t1\t1")
    driver.press("F11")
    save(driver.window, "way-ticket")
    driver.press("F12", "F3")
    driver.click("Keno")
    driver.press("F5", "F11")
    driver.type("\r".join(KENO_DRAW.split()[8:]) + "\r")
    save(driver.window, "draw")


def office_pictures(driver: WindowDriver) -> None:
    for keys, name in (("Alt+R", "report"), ("Alt+C", "pay-tables")):
        driver.press(keys)
        save(driver.window, name)
    driver.click("Staff", "Wren")
    save(driver.window, "staff")


def board_picture(driver: WindowDriver) -> None:
    background = driver.workspace.station.background
    background.show_board_here()
    board = background.board_here
    assert board
    board.showNormal()
    board.resize(1280, 720)
    driver.until(lambda: bool(board.heading.text()))
    driver.wait()
    save(board, "board")
    board.close()
    driver.window.activateWindow()
    driver.wait()


def blank_picture(driver: WindowDriver, house: HouseFixture, scans: Path) -> None:
    scans.mkdir()
    driver.press("F1")
    house.wire(blanks__folder=str(scans))
    driver.until(lambda: bool(driver.workspace.station.images.folder))
    (scans / "blank.jpg").write_bytes((FIXTURES / "blanks" / "layout-1-moko.jpg").read_bytes())
    driver.until(lambda: isinstance(driver.workspace.prompt, BlankReview))
    driver.wait()
    save(driver.window, "blank")


def shift_picture(house: HouseFixture) -> None:
    driver = WindowDriver(CounterWindow(house.house.home, 2, clock=house.clock))
    driver.type(f"Wren\r{PASSWORD}\r")
    driver.type("500")
    save(driver.window, "shift")
    driver.window.close()


def terminal_picture(house: HouseFixture) -> None:
    house.open_account("Pat", 100_00)
    driver = WindowDriver(TerminalWindow(house.house.home, 5, clock=house.clock))
    driver.type(f"Pat\r{PASSWORD}\r")
    driver.click("Keno")
    driver.touch(driver.window.page.card, "3", "17", "42", "50", "71")
    save(driver.window, "terminal")
    driver.window.close()


def first_shift_card() -> None:
    writer = QPdfWriter(str(DOCS / "first-shift.pdf"))
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    writer.setPageMargins(QMarginsF(18, 14, 18, 14))
    writer.setResolution(96)
    card = QTextDocument()
    card.setDefaultFont(QFont("DejaVu Sans", 11))
    card.setMarkdown((DOCS / "first-shift.md").read_text(encoding="utf-8"))
    card.setPageSize(writer.pageLayout().paintRectPixels(96).size().toSizeF())
    assert card.pageCount() == 1, "The first shift card no longer fits on one page."
    card.print_(writer)


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    theme.dress(QApplication([]))
    with tempfile.TemporaryDirectory() as folder, closing(NetworkPrinter()) as printer:
        house, winner = sample_house(Path(folder))
        house.wire(printer__url=printer.url)
        driver = WindowDriver(CounterWindow(house.house.home, clock=house.clock))
        driver.type(f"Ann\r{PASSWORD}\r")
        counter_pictures(driver, printer, winner)
        office_pictures(driver)
        board_picture(driver)
        blank_picture(driver, house, Path(folder) / "scans")
        driver.window.close()
        shift_picture(house)
        terminal_picture(house)
    first_shift_card()


if __name__ == "__main__":
    main()
