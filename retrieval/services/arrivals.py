"""Which documents have arrived since a user last looked.

Documents' numbers only rise, so the last one seen tells old from new. It is kept for each corpus,
because a corpus can be published, granted or made searchable long after its import.
"""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Subquery

from corpus.models import Corpus, Document
from retrieval.models import IndexedDocument

# By the corpus's primary key, which JSON makes a string.
LastNumbers = dict[str, int]


def last_indexed(corpora: Iterable[Corpus]) -> LastNumbers:
    """Returns the number of each corpus's last indexed document.

    Not the last imported: a document that cannot be found yet has not been seen.
    """
    written = IndexedDocument.objects.filter(index__live=True, key=OuterRef("pk"))
    return _last_numbers(corpora, Exists(written.exclude(edition="")))


def unseen(corpora: Iterable[Corpus], seen: LastNumbers) -> LastNumbers:
    """Returns the last seen number of each corpus that has later documents.

    The others are left out, since each corpus costs clauses, which engines limit.
    """
    last = _last_numbers(corpora)
    return {corpus: seen.get(corpus, 0) for corpus in last if last[corpus] > seen.get(corpus, 0)}


def _last_numbers(corpora: Iterable[Corpus], *conditions: Exists) -> LastNumbers:
    numbers = (
        Document.objects.filter(*conditions, corpus=OuterRef("pk")).order_by("-pk").values("pk")
    )
    rows = Corpus.objects.filter(pk__in=[corpus.pk for corpus in corpora])
    found = rows.annotate(last=Subquery(numbers[:1])).values_list("pk", "last")
    return {str(corpus): last for corpus, last in found if last}
