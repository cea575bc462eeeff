"""`muchmore export_links`."""

from typing import Any

from jobs import command
from terminology.services import links


class Command(command.Command):
    """Exports the sure links and those that curators accepted."""

    help = "Writes the links in use, from other vocabularies to MeSH, to standard output as SSSOM."

    def handle(self, *args: Any, **options: Any) -> None:
        self.refresh()
        for line in links.sssom_lines():
            self.stdout.write(line, ending="")
