"""Sockets to a real server."""

import json
import time

from websockets.sync.client import connect

from tests.server import Program


class Socket:
    def __init__(self, server, path, headers, **options):
        address = f"ws://127.0.0.1:{server.port}{path}"
        self.connection = connect(address, additional_headers=headers, proxy=None, legacy=True, **options)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def next(self, seconds=10):
        return json.loads(self.connection.recv(seconds))

    def until(self, condition, seconds=10):
        """The first message that meets the condition. A page's empty beats are passed over."""
        deadline = time.monotonic() + seconds
        while not ((message := self.next(deadline - time.monotonic())) and condition(message)):
            pass
        return message

    def reaching(self, version, seconds=10):
        return self.until(lambda message: message["version"] >= version, seconds)


def listen(program, game_id, **options):
    headers = {"Authorization": f"Bearer {program.token}"} if program.token else {}
    return Socket(program.server, f"/api/v1/play/{game_id}/socket", headers, **options)


def listen_as_a_page(visitor, address, origin=None):
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in visitor.cookies)
    return Socket(
        visitor.server, f"{address}socket/", {"Cookie": cookies}, origin=origin or visitor.server.url
    )


def heads_up(server, **setup):
    """Two programs, the one to act first, and their table."""
    ann, bo = Program(server).with_token(), Program(server).with_token()
    table = ann.send("poker/tables", players=[{"name": "Ann", "who": "person"}, {"who": "friend"}], **setup)[
        "id"
    ]
    is_bos_turn = bo.send(f"play/{table}/join", name="Bo")["view"]["your_turn"]
    return (bo, ann, table) if is_bos_turn else (ann, bo, table)


def bet(program, table, action):
    version = program.get(f"play/{table}")["version"]
    return program.send(f"poker/tables/{table}/moves", version=version, action=action)
