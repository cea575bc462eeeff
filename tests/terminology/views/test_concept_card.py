from django.template.loader import render_to_string

from terminology.services import local_terms
from terminology.services.concepts import describe


def test_the_card_shows_both_names_and_keeps_terms_as_text(imported):
    local_terms.add_term(None, "D006333", "en", "<b>weak</b> heart")
    card = render_to_string("terminology/concept_card.html", {"concept": describe("D006333", "en")})
    for part in "cat-disorder", "Herzinsuffizienz", "Heart Diseases":
        assert part in card
    assert "/?q=concept%3AD006333%5BHeart%20Failure%5D" in card
    assert "&lt;b&gt;weak" in card
    assert card.count("Cardiac Failure") == 1
    assert "Failure, Heart" not in card
