"""Install from a wheel and from a git URL, outside the checkout, and check the site that each serves.

It downloads packages, so CI runs it apart from the tests: `python -m tests.installed`.
"""

import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.server import Program, serving, wait_for

CHECKOUT = Path(__file__).resolve().parent.parent
PAGES = {"/": "Hold", "/poker/holdem/cash/dealtoriver/10": "Community", "/admin/": "Cardsite admin"}


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", "--quiet", *arguments], check=True)


def check_while_compiling(server):
    program = Program(server)
    assert program.request("GET", "/healthz").status == 503
    assert program.request("GET", "/poker/settle/").status == 200
    assert "Getting ready" in program.request("GET", "/poker/solver/").body
    wait_for(lambda: server.answers("/healthz"), 600)
    assert program.request("GET", "/poker/solver/").status == 200


def check(source, folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    constraints = CHECKOUT / "constraints.txt"
    # The site imports few of the installed modules, so compiling them all would be wasted.
    pip(folder / "venv/bin/python", "install", "--no-compile", "--constraint", constraints, source)
    with serving(folder, command=[folder / "venv/bin/cardsite"], own_kernels=True, until="/") as server:
        check_while_compiling(server)
        for path, words in PAGES.items():
            page = server.get(path)
            assert words in page, path
            assets = re.findall(r'"(/static/[^"]+)"', page)
            assert any(asset.endswith(".css") for asset in assets), path
            assert all(server.get(asset) for asset in assets), path
        assert "Compiling the hand ranker" in server.log.read_text()
    print(f"Installed from {source}: the site, its styles and its admin are served.")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", scratch, CHECKOUT)
        sources = [*Path(scratch).glob("*.whl"), f"git+{CHECKOUT.as_uri()}"]
        with ThreadPoolExecutor() as pool:
            checks = [pool.submit(check, source, Path(tempfile.mkdtemp(dir=scratch))) for source in sources]
        for each in checks:
            each.result()


if __name__ == "__main__":
    main()
