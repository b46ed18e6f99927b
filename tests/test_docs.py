import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in page.read_text()], ids=lambda p: p.name)
def test_the_examples_run(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_links_between_pages_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text())
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


@pytest.mark.parametrize(
    "package",
    [
        "games.poker.engine",
        "games.poker.equity",
        "games.poker.solver",
        "games.poker.bots",
        "games.poker.histories",
        "games.highcard.engine",
        "games.yahtzee.engine",
    ],
)
def test_every_exported_name_is_listed(package):
    manual = (ROOT / "docs/python.md").read_text()
    exported = __import__(package, fromlist=["__all__"]).__all__
    assert [name for name in exported if not re.search(rf"`{name}\b", manual)] == []


def run_client(site):
    """The table client, just as the manual prints it."""
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1]
    local = os.environ | {"no_proxy": "127.0.0.1"}
    return subprocess.check_output([sys.executable, "-c", code, site], text=True, timeout=120, env=local)
