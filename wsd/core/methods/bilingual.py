"""Section 3 of the MUCHMORE paper: the translation of a text tells which sense is meant."""

from wsd.core.mentions import Mention, SenseDecision
from wsd.core.methods.context import Context

NAME = "bilingual"


class Bilingual:
    """Disambiguates by the terms of a translation, which is seldom ambiguous in the same way."""

    def choose(self, context: Context, mention: Mention) -> SenseDecision | None:
        """Chooses the only sense that the translation has too, if an unambiguous term names it."""
        if context.translation is None:
            return None
        translated = [other for other in context.translation.mentions if not other.nested]
        shared = [s for s in mention.candidates if any(s in t.candidates for t in translated)]
        # The first criterion: only one of the senses is given to any term of the translation.
        if len(shared) != 1:
            return None
        # The second: one of those terms has no other sense.
        words = {context.translation.words_of(t) for t in translated if [*t.candidates] == shared}
        return SenseDecision(shared[0], 1.0, NAME, tuple(sorted(words))) if words else None
