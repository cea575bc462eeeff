"""The matcher for abbreviations that a text defines, as in "mitral stenosis (MS)"."""

from collections.abc import Iterator, Sequence
from itertools import compress, count

from linguistics.abbreviations import Definition, find_definitions
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from wsd.core.candidates.candidate import (
    PRECEDENCE,
    Candidate,
    standing,
)
from wsd.core.candidates.resources import AnnotationResources
from wsd.core.mentions import Match

_CAUSED = ("induced", "associated", "related")


def defined_abbreviations(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """Gives each use of a short form the concepts of its long form, or none if that is no term.

    It replaces whatever else the short form could mean.
    """
    definitions = find_definitions(tokens)
    if not definitions:
        return
    candidates = standing(earlier)
    uses = list(_uses(_meanings(definitions, candidates, tokens, resources.gazetteer), tokens))
    covered = {at for use in uses for at in range(use.first, use.last)}
    inside: dict[int, list[Candidate]] = {}
    for candidate in candidates:
        if candidate.first in covered and candidate.last - 1 in covered:
            inside.setdefault(candidate.first, []).append(candidate)
    for use in uses:
        replaced = tuple(old for at in range(use.first, use.last) for old in inside.get(at, ()))
        yield use._replace(replaces=replaced) if replaced else use


def _meanings(
    definitions: list[Definition],
    candidates: Sequence[Candidate],
    tokens: Tokens,
    gazetteer: Gazetteer,
) -> dict[tuple[str, ...], tuple[str, ...]]:
    """The concepts of each short form, by its tokens in the singular and in the plural."""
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
    return meanings


def _uses(meanings: dict[tuple[str, ...], tuple[str, ...]], tokens: Tokens) -> Iterator[Candidate]:
    openers = {forms[0] for forms in meanings}
    for first in compress(count(), map(openers.__contains__, tokens.forms)):
        for forms, meaning in meanings.items():
            last = first + len(forms)
            if forms[0] == tokens.forms[first] and tuple(tokens.forms[first:last]) == forms:
                start, end = tokens.starts[first], tokens.ends[last - 1]
                yield Candidate(start, end, first, last, meaning, Match.DEFINED)


def _meaning(
    definition: Definition, candidates: Sequence[Candidate], tokens: Tokens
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
