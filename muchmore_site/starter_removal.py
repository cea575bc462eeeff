"""Removing the made-up sample."""

from typing import Any

from corpus.models import Corpus
from evaluation.models import GoldSet
from jobs.queue import IMPORTS
from jobs.registry import job, kind_named
from jobs.running import Run
from terminology import releases


@job("remove_starter", lane=IMPORTS)
def remove_starter(run: Run) -> dict[str, Any]:
    for name in Corpus.objects.filter(sample=True).values_list("name", flat=True):
        kind_named("delete_corpus").handler(run, name=name)
    GoldSet.objects.filter(sample=True).delete()
    releases.remove_samples()
    return {"summary": "The sample texts and their terminology are gone."}
