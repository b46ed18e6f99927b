"""Reading pages as a person would."""

import re
from html import unescape


def text(markup):
    markup = markup if isinstance(markup, str) else markup.content.decode()
    return " ".join(unescape(re.sub(r"<[^>]+>", "", re.sub(r"</(td|th|p|b|h\d)>", " ", markup))).split())


def rows(response, number=0):
    """The text of each cell in a table, header first."""
    table = re.findall(r"<table.*?</table>", response.content.decode(), re.S)[number]
    found = re.findall(r"<tr.*?</tr>", table, re.S)
    return [[text(cell) for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.S)] for row in found]


def value(response, field_id):
    return unescape(
        re.search(rf'id="{field_id}"[^>]*? (?:value|href)="([^"]*)"', response.content.decode())[1]
    )
