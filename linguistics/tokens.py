"""Words and numbers with their places in a text that is never altered."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate

import regex

from linguistics.lemmas import word_key
from linguistics.memo import Memo

# Superscripts stand alone, or 10⁹ would be read as 109; subscripts belong to their word (CO₂).
_TOKEN = regex.compile(
    r"""(
        \d+(?:[.,]\d+)+
      | [\p{L}\p{Nd}\p{Nl}][\p{L}\p{Nd}\p{Nl}\p{M}₀-₉]*
        (?:\xad[\p{L}\p{M}]+)*
        (?:['’][sS](?![\p{L}\p{N}\p{M}]))?
      | \p{No}+
    )""",
    regex.VERBOSE,
)
# The same for ASCII text, at twice the speed.
_ASCII_TOKEN = re.compile(r"([0-9]+(?:[.,][0-9]+)+|[a-zA-Z0-9]+(?:'[sS](?![a-zA-Z0-9]))?)")


@dataclass(frozen=True, slots=True)
class Tokens:
    """Parallel lists. Offsets count code points; `keys` are folded lemmas."""

    text: str
    lang: str
    starts: list[int]
    ends: list[int]
    forms: list[str]
    keys: list[str]

    def gap(self, position: int) -> str:
        """What stands between a token and the one before; past the last token, the text's tail."""
        start = self.ends[position - 1] if position else 0
        return self.text[start : self.starts[position] if position < len(self.starts) else None]


def tokenize(text: str, lang: str, keys: list[str] | None = None) -> Tokens:
    """`keys` from an earlier time spare looking the words up."""
    pieces = (_ASCII_TOKEN if text.isascii() else _TOKEN).split(text)
    offsets = list(accumulate(map(len, pieces)))
    forms = pieces[1::2]
    if keys is None or len(keys) != len(forms):
        keys = list(map(_keys(lang).__getitem__, forms))
    return Tokens(text, lang, offsets[:-1:2], offsets[1::2], forms, keys)


@lru_cache(maxsize=16)
def _keys(lang: str) -> Memo[str, str]:
    return Memo(partial(word_key, lang=lang), limit=300_000)
