"""The jobs that evaluate, and that draw a sample for labelling."""

from typing import Any

from django.urls import reverse

from accounts.roles import Role
from corpus.models import Corpus
from evaluation import measuring
from evaluation.core.measures.definitions import EvaluationKind
from evaluation.models import EvaluationRun, Labelling
from evaluation.services.gold.names import check_labelling_name
from evaluation.services.gold.sampling import draw_sample
from jobs.core.errors import UserError
from jobs.queue import IMPORTS
from jobs.registry import job
from jobs.running import Run
from linguistics.messages import counted, message


@job("evaluate", lane="evaluation", refreshes=False, role=Role.RESEARCHER)
def evaluate(run: Run, kinds: list[str], seed: int = 0) -> dict[str, Any]:
    """Stores a run for each kind. When the job starts again, it keeps those already stored."""
    stored = EvaluationRun.objects.filter(job_number=run.job.pk)
    runs = [
        stored.filter(kind=kind).first() or measuring.evaluate(run, EvaluationKind(kind), seed)
        for kind in kinds
    ]
    return {
        "summary": message("The evaluation is stored."),
        "runs": [one.pk for one in runs],
        "url": runs[0].get_absolute_url() if len(runs) == 1 else reverse("evaluation"),
    }


# In this lane no document changes between counting and copying.
@job("sample_occurrences", lane=IMPORTS, refreshes=False, role=Role.RESEARCHER)
def sample_occurrences(
    run: Run, name: str, corpus: int, lang: str, seed: int, terms: int, per_term: int, owner: int
) -> dict[str, Any]:
    """Draws a labelling's sample.

    The corpus and the name are checked again: the job may have waited, or be tried again.
    """
    user = run.job.user
    if not (user and Corpus.objects.visible_to(user).filter(pk=corpus).exists()):
        raise UserError(message("The corpus has been deleted, or you may no longer see it."))
    labelling = Labelling.objects.filter(job_number=run.job.pk).first()
    if labelling is None:
        check_labelling_name(user, name)
        labelling = Labelling(
            name=name, corpus_id=corpus, lang=lang, seed=seed, user_id=owner, job_number=run.job.pk
        )
        draw_sample(run, labelling, terms, per_term)
    summary = counted(
        "{name}: {count:,} occurrence is ready to be labelled.",
        "{name}: {count:,} occurrences are ready to be labelled.",
        labelling.occurrences.count(),
        name=name,
    )
    return {"summary": summary, "url": labelling.get_absolute_url(), "labelling": labelling.pk}
