"""The mentions that a text's own definitions give, as in "mitral stenosis (MS)"."""

from itertools import compress, count

from linguistics.abbreviations import Definition, find_definitions
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from wsd.core.candidates.candidate import PRECEDENCE, Candidate
from wsd.core.mentions import Match

_CAUSED = ("induced", "associated", "related")


def with_definitions(
    candidates: list[Candidate], tokens: Tokens, gazetteer: Gazetteer
) -> list[Candidate]:
    """A short form means what its long form does, and nothing if that is no term."""
    definitions = find_definitions(tokens)
    if not definitions:
        return candidates
    meanings: dict[tuple[str, ...], tuple[str, ...]] = {}
    for definition in definitions:
        short = tokens.norms[definition.short_first : definition.short_last]
        meaning = _meaning(definition, candidates, tokens)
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
                    defined.append(Candidate(start, end, first, last, meaning, Match.DEFINED))
    return defined + [s for s in candidates if s.first not in covered or s.last - 1 not in covered]


def _meaning(
    definition: Definition, candidates: list[Candidate], tokens: Tokens
) -> tuple[str, ...]:
    """The senses of the long form, or of a term that holds it and ends with it."""
    ending = [candidate for candidate in candidates if candidate.end == definition.end]
    if fitting := [candidate for candidate in ending if candidate.start <= definition.start]:
        return max(fitting, key=lambda s: (s.start, -PRECEDENCE[s.match])).concepts
    # Naming its cause does not make a disorder another one: "heparin-induced thrombocytopenia".
    caused = [
        candidate for candidate in ending if tokens.forms[candidate.first - 1].lower() in _CAUSED
    ]
    return caused[0].concepts if caused else ()
