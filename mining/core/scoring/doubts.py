"""Reasons to leave a well-scored term to a curator.

The filter learns from known terms, among which these errors hardly occur, so it cannot see them.
"""

from collections.abc import Callable, Sequence

from rapidfuzz.distance import Indel

from linguistics.cognates import skeleton
from linguistics.dictionary import dictionary
from linguistics.stopwords import stop_norms
from linguistics.tokens import tokenize
from mining.core.proposals import german_forms
from mining.core.proposals.proposed_terms import Doubt, ProposedTerm
from mining.core.scoring.paper_features import FeatureColumns
from terminology.core.gazetteer import Gazetteer
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.categories import Category

# Whether two norms are known to translate each other.
Confirms = Callable[[str, str], bool]
_ALIKE = 0.75
_LEAST_LENGTH_RATIO = 0.8
_HALF = 0.5
# The share of an English synonym's translations that makes one of them usual.
_USUAL = 0.3
_LONGEST_EVERYDAY = 11
# Whose everyday synonyms, such as "itching", mean what they say.
_PLAINLY_NAMED = (Category.DISORDER, Category.DRUG)


class Doubts:
    """Checks German proposals for the kinds of error that the score misses."""

    def __init__(
        self,
        behaviour: FeatureColumns,
        thesaurus: Thesaurus,
        gazetteer: Gazetteer,
        confirms: Confirms,
    ) -> None:
        self._behaviour = behaviour
        self._thesaurus = thesaurus
        self._gazetteer = gazetteer
        self._confirms = confirms

    def about(self, proposal: ProposedTerm, candidate: int) -> Doubt | None:
        """The first doubt about a proposal, which was made from the candidate with this number."""
        seen = {feature: float(values[candidate]) for feature, values in self._behaviour.items()}
        term, source = _content(proposal.term, "de"), _content(proposal.source, "en")
        name = _content(self._thesaurus.name(proposal.concept, "en"), "en")
        if not (seen["whole"] or source[1:]) or german_forms.is_adjective_alone(proposal.term):
            return Doubt.FRAGMENT
        if self._may_mean_else(proposal, source, name) and not _spelled_alike(term, name):
            return Doubt.OTHER_SENSE
        if _spelled_alike(term, source) or _spelled_alike(term, name):
            return None
        explained = max(self._explained(term, source), self._explained(term, name))
        if explained == 1:
            return None
        # Words around the phrase that lack a link may be the rest of it.
        loose = max(seen["source loose neighbours"], seen["term loose neighbours"])
        if loose >= _HALF or seen["whole"] < _HALF or seen["nested"] > _HALF:
            return Doubt.FRAGMENT
        recurs = proposal.frequency > 1 and seen["share of phrase"] >= _HALF
        if (recurs and seen["share of synonym"] >= _USUAL) or (explained and source[1:]):
            return None
        return Doubt.UNSUPPORTED

    def _may_mean_else(self, proposal: ProposedTerm, source: list[str], name: list[str]) -> bool:
        """Whether the English is an acronym or a short everyday word, and not the concept's name.

        A terminology files such a word under a concept that it names only in special uses.
        """
        english = proposal.source
        if len(source) != 1 or source == name:
            return False
        if english.isupper() and english.lower() != proposal.term.lower():
            return True
        is_everyday = len(source[0]) <= _LONGEST_EVERYDAY and english.lower() in dictionary("en")
        return is_everyday and self._thesaurus.category(proposal.concept) not in _PLAINLY_NAMED

    def _explained(self, term: list[str], english: list[str]) -> float:
        """The share of the words and compound parts with a counterpart, on the worse side."""
        found: list[set[str]] = []
        for word in term:
            whole = self._counterparts(word, english)
            parts = () if whole else self._gazetteer.compound_parts(word, "de")
            found += [self._counterparts(part, english) for part in parts] or [whole]
        if not (found and english) or (english[1:] and not found[1:] and found[0] != set(english)):
            return 0
        return min(sum(map(bool, found)) / len(found), len(set().union(*found)) / len(set(english)))

    def _counterparts(self, german: str, english: list[str]) -> set[str]:
        return {e for e in english if _spelled_alike([german], [e]) or self._confirms(german, e)}


def _content(text: str, lang: str) -> list[str]:
    return [norm for norm in tokenize(text, lang).norms if norm not in stop_norms(lang)]


def _spelled_alike(german: Sequence[str], english: Sequence[str]) -> bool:
    ours, theirs = ("".join(map(skeleton, words)) for words in (german, english))
    shorter, longer = sorted((len(ours), len(theirs)))
    similar = Indel.normalized_similarity(ours, theirs) >= _ALIKE
    return similar and shorter >= _LEAST_LENGTH_RATIO * longer
