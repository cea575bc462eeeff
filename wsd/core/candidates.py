"""Finds the places in a text that name a concept, each with all its candidate senses."""

from linguistics.negation import negated_positions
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from wsd.core.mentions import Match, Mention


def find_mentions(tokens: Tokens, gazetteer: Gazetteer) -> list[Mention]:
    mentions = []
    negated = negated_positions(tokens)
    reach = 0
    for first in range(len(tokens.keys)):
        for last in range(min(len(tokens.keys), first + 5), first, -1):
            if found := gazetteer.concepts(tokens.keys[first:last], tokens.lang):
                start, end = tokens.starts[first], tokens.ends[last - 1]
                only = found[0] if len(found) == 1 else None
                flags = Match.TERM, last <= reach, first in negated
                mentions.append(Mention(start, end, first, last, found, only, *flags))
                reach = max(reach, last)
    return mentions
