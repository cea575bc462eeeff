"""Words of the terminology that a mistyped word may have been meant to be."""

import re
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.name_index import NameIndex, name_key

WORD = re.compile(r"[^\W\d_]{4,40}")
TWO_EDITS_FROM = 8
SHORTEST_BEGINNING = 4
CONCEPTS_READ = 60


def spelling_corrections(word: str, names: NameIndex, thesaurus: Thesaurus) -> dict[str, int]:
    """The terminology's words that are one or two edits away, each with its edit distance.

    The distance is optimal string alignment, in which swapping two letters is one edit. A word
    that is in a term itself gets no corrections.
    """
    folded = name_key(word)
    # An early slip is found by undoing it, a late one by the sound beginning before it.
    concepts = dict.fromkeys(id for variant in _one_edit(folded) for id in names.named(variant))
    for length in range(len(folded), SHORTEST_BEGINNING - 1, -1):
        if len(concepts) < CONCEPTS_READ:
            concepts |= dict.fromkeys(names.find(folded[:length]))
    words = {
        found
        for id in list(concepts)[:CONCEPTS_READ]
        for term in thesaurus.record(id).terms
        for found in WORD.findall(term.text)
    }
    allowed = 2 if len(folded) >= TWO_EDITS_FROM else 1
    distances = {
        other: OSA.distance(folded, name_key(other))
        for other in words
        if abs(len(other) - len(word)) <= allowed + 1
    }
    if 0 in distances.values():
        return {}
    return {other: distances[other] for other in sorted(distances) if distances[other] <= allowed}


def _one_edit(folded: str) -> list[str]:
    variants = []
    for at in range(len(folded)):
        head, tail = folded[:at], folded[at:]
        variants += [head + tail[1:], head + tail[1:2] + tail[0] + tail[2:]]
        variants += [
            head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])
        ]
    return variants
