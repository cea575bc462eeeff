"""The refresh: the stages that derive everything from the database, in their order."""

from typing import Any

from django.utils.translation import gettext_noop

from corpus.models import Erasure
from jobs.batches import fan_out, head_start
from jobs.queue import REFRESH, enqueue
from jobs.registry import job
from jobs.running import Run
from linguistics.messages import message
from mining import translations
from mining.services import unlearning
from muchmore_site.operations import erasure as erasing
from retrieval import index as indexing
from retrieval import latent
from retrieval.tasks import BUILD_LATENT_MODEL
from terminology import coindexing, lexicon
from wsd import annotations, sense_model


@job(REFRESH, lane=REFRESH, refreshes=False)
def refresh(run: Run) -> dict[str, Any]:
    """Each stage compares stamps and redoes only what is stale."""
    # One that is made from here on is left to the next refresh.
    erasures = list(Erasure.objects.all())
    to_mine = unlearning.unlearn({erasure.corpus_id for erasure in erasures})
    to_build = latent.unlearn()
    lexicon.refresh(run)
    indexing.restore(run)
    coindexing.refresh(run)
    with head_start(run, "learn_translations", gettext_noop("Learning word translations")):
        sense_model.refresh(run)
    translations.refresh(run)
    if batches := annotations.stale_batches():
        step = gettext_noop("Annotating documents")
        fan_out(run, "annotate_batch", indexing.by_index(batches), step)
    indexing.refresh(run)
    erasing.erase(run, erasures)
    # These take minutes, for which no new document should wait.
    unlearning.mine_again(to_mine)
    for model in to_build:
        enqueue(BUILD_LATENT_MODEL, message("Build a latent model"), model=model)
    return {}


@job("annotate_batch", refreshes=False)
def annotate_batch(run: Run, ids: list[int], stamp: str, index: int) -> dict[str, Any]:
    """Indexes too, so that the embedded index, which takes one writer, keeps no worker idle."""
    annotations.annotate_documents(run, ids, stamp)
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
