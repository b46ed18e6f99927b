import subprocess

import pytest

from tests.server import CARDSITE, Visitor, serving

pytestmark = pytest.mark.slow

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,negative_data_rejection,ignored_auth"  # noqa: E501


def test_schemathesis_finds_nothing(tmp_path):
    with serving(tmp_path, CARDSITE_RATE_LIMIT="off") as server:
        command = [
            CARDSITE.with_name("schemathesis"),
            "run",
            f"{server.url}/api/v1/openapi.json",
            f"--checks={CHECKS}",
        ]
        command += [
            "--seed=1",
            "--max-examples=10",
            "--generation-database=none",
            f"--header=Authorization: Bearer {Visitor(server).token()}",
        ]
        result = subprocess.run(
            command,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            env={"no_proxy": "127.0.0.1", "PYTHONUTF8": "1"},
        )
    assert result.returncode == 0, result.stdout[-6000:]
    assert "Traceback" not in server.log.read_text()
