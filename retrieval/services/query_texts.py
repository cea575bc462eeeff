"""Converting between a query with picked senses and the plain words that a page shows for it."""

from collections.abc import Sequence

from django.utils.translation import get_language

from retrieval.core.query.parsing import MAX_CHARACTERS, parse_query
from retrieval.core.query.picked_senses import with_picked_senses, with_sense_names
from retrieval.services.searches import own_id
from terminology import lexicon
from wsd.annotations import current_annotator

MOST_PICKS = 10


def query_title(query: str) -> str:
    """Returns the query in words, with each picked sense named in the reader's language."""
    thesaurus = lexicon.current().thesaurus

    def names(id: str) -> list[str]:
        known = thesaurus.names(own_id(id))
        return [known[lang] for lang in (get_language(), "en", *known) if lang in known]

    return with_sense_names(query, names)


def query_from_box(typed: str, earlier: Sequence[str]) -> str:
    """Returns the search box's text as a query, with the senses that earlier queries picked."""
    head, rest = typed[:MAX_CHARACTERS], typed[MAX_CHARACTERS:]
    queries = [query[:MAX_CHARACTERS] for query in earlier[-MOST_PICKS:]]
    return with_picked_senses(head, queries, parse_query(head, current_annotator())) + rest
