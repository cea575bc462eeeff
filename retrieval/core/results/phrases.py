"""Finding a phrase among a text's words, in steps that grow only with its words' occurrences."""

from collections.abc import Iterator, Mapping, Sequence

from retrieval.core.index.tree import PhraseQuery


def occurrences(
    phrase: PhraseQuery, norms: Sequence[str], positions: Mapping[str, Sequence[int]]
) -> Iterator[tuple[int, int]]:
    """Yields the first and last position of each occurrence of the phrase among `norms`.

    `positions` lists where each norm stands.
    """
    if not all(word in positions for word in phrase.words):
        return iter(())
    if phrase.slop:
        return _nearby(phrase, norms, positions[phrase.words[0]])
    places = sorted(at for word in set(phrase.words) for at in positions[word])
    return _exact(phrase.words, norms, places)


def _exact(
    words: Sequence[str], norms: Sequence[str], places: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Knuth, Morris and Pratt's search, which reads no word twice however the phrase repeats."""
    borders = [0, 0]

    def extended(matched: int, norm: str) -> int:
        while matched and (matched == len(words) or words[matched] != norm):
            matched = borders[matched]
        return matched + (words[matched] == norm)

    for word in words[1:]:
        borders.append(extended(borders[-1], word))
    matched, due = 0, 0
    for at in places:
        matched, due = extended(matched if at == due else 0, norms[at]), at + 1
        if matched == len(words):
            yield due - matched, at


def _nearby(
    phrase: PhraseQuery, norms: Sequence[str], firsts: Sequence[int]
) -> Iterator[tuple[int, int]]:
    moves = sorted(range(-phrase.slop, phrase.slop + 1), key=abs)
    for first in firsts:
        chosen = [first]
        for word in phrase.words[1:]:
            near = (chosen[-1] + 1 + move for move in moves)
            found = next((at for at in near if 0 <= at < len(norms) and norms[at] == word), None)
            if found is None:
                break
            chosen.append(found)
        else:
            yield min(chosen), max(chosen)
