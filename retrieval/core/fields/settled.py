"""Words whose sense is settled. They show the concept that was chosen for them, and no other."""

from collections.abc import Iterator

from wsd.core.analysis import Analysis
from wsd.core.mentions import Match, Mention


def settled_mentions(analysis: Analysis) -> Iterator[Mention]:
    """Those whose sense was chosen, defined or corrected, and those that a curator removed."""
    yield from analysis.removed
    for mention in analysis.mentions:
        if mention.decision or mention.match in (Match.CURATOR, Match.DEFINED):
            yield mention


def settled_positions(analysis: Analysis) -> set[int]:
    """Where the single words are that mean nothing but their mention's concept, if any."""
    return {
        mention.first
        for mention in settled_mentions(analysis)
        # A choice for one part of a compound says nothing of the other parts.
        if mention.last == mention.first + 1 and mention.match != Match.COMPOUND
    }


def rejected_senses(mention: Mention) -> set[str]:
    """What a settled mention could have meant and does not."""
    return {sense for sense in mention.candidates if sense != mention.concept}
