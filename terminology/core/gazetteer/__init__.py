"""Every term, filed so that the words of a text lead to its senses.

One memory-mapped trie holds three kinds of entry: a phrase (the norms of a term in order), a bag
(its compound parts in any order) and, for English terms, a bag of cognate skeletons.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple, TypeVar

from marisa_trie import BytesTrie, Trie

from linguistics import compounds
from linguistics.cognates import skeleton
from linguistics.compounds import Part
from linguistics.languages import LANGUAGES
from linguistics.memo import Memo
from linguistics.stopwords import link_norms
from terminology.core.gazetteer.term_variants import (
    Rank,
    TermSense,
    TermVariant,
    adjective_variants,
    variants_of,
)
from terminology.core.records import ConceptRecord, ConceptTerm
from terminology.core.thesaurus.categories import Category

T = TypeVar("T")

LONGEST_BAG = 5
_COGNATE_SOURCE = "en"
# The vocabulary also holds "category:id" for the concepts of these.
_MARKED = (Category.DRUG, Category.DISORDER)
_NO_SEQUELS: frozenset[str] = frozenset()
_FILES = ("senses.marisa", "words.marisa", "everyday.marisa")


class TermPrefix(NamedTuple):
    """What follows from a run of norms: the senses of a whole term, and how others go on."""

    senses: tuple[TermSense, ...]
    # The words with which longer terms go on; a text's other words need no look-up.
    sequels: frozenset[str]


class Word(NamedTuple):
    """What a norm contributes to a bag: its compound parts and its cognate skeletons."""

    parts: tuple[Part, ...]
    # Empty if no term has all of them, so that no bag with this word need be tried.
    atoms: tuple[str, ...]
    skeletons: tuple[str, ...]


class Gazetteer:
    """Looks up the senses of norms: in order, as a bag of parts, or as cognates.

    Look-ups are memoised. Added and blocked terms lie over the tries in memory, so that a change
    needs no rebuild.
    """

    def __init__(
        self,
        senses: BytesTrie,
        words: Trie,
        everyday: Trie,
        added: Mapping[str, Sequence[TermSense]] | None = None,
        blocked: Mapping[str, Sequence[TermSense]] | None = None,
    ) -> None:
        self._senses = senses
        self._vocabulary = words
        self._everyday = everyday
        self._added = added or {}
        self._blocked = blocked or {}
        self._added_sequels = defaultdict(set)
        for norms in map(str.split, self._added):
            for cut in range(2, len(norms)):
                self._added_sequels[" ".join(norms[:cut])].add(norms[cut])
        self._added_words = {word for entry in self._added for word in _vocabulary_of(entry)}
        self._bags = Memo(self._look_up)
        # By language, then by norms joined with spaces; None where no term starts that way.
        self.phrases = _by_language(self._phrase)
        self.words = _by_language(self._word)
        self._parts = _by_language(self._split)
        self._costs = _by_language(self._part_cost)

    @classmethod
    def build(cls, records: Iterable[ConceptRecord], folder: Path) -> None:
        """Files every variant of every term, and writes the tries into a folder."""
        folder.mkdir(parents=True, exist_ok=True)
        words: set[str] = set()
        term_norms: defaultdict[str, set[str]] = defaultdict(set)

        def entries(spool: Iterable[str], splitter: Gazetteer) -> Iterator[tuple[str, bytes]]:
            for line in spool:
                own: set[tuple[str, bytes]] = set()
                for lang, (norms, sense, respelled) in json.loads(line):
                    variant = TermVariant(norms, TermSense(*sense), respelled)
                    packed = variant.sense.pack()
                    own.update((entry, packed) for entry in splitter._entries(lang, variant))
                words.update(w for entry, _ in own if "+" in entry for w in _vocabulary_of(entry))
                yield from own

        # Variants wait on disk, a line for each concept: UMLS has millions.
        with TemporaryFile("w+", encoding="ascii", dir=folder) as spool:
            for record in records:
                filed = list(_variants_of_record(record))
                spool.write(json.dumps(filed) + "\n")
                for lang, variant in filed:
                    if lang in compounds.COMPOUNDING and not variant.respelled:
                        term_norms[lang].update(() if variant.sense.cased else variant.norms)
                if record.category in _MARKED:
                    words.add(f"{record.category}:{record.id}")
            # Bags are made of compound parts, so the words that can be parts come first.
            words.update(_part_words(term_norms))
            everyday = _everyday_words(frozenset(term_norms))
            spool.seek(0)
            senses = BytesTrie(entries(spool, cls(BytesTrie(), Trie(words), everyday)))
        for trie, name in zip((senses, Trie(words), everyday), _FILES, strict=True):
            trie.save(str(folder / name))

    @classmethod
    def open(cls, folder: Path) -> "Gazetteer":
        """Memory-maps the tries that `build` wrote."""
        tries = BytesTrie(), Trie(), Trie()
        for trie, name in zip(tries, _FILES, strict=True):
            trie.mmap(str(folder / name))
        return cls(*tries)

    @classmethod
    def empty(cls) -> "Gazetteer":
        """Returns a gazetteer that knows no term."""
        return cls(BytesTrie(), Trie(), Trie([]))

    def with_changes(
        self, added: Iterable[ConceptTerm], blocked: Iterable[ConceptTerm]
    ) -> "Gazetteer":
        """Returns a gazetteer on the same tries, with these terms added and blocked.

        A blocked term with the concept "" loses all its senses.
        """
        return Gazetteer(
            self._senses,
            self._vocabulary,
            self._everyday,
            self._overlay(self._added, added, Rank.SYNONYM),
            self._overlay(self._blocked, blocked, Rank.PREFERRED),
        )

    def compound_parts(self, norm: str, lang: str) -> tuple[str, ...]:
        """Returns the norms of a compound's smallest parts, and () for any other word."""
        return tuple(part.norm for part in self._parts[lang][norm])

    def reworded(self, atoms: Iterable[str], lang: str) -> tuple[TermSense, ...]:
        """The senses of terms made of these words and compound parts, in any order."""
        return self._bags[_bag(lang, atoms)]

    def cognates(self, skeletons: Iterable[str]) -> tuple[TermSense, ...]:
        """The senses of English terms with these skeletons, in any order."""
        return self._bags[_bag("~", skeletons)]

    def unblocked(
        self, senses: tuple[TermSense, ...], norms: Sequence[str], lang: str
    ) -> tuple[TermSense, ...]:
        """Applies the block list to words that reached their senses indirectly."""
        return self._without_blocked(senses, " ".join((lang, *norms))) if self._blocked else senses

    def allowed(
        self, concepts: Iterable[str], norms: Sequence[str], lang: str, cased: str = ""
    ) -> tuple[str, ...]:
        """Applies the block list to concepts that no term gave, as for an abbreviation.

        `cased` is the words as written if they are an acronym.
        """
        senses = tuple(TermSense(0, concept, "", cased, "") for concept in concepts)
        return tuple(sense.concept for sense in self.unblocked(senses, norms, lang))

    def is_drug(self, concept: str) -> bool:
        """Tells whether the concept is a drug or substance, without the thesaurus."""
        return f"{Category.DRUG}:{concept}" in self._vocabulary

    def is_disorder(self, concept: str) -> bool:
        """Tells whether the concept is a disorder, without the thesaurus."""
        return f"{Category.DISORDER}:{concept}" in self._vocabulary

    def _overlay(
        self, earlier: Mapping[str, Sequence[TermSense]], terms: Iterable[ConceptTerm], rank: Rank
    ) -> dict[str, list[TermSense]]:
        overlay = defaultdict(list, {entry: list(senses) for entry, senses in earlier.items()})
        for term in terms:
            for variant in variants_of(term.concept, term.lang, term.text, rank):
                for entry in self._entries(term.lang, variant):
                    overlay[entry].append(variant.sense)
        return dict(overlay)

    def _entries(self, lang: str, variant: TermVariant) -> Iterator[str]:
        yield " ".join((lang, *variant.norms))
        if variant.respelled or lang not in LANGUAGES:
            return
        links = link_norms(lang)
        last = len(variant.norms) - 1
        norms = [
            norm for n, norm in enumerate(variant.norms) if norm not in links or n in (0, last)
        ]
        if len(norms) > LONGEST_BAG:
            return
        if lang == _COGNATE_SOURCE:
            yield _bag("~", map(_SKELETONS.__getitem__, norms))
            return
        atoms = [atom for norm in norms for atom in self.compound_parts(norm, lang) or (norm,)]
        if len(atoms) > 1:
            yield _bag(lang, atoms)

    def _look_up(self, entry: str) -> tuple[TermSense, ...]:
        senses = (*map(TermSense.unpack, self._senses.get(entry, ())), *self._added.get(entry, ()))
        return self._without_blocked(tuple(sorted(senses)), entry) if senses else ()

    def _without_blocked(self, senses: tuple[TermSense, ...], entry: str) -> tuple[TermSense, ...]:
        # Blocking the word "als" leaves the acronym "ALS" alone, and the other way round.
        for block in self._blocked.get(entry, ()):
            senses = tuple(
                sense
                for sense in senses
                if block.concept not in ("", sense.concept)
                or bool(block.cased) != bool(sense.cased)
            )
        return senses

    def _phrase(self, lang: str, norms: str) -> TermPrefix | None:
        entry = f"{lang} {norms}"
        cut = len(entry) + 1
        sequels = {longer[cut:].partition(" ")[0] for longer in self._senses.keys(entry + " ")}
        sequels.update(self._added_sequels.get(entry, ()))
        senses = self._look_up(entry)
        return TermPrefix(senses, frozenset(sequels) or _NO_SEQUELS) if senses or sequels else None

    def _word(self, lang: str, norm: str) -> Word:
        parts = self._parts[lang][norm]
        atoms = tuple(part.norm for part in parts) or (norm,)
        skeletons: tuple[str, ...] = (_SKELETONS[norm],)
        if not self._in_a_bag("~", skeletons):
            skeletons = tuple(_SKELETONS[atom] for atom in atoms)
        return Word(
            parts,
            atoms if self._in_a_bag(lang, atoms) else (),
            skeletons if self._in_a_bag("~", skeletons) else (),
        )

    def _in_a_bag(self, kind: str, atoms: tuple[str, ...]) -> bool:
        words = (f"{kind}+{atom}" for atom in atoms)
        return all(word in self._vocabulary or word in self._added_words for word in words)

    def _split(self, lang: str, norm: str) -> tuple[Part, ...]:
        return compounds.split_compound(norm, lang, self._costs[lang].__getitem__)

    def _part_cost(self, lang: str, word: str) -> int:
        if f"{lang}!{word}" in self._vocabulary:
            return compounds.TERM_WORD
        return compounds.EVERYDAY_WORD if f"{lang} {word}" in self._everyday else 0


_SKELETONS = Memo(skeleton)


def _by_language(compute: Callable[[str, str], T]) -> Memo[str, Memo[str, T]]:
    return Memo(lambda lang: Memo(partial(compute, lang)), limit=16)


def _variants_of_record(record: ConceptRecord) -> Iterator[tuple[str, TermVariant]]:
    for term in record.terms:
        rank = (
            Rank.PREFERRED if term.preferred else Rank.NARROWER if term.narrower else Rank.SYNONYM
        )
        for variant in variants_of(record.id, term.lang, term.text, rank):
            yield term.lang, variant
        if term.lang == "en":
            yield from (
                ("en", each) for each in adjective_variants(record.id, record.category, term.text)
            )


def _bag(kind: str, atoms: Iterable[str]) -> str:
    return f"{kind}+" + "+".join(sorted(atoms))


def _vocabulary_of(entry: str) -> list[str]:
    kind, *atoms = entry.split("+")
    return [f"{kind}+{atom}" for atom in atoms]


def _part_words(term_norms: Mapping[str, Iterable[str]]) -> Iterator[str]:
    for lang, norms in term_norms.items():
        yield from (f"{lang}!{norm}" for norm in norms if compounds.can_be_part(norm, lang))


@cache
def _everyday_words(languages: frozenset[str]) -> Trie:
    return Trie([f"{lang} {norm}" for lang in languages for norm in compounds.everyday_words(lang)])
