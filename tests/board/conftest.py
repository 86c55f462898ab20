import pytest

from pos.board.server import BoardServer


@pytest.fixture
def serve(lounge):
    servers = []

    def start(port=0, house=None):
        servers.append(BoardServer(house or lounge.house, "127.0.0.1", port))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
