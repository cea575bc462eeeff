"""The shorthand with which clinicians qualify a finding, such as "V. a." and "Z. n."."""

import re
from bisect import bisect_left

from linguistics.tokens import Tokens

_DOTTED = """v.a z.n st.p st.n a.e z.a z.b d.h u.a o.b o.p.b i.s i.r b.b i.d.r z.t u.u e.g i.e"""
_SHORTHAND = re.compile(
    r"(?<![\w.-])(?:"
    # Letters need a full stop, since "B B" and "V a" can be anything.
    + "|".join(each.replace(".", r"\.\s?") for each in _DOTTED.split())
    + r"|(?:verd(?:acht)?|zust(?:and)?|stat(?:us)?)(?:\.\s?|\s)(?:auf|nach|post|[anp](?=\.))"
    + r"|st\.\s?post|z\.\s?nach|v\.\s?auf|s/p|r/o|h/o|(?-i:DDx?|dd)"
    + r")(?![\w-])",
    re.IGNORECASE,
)
_FIRST_WORDS = "v z st a d u o i b e s r h dd verd verdacht zust zustand stat status"
_OPENERS = frozenset(
    form for word in _FIRST_WORDS.split() for form in (word, word.capitalize(), word.upper())
) | {"DDx"}


def shorthand_positions(tokens: Tokens) -> set[int]:
    """The positions of the tokens that only say how sure or how old a finding is."""
    positions: set[int] = set()
    for at in [at for at, form in enumerate(tokens.forms) if form in _OPENERS]:
        if at not in positions and (found := _SHORTHAND.match(tokens.text, tokens.starts[at])):
            positions.update(range(at, bisect_left(tokens.starts, found.end())))
    return positions
