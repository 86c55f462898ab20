"""Save a house in today's format under fixtures/houses: `python -m tests.save_house`.

Run it once for each new format. A saved house that has been released is never changed.
"""

import json
import tempfile
from pathlib import Path

from db.migrations import FORMAT
from pos.cli.reporting import day_facts
from pos.counter import draws
from pos.counter.charts import save_chart
from pos.counter.reprints import reprint_ticket
from pos.counter.shifts import close_shift
from pos.counter.sittings import take_station
from pos.counter.voids import void_ticket
from pos.games import GAMES
from pos.games.chart import Chart
from pos.games.rules import Bet
from pos.reports.day import day_report
from tests.lounge import ALL_RIGHT, FIXTURES, KENO, MOKO, Lounge


def save(folder):
    lounge = Lounge(Path(tempfile.mkdtemp()), casino="Café Łódź")
    bo = lounge.hire("Bo", "writer", "cashier", station=2, float_cents=200_00)
    sales = [
        lounge.sell("1 2", 200, by=bo),
        lounge.sell("3 4 5", 100),
        lounge.sell("78 79 80", 3900),
        lounge.sell("5r 12lcr", 60, MOKO, by=bo),
        lounge.sell("9", 500),
    ]
    save_chart(lounge.ann, KENO, "Lucky Pair", Chart({(2, 2): 13_00}))
    sales += [
        lounge.sell("1 2 / 3 4 / 80", {2: 25, 5: 50}, games=3),
        lounge.sell("1 2 / 79 80", Bet(100, split=True), chart_name="Lucky Pair"),
        lounge.sell("edge", games=2),
        lounge.sell("1 3", 100, GAMES["fantan"]),
    ]
    void_ticket(lounge.ann, sales[4].code, "Wrong wager")
    sales.append(reprint_ticket(lounge.ann, 3, "Torn").sale)
    lounge.wire(printer__width="512")
    take_station(lounge.ann)
    lounge.draw()
    lounge.draw(ALL_RIGHT, MOKO)
    lounge.pay(sales[0].code, by=bo, request_id="saved-payment")
    lounge.pay(sales[7].code, early=True)
    close_shift(bo, 178_00)
    lounge.set(keno__limit="25000")
    sales.append(lounge.sell("1r 2r", 120, MOKO))
    draws.close_game(lounge.ann, MOKO)
    for ball in ("1r", "2l"):
        draws.call_ball(lounge.ann, MOKO, ball)
    draws.undo_ball(lounge.ann, MOKO, "2L")
    verdicts = {sale.code: lounge.check(sale.code) for sale in sales}
    expected = {
        "tickets": {code: [verdict.status, verdict.win_cents] for code, verdict in verdicts.items()},
        "report": day_facts(day_report(lounge.ann)),
    }
    folder.mkdir(parents=True)
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    lounge.house.store.run("VACUUM INTO ?", [str(folder / "house.sqlite3")])


if __name__ == "__main__":
    save(FIXTURES / "houses" / f"format-{FORMAT}")
