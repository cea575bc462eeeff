"""Analysing a query's passages, each once in a language, and choosing the query's language."""

from collections.abc import Sequence
from typing import NamedTuple

from linguistics.dictionary import is_listed
from linguistics.languages import LANGUAGES, detect_language
from linguistics.memo import Memo
from linguistics.stopwords import stop_norms
from linguistics.tokens import Tokens, tokenize
from terminology.core.links.vocabularies import is_supplementary
from wsd.core.annotator import Annotator
from wsd.core.mentions import Match, Mention

# A word is also looked for as these languages would lemmatise it: many are the same in both.
MAIN_LANGUAGES = ("en", "de")
# Votes for a language.
KNOWN_WORD = 1
TERM_OR_STOP_WORD = 2
LONGEST_ACRONYM = 4


class AnalysedPassage(NamedTuple):
    """A passage's tokens and mentions in one language."""

    tokens: Tokens
    mentions: list[Mention]


# By text and language.
PassageAnalyses = Memo[tuple[str, str], AnalysedPassage]


def passage_analyses(annotator: Annotator) -> PassageAnalyses:
    """Analyses on demand and remembers, so that the vote and the items share one analysis."""

    def analyse(text: str, lang: str) -> AnalysedPassage:
        analysis = annotator.annotate(text, lang)
        return AnalysedPassage(tokenize(text, lang, analysis.norms), analysis.mentions)

    return Memo(lambda wanted: analyse(*wanted))


def query_language(passages: Sequence[str], analyses: PassageAnalyses) -> str:
    """The language whose terms and vocabulary explain the words best; spelling breaks a tie."""

    def votes_for(lang: str) -> list[int]:
        return [vote for passage in passages for vote in _votes(*analyses[passage, lang])]

    text = " ".join(passages)
    votes = {lang: votes_for(lang) for lang in MAIN_LANGUAGES}
    # Others are asked only if the text looks foreign: a dictionary takes a moment to load, and a
    # stray term in a third language should not claim an everyday word.
    if 0 in max(votes.values(), key=sum) or detect_language(text) not in MAIN_LANGUAGES:
        votes |= {lang: votes_for(lang) for lang in LANGUAGES if lang not in votes}
    most = max(map(sum, votes.values()))
    tied = [lang for lang in votes if sum(votes[lang]) == most]
    return detect_language(text, [lang for lang in tied if lang in MAIN_LANGUAGES] or tied)


def covers_whole_words(mention: Mention, tokens: Tokens) -> bool:
    """False for a mention of one part of a compound."""
    return (
        mention.start <= tokens.starts[mention.first]
        and mention.end >= tokens.ends[mention.last - 1]
    )


def _votes(tokens: Tokens, mentions: list[Mention]) -> list[int]:
    """How strongly each word speaks for the tokens' language."""
    stops = stop_norms(tokens.lang)
    votes = []
    for form, norm in zip(tokens.forms, tokens.norms, strict=True):
        if not form.isalpha() or (form.isupper() and len(form) <= LONGEST_ACRONYM):
            votes.append(KNOWN_WORD)
        elif norm in stops:
            votes.append(TERM_OR_STOP_WORD)
        else:
            votes.append(KNOWN_WORD * is_listed(form, tokens.lang))
    for mention in mentions:
        # A cognate looks the same in every language, and so says nothing.
        if mention.match != Match.COGNATE:
            exact = mention.match == Match.TERM and covers_whole_words(mention, tokens)
            # Among so many chemicals, one is spelled like many a foreign word: "Statine".
            exact = exact and not all(map(is_supplementary, mention.candidates))
            for at in range(mention.first, mention.last):
                votes[at] = max(votes[at], TERM_OR_STOP_WORD if exact else KNOWN_WORD)
    return votes
