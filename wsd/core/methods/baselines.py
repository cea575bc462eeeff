"""What can be had without reading the context."""

import random

from wsd.core.mentions import Mention, SenseDecision
from wsd.core.methods.context import Context


class FirstSense:
    def choose(self, context: Context, mention: Mention) -> SenseDecision:
        return SenseDecision(mention.candidates[0], 1 / len(mention.candidates), "first-sense")


class RandomSense:
    def choose(self, context: Context, mention: Mention) -> SenseDecision:
        # Seeded by the instance, so a run can be repeated whatever the order of its texts.
        seed = f"{mention.start} {context.tokens.text[:200]}".encode(errors="replace")
        sense = random.Random(seed).choice(mention.candidates)
        return SenseDecision(sense, 1 / len(mention.candidates), "random")
