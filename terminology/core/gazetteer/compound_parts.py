"""The words into which compounds are split: those of terms, and everyday ones."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from marisa_trie import Trie

from linguistics import compounds


def part_words(term_norms: Mapping[str, Iterable[str]]) -> Iterator[str]:
    """Marks the words of terms that can be parts, for the first layer's vocabulary."""
    for lang, norms in term_norms.items():
        yield from (f"{lang}!{norm}" for norm in norms if compounds.can_be_part(norm, lang))


@cache
def everyday_words(languages: frozenset[str]) -> Trie:
    """The everyday words that can be parts, each after its language."""
    return Trie([f"{lang} {norm}" for lang in languages for norm in compounds.everyday_words(lang)])


def part_cost(vocabulary: Trie, everyday: Trie, lang: str, word: str) -> int:
    """What a split pays for this part; 0 if the word can be none."""
    if f"{lang}!{word}" in vocabulary:
        return compounds.TERM_WORD
    return compounds.EVERYDAY_WORD if f"{lang} {word}" in everyday else 0
