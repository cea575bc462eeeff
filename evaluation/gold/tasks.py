"""The job that starts a labelling."""

from typing import Any

from accounts.roles import Role
from corpus.models import Corpus
from evaluation.gold.names import check_labelling_name
from evaluation.gold.sampling import draw_sample
from evaluation.models import Labelling
from jobs.core.errors import UserError
from jobs.queue import IMPORTS
from jobs.registry import job
from jobs.running import Run
from linguistics.messages import counted, message


# In this lane no document changes between counting and copying.
@job("sample_occurrences", lane=IMPORTS, refreshes=False, role=Role.RESEARCHER)
def sample_occurrences(
    run: Run, name: str, corpus: int, lang: str, seed: int, terms: int, per_term: int, owner: int
) -> dict[str, Any]:
    """The corpus and the name are checked again: the job may have waited, or be tried again."""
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
