"""Asking the solver's pages as a browser does."""

import re
from html import unescape

SOLVER = "/poker/solver/"


def typed(asked, **more):
    """A request as the form's fields."""
    sizes = {name: ", ".join(each) for name, each in [*asked["bets"].items(), ("raises", asked["raises"])]}
    return {
        "range": asked["ranges"],
        **{name: asked[name] for name in ("board", "pot", "stack")},
        **sizes,
        **more,
    }


def start(client, asked, **more):
    """The address of the solution."""
    response = client.post(SOLVER, typed(asked, question="yes", start="", **more))
    assert response.status_code == 302, response.context["error"]
    return response.url


def fields(response, form="walk"):
    """The hidden fields of a form, by its id or by a pattern for its action."""
    inside = re.search(rf'<form[^>]*(?:id|action)="{form}".*?</form>', response.content.decode(), re.S)[0]
    found = {}
    for name, value in re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', inside):
        found.setdefault(name, []).append(unescape(value))
    return found
