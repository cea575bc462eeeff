"""Which mentions only help to name something else."""

import pytest

from retrieval.core.fields.enclosed import enclosed_mentions
from wsd.core.mentions import Match, Mention

CATEGORIES = {"liver": "anatomy", "factor": "drug", "volume": "physiology"}


def mention(concept, start, end, match=Match.TERM, nested=True):
    return Mention(start, end, start, end, (concept,), concept, match, nested)


@pytest.mark.parametrize(
    ("outer", "inner", "enclosed"),
    [
        (mention("yellow fever", 0, 2), mention("fever", 1, 2), True),
        (mention("volume", 0, 2), mention("stroke", 0, 1), True),
        (mention("factor", 0, 3), mention("liver", 0, 1), True),
        (mention("cirrhosis", 0, 2), mention("liver", 0, 1), False),
        (mention("diabetic foot", 0, 2), mention("foot ulcer", 1, 3), False),
        (mention("kidney stones", 0, 4, Match.COORDINATION), mention("stones", 2, 4), False),
        (mention("hip", 0, 2, Match.COMBINATION), mention("prosthesis", 0, 2), False),
        (mention("yellow fever", 0, 2), mention("fever", 1, 2, Match.CURATOR), False),
    ],
)
def test_enclosed_mentions(outer, inner, enclosed):
    mentions = [outer._replace(nested=False), inner]
    found = enclosed_mentions(mentions, lambda concept: CATEGORIES.get(concept, "disorder"))
    assert found == ({1} if enclosed else set())
