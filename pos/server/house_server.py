"""Starting and stopping the server."""

import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pos.api import protocol
from pos.api.client import Client
from pos.api.entry import OpenHouse
from pos.board.connections import LimitedConnection
from pos.board.event_loop import new_event_loop
from pos.board.listening import host_and_port, listen
from pos.board.server import BoardServer
from pos.counter.core.house import Clock
from pos.errors import ErrorCode, Fault
from pos.host.host import Host
from pos.i18n import translatable
from pos.records.people import THE_HOUSE
from pos.server.api_routes import ApiRoutes
from pos.server.certificate import load_certificate
from pos.server.office_routes import OfficeRoutes
from pos.server.station_routes import StationRoutes
from pos.settings.devices import LOOPBACK

_THREADS = 40  # a few more than the stations that can be waiting for the write lock
_KEEP_ALIVE_SECONDS = 120
_log = logging.getLogger(__name__)


class _StationConnection(LimitedConnection):
    idle_seconds = _KEEP_ALIVE_SECONDS


class HouseServer:
    """Serves on its own threads until it is stopped. With `board_port`, it serves the boards there, without TLS."""

    def __init__(self, home: Path, host: str, port: int, board_port: int | None, clock: Clock | None = None) -> None:
        address = host or LOOPBACK  # to a socket, no host means every one
        self._host = Host(home, THE_HOUSE, clock=clock)
        client = Client(self._host, THE_HOUSE)
        _open_unless_out_of_reach(client)
        certificate = load_certificate(home)
        listener = listen(address, port, translatable("The server cannot listen on {host}, port {port}: {cause}."))
        self.url, self.board_url, self.board_trouble = f"https://{host_and_port(listener, address)}", "", ""
        self.office_url, self.fingerprint = self.url + protocol.OFFICE_PATH, certificate.fingerprint
        self._loop, self._threads = new_event_loop(), ThreadPoolExecutor(_THREADS, "call")
        self._stations = StationRoutes(self._host, certificate, self._threads, self._loop)
        self._api = ApiRoutes(self._host)
        self._office = OfficeRoutes(self._host, certificate.secret, self._stations.upkeep.troubles)
        health = Route(protocol.HEALTH_PATH, self._health)
        routes = [*self._stations.routes, *self._api.routes, *self._office.routes, health]
        self._server = uvicorn.Server(
            uvicorn.Config(
                Starlette(routes=routes),
                ssl_certfile=certificate.path,
                http=_StationConnection,
                ws="none",
                lifespan="off",
                log_config=None,
                log_level="error",
                server_header=False,
                proxy_headers=False,
                timeout_keep_alive=_KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=protocol.PULSE_SECONDS,
            )
        )
        self._thread = threading.Thread(target=self._serve, args=[listener], name="server", daemon=True)
        self._thread.start()
        self._board = None if board_port is None else self._serve_board(client, address, board_port)
        _log.info("The server started at %s", self.url)

    def stop(self) -> None:
        """Any command that is under way is finished first."""
        if self._server.should_exit:
            return
        self._server.should_exit = True
        self._stations.end_streams()
        self._thread.join()
        self._threads.shutdown()
        self._api.stop()
        self._office.stop()
        self._stations.upkeep.stop()
        if self._board:
            self._board.stop()
        self._host.close()
        self._loop.close()

    def _serve(self, listener: socket.socket) -> None:
        with listener:
            self._loop.run_until_complete(self._server.serve([listener]))

    def _serve_board(self, client: Client, host: str, port: int) -> BoardServer | None:
        """The stations matter more, so they are served even if the boards cannot be."""
        try:
            board = BoardServer(client, host, port)
        except Fault as fault:
            self.board_trouble = fault.message
            return None
        self.board_url = board.url
        return board

    async def _health(self, _: Request) -> Response:
        upkeep, clock = self._stations.upkeep, self._host.game_clock
        facts = {
            "ok": bool(upkeep.version),
            "version": protocol.VERSION,
            "database": "ok" if upkeep.version else upkeep.troubles.get("database", ErrorCode.UNREACHABLE),
            "backups": upkeep.troubles.get("backups", "ok"),
            "game_clock": "running" if clock and clock.running else "standing by",
        }
        return JSONResponse(facts, HTTPStatus.OK if upkeep.version else HTTPStatus.SERVICE_UNAVAILABLE)


def _open_unless_out_of_reach(client: Client) -> None:
    """A home with no house is a mistake to report at once. An outage is waited out."""
    try:
        client.call(OpenHouse())
    except Fault as fault:
        if fault.code is not ErrorCode.UNREACHABLE:
            raise
    finally:
        client.close()
