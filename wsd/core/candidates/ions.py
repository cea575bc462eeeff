"""The matcher for elements written as ions, such as Na+, Ca2+, Mg(2+) and K⁺, in any language."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from linguistics.lemmas import word_norm
from linguistics.tokens import Tokens
from wsd.core.candidates.candidate import Candidate, CandidateFeature, candidate_over
from wsd.core.candidates.resources import AnnotationResources
from wsd.core.mentions import Match

# Without a charge the symbols are too often something else: "Ca" is also a carcinoma.
_ELEMENTS = {
    "Li": "lithium",
    "Na": "sodium",
    "K": "potassium",
    "Rb": "rubidium",
    "Cs": "cesium",
    "Mg": "magnesium",
    "Ca": "calcium",
    "Sr": "strontium",
    "Ba": "barium",
    "Al": "aluminum",
    "Mn": "manganese",
    "Fe": "iron",
    "Co": "cobalt",
    "Ni": "nickel",
    "Cu": "copper",
    "Zn": "zinc",
    "Ag": "silver",
    "Cd": "cadmium",
    "Hg": "mercury",
    "Pb": "lead",
}
_ION = re.compile(rf"\b({'|'.join(_ELEMENTS)})\(?[23²³]?[+⁺](?![0-9])")


def ions(
    tokens: Tokens, resources: AnnotationResources, earlier: Sequence[Candidate]
) -> Iterator[Candidate]:
    """Reads an element's symbol with a charge as the element's English term."""
    gazetteer = resources.gazetteer
    if "+" not in tokens.text and "⁺" not in tokens.text:
        return
    for found in _ION.finditer(tokens.text):
        at = bisect_left(tokens.starts, found.start())
        phrase = gazetteer.phrases["en"][word_norm(_ELEMENTS[found[1]], "en")]
        if phrase and tokens.starts[at : at + 1] == [found.start()]:
            senses = tuple(sense for sense in phrase.senses if not sense.cased)
            if senses := gazetteer.unblocked(senses, tokens.norms[at : at + 1], tokens.lang):
                yield candidate_over(
                    tokens, at, at + 1, senses, Match.PARAPHRASE, (CandidateFeature.ION,)
                )
