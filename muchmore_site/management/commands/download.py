"""`muchmore download`."""

import sys
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.template.defaultfilters import filesizeformat

from accounts.services import audit
from corpus.core.names import corpus_name
from corpus.services import targets
from corpus.services.targets import ImportTarget
from jobs import command
from jobs.core.errors import UserError
from muchmore_site.open_data.downloading import TITLE, requested_targets
from muchmore_site.open_data.pubmed import RECORD_BYTES, PubMed
from muchmore_site.open_data.sources import BFARM_NAMES, PUBMED, SOURCES, named


class Command(command.Command):
    """Fetches open data once the user has accepted its terms."""

    help = "Shows the size and licence of open data, then fetches and imports it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        listed = f"{', '.join(SOURCES)}; {BFARM_NAMES[0]} tells how to get BfArM's files"
        parser.add_argument("sources", metavar="SOURCE", nargs="+", help=listed)
        parser.add_argument("--query", default="", help="for pubmed: what to search for")
        parser.add_argument(
            "--email", default=settings.CONTACT_EMAIL, help="for pubmed: a contact address"
        )
        parser.add_argument("--name", default=PUBMED.name, help="for pubmed: the corpus")
        parser.add_argument("--public", action="store_const", const=True, help="of the corpora")
        parser.add_argument(
            "--learn-while-private",
            action="store_true",
            help="let models, which everyone uses, learn from the private corpora",
        )
        parser.add_argument("--yes", action="store_true", help="do not ask before fetching")

    def handle(self, *args: Any, **options: Any) -> None:
        sources = named(options["sources"])
        query, email, name = options["query"].strip(), options["email"], options["name"]
        if (PUBMED in sources) != bool(query):
            raise UserError("The source pubmed and --query go together.")
        if query and not email:
            raise UserError("PubMed asks for a contact: give --email or MUCHMORE_CONTACT_EMAIL.")
        name, names = corpus_name(name), [source.name for source in sources]
        requested = requested_targets(
            names, name, options["public"], options["learn_while_private"]
        )
        for target in requested:
            targets.check(target)
        for source in sources:
            size = self._measure(query, email) if source is PUBMED else source.size
            self.stdout.write(f"{source.title}\n  Size: {size}\n  Licence: {source.licence}")
        if not (options["yes"] or (sys.stdin.isatty() and _agrees())):
            raise UserError("Nothing was fetched. Add --yes to accept these terms.")
        agreed = {target.name: asdict(targets.bind(target)) for target in requested}
        for target in requested:
            # Only a flag, not a source's own default, changes a corpus that exists.
            learn = options["learn_while_private"]
            targets.agree(
                None, ImportTarget(target.name, public=target.public, learn_while_private=learn)
            )
        audit.record(None, "started download", ", ".join(names))
        self.run_job(
            "download",
            TITLE,
            sources=names,
            public=options["public"],
            query=query,
            email=email,
            name=name,
            targets=agreed,
        )

    def _measure(self, query: str, email: str) -> str:
        count = PubMed(email).survey(query).count
        return f"{count:,} records, roughly {filesizeformat(count * RECORD_BYTES)}"


def _agrees() -> bool:
    print("Accept these terms and download? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
