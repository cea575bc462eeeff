"""Baselines, which choose a sense without reading the context."""

import random

from wsd.core.mentions import Mention, SenseDecision
from wsd.core.methods.context import Context


class FirstSense:
    """The baseline that trusts the order of a term's senses."""

    def choose(self, context: Context, mention: Mention) -> SenseDecision:
        """Chooses the first sense."""
        return SenseDecision(mention.candidates[0], 1 / len(mention.candidates), "first-sense")


class RandomSense:
    """The baseline of chance."""

    def choose(self, context: Context, mention: Mention) -> SenseDecision:
        """Draws a sense, always the same one for the same place in the same text."""
        # Seeded by the instance, so a run can be repeated whatever the order of its texts.
        seed = f"{mention.start} {context.tokens.text[:200]}".encode(errors="replace")
        sense = random.Random(seed).choice(mention.candidates)
        return SenseDecision(sense, 1 / len(mention.candidates), "random")
