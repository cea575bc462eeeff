"""Finding gold texts in the corpora that the system learns from."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

_SENTENCE_END = re.compile(r"[.?!]\s|\n")
_NO_LETTERS = re.compile(r"\W+")
# Shorter sentences recur by chance.
MIN_LETTERS = 30
Key = TypeVar("Key")


def shared_texts(
    gold: Mapping[Key, Iterable[str]], training: Iterable[tuple[int, str]]
) -> dict[Key, Counter[int]]:
    """For each gold set and corpus, the gold texts with half of their sentences or more in it."""
    texts = {key: [_sentences(text) for text in set(texts)] for key, texts in gold.items()}
    wanted = {sentence for of_set in texts.values() for text in of_set for sentence in text}
    corpora = defaultdict(set)
    for corpus, training_text in training if wanted else ():
        for sentence in _sentences(training_text) & wanted:
            corpora[sentence].add(corpus)
    shared: dict[Key, Counter[int]] = {key: Counter() for key in gold}
    for key, of_set in texts.items():
        for text in of_set:
            found = Counter(corpus for sentence in text for corpus in corpora[sentence])
            shared[key].update(corpus for corpus, n in found.items() if 2 * n >= len(text))
    return shared


def _sentences(text: str) -> set[str]:
    folded = (_NO_LETTERS.sub("", sentence) for sentence in _SENTENCE_END.split(text.casefold()))
    return {sentence for sentence in folded if len(sentence) >= MIN_LETTERS}
