"""`muchmore doctor`."""

from argparse import ArgumentParser
from typing import Any

from jobs import command
from jobs.core.errors import UserError
from muchmore_site.operations.doctor import examine


class Command(command.Command):
    """Reports faults, clears away what is damaged, and lets a refresh build it again."""

    help = "Checks database, artefacts and index against each other, and repairs them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="only report; exit 1 on a fault")

    def handle(self, *args: Any, **options: Any) -> None:
        diagnoses = examine()
        for diagnosis in diagnoses:
            self.stdout.write(diagnosis.fault)
        if diagnoses and not options["check"]:
            for diagnosis in diagnoses:
                diagnosis.prepare()
            self.refresh()
            diagnoses = examine()
        if diagnoses:
            raise UserError("Not repaired: " + " ".join(diagnosis.fault for diagnosis in diagnoses))
        self.stdout.write("Database, artefacts and index agree.")
