"""The jobs that span all apps, and the order of the pipeline."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from corpus.models import Corpus
from evaluation.gold.bundled import ReadGold
from evaluation.models import GoldSet
from jobs.core.errors import FileError
from jobs.queue import IMPORTS, REFRESH
from jobs.registry import job, kind_named
from jobs.running import Run
from mining import translations
from muchmore_site.bundle import Bundle, read_bundle
from muchmore_site.open_data import downloading  # noqa: F401 (declares its job)
from retrieval import indexing
from terminology import coindexing, lexicon, releases
from wsd import annotating, senses

STAGES = (
    lexicon.refresh,
    coindexing.refresh,
    senses.refresh,
    annotating.refresh,
    translations.refresh,
    indexing.refresh,
)


@job(REFRESH, lane=REFRESH, refreshes=False)
def refresh(run: Run) -> dict[str, Any]:
    """Each stage compares stamps and redoes only what is stale."""
    for stage in STAGES:
        stage(run)
    return {}


@job("load", lane=IMPORTS)
def load(run: Run, folder: str) -> dict[str, Any]:
    """One job for a whole bundle, so that documents are annotated once, at the end."""
    bundle = read_bundle(Path(folder))
    gold_sets = _read_gold(bundle)
    steps: list[tuple[str, dict[str, Any]]] = [
        ("import_terminology", {"paths": bundle.terminology}),
        ("import_coindexing", {"paths": bundle.coindexing}),
        *(("import_corpus", asdict(corpus)) for corpus in bundle.corpora),
    ]
    results = [
        kind_named(kind).handler(run, sample=bundle.sample, **arguments)
        for kind, arguments in steps
        if arguments["paths"]
    ]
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


@job("remove_starter", lane=IMPORTS)
def remove_starter(run: Run) -> dict[str, Any]:
    for name in Corpus.objects.filter(sample=True).values_list("name", flat=True):
        kind_named("delete_corpus").handler(run, name=name)
    GoldSet.objects.filter(sample=True).delete()
    releases.remove_samples()
    return {"summary": "The sample texts and their terminology are gone."}
