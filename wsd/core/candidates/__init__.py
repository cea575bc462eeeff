"""Finds the places in a text that name a concept, each with all its candidate senses."""

from itertools import compress, count
from operator import itemgetter

from linguistics.compounds import COMPOUNDING
from linguistics.languages import LANGUAGES
from linguistics.memo import Memo
from linguistics.negation import negated_positions
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer.term_variants import TermSense
from wsd.core.candidates import guards, paraphrases, term_variants
from wsd.core.candidates.candidate import PRECEDENCE, Candidate, candidate_over
from wsd.core.candidates.defined import with_definitions
from wsd.core.candidates.ions import ions
from wsd.core.mentions import Match, Mention

_WORD_SENSES: Memo[tuple[tuple[TermSense, ...], str, str, str], tuple[TermSense, ...]] = Memo(
    lambda arguments: guards.word_senses(*arguments)
)


def find_mentions(tokens: Tokens, gazetteer: Gazetteer) -> list[Mention]:
    """In text order, longest first. Those that are not nested never overlap."""
    candidates = _terms(tokens, gazetteer)
    candidates += ions(tokens, gazetteer)
    if tokens.lang == "en":
        candidates += term_variants.english_genitives(tokens, gazetteer)
        candidates += paraphrases.organ_disorders(tokens, gazetteer)
        candidates = paraphrases.drug_induced(tokens, candidates, gazetteer)
        candidates = paraphrases.harms_of_drugs(tokens, candidates, gazetteer)
    elif tokens.lang in LANGUAGES:
        candidates += term_variants.bags_and_parts(
            tokens, gazetteer, set(map(itemgetter(2, 3), candidates))
        )
    if tokens.lang in COMPOUNDING:
        candidates += term_variants.compound_parts(tokens, gazetteer)
    if tokens.lang in LANGUAGES:
        candidates += term_variants.coordinations(tokens, gazetteer)
    return _settled(with_definitions(candidates, tokens, gazetteer), tokens)


def _terms(tokens: Tokens, gazetteer: Gazetteer) -> list[Candidate]:
    norms, lang = tokens.norms, tokens.lang
    phrases = gazetteer.phrases[lang]
    openings = list(map(phrases.__getitem__, norms))
    candidates = []
    for first in compress(count(), openings):
        phrase, words, last = openings[first], norms[first], first + 1
        if phrase and phrase.senses:
            senses = _WORD_SENSES[phrase.senses, tokens.forms[first], words, lang]
            if senses and not guards.is_ordinary_here(tokens, first, senses):
                candidates.append(candidate_over(tokens, first, last, senses, Match.TERM))
        while phrase and last < len(norms) and norms[last] in phrase.sequels:
            words = f"{words} {norms[last]}"
            phrase = phrases[words]
            last += 1
            if phrase and phrase.senses:
                senses = guards.phrase_senses(phrase.senses, tokens, first, last)
                if senses:
                    candidates.append(candidate_over(tokens, first, last, senses, Match.TERM))
    return candidates


def _settled(candidates: list[Candidate], tokens: Tokens) -> list[Mention]:
    """Longer candidates win; whatever overlaps a winner is kept as nested."""
    negated = negated_positions(tokens)
    candidates.sort(key=lambda candidate: (candidate[0] - candidate[1], PRECEDENCE[candidate[5]]))
    taken = bytearray(len(tokens.text))
    seen = set()
    mentions = []
    for start, end, first, last, concepts, match in candidates:
        if (start, end) in seen:
            continue
        seen.add((start, end))
        nested = taken.find(1, start, end) >= 0
        if not nested:
            taken[start:end] = b"\1" * (end - start)
        concept = concepts[0] if len(concepts) == 1 else None
        mentions.append(
            Mention(start, end, first, last, concepts, concept, match, nested, first in negated)
        )
    # The sort is stable, so the longest stays first.
    mentions.sort(key=itemgetter(0))
    return mentions
