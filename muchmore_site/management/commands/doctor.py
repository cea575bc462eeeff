from argparse import ArgumentParser
from typing import Any

from jobs import command
from jobs.core.errors import UserError
from muchmore_site.operations.doctor import examine


class Command(command.Command):
    help = "Checks database, artefacts and index against each other, and repairs them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="only report; exit 1 on a fault")

    def handle(self, *args: Any, **options: Any) -> None:
        findings = examine()
        for finding in findings:
            self.stdout.write(finding.fault)
        if findings and not options["check"]:
            for finding in findings:
                finding.prepare()
            self.refresh()
            findings = examine()
        if findings:
            raise UserError("Not repaired: " + " ".join(finding.fault for finding in findings))
        self.stdout.write("Database, artefacts and index agree.")
