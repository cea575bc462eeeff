"""Finding a phrase among a text's words, in steps that grow only with its words' occurrences."""

from collections.abc import Iterator, Mapping, Sequence

from retrieval.core.index.tree import PhraseQuery


def occurrences(
    phrase: PhraseQuery, keys: Sequence[str], positions: Mapping[str, Sequence[int]]
) -> Iterator[tuple[int, int]]:
    """The first and last position of each occurrence. `positions` lists those of every key."""
    if not all(word in positions for word in phrase.words):
        return iter(())
    if phrase.slop:
        return _nearby(phrase, keys, positions[phrase.words[0]])
    places = sorted(at for word in set(phrase.words) for at in positions[word])
    return _exact(phrase.words, keys, places)


def _exact(
    words: Sequence[str], keys: Sequence[str], places: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Knuth, Morris and Pratt's search, which reads no word twice however the phrase repeats."""
    borders = [0, 0]

    def extended(matched: int, key: str) -> int:
        while matched and (matched == len(words) or words[matched] != key):
            matched = borders[matched]
        return matched + (words[matched] == key)

    for word in words[1:]:
        borders.append(extended(borders[-1], word))
    matched, due = 0, 0
    for at in places:
        matched, due = extended(matched if at == due else 0, keys[at]), at + 1
        if matched == len(words):
            yield due - matched, at


def _nearby(
    phrase: PhraseQuery, keys: Sequence[str], firsts: Sequence[int]
) -> Iterator[tuple[int, int]]:
    moves = sorted(range(-phrase.slop, phrase.slop + 1), key=abs)
    for first in firsts:
        chosen = [first]
        for word in phrase.words[1:]:
            near = (chosen[-1] + 1 + move for move in moves)
            found = next((at for at in near if 0 <= at < len(keys) and keys[at] == word), None)
            if found is None:
                break
            chosen.append(found)
        else:
            yield min(chosen), max(chosen)
