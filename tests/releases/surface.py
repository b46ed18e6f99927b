"""All that programs may rely on, as a set of lines. A later release may only add to it."""

import inspect
import re
from argparse import SUPPRESS
from importlib import import_module
from pathlib import Path

from django.core.management import get_commands, load_command_class

from cardsite.api import api
from tests.site.test_access import routes

ROOT = Path(__file__).parents[2]
PACKAGES = [
    "poker.engine",
    "poker.equity",
    "poker.bots",
    "poker.histories",
    "highcard.engine",
    "yahtzee.engine",
]
NEEDS = "needs "
"""Such a line is a demand on the caller, so there may be fewer of them but not more."""


def surface():
    pages = [f"page /{route}" for route in routes() if not route.startswith(("admin/", "api/"))]
    settings = re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/settings.md").read_text(), re.M)
    code = "".join(path.read_text() for path in (ROOT / "cardsite").glob("*.py"))
    return sorted(
        {
            *_api(),
            *_python(),
            *_commands(),
            *pages,
            *(f"setting {name}" for name in settings if f'"{name}"' in code),
        }
    )


def _api():
    schema = api.get_openapi_schema()

    def lines(place, shape, *, sent):
        shape = (
            schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape
        )
        for option in shape.get("anyOf", ()):
            yield from lines(place, option, sent=sent)
        if "type" in shape:
            yield f"{place}: {shape['type']}"
        yield from (f"{place} may be {value!r}" for value in shape.get("enum", ()))
        if "default" in shape:
            yield f"{place} = {shape['default']!r}"
        if "items" in shape:
            yield from lines(f"{place}[]", shape["items"], sent=sent)
        for name, field in shape.get("properties", {}).items():
            yield from lines(f"{place}.{name}", field, sent=sent)
            if sent and name in shape.get("required", ()):
                yield f"{place} {NEEDS}{name}"

    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield (route := f"{method.upper()} {path}")
            yield from [f"{route} {NEEDS}a token"] * bool(operation.get("security"))
            for each in operation["parameters"]:
                yield from lines(f"{route} ?{each['name']}", each["schema"], sent=True)
                yield from [f"{route} {NEEDS}{each['name']}"] * each["required"]
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield from lines(f"{route} body", body["schema"], sent=True)
            status = min(operation["responses"])
            for body in operation["responses"][status].get("content", {}).values():
                yield from lines(f"{route} {status}", body["schema"], sent=False)


def _python():
    """Every exported name, and those of its members that the manual names."""
    listed = set(
        re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", (ROOT / "docs/python.md").read_text())))
    )
    for package in (import_module(f"games.{name}") for name in PACKAGES):
        for name in package.__all__:
            thing, place = getattr(package, name), f"{package.__name__}.{name}"
            yield place
            members = (
                {*dir(thing), *getattr(thing, "__annotations__", ())} if inspect.isclass(thing) else set()
            )
            for member in members & listed:
                yield f"{place}.{member}"
                yield from _signature(f"{place}.{member}", getattr(thing, member, None))
            yield from _signature(place, thing.__init__ if name == "CardGame" else thing)


def _signature(place, function):
    for number, each in enumerate(
        inspect.signature(function).parameters.values()
        if inspect.isfunction(function) or inspect.ismethod(function)
        else ()
    ):
        where = f"argument {number}" if each.kind is each.POSITIONAL_OR_KEYWORD else each.kind.description
        yield f"{place}: {where} {each.name}"
        if each.default is not each.empty:
            yield f"{place}: {each.name} = {each.default!r}"
        elif each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            yield f"{place} {NEEDS}{each.name}"


def _commands():
    """Those that the manual lists."""
    manual = (ROOT / "docs/settings.md").read_text()
    for name, app in get_commands().items():
        if app.startswith(("cardsite", "games.")) and re.search(rf"`{name}[` ]", manual):
            yield f"cardsite {name}"
            for action in load_command_class(app, name).create_parser("cardsite", name)._actions:
                yield from (
                    f"cardsite {name} {flag}" for flag in action.option_strings if action.help != SUPPRESS
                )
                yield from [f"cardsite {name} {NEEDS}{action.dest}"] * action.required
