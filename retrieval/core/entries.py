"""What the index holds about a document: one entry for all its versions."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from linguistics.stopwords import stop_keys
from retrieval.core.cognates import cognate_key, stem_key
from wsd.core.analysis import Analysis

# Raise this when fields or their content change; every index is then built again.
LAYOUT = 2
# Keeps a phrase from running from a title into the body, or from one version into the next.
GAP = ["¶"] * 6
PRESENT = "yes"

CompoundParts = Callable[[str, str], tuple[str, ...]]


class Field(StrEnum):
    # Every word, in order.
    TEXT = "text"
    TITLE = "title"
    # Without the stop words of each version's language, so that "ALS" does not find "als".
    WORDS = "words"
    PARTS = "parts"
    # Words and compound parts under the keys of retrieval.core.cognates.
    COGNATES = "cognates"
    STEMS = "stems"
    # Chosen senses: all, those in a title, and those that are not negated.
    CONCEPTS = "concepts"
    TITLE_CONCEPTS = "title_concepts"
    AFFIRMED = "affirmed"
    # Possible senses: of all mentions, and of those for which none was chosen.
    CANDIDATES = "candidates"
    UNDECIDED = "undecided"
    # The document's number in the database, which engines fill in from `Entry.key`.
    KEY = "key"
    CORPUS = "corpus"
    LANGUAGE = "language"
    YEAR = "year"
    JOURNAL = "journal"
    PUBLICATION_TYPE = "publication_type"
    PMID = "pmid"
    DOI = "doi"
    # PRESENT, if a version has more than a title.
    ABSTRACT = "abstract"


ORDERED_FIELDS = (Field.TEXT, Field.TITLE)
# Their values may hold spaces, and only filter.
LABEL_FIELDS = (
    Field.KEY,
    Field.CORPUS,
    Field.LANGUAGE,
    Field.YEAR,
    Field.JOURNAL,
    Field.PUBLICATION_TYPE,
    Field.PMID,
    Field.DOI,
    Field.ABSTRACT,
)


@dataclass(frozen=True, slots=True)
class Entry:
    key: int
    fields: Mapping[Field, Sequence[str]]


def analysed_fields(
    analyses: Sequence[Analysis], compound_parts: CompoundParts
) -> dict[Field, list[str]]:
    fields: dict[Field, list[str]] = defaultdict(list)
    for analysis in analyses:
        title, body = analysis.keys[: analysis.title_length], analysis.keys[analysis.title_length :]
        for field, keys in ((Field.TITLE, title), (Field.TEXT, title), (Field.TEXT, body)):
            if keys:
                fields[field] += GAP + keys if fields[field] else keys
        words = [analysis.keys[position] for position in content_positions(analysis)]
        fields[Field.WORDS] += words
        parts = [part for key in words for part in compound_parts(key, analysis.lang)]
        fields[Field.PARTS] += parts
        fields[Field.COGNATES] += map(cognate_key.__getitem__, words + parts)
        fields[Field.STEMS] += map(stem_key.__getitem__, words + parts)
        if body:
            fields[Field.ABSTRACT] = [PRESENT]
        fields[Field.LANGUAGE].append(analysis.lang)
        for mention in analysis.mentions:
            fields[Field.CANDIDATES] += mention.candidates
            if mention.concept is None:
                fields[Field.UNDECIDED] += mention.candidates
                continue
            fields[Field.CONCEPTS].append(mention.concept)
            if mention.first < analysis.title_length:
                fields[Field.TITLE_CONCEPTS].append(mention.concept)
            if not mention.negated:
                fields[Field.AFFIRMED].append(mention.concept)
    return fields


def content_positions(analysis: Analysis) -> list[int]:
    """Where the words are that are no stop words, or that name a concept all the same."""
    stops = stop_keys(analysis.lang)
    named = {mention.first for mention in analysis.mentions if mention.last == mention.first + 1}
    return [at for at, key in enumerate(analysis.keys) if key not in stops or at in named]
