"""The matcher for terms that stand in the text as the terminology has them."""

from collections.abc import Sequence
from itertools import compress, count

from linguistics.memo import Memo
from linguistics.tokens import Tokens
from terminology.core.gazetteer.term_variants import TermSense
from wsd.core.candidates import guards
from wsd.core.candidates.candidate import Candidate, candidate_over
from wsd.core.candidates.resources import AnnotationResources
from wsd.core.mentions import Match

_WORD_SENSES: Memo[tuple[tuple[TermSense, ...], str, str, str], tuple[TermSense, ...]] = Memo(
    lambda arguments: guards.word_senses(*arguments)
)


def terms(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> list[Candidate]:
    """Finds each run of tokens whose norms are a term's, as far as the guards let it pass."""
    norms, lang = tokens.norms, tokens.lang
    phrases = resources.gazetteer.phrases[lang]
    openings = list(map(phrases.__getitem__, norms))
    candidates, match, length = [], Match.TERM, len(norms)
    for first in compress(count(), openings):
        phrase, words, last = openings[first], norms[first], first + 1
        if phrase and phrase.senses:
            senses = _WORD_SENSES[phrase.senses, tokens.forms[first], words, lang]
            if senses and not guards.is_ordinary_here(tokens, first, senses):
                candidates.append(candidate_over(tokens, first, last, senses, match))
        while phrase and last < length and norms[last] in phrase.sequels:
            words = f"{words} {norms[last]}"
            phrase = phrases[words]
            last += 1
            if phrase and phrase.senses:
                senses = guards.phrase_senses(phrase.senses, tokens, first, last)
                if senses:
                    candidates.append(candidate_over(tokens, first, last, senses, match))
    return candidates
