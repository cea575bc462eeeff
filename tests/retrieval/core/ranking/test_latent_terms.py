"""What each latent model makes of a text."""

import pytest

from linguistics.tokens import tokenize
from retrieval.core.ranking.latent_terms import terms_of
from wsd.core.analysis import Analysis
from wsd.core.mentions import Mention
from wsd.core.methods.related import RelatedConcepts, Window

TEXT = "Colds with coughs"
LEMMAS = tokenize("cold cough", "en").norms
MENTIONS = [
    Mention(0, 5, 0, 1, ("illness", "chill"), "chill"),
    Mention(11, 17, 2, 3, ("cough",), "cough"),
]


def terms(model, related):
    analysis = Analysis("en", tokenize(TEXT, "en").norms, MENTIONS)
    method = RelatedConcepts("test", lambda sense: related.get(sense, ()), Window.DOCUMENT, dict)
    return terms_of(model, TEXT, analysis, method)


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("lsa-surface-forms", ["colds", "coughs"]),
        ("lsa-tokens", LEMMAS),
        ("lsa-concepts", [*LEMMAS, "#illness", "#chill", "#cough"]),
        ("lsa-senses", [*LEMMAS, "#chill", "#cough"]),
        ("lsa-related-terms", [*LEMMAS, "#illness", "#cough"]),
    ],
)
def test_each_model_has_its_own_terms(model, expected):
    assert terms(model, {"illness": {"cough"}}) == expected


def test_all_candidates_stand_where_no_related_term_decides():
    assert terms("lsa-related-terms", {}) == terms("lsa-concepts", {})
