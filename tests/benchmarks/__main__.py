"""`make bench`: each measure of speed, beside its peer, in one run. `ONLY=poker` runs one module."""

import importlib
import os
import platform
import sys

import django
from cpuinfo import get_cpu_info

MODULES = [
    "poker",
    "equity",
    "solver",
    "tables",
    "tournaments",
    "standings",
    "shark",
    "shark_matches",
    "histories",
    "yahtzee",
    "champion",
    "highcard",
    "server",
    "neighbours",
    "load",
    "club",
]

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

cpu = get_cpu_info()
vectors = next((flag for flag in ("avx512bw", "avx2", "asimd") if flag in cpu["flags"]), "no wide vectors")
print(f"{cpu['brand_raw']} (family {cpu.get('family')}, {vectors}), {cpu['count']} cores", end=", ")
print(f"Python {platform.python_version()}\n")
print("| Work | Measured | Beside | Comparison |\n|---|---|---|---|")
for name in sys.argv[1:] or MODULES:
    for line in importlib.import_module(f"tests.benchmarks.{name}").run():
        print(line, flush=True)
