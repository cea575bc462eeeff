"""The jobs that span all apps, and the order of the pipeline."""

from typing import Any

from corpus.models import Corpus
from jobs.queue import REFRESH
from jobs.registry import job, kind_named
from jobs.running import Run
from retrieval import indexing
from terminology import coindexing, lexicon, releases
from wsd import annotating

STAGES = (lexicon.refresh, coindexing.refresh, annotating.refresh, indexing.refresh)


@job(REFRESH, lane=REFRESH, refreshes=False)
def refresh(run: Run) -> dict[str, Any]:
    """Each stage compares stamps and redoes only what is stale."""
    for stage in STAGES:
        stage(run)
    return {}


@job("remove_starter")
def remove_starter(run: Run) -> dict[str, Any]:
    for name in Corpus.objects.filter(sample=True).values_list("name", flat=True):
        kind_named("delete_corpus").handler(run, name=name)
    releases.remove_samples()
    return {"summary": "The sample texts and their terminology are gone."}
