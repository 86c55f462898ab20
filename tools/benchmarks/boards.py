"""How soon a ball reaches 200 boards, and a close or a draw reaches a window. Timed from before the commit begins."""

import asyncio
import json
import os
import random
import subprocess
import sys
import threading
import time
from functools import partial
from urllib.parse import urlsplit

from pos.counter.drawing import draws
from pos.ui.counter.draw.draw_screen import DrawScreen
from tests.support.house_fixture import KENO, LOW_BALLS, PASSWORD
from tools.benchmarks.rig import spread_ms

BOARDS = 200


def boards(rig):
    def trial(lounge):
        command = [sys.executable, "-m", "pos", "board", "serve", "--port", "0", "--json", "--home", lounge.house.home]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                port = urlsplit(json.loads(server.stdout.readline())["url"]).port
                delays = asyncio.run(
                    asyncio.wait_for(_call_balls(lounge, port, *((1, 5) if rig.quick else (5, 20))), 300)
                )
            finally:
                server.terminate()
        spread = spread_ms(delays)
        return {"met": spread["p99_ms"] <= 250, "boards": BOARDS, "deliveries": len(delays), **spread}

    return rig.on_each_engine(trial)


async def _call_balls(lounge, port, games, balls):
    streams, delays = [await asyncio.open_connection("127.0.0.1", port) for _ in range(BOARDS)], []
    for _, writer in streams:
        writer.write(b"GET /api/events HTTP/1.1\r\nHost: board\r\n\r\n")
    await asyncio.gather(*(_hears(reader, b'"casino"') for reader, _ in streams))
    for _ in range(games):
        draws.close_game(lounge.ann, KENO)
        for count in range(1, balls + 1):
            await asyncio.sleep(random.uniform(0.1, 0.2))  # out of step with the server's looks
            lit = json.dumps(LOW_BALLS.split()[:count], separators=(",", ":"))
            began, wanted = time.perf_counter(), f'"calling":true,"lit":{lit}'.encode()
            draws.call_ball(lounge.ann, KENO, str(count))
            delays += [at - began for at in await asyncio.gather(*(_hears(reader, wanted) for reader, _ in streams))]
        draws.confirm_draw(lounge.ann, KENO, LOW_BALLS)
    for _, writer in streams:
        writer.close()
    return delays


async def _hears(reader, wanted):
    while wanted not in await reader.readuntil(b"\n"):
        pass
    return time.perf_counter()


def windows(rig):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from pos.ui import theme
    from pos.ui.shell.window import CounterWindow
    from tests.support.window_driver import WindowDriver

    theme.dress(QApplication.instance() or QApplication([]))

    def trial(lounge):
        driver, delays = WindowDriver(CounterWindow(lounge.house.home, clock=lounge.clock)), []
        driver.type(f"Ann\r{PASSWORD}\r")
        driver.press("F3")
        driver.click("Keno")
        for number in range(1, 3 if rig.quick else 51):
            for act, shows in (
                (partial(draws.close_game, lounge.ann, KENO), f"Game {number} is closed"),
                (partial(draws.confirm_draw, lounge.ann, KENO, LOW_BALLS), f"Result of game {number}"),
            ):
                pause = time.monotonic() + random.uniform(0, 0.2)
                driver.until(lambda pause=pause: time.monotonic() > pause)
                began = time.perf_counter()
                threading.Thread(target=lambda act=act: (act(), lounge.house.close())).start()
                driver.until(lambda shows=shows: driver.workspace.screen_of(DrawScreen).state.text().startswith(shows))
                delays.append(time.perf_counter() - began)
        driver.window.close()
        spread = spread_ms(delays)
        return {"met": spread["most_ms"] <= 500, "events": len(delays), **spread}

    return rig.on_each_engine(trial)
