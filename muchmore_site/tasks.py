"""The jobs that span all apps, and the order of the pipeline."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.utils.translation import gettext_noop

from corpus.models import Corpus
from evaluation.gold.bundled import ReadGold
from evaluation.models import GoldSet
from jobs.batches import fan_out, head_start, hire_assistants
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


@job(REFRESH, lane=REFRESH, refreshes=False)
def refresh(run: Run) -> dict[str, Any]:
    """Each stage compares stamps and redoes only what is stale."""
    lexicon.refresh(run)
    coindexing.refresh(run)
    with head_start(run, "learn_translations", gettext_noop("Learning word translations")):
        senses.refresh(run)
    translations.refresh(run)
    if batches := annotating.stale_batches():
        target = {"index": indexing.index_to_fill().pk}
        step = gettext_noop("Annotating documents")
        fan_out(run, "annotate_batch", [batch | target for batch in batches], step)
    indexing.refresh(run)
    return {}


@job("annotate_batch", refreshes=False)
def annotate_batch(run: Run, ids: list[int], stamp: str, index: int) -> dict[str, Any]:
    """Indexes too, so that the embedded index, which takes one writer, keeps no worker idle."""
    annotating.annotate_documents(run, ids, stamp)
    indexing.update(run, index, ids)
    return {}


@job("learn_translations", refreshes=False)
def learn_translations(run: Run) -> dict[str, Any]:
    translations.refresh(run)
    return {}


@job("build_lexicon", lane=REFRESH, refreshes=False)
def build_lexicon(run: Run) -> dict[str, Any]:
    lexicon.refresh(run)
    return {}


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


@job("remove_starter", lane=IMPORTS)
def remove_starter(run: Run) -> dict[str, Any]:
    for name in Corpus.objects.filter(sample=True).values_list("name", flat=True):
        kind_named("delete_corpus").handler(run, name=name)
    GoldSet.objects.filter(sample=True).delete()
    releases.remove_samples()
    return {"summary": "The sample texts and their terminology are gone."}
