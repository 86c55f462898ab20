"""Opening a port for a web server."""

import socket

from pos.errors import ErrorCode, Fault
from pos.i18n import tr

_EVERY_ADDRESS = ("0.0.0.0", "::")


def listen(host: str, port: int, cannot: str) -> socket.socket:
    """`cannot` is a `translatable` message, with places for the host, the port and the cause."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise Fault(ErrorCode.CANNOT_LISTEN, tr(cannot, host=host, port=port, cause=cause)) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a response's body would wait for its headers
    return listener


def host_and_port(listener: socket.socket, host: str) -> str:
    """As `HOST:PORT`, by which another computer reaches it."""
    name = socket.gethostname() if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    return f"{name}:{listener.getsockname()[1]}"
