import pytest

pytest.register_assert_rewrite("harness")

from harness import Server  # noqa: E402


@pytest.fixture
def start():
    """Starts servers, and sees that each that is left stops cleanly."""
    servers = []

    def start_one(*words, **process_options):
        servers.append(Server(*words, **process_options))
        return servers[-1]

    yield start_one
    try:
        for server in servers:
            if server.process.returncode is None:
                server.stop()
    finally:
        for server in servers:
            server.process.kill()
