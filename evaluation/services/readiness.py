"""Whether there is data for a kind of evaluation, to say on a page without figures."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.roles import Visitor
from corpus.models import Corpus, Document
from evaluation.core.gold.faults import some_of
from evaluation.core.measures.definitions import EvaluationKind
from evaluation.models import GoldSet
from evaluation.reports.labels import NEEDS
from linguistics.languages import LANGUAGES
from mining.services.parallel_text import translated_documents


def next_step(kind: EvaluationKind, user: Visitor) -> str:
    """Names the data that a run would measure for this visitor, or else asks for it."""
    names = list(_data(kind, user).values_list("name", flat=True))
    if not names:
        return str(NEEDS[kind])
    return _("A run will measure: %(data)s.") % {"data": some_of(names)}


def _data(kind: EvaluationKind, user: Visitor) -> QuerySet[Corpus] | QuerySet[GoldSet]:
    corpora = Corpus.objects.visible_to(user)
    if kind == EvaluationKind.CORPUS:
        return corpora.filter(searchable=True, pk__in=Document.objects.values("corpus"))
    if kind == EvaluationKind.MINING:
        parallel = {
            key
            for lang in LANGUAGES
            if lang != "en"
            for key in translated_documents(lang).values_list("corpus", flat=True).distinct()
        }
        return corpora.filter(pk__in=parallel)
    sets = GoldSet.objects.visible_to(user).filter(kind=kind)
    return sets.filter(judged_corpus__searchable=True) if kind == EvaluationKind.RETRIEVAL else sets
