"""Finds the places in a text that name a concept, each with all its candidate senses."""

from itertools import compress, count
from operator import itemgetter

from linguistics.abbreviations import Definition, find_definitions
from linguistics.compounds import COMPOUNDING
from linguistics.languages import LANGUAGES
from linguistics.memo import Memo
from linguistics.negation import negated_positions
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from terminology.core.gazetteer_terms import Sense
from wsd.core import guards, paraphrases, rewordings
from wsd.core.mentions import Match, Mention
from wsd.core.spans import Span, span_over

# Of two readings of the same characters, the earlier kind wins.
_PRECEDENCE = {
    match: rank
    for rank, match in enumerate(
        (
            Match.DEFINED,
            Match.COORDINATION,
            Match.TERM,
            Match.COMPOUND,
            Match.PARAPHRASE,
            Match.COGNATE,
        )
    )
}
_CAUSED = ("induced", "associated", "related")
_WORD_SENSES: Memo[tuple[tuple[Sense, ...], str, str, str], tuple[Sense, ...]] = Memo(
    lambda arguments: guards.word_senses(*arguments)
)


def find_mentions(tokens: Tokens, gazetteer: Gazetteer) -> list[Mention]:
    """In text order, longest first. Those that are not nested never overlap."""
    spans = _terms(tokens, gazetteer)
    if tokens.lang == "en":
        spans += rewordings.english_genitives(tokens, gazetteer)
        spans += paraphrases.organ_disorders(tokens, gazetteer)
        spans = paraphrases.drug_induced(tokens, spans, gazetteer)
    elif tokens.lang in LANGUAGES:
        spans += rewordings.bags_and_parts(tokens, gazetteer, set(map(itemgetter(2, 3), spans)))
    if tokens.lang in COMPOUNDING:
        spans += rewordings.compound_parts(tokens, gazetteer)
    if tokens.lang in LANGUAGES:
        spans += rewordings.coordinations(tokens, gazetteer)
    if definitions := find_definitions(tokens):
        spans = _with_definitions(spans, definitions, tokens, gazetteer)
    return _settled(spans, tokens)


def _terms(tokens: Tokens, gazetteer: Gazetteer) -> list[Span]:
    keys, lang = tokens.keys, tokens.lang
    phrases = gazetteer.phrases[lang]
    openings = list(map(phrases.__getitem__, keys))
    spans = []
    for first in compress(count(), openings):
        phrase, words, last = openings[first], keys[first], first + 1
        if phrase and phrase.senses:
            senses = _WORD_SENSES[phrase.senses, tokens.forms[first], words, lang]
            if senses and not guards.is_ordinary_here(tokens, first, senses):
                spans.append(span_over(tokens, first, last, senses, Match.TERM))
        while phrase and last < len(keys) and keys[last] in phrase.sequels:
            words = f"{words} {keys[last]}"
            phrase = phrases[words]
            last += 1
            if phrase and phrase.senses:
                senses = guards.phrase_senses(phrase.senses, tokens, first, last)
                if senses:
                    spans.append(span_over(tokens, first, last, senses, Match.TERM))
    return spans


def _with_definitions(
    spans: list[Span], definitions: list[Definition], tokens: Tokens, gazetteer: Gazetteer
) -> list[Span]:
    """A short form means what its long form does, and nothing if that is no term."""
    meanings: dict[tuple[str, ...], tuple[str, ...]] = {}
    for definition in definitions:
        short = tokens.keys[definition.short_first : definition.short_last]
        meaning = _meaning(definition, spans, tokens)
        meaning = gazetteer.allowed(meaning, short, tokens.lang, definition.short)
        forms = tuple(tokens.forms[definition.short_first : definition.short_last])
        if definition.short.endswith(forms[-1][:-1]) and not definition.short.endswith("s"):
            forms = (*forms[:-1], forms[-1].removesuffix("s"))
        for written in (forms, (*forms[:-1], forms[-1] + "s")):
            meanings[written] = meanings.get(written) or meaning
    openers = {forms[0] for forms in meanings}
    defined = []
    covered: set[int] = set()
    for first in compress(count(), map(openers.__contains__, tokens.forms)):
        for forms, meaning in meanings.items():
            last = first + len(forms)
            if forms[0] == tokens.forms[first] and tuple(tokens.forms[first:last]) == forms:
                covered.update(range(first, last))
                if meaning:
                    start, end = tokens.starts[first], tokens.ends[last - 1]
                    defined.append(Span(start, end, first, last, meaning, Match.DEFINED))
    return defined + [s for s in spans if s.first not in covered or s.last - 1 not in covered]


def _meaning(definition: Definition, spans: list[Span], tokens: Tokens) -> tuple[str, ...]:
    """The senses of the long form, or of a term that holds it and ends with it."""
    ending = [span for span in spans if span.end == definition.end]
    if fitting := [span for span in ending if span.start <= definition.start]:
        return max(fitting, key=lambda s: (s.start, -_PRECEDENCE[s.match])).candidates
    # Naming its cause does not make a disorder another one: "heparin-induced thrombocytopenia".
    caused = [span for span in ending if tokens.forms[span.first - 1].lower() in _CAUSED]
    return caused[0].candidates if caused else ()


def _settled(spans: list[Span], tokens: Tokens) -> list[Mention]:
    """Longer spans win; whatever overlaps a winner is kept as nested."""
    negated = negated_positions(tokens)
    spans.sort(key=lambda span: (span[0] - span[1], _PRECEDENCE[span[5]]))
    taken = bytearray(len(tokens.text))
    seen = set()
    mentions = []
    for start, end, first, last, candidates, match in spans:
        if (start, end) in seen:
            continue
        seen.add((start, end))
        nested = taken.find(1, start, end) >= 0
        if not nested:
            taken[start:end] = b"\1" * (end - start)
        concept = candidates[0] if len(candidates) == 1 else None
        mentions.append(
            Mention(start, end, first, last, candidates, concept, match, nested, first in negated)
        )
    # The sort is stable, so the longest stays first.
    mentions.sort(key=itemgetter(0))
    return mentions
