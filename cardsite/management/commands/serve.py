import os
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.common import AbstractServer
from granian.server.mp import MPServer, WorkerProcess

from cardsite import loader
from cardsite.network import network_address
from cardsite.sockets import MOST_SOCKETS
from cardsite.startup import prepare
from cardsite.supervisor import Supervisor
from games.lobby.runs.records import SUPERVISED

OPEN_CONNECTIONS = 2 * MOST_SOCKETS
"""A page has its socket, and a connection for its moves."""


class PinningServer(MPServer):
    """With a process for every core, each keeps to its own.

    A process's threads take turns, and handing over from core to core costs a fifth of a busy server's time.
    """

    def _spawn_worker(self, idx: int, target: Any, callback_loader: Any) -> WorkerProcess:  # type: ignore[override]
        cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
        if cores and self.workers % len(cores) == 0:
            callback_loader = partial(loader.load_on_core, cores[idx % len(cores)], callback_loader)
        return super()._spawn_worker(idx, target, callback_loader)


class Command(BaseCommand):
    help = "Migrate the database, then serve the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens the site to your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="server processes (default: 1)")
        parser.add_argument(
            "--no-worker", action="store_true", help="leave background runs to `cardsite worker`"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, no_worker: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError(f"--workers must be at least 1, not {workers}.")
        address = _free_address(host, port)
        if network := network_address(address):
            # Forked workers inherit the setting, and spawned ones the environment.
            settings.NETWORK_ADDRESS = os.environ["_CARDSITE_NETWORK_ADDRESS"] = _with_port(network, port)
        call_command("migrate", interactive=False, verbosity=0)
        if connections["default"].vendor != "sqlite" and not os.environ.get("CARDSITE_SECRET_KEY"):
            self.stderr.write("If other servers share this database, give them all one CARDSITE_SECRET_KEY.")
        _allow_open_files(2 * OPEN_CONNECTIONS)
        prepare()  # Once, here. Forked workers inherit the result.
        connections.close_all()

        server = PinningServer(
            "cardsite.asgi:application",
            address=address,
            port=port,
            interface=Interfaces.ASGI,
            workers=workers,
            backpressure=OPEN_CONNECTIONS,  # Idle keep-alive connections count against it.
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        )
        _stop_on_hangup(server)
        server.on_startup(lambda: self._announce(address, port))
        if not no_worker:
            os.environ[SUPERVISED] = "yes"
            supervisor = Supervisor()
            server.on_startup(supervisor.start)
            server.on_shutdown(supervisor.stop)
        server.serve(target_loader=loader.load)

    def _announce(self, address: str, port: int) -> None:
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        self.stdout.write(f"Cardsite is at http://{_with_port(shown, port)}/")
        if settings.NETWORK_ADDRESS and shown != address:
            self.stdout.write(f"Other devices on your network can open http://{settings.NETWORK_ADDRESS}/")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl+C stops it.")
        self.stdout.flush()


def _with_port(address: str, port: int) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def _free_address(host: str, port: int) -> str:
    """Granian shares a busy port without a word, so try it first."""
    if not 1 <= port <= 65535:
        raise CommandError(f"--port must be from 1 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None


def _allow_open_files(wanted: int) -> None:
    """Each connection is an open file, and a process usually starts with leave for only a thousand."""
    if sys.platform == "win32":
        return
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    if 0 <= allowed < wanted:
        with suppress(ValueError):  # macOS has a ceiling that it does not tell.
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def _stop_on_hangup(server: AbstractServer[Any]) -> None:
    """Closing the terminal stops the site, unless it runs under `nohup`. Granian would only reload."""
    if sys.platform == "win32":
        return
    ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    handler = signal.SIG_IGN if ignored else server.signal_handler_interrupt
    server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))  # By then granian has set its own.
