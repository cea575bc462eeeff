"""Documents that are about the same things as a given one, in any language."""

from corpus.models import Document
from retrieval.core.index.engine import Scored
from retrieval.core.index.entries import Field
from retrieval.core.index.scope import Scope
from retrieval.core.index.tree import Filtered, OneOf
from retrieval.core.ranking.feedback import centroid
from wsd.annotations import analyses_of


def similar_documents(document: Document, scope: Scope, limit: int) -> list[Scored]:
    alike = centroid([(analyses_of(document), 1)], scope, least_documents=1)
    return scope.top(Filtered(alike, excluded=(OneOf(Field.NUMBER, (str(document.pk),)),)), limit)
