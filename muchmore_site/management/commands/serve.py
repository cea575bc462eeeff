"""`muchmore serve`."""

import gc
import signal
import sys
import threading
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from accounts.services.first_admin import NAME, create_first_admin
from jobs import command
from jobs.core.errors import UserError
from jobs.models import Job, State
from jobs.queue import REFRESH, request_refresh
from jobs.workers.children import embedded_worker
from linguistics.languages import LANGUAGES
from linguistics.stopwords import stop_norms
from muchmore_site.web.http_server import listen
from retrieval.core.query.parsing import parse_query
from wsd.annotations import current_annotator


class Command(command.Command):
    """Serves the portal, with an embedded worker unless Redis is set."""

    help = "Runs the portal and a worker. An empty home first gets the starter bundle."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        try:
            server = listen(host, port)
        except (OSError, OverflowError, ValueError) as error:
            raise UserError(f"Cannot listen on {host}:{port}: {error}") from None
        # Jobs are the home's memory of use: a starter that was removed stays away.
        if not Job.objects.exclude(kind=REFRESH).exclude(state=State.FAILED).exists():
            call_command("load", settings.PACKAGE / "starter")
        request_refresh()
        self._greet(f"http://{host}:{getattr(server, 'effective_port', port)}/")
        # At the threshold that suits batch work, every twentieth page would wait for the collector.
        gc.set_threshold(5_000, 10, 1000)
        threading.Thread(target=_warm_up, daemon=True).start()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        with nullcontext() if settings.REDIS_URL else embedded_worker():
            server.run()

    def _greet(self, address: str) -> None:
        self.stdout.write(f"MuchMore is at {address}")
        if password := create_first_admin():
            self.stdout.write(f"Sign in as {NAME} with the password {password} (shown only once).")
        else:
            self.stdout.write(
                f"Sign in as {NAME}. Lost the password? Run: {sys.executable} -m muchmore_site "
                f"changepassword {NAME}"
            )
        self.stdout.flush()


def _warm_up() -> None:
    """Loads the dictionaries now, so that the first search does not wait for them."""
    parse_query("Fieber", current_annotator())
    connection.close()
    for lang in LANGUAGES:
        stop_norms(lang)
