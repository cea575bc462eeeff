"""What the index holds about a document: one entry for all its versions."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache, partial
from itertools import chain

from linguistics.memo import Memo
from linguistics.stopwords import stop_norms
from retrieval.core.index.cognates import cognate_of, stem_of
from retrieval.core.index.settled import rejected_senses, settled_mentions, settled_positions
from terminology.core.gazetteer import Gazetteer
from wsd.core.analysis import Analysis

# Raise this when fields or their content change; every index is then built again.
LAYOUT = 5
# Keeps a phrase from running from a title into the body, or from one version into the next.
GAP = ["¶"] * 6
PRESENT = "yes"


class Field(StrEnum):
    # Every word, in order.
    TEXT = "text"
    TITLE = "title"
    # Without the stop words of each version's language, so that "ALS" does not find "als".
    WORDS = "words"
    PARTS = "parts"
    # Words and compound parts as cognates (only where that changes them) and as stems.
    COGNATES = "cognates"
    STEMS = "stems"
    # Chosen senses: all, those in a title, and those that are not negated.
    CONCEPTS = "concepts"
    TITLE_CONCEPTS = "title_concepts"
    AFFIRMED = "affirmed"
    # The possible senses of mentions for which none was chosen.
    UNDECIDED = "undecided"
    # As `settled_value`s: what only settled words put into other fields, and rejected senses.
    SETTLED = "settled"
    # The document's number in the database, which engines fill in from `IndexEntry.number`.
    NUMBER = "key"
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
    Field.NUMBER,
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
class IndexEntry:
    number: int
    fields: Mapping[Field, Sequence[str]]


DERIVED_FIELDS = (Field.PARTS, Field.COGNATES, Field.STEMS)
# By language and word, what the word adds to each of these fields.
Derivations = Memo[str, Memo[str, tuple[tuple[str, ...], ...]]]


@lru_cache(maxsize=1)
def derivations(gazetteer: Gazetteer) -> Derivations:
    def derive(lang: str, word: str) -> tuple[tuple[str, ...], ...]:
        parts = gazetteer.compound_parts(word, lang)
        keys = (word, *parts)
        cognates = tuple(cognate_of[key] for key in keys if cognate_of[key] != key)
        return parts, cognates, tuple(stem_of[key] for key in keys)

    return Memo(lambda lang: Memo(partial(derive, lang)))


def analysed_fields(analyses: Sequence[Analysis], derived: Derivations) -> dict[Field, list[str]]:
    fields: dict[Field, list[str]] = defaultdict(list)
    for analysis in analyses:
        title, body = (
            analysis.norms[: analysis.title_length],
            analysis.norms[analysis.title_length :],
        )
        for field, keys in ((Field.TITLE, title), (Field.TEXT, title), (Field.TEXT, body)):
            if keys:
                fields[field] += GAP + keys if fields[field] else keys
        words = list(map(analysis.norms.__getitem__, content_positions(analysis)))
        fields[Field.WORDS] += words
        columns = zip(*map(derived[analysis.lang].__getitem__, words), strict=True)
        for field, column in zip(DERIVED_FIELDS, columns, strict=False):
            fields[field] += chain.from_iterable(column)
        fields[Field.LANGUAGE].append(analysis.lang)
        if body:
            fields[Field.ABSTRACT] = [PRESENT]
        mentions = analysis.mentions
        fields[Field.CONCEPTS] += [m.concept for m in mentions if m.concept]
        fields[Field.AFFIRMED] += [m.concept for m in mentions if m.concept and not m.negated]
        fields[Field.UNDECIDED] += [c for m in mentions if not m.concept for c in m.candidates]
        fields[Field.TITLE_CONCEPTS] += [
            m.concept for m in mentions if m.concept and m.first < analysis.title_length
        ]
    fields[Field.SETTLED] = _settled_values(analyses, derived, fields)
    return fields


def settled_value(field: str, value: str) -> str:
    """How the field SETTLED names a value of another field."""
    return f"{field}:{value}"


def _settled_values(
    analyses: Sequence[Analysis], derived: Derivations, fields: Mapping[Field, list[str]]
) -> list[str]:
    settled: dict[Field, Counter[str]] = defaultdict(Counter)
    rejected: set[str] = set()
    for analysis in analyses:
        rejected.update(*map(rejected_senses, settled_mentions(analysis)))
        for word in map(analysis.norms.__getitem__, settled_positions(analysis)):
            settled[Field.WORDS][word] += 1
            for field, values in zip(DERIVED_FIELDS, derived[analysis.lang][word], strict=True):
                settled[field].update(values)
    found = [settled_value(Field.CONCEPTS, c) for c in rejected.difference(fields[Field.CONCEPTS])]
    for field, counts in settled.items():
        in_all = Counter(filter(counts.__contains__, fields[field]))
        found += [settled_value(field, value) for value, n in counts.items() if n >= in_all[value]]
    return sorted(found)


def content_positions(analysis: Analysis) -> list[int]:
    """Where the words are that are no stop words, or that name a concept all the same."""
    stops = stop_norms(analysis.lang)
    named = {mention.first for mention in analysis.mentions if mention.last == mention.first + 1}
    return [at for at, key in enumerate(analysis.norms) if key not in stops or at in named]
