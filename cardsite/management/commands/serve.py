import multiprocessing
import os
import socket
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from cardsite.network import network_address
from cardsite.startup import compile_apart
from cardsite.supervisor import Supervisor
from games.lobby import gate

PAGE_THREADS = 8
OPEN_CONNECTIONS = 1024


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
        compile_apart()
        get_internal_wsgi_application()  # Load the kernels once, here; forked workers inherit the result.
        connections.close_all()

        server = Server(
            settings.WSGI_APPLICATION,
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=PAGE_THREADS + gate.THREADS,
            backpressure=OPEN_CONNECTIONS,  # Idle keep-alive connections count against it.
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        )
        server.on_startup(lambda: self._announce(address, port))
        if not no_worker:
            supervisor = Supervisor()
            server.on_startup(supervisor.start)
            server.on_shutdown(supervisor.stop)
        server.serve(target_loader=_load_in_worker, wrap_loader=False)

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


def _load_in_worker() -> Any:
    # A killed server cannot stop its workers, and they would keep the port.
    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    return get_internal_wsgi_application()
