"""Importing as a browser does."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.html import text


def upload(client, *contents, **fields):
    files = [
        SimpleUploadedFile(f"file {number}.txt", content if isinstance(content, bytes) else content.encode())
        for number, content in enumerate(contents, 1)
    ]
    return client.post("/poker/hands/", {"files": files, **fields})


def counts(client, report):
    """Added, already there, and skipped."""
    found = re.search(r"Added([\d,]+) ?Already there([\d,]+) ?Skipped([\d,]+)", text(client.get(report)))
    return tuple(int(number.replace(",", "")) for number in found.groups())


def listed(client, **query):
    """The addresses of the hands on a page of the list."""
    response = client.get("/poker/hands/", query)
    assert response.status_code == 200, text(response)
    return re.findall(r'href="(/poker/hands/\d+/)[?"]', response.content.decode())


def download(client, **query):
    return b"".join(client.get("/poker/hands/export/", query).streaming_content).decode("utf-8-sig")
