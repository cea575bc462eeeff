"""Loading a bundle, and the other jobs that span all apps."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.utils.translation import gettext_noop

from corpus.models import Corpus
from evaluation.gold.bundled import ReadGold
from jobs.batches import head_start, hire_assistants
from jobs.core.errors import FileError
from jobs.queue import IMPORTS
from jobs.registry import job, kind_named
from jobs.running import Run
from muchmore_site import stages, starter_removal  # noqa: F401 (declare their jobs)
from muchmore_site.bundle import Bundle, read_bundle
from muchmore_site.open_data import downloading  # noqa: F401 (declares its job)


@job("load", lane=IMPORTS)
def load(run: Run, folder: str) -> dict[str, Any]:
    """One job for a whole bundle, so that documents are annotated once, at the end."""
    bundle = read_bundle(Path(folder))
    gold_sets = _read_gold(bundle)
    results = []

    def take(kind: str, **arguments: Any) -> None:
        if arguments["paths"]:
            results.append(kind_named(kind).handler(run, sample=bundle.sample, **arguments))

    hire_assistants(run, 0 if bundle.sample else 1)
    take("import_terminology", paths=bundle.terminology)
    with head_start(run, "build_lexicon", gettext_noop("Preparing terms")):
        take("import_coindexing", paths=bundle.coindexing)
        for corpus in bundle.corpora:
            take("import_corpus", **asdict(corpus))
    for gold_set in gold_sets:
        gold_set.store(bundle.sample)
    if gold_sets:
        names = ", ".join(listed.name for listed in bundle.gold)
        warnings = [warning for gold_set in gold_sets for warning in gold_set.warnings]
        results.append({"summary": f"Gold sets: {names}.", "warnings": warnings})
    return {
        "summary": "\n".join(result["summary"] for result in results),
        "warnings": [warning for result in results for warning in result.get("warnings", ())],
    }


def _read_gold(bundle: Bundle) -> list[ReadGold]:
    """Comes first, so that a fault in a gold file does not show after minutes."""
    corpora = {*Corpus.objects.values_list("name", flat=True), *(c.name for c in bundle.corpora)}
    for listed in bundle.gold:
        if listed.corpus and listed.corpus not in corpora:
            position = f"gold.retrieval.{listed.name}.corpus"
            raise FileError("bundle.toml", f"there is no corpus {listed.corpus}", position)
    return [ReadGold(listed) for listed in bundle.gold]
