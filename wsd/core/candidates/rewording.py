"""Looking up what a pattern makes of a text's words, and proposing it for those words."""

from collections.abc import Iterable, Iterator, Sequence

from linguistics.cognates import SKELETONS
from linguistics.lemmas import word_norm
from linguistics.memo import Memo
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer.term_variants import TermSense
from wsd.core.candidates.candidate import Candidate, CandidateFeature, candidate_over
from wsd.core.mentions import Match

HYPHENS = ("-", "‐", "‑", "–")
JOINS = frozenset((" ", "\xa0", *HYPHENS))
# After a word that is cut short: "E. coli", "E.coli", "E coli".
AFTER_SHORTENED = frozenset((". ", ".", " ", ".\xa0", "\xa0", ".-", ".\n"))

# By word and language.
NORMS: Memo[tuple[str, str], str] = Memo(lambda pair: word_norm(*pair))


def term_senses(words: Sequence[str], lang: str, gazetteer: Gazetteer) -> tuple[TermSense, ...]:
    """The senses of the term with these words; outside English, in any order and compounding."""
    norms = [NORMS[word, lang] for word in words]
    phrase = gazetteer.phrases[lang][" ".join(norms)]
    senses = phrase.senses if phrase else ()
    if not senses and lang != "en":
        atoms = [atom for norm in norms for atom in gazetteer.compound_parts(norm, lang) or (norm,)]
        senses = gazetteer.reworded(atoms, lang) if len(atoms) > 1 else ()
    return tuple(sense for sense in senses if not sense.cased)


def english_senses(words: Sequence[str], gazetteer: Gazetteer) -> tuple[TermSense, ...]:
    """The senses of the English term with these words or their cognates, in any order."""
    return term_senses(words, "en", gazetteer) or tuple(
        sense
        for sense in gazetteer.cognates(SKELETONS[NORMS[word, "en"]] for word in words)
        if not sense.cased
    )


def first_found(readings: Iterable[tuple[TermSense, ...]]) -> tuple[TermSense, ...]:
    """The senses of the first reading that has any."""
    return next(filter(None, readings), ())


def proposed(
    tokens: Tokens,
    span: range,
    senses: tuple[TermSense, ...],
    feature: CandidateFeature,
    gazetteer: Gazetteer,
) -> Iterator[Candidate]:
    """The candidate for a pattern's tokens, unless it has no senses or they are blocked."""
    if senses := gazetteer.unblocked(senses, tokens.norms[span.start : span.stop], tokens.lang):
        yield candidate_over(tokens, span.start, span.stop, senses, Match.PARAPHRASE, (feature,))


def joined_before(tokens: Tokens, at: int, most: int) -> list[int]:
    """Where the runs of up to `most` words start that lead up to a token, the longest first."""
    first = at
    while first > max(0, at - most) and tokens.gap(first) in JOINS:
        first -= 1
    return list(range(first, at))


def joined_after(tokens: Tokens, first: int, most: int) -> list[int]:
    """Where the runs of up to `most` words stop that start at a token, the longest first."""
    end = min(len(tokens.forms), first + most)
    last = first + 1
    while last < end and tokens.gap(last) in JOINS:
        last += 1
    return list(range(min(last, end), first, -1))
