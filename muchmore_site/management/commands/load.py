"""`muchmore load`."""

from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from corpus.models import Corpus
from corpus.services import corpora, targets
from corpus.services.targets import ImportTarget
from jobs import command
from linguistics.messages import message
from muchmore_site.bundle import read_bundle


class Command(command.Command):
    """Imports a bundle in one job, so that its documents are annotated once."""

    help = "Loads everything that DIR/bundle.toml lists. Safe to repeat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path)
        parser.add_argument(
            "--learn-while-private",
            action="store_true",
            help="let models, which everyone uses, learn from the bundle's private corpora",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        bundle, learn = read_bundle(options["folder"]), options["learn_while_private"]
        agreed = {
            listed.name: targets.bind(
                ImportTarget(
                    listed.name,
                    None,
                    listed.public,
                    listed.searchable,
                    learn or listed.learn_while_private,
                    bundle.sample,
                )
            )
            for listed in bundle.corpora
        }
        if learn:
            for corpus in Corpus.objects.filter(name__in=agreed, public=False):
                corpora.set_learning(None, corpus, True)
        folder = options["folder"].absolute()
        self.run_job(
            "load",
            message("Load {name}", name=folder.name),
            folder=str(folder),
            targets={name: asdict(target) for name, target in agreed.items()},
        )
