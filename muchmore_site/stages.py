"""The refresh: the stages that derive everything from the database, in their order."""

from typing import Any

from django.utils.translation import gettext_noop

from jobs.batches import fan_out, head_start
from jobs.queue import REFRESH
from jobs.registry import job
from jobs.running import Run
from mining import translations
from retrieval import indexing
from terminology import coindexing, lexicon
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
        step = gettext_noop("Annotating documents")
        fan_out(run, "annotate_batch", indexing.by_index(batches), step)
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
