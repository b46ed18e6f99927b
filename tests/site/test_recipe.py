"""docs/deploy.md, run as it is printed, but on free ports and in a folder of its own."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlencode

import pytest
from websockets.sync.client import connect

from tests.everything import PAIR
from tests.poker.histories.samples import many
from tests.server import CARDSITE, free_port, serving_unprepared, wait_for

pytestmark = pytest.mark.slow

NAME = "cards.example.org"
RECIPE = (Path(__file__).parents[2] / "docs/deploy.md").read_text()
SETTINGS, UNIT, NGINX = re.findall(r"```(?:ini|nginx)\n(.*?)```", RECIPE, re.S)


@contextmanager
def nginx(folder, behind):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed.")
    certificate = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={NAME}"]
    subprocess.run(
        [*certificate, "-keyout", "privkey.pem", "-out", "fullchain.pem"],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    port = free_port()
    site = NGINX.replace(f"/etc/letsencrypt/live/{NAME}", str(folder)).replace(":8000", f":{behind}")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        "listen 80", f"listen 127.0.0.1:{free_port()}"
    )
    scratch = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch} {site} }}"
    )
    with subprocess.Popen([program, "-p", folder, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_for((folder / "pid").exists, 20)
            yield port
        finally:
            process.terminate()


def test_the_recipe(tmp_path):
    settings = dict(line.split("=") for line in SETTINGS.split() if "DATA_DIR" not in line)
    command = re.search(r"ExecStart=\S+ (.*) --port", UNIT)[1].split()
    (proxy := tmp_path / "nginx").mkdir()
    with (
        serving_unprepared(tmp_path, command=[CARDSITE, *command], **settings) as server,
        nginx(proxy, server.port) as port,
    ):
        trust = ssl.create_default_context(cafile=proxy / "fullchain.pem")
        trust.check_hostname = False

        def ask(path, fields=None, **headers):
            headers |= {
                "Host": NAME,
                "Origin": f"https://{NAME}",
                "Content-Type": "application/x-www-form-urlencoded",
            }
            with closing(HTTPSConnection("127.0.0.1", port, context=trust)) as connection:
                connection.request(
                    "POST" if fields else "GET", path, fields and urlencode(fields, doseq=True), headers
                )
                answer = connection.getresponse()
                return answer, answer.read().decode()

        first, page = ask("/poker/hands/")
        cookie = first.headers["Set-Cookie"].partition(";")[0]
        form = {"csrfmiddlewaretoken": cookie.partition("=")[2]}
        uploaded, _ = ask("/poker/hands/", form | {"text": many(2000)}, Cookie=cookie)
        saved, _ = ask("/poker/showdown/", form, Cookie=cookie)
        assert (uploaded.status, "max-age=31536000" in first.headers["Strict-Transport-Security"]) == (
            302,
            True,
        )
        assert all(
            "Secure" in each for answer in (first, saved) for each in answer.headers.get_all("Set-Cookie")
        )
        assert f"https://{NAME}/saved/" in ask(saved.headers["Location"])[1]
        assert ask(re.search(r'"(/static/[^"]+css)"', page)[1])[0].status == 200

        table = ask("/poker/tables/", form | PAIR, Cookie=cookie)[0].headers["Location"]
        cookies = "; ".join([cookie, saved.headers["Set-Cookie"].partition(";")[0]])
        for path in (f"{table}socket/", f"/api/v1{table}socket"):
            with connect(
                f"wss://{NAME}{path}",
                sock=socket.create_connection(("127.0.0.1", port)),
                ssl=trust,
                origin=f"https://{NAME}",
                additional_headers={"Cookie": cookies},
            ) as listening:
                assert "Cash game for 2" in listening.recv(10)

        ask(
            "/account/sign-in/",
            form | {"username": "a", "password": "b"},
            Cookie=cookie,
            **{"X-Forwarded-For": "192.0.2.7"},
        )
        assert "A wrong password from 127.0.0.1" in server.log.read_text()
