"""The annotation baseline: dictionary look-up by exact longest match."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from evaluation.core.gold.items import GoldText
from terminology.core.records import ConceptRecord, ConceptTerm
from wsd.core.mentions import Mention

_TOKEN = re.compile(r"\w+|[^\w\s]")
# A language, and the tokens of a term.
_Entry = tuple[str, tuple[str, ...]]


class LongestMatch:
    """Finds terms as the terminology writes them, from left to right, longest first.

    It knows no lemmas, compounds or context, so the gap to the annotator is what those add. Case
    counts only in terms that are all capitals: "WAS" would otherwise match every "was". Of a term's
    senses, it takes one whose preferred name the term is, and then the lowest id.
    """

    def __init__(
        self,
        texts: Iterable[GoldText],
        records: Iterable[ConceptRecord],
        added: Iterable[ConceptTerm] = (),
        blocked: Iterable[ConceptTerm] = (),
    ) -> None:
        """Keeps only the terms whose words occur in `texts`, as UMLS would not fit in memory."""
        words: defaultdict[str, set[str]] = defaultdict(set)
        for gold in texts:
            words[gold.lang].update(_folded(_TOKEN.findall(gold.text)))
        barred = {(term.concept, _entry(term)) for term in blocked}
        self._senses: defaultdict[_Entry, list[tuple[bool, str]]] = defaultdict(list)
        for term, preferred in _terms(records, added, words.keys()):
            lang, tokens = entry = _entry(term)
            is_barred = (term.concept, entry) in barred or ("", entry) in barred
            if tokens and words[lang].issuperset(_folded(tokens)) and not is_barred:
                self._senses[entry].append((not preferred, term.concept))
        self._longest = max((len(tokens) for _, tokens in self._senses), default=0)

    def find(self, gold: GoldText) -> list[Mention]:
        """Returns the mentions in one of the texts that it was made for. They do not overlap."""
        places = list(_TOKEN.finditer(gold.text))
        written = tuple(place[0] for place in places)
        folded = _folded(written)
        mentions: list[Mention] = []
        for first in range(len(places)):
            if mentions and first < mentions[-1].last:
                continue
            for last in range(min(first + self._longest, len(places)), first, -1):
                entries = (gold.lang, written[first:last]), (gold.lang, folded[first:last])
                if senses := self._senses.get(entries[0]) or self._senses.get(entries[1]):
                    start, end = places[first].start(), places[last - 1].end()
                    concept = min(senses)[1]
                    mentions.append(Mention(start, end, first, last, (concept,), concept))
                    break
        return mentions


def _terms(
    records: Iterable[ConceptRecord], added: Iterable[ConceptTerm], languages: Collection[str]
) -> Iterator[tuple[ConceptTerm, bool]]:
    """Each term in these languages, and whether it is its concept's preferred name."""
    for record in records:
        for term in record.terms:
            if term.lang in languages:
                yield ConceptTerm(record.id, term.lang, term.text), term.preferred
    yield from ((term, False) for term in added if term.lang in languages)


def _entry(term: ConceptTerm) -> _Entry:
    tokens = tuple(_TOKEN.findall(term.text))
    return term.lang, tokens if term.text.isupper() else _folded(tokens)


def _folded(tokens: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(str.casefold, tokens))
