"""Words that German clinicians cut short, as in "chron. Niereninsuffizienz" and "Diab. mell."."""

from collections.abc import Callable
from itertools import compress, count

from linguistics.lemmas import word_norm
from linguistics.tokens import Tokens

_WORDS = """ak|ut allerg|isch art|eriell arter|iell bakt|eriell chron|isch chr|onisch
    dekomp|ensiert degen|erativ diast|olisch dilat|ativ entz|ündlich interst|itiell
    kard|ial obstr|uktiv paroxysm|al parox|ysmal periph|er persist|ierend pulm|onal
    rez|idivierend resp|iratorisch respir|atorisch rheumat|oid term|inal essent|iell ven|ös
    Diab|etes mell|itus Erkr|ankung Hep|atitis Insuff|izienz Syndr|om Vit|amin"""
# A noun's clipping keeps its capital, and an adjective's must lack it: "Art." is an article.
_WHOLE = {word.partition("|")[0]: word.replace("|", "") for word in _WORDS.split()}
_WHOLE |= {"Chron": "chronisch", "vit": "Vitamin", "diab": "Diabetes", "hep": "Hepatitis"}
_NEEDS_NO_STOP = frozenset(("Vit", "vit", "chron", "Chron"))


def unclipped(tokens: Tokens, opens_term: Callable[[str], object]) -> Tokens:
    """The same tokens as if each word were written out; its full stop becomes part of it.

    An adjective stays if `opens_term` holds for its norm and the next: a term is written that way.
    """
    if tokens.lang != "de" or _WHOLE.keys().isdisjoint(tokens.forms):
        return tokens
    text, ends = list(tokens.text), list(tokens.ends)
    forms, norms = list(tokens.forms), list(tokens.norms)
    for at in compress(count(), map(_WHOLE.__contains__, tokens.forms)):
        has_stop = tokens.text.startswith(".", ends[at])
        if not has_stop and forms[at] not in _NEEDS_NO_STOP:
            continue
        if _WHOLE[forms[at]].islower() and opens_term(" ".join(tokens.norms[at : at + 2])):
            continue
        forms[at] = _WHOLE[forms[at]]
        norms[at] = word_norm(forms[at], "de")
        if has_stop:
            # Where no space follows, the full stop has to serve as one.
            is_tight = tokens.text[ends[at] + 1 : ends[at] + 2].isalnum()
            text[ends[at]] = " " if is_tight else "\xad"
            ends[at] += not is_tight
    return Tokens("".join(text), "de", tokens.starts, ends, forms, norms)
