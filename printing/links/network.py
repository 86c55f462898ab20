"""A printer on the network, usually at port 9100."""

import contextlib
import ipaddress
import socket
import threading
import time
from concurrent.futures import Future

from pos.i18n import tr
from printing.address import Network
from printing.links import link
from printing.links.link import HungUp, Link, Stalled

_CONNECT_SECONDS = 2.0
_RETRIES, _RETRY_SECONDS = 7, 0.2


class NetworkLink(Link):
    def __init__(self, place: Network) -> None:
        try:
            self._socket = _connect(place) if _is_ip_address(place.host) else _connect_by_name(place)
        except TimeoutError:
            raise OSError(tr("no answer from {host}", host=place.host)) from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, data: bytes) -> None:
        self._socket.settimeout(link.STALL_SECONDS)
        try:
            while data:
                data = data[self._socket.send(data) :]
        except TimeoutError:
            raise Stalled from None

    def receive(self, seconds: float) -> bytes:
        self._socket.settimeout(seconds)
        try:
            heard = self._socket.recv(4096)
        except (TimeoutError, BlockingIOError):
            return b""
        if not heard:
            raise HungUp
        return heard

    def close(self) -> None:
        with contextlib.suppress(OSError), self._socket:
            self.receive(0)  # closing with bytes unread would reset the connection, and drop what is unsent


def _is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _connect(place: Network) -> socket.socket:
    """A printer takes one connection at a time, and another station may have it for a moment."""
    for _ in range(_RETRIES):
        with contextlib.suppress(ConnectionRefusedError):
            return socket.create_connection((place.host, place.port), _CONNECT_SECONDS)
        time.sleep(_RETRY_SECONDS)
    return socket.create_connection((place.host, place.port), _CONNECT_SECONDS)


def _connect_by_name(place: Network) -> socket.socket:
    """On a thread that can be left behind, because looking up a name takes no time limit."""
    connecting: Future[socket.socket] = Future()

    def connect() -> None:
        try:
            connecting.set_result(_connect(place))
        except OSError as error:
            connecting.set_exception(error)

    threading.Thread(target=connect, name="connect", daemon=True).start()
    try:
        return connecting.result(_CONNECT_SECONDS)
    except TimeoutError:
        connecting.add_done_callback(_close_unwanted)
        raise


def _close_unwanted(connecting: Future[socket.socket]) -> None:
    if not connecting.exception():
        connecting.result().close()
