"""Words of the terminology that a mistyped word may have been meant to be."""

import re
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.name_index import NameIndex, name_key

WORD = re.compile(r"[^\W\d_]{4,40}")
TWO_SLIPS_FROM = 8
SHORTEST_BEGINNING = 4
CONCEPTS_READ = 60


def spelling_corrections(word: str, names: NameIndex, thesaurus: Thesaurus) -> dict[str, int]:
    """With the number of slips between the two. Nothing for a word that is in a term itself."""
    key = name_key(word)
    # An early slip is found by undoing it, a late one by the sound beginning before it.
    concepts = dict.fromkeys(id for variant in _one_slip(key) for id in names.named(variant))
    for length in range(len(key), SHORTEST_BEGINNING - 1, -1):
        if len(concepts) < CONCEPTS_READ:
            concepts |= dict.fromkeys(names.find(key[:length]))
    words = {
        found
        for id in list(concepts)[:CONCEPTS_READ]
        for term in thesaurus.record(id).terms
        for found in WORD.findall(term.text)
    }
    allowed = 2 if len(key) >= TWO_SLIPS_FROM else 1
    slips = {
        other: OSA.distance(key, name_key(other))
        for other in words
        if abs(len(other) - len(word)) <= allowed + 1
    }
    if 0 in slips.values():
        return {}
    return {other: slips[other] for other in sorted(slips) if slips[other] <= allowed}


def _one_slip(key: str) -> list[str]:
    variants = []
    for at in range(len(key)):
        head, tail = key[:at], key[at:]
        variants += [head + tail[1:], head + tail[1:2] + tail[0] + tail[2:]]
        variants += [
            head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])
        ]
    return variants
