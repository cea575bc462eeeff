"""The forms in which related spellings meet, within a language and across languages."""

from linguistics.cognates import skeleton
from linguistics.memo import Memo

STEM_LETTERS = 6

# By norm: the same for "Insuffizienz" and "insufficiency".
cognate_of: Memo[str, str] = Memo(skeleton)
# By norm: the same for "Pankreas" and "pancreatic".
stem_of: Memo[str, str] = Memo(
    lambda norm: cognate_of[norm][:STEM_LETTERS] if norm.isalpha() else norm
)


def cognates(word: str, parts: tuple[str, ...]) -> tuple[str, ...]:
    """The cognate forms of a word and its compound parts, where they differ from the norms."""
    return tuple(cognate_of[norm] for norm in (word, *parts) if cognate_of[norm] != norm)


def stems(word: str, parts: tuple[str, ...]) -> tuple[str, ...]:
    """The stems of a word and of its compound parts."""
    return tuple(stem_of[norm] for norm in (word, *parts))
