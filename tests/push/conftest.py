import pytest

from tests.server import serving


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("push"), CARDSITE_RATE_LIMIT="off") as server:
        yield server
    assert "Traceback" not in server.log.read_text()
