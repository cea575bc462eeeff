"""Words of the terminology that a mistyped word may have been meant to be."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple, Protocol

from rapidfuzz import process
from rapidfuzz.distance import OSA

from linguistics.spelling import fold
from terminology.core.thesaurus.name_index import name_key

WORD = re.compile(r"[^\W\d_]{4,40}")
TWO_EDITS_FROM = 8
# Words that sound alike may differ in more letters: "Rytmus", "Rhythmus".
MOST_EDITS = 3
# How many letters of a beginning are tried as they are, and how many with each possible slip.
SOUND_BEGINNING = 4
EDITED_BEGINNING = 7
TERMS_READ = 2000
CONCEPTS_READ = 8
SHORTEST_DRUG = 6
LONGEST_NAME = 11

_SOUNDS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("h", ""),
        ("c", "k"),
        ("y|ie(?=.)", "i"),
        ("t?z$", "s"),
        ("tz", "z"),
        (r"(.)\1", r"\1"),
    )
)
_OTHER_WAYS = {
    "c": ("k", "z"),
    "k": ("c",),
    "z": ("c",),
    "f": ("ph",),
    "i": ("y",),
    "y": ("i",),
    "r": ("rh",),
    "t": ("th",),
}
# A few letters that turn a word into its opposite, or into its neighbour in the body.
_CONTRASTS = (
    *(("hypo", "hyper"), ("intra", "inter"), ("mikr", "makr"), ("micr", "macr"), ("abd", "add")),
    *(("endo", "exo"), ("endo", "ekto"), ("endo", "ecto"), ("aff", "eff"), ("ante", "anti")),
    *(("uret", "ureth"), ("ureter", "urethr"), ("ile", "ili"), ("myo", "myel"), ("myk", "my")),
    *(("tom", "stom"), ("otom", "ektom"), ("otom", "ectom"), ("itis", "osis"), ("phag", "phas")),
    *(("plas", "phas"), ("troph", "trop"), ("kalz", "kal"), ("calc", "kal"), ("amie", "urie")),
    *(("emia", "uria"), ("arthr", "arter"), ("arthr", "ather"), ("nephr", "neur")),
)
_NEGATIONS = ("a", "an", "de", "im", "in", "ir", "re", "un")


class Vocabulary(Protocol):
    """The terms in use, from whichever source."""

    def beginning(self, key: str, limit: int) -> Iterator[tuple[str, str]]:
        """Terms whose `name_key` begins so, each as that key and its concept."""

    def terms(self, concept: str) -> Iterator[tuple[str, str]]:
        """The concept's terms as they are written, each after its language."""

    def is_drug(self, concept: str) -> bool:
        """Whether the concept is a drug or substance."""

    def is_familiar(self, concept: str, key: str) -> bool:
        """Whether the substance is a medicine, or is commonly called by this word."""


class NearWord(NamedTuple):
    """A word of the terminology that is spelled much like the typed one."""

    # Edits by optimal string alignment, in which a swap is one; 0 if the two sound alike.
    slips: int
    word: str
    languages: frozenset[str]
    # Those that have a term with this word, first those that it names by itself.
    concepts: tuple[str, ...]
    is_term: bool
    is_drug: bool


def near_words(word: str, before: Sequence[str], vocabulary: Vocabulary) -> list[NearWord]:
    """What the word may be a slip for, the nearest first. `before` are the words before it.

    A word that is in a term is among them itself. An abbreviation has none, and none is an
    abbreviation, the word's opposite, or what may be another drug.
    """
    key = name_key(word)
    if not WORD.fullmatch(word) or _is_abbreviation(word):
        return []
    terms = _terms_by_word(key, before, vocabulary)
    close = process.extract(
        key, list(terms), scorer=OSA.distance, score_cutoff=MOST_EDITS, limit=None
    )
    found = []
    for other, edits, _ in close:
        slips = 0 if _sound(key) == _sound(other) else int(edits)
        if slips <= _slips_allowed(key, other) and not is_contrast(key, other):
            found += _as_written(other, slips, terms[other], vocabulary)
    return sorted(
        near for near in found if not near.is_drug or _is_same_drug(key, near, found, vocabulary)
    )


def _slips_allowed(key: str, other: str) -> int:
    # A short stem with another last syllable is another name, as Pantozol and Pantopon are.
    is_other_ending = len(key) <= LONGEST_NAME and key[:-3] == other[: len(key) - 3]
    return 2 if len(key) >= TWO_EDITS_FROM and not is_other_ending else 1


def _terms_by_word(
    key: str, before: Sequence[str], vocabulary: Vocabulary
) -> dict[str, list[tuple[str, str]]]:
    """An early slip is found by undoing it, and a late one by the sound beginning before it."""
    variants = {key, *_one_edit(key)}
    limits = {f"{variant}{end}": CONCEPTS_READ for variant in variants for end in "\t "}
    if len(key) >= TWO_EDITS_FROM:
        limits |= {variant[:EDITED_BEGINNING]: TERMS_READ // 10 for variant in variants}
    alike = {twice for once in _sounding_alike(key) for twice in _sounding_alike(once)}
    limits |= {variant[:EDITED_BEGINNING]: TERMS_READ // 10 for variant in alike}
    limits[key[:EDITED_BEGINNING]] = limits[key[:SOUND_BEGINNING]] = TERMS_READ
    # A later word of a term is found by an earlier one, which may be inflected.
    for earlier in map(name_key, before):
        if len(earlier) >= SOUND_BEGINNING:
            limits[earlier[: max(SOUND_BEGINNING + 1, len(earlier) - 2)]] = TERMS_READ
    terms = defaultdict(list)
    for start, limit in limits.items():
        for term in vocabulary.beginning(start, limit):
            for other in term[0].split():
                if abs(len(other) - len(key)) <= MOST_EDITS:
                    terms[other].append(term)
    return terms


def _as_written(
    key: str, slips: int, terms: list[tuple[str, str]], vocabulary: Vocabulary
) -> list[NearWord]:
    """The word with this key, unless it is only ever an abbreviation."""
    shortest_first = sorted(set(terms), key=lambda term: (len(term[0]), term))
    concepts = tuple(dict.fromkeys(concept for _, concept in shortest_first))[:CONCEPTS_READ]
    named = [concept for term, concept in shortest_first if term == key]
    written = [
        (lang, word)
        for concept in concepts
        for lang, text in vocabulary.terms(concept)
        for word in WORD.findall(text)
        if abs(len(word) - len(key)) <= MOST_EDITS and name_key(word) == key
        if not _is_abbreviation(word)
    ]
    if not written:
        return []
    # Of "Ödem" and "Oedem" the first, and of "Asthma" and "ASTHMA" too.
    word = min((word for _, word in written), key=lambda word: (len(word), word.isupper()))
    is_drug = any(map(vocabulary.is_drug, named)) or all(map(vocabulary.is_drug, concepts))
    languages = frozenset(lang for lang, _ in written)
    return [NearWord(slips, word, languages, concepts, bool(named), is_drug)]


def _is_same_drug(
    key: str, drug: NearWord, near: Sequence[NearWord], vocabulary: Vocabulary
) -> bool:
    """An unknown word may be a drug that is not loaded, and names of drugs are much alike."""
    other = name_key(drug.word)
    rivals = (each for each in near if each.is_drug and each.slips <= drug.slips)
    if len(key) < SHORTEST_DRUG or any({*r.concepts}.isdisjoint(drug.concepts) for r in rivals):
        return False
    if drug.slips != 1:
        return not drug.slips
    if sorted(key) == sorted(other):
        return True
    # Among all the synonyms of chemicals, one is near to many a brand: Octanoate to Octanate.
    if not any(vocabulary.is_familiar(concept, other) for concept in drug.concepts):
        return False
    # Brands differ in their first syllable, and short ones anywhere.
    shortest = TWO_EDITS_FROM if len(key) == len(other) else SHORTEST_DRUG + 1
    return key[:2] == other[:2] and len(other) >= shortest and is_fumble(key, other)


def is_fumble(typed: str, meant: str) -> bool:
    """Whether words one edit apart differ as a hasty finger or a wrong vowel would have it."""
    key, other = name_key(typed), name_key(meant)
    if sorted(key) == sorted(other):
        return True
    if key[0] != other[0] or len(key) != len(other):
        return key[0] == other[0]
    changed = {letter for a, b in zip(key, other, strict=True) if a != b for letter in (a, b)}
    return changed <= {*"aeiouy"} or _are_next_keys(changed)


def _are_next_keys(letters: set[str]) -> bool:
    pair = "".join(letters)
    rows = "qwertzuiop qwertyuiop asdfghjkl yxcvbnm zxcvbnm"
    return pair in rows or pair[::-1] in rows


def _is_abbreviation(word: str) -> bool:
    """A long word in capitals is merely shouted."""
    return not word[1:].islower() and not (word.isupper() and len(word) >= TWO_EDITS_FROM)


def is_contrast(one: str, other: str) -> bool:
    """Whether two keys are opposites, or neighbours that are easily confused."""
    return any(
        any(prefix + a == b for prefix in _NEGATIONS)
        or any(x in a and a.replace(x, y, 1) == b for x, y in _CONTRASTS)
        for a, b in ((one, other), (other, one))
    )


def _sound(key: str) -> str:
    key = fold(key)
    for pattern, replacement in _SOUNDS:
        key = pattern.sub(replacement, key)
    return key


def _sounding_alike(key: str) -> Iterator[str]:
    """With one of its first letters written another way."""
    for at, letter in enumerate(key[:EDITED_BEGINNING]):
        head, tail = key[:at], key[at + 1 :]
        ways = [letter * 2, *_OTHER_WAYS.get(letter, ())]
        if letter == "h" or tail.startswith(letter):
            ways.append("")
        yield from (head + way + tail for way in ways)


def _one_edit(key: str) -> Iterator[str]:
    for at in range(len(key)):
        head, tail = key[:at], key[at:]
        yield from (head + tail[1:], head + tail[1:2] + tail[0] + tail[2:])
        yield from (head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:]))
    yield from (key + letter for letter in ascii_lowercase)
