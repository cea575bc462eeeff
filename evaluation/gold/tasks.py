"""The job that starts a labelling."""

from typing import Any

from accounts.roles import Role
from corpus.models import Corpus
from evaluation.gold.sampling import draw_sample
from evaluation.models import Labelling
from jobs.core.errors import UserError
from jobs.queue import IMPORTS
from jobs.registry import job
from jobs.running import Run


# In this lane no document changes between counting and copying.
@job("sample_occurrences", lane=IMPORTS, refreshes=False, role=Role.RESEARCHER)
def sample_occurrences(
    run: Run, name: str, corpus: int, lang: str, seed: int, terms: int, per_term: int, owner: int
) -> dict[str, Any]:
    if not Corpus.objects.filter(pk=corpus).exists():
        raise UserError("The corpus has been deleted.")
    fields = {"name": name, "corpus_id": corpus, "lang": lang, "seed": seed, "user_id": owner}
    labelling = Labelling.objects.filter(**fields).first()
    if labelling is None:
        labelling = Labelling(**fields)
        draw_sample(run, labelling, terms, per_term)
    summary = f"{name}: {labelling.occurrences.count():,} occurrences are ready to be labelled."
    return {"summary": summary, "url": labelling.get_absolute_url(), "labelling": labelling.pk}
