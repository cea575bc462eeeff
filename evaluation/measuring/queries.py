"""Measuring how queries are read, by the same calls as the search API without `lang`."""

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_noop

from evaluation.core.gold.items import GoldQuery
from evaluation.core.gold.storage import unpack_query
from evaluation.core.measures import query_reading
from evaluation.core.measures.query_reading import Reading
from evaluation.measuring.draft import MeasuredData, RunDraft
from evaluation.models import GoldSet
from retrieval.services.chips import chips
from retrieval.services.criteria import Criteria


def measure_query_reading(draft: RunDraft) -> None:
    """Scores each set of queries, as a whole and by slice.

    A reading depends on the corpora that are searched, so all get those of a visitor without an
    account.
    """
    corpora = [corpus.pk for corpus in Criteria().corpora(AnonymousUser())]
    for gold in GoldSet.objects.in_use().filter(kind=GoldSet.Kind.QUERIES):
        data = MeasuredData(gold.name, "", corpora, gold, gold.origin_of())
        with draft.attempt(data):
            readings = []
            for done, query in enumerate(map(unpack_query, gold.items)):
                draft.job.progress(done, gold.size, gettext_noop("Evaluating query reading"))
                readings.append(_read(str(done + 1), query, count_matches=bool(corpora)))
            for name, some in query_reading.slices(readings).items():
                draft.add(data, "default", query_reading.score(some), name)


def _read(item: str, gold: GoldQuery, count_matches: bool) -> Reading:
    search = Criteria({"q": gold.query}).search(AnonymousUser())
    concepts = dict.fromkeys(concept.id for chip in chips(search) for concept in chip.concepts)
    return Reading(item, gold, list(concepts), search.results.full_count if count_matches else None)
