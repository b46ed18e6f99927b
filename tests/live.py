"""Playing at a live game's address, as a browser without script does."""

import re


def version(client, address):
    return int(re.search(r'data-version="(\d+)"', client.get(address).content.decode())[1])


def move(client, address, **fields):
    return client.post(
        address, {"version": fields.pop("version", None) or version(client, address), **fields}
    )


def join(client, address, name):
    return client.post(address, {"join": "", "name": name})


def game_id(address):
    return address.split("/")[-2]


def without_tokens(response):
    """Less what differs anyway: CSRF tokens, and the admin's row ids."""
    return re.sub(
        r'(name="(csrfmiddlewaretoken|log-\d+-id)" value|data-csrf)="\w+"', "", response.content.decode()
    )
