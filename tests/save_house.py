"""Save a house in today's format under fixtures/houses: `python -m tests.save_house`.

Run it once for each new format. A saved house that has been released is never changed.
"""

import json
import tempfile
from datetime import date
from pathlib import Path

from db.migrations import FORMAT
from pos.books.days import day_book
from tests.busy_day import play_busy_day
from tests.lounge import FIXTURES, Lounge


def save(folder):
    lounge = Lounge(Path(tempfile.mkdtemp()), casino="Café Łódź")
    sales = play_busy_day(lounge)
    verdicts = {sale.code: lounge.check(sale.code) for sale in sales}
    expected = {
        "tickets": {code: [verdict.status, verdict.win_cents] for code, verdict in verdicts.items()},
        "days": {day: day_book(lounge.ann, date.fromisoformat(day)).facts for day in ("2026-03-02", "2026-03-03")},
    }
    folder.mkdir(parents=True)
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    lounge.house.store.run("VACUUM INTO ?", [str(folder / "house.sqlite3")])


if __name__ == "__main__":
    save(FIXTURES / "houses" / f"format-{FORMAT}")
