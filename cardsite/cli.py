"""The `cardsite` command."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line


def manage(arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
    execute_from_command_line(arguments)


def main() -> None:
    program, *arguments = sys.argv
    if arguments == ["--version"]:
        print(version("cardsite"))
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    manage([program, *arguments])
