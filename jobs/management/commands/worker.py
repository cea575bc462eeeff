"""`muchmore worker`."""

from argparse import SUPPRESS, ArgumentParser
from typing import Any

from jobs import command
from jobs.workers import children, loop


class Command(command.Command):
    """Runs a worker. The hidden options are for the workers that the program starts itself."""

    help = "Takes jobs until stopped: from Redis if REDIS_URL is set, otherwise from the database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--child", action="store_true", help=SUPPRESS)
        parser.add_argument("--batches-of", type=int, help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["child"]:
            children.end_with_parent()
        if options["batches_of"]:
            loop.assist(options["batches_of"])
        else:
            loop.work_forever()
