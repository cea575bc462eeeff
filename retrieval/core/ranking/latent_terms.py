"""The terms by which each latent model knows a text.

Three are the engines of the MUCHMORE paper's table 5: surface forms, candidate concepts, and senses
chosen by related terms. The other two put our lemmas and our disambiguator in their place.
"""

from collections.abc import Iterator

from linguistics.tokens import tokenize
from retrieval.core.fields.sources import content_positions
from retrieval.core.ranking.models import LATENT_MODELS
from wsd.core.analysis import Analysis
from wsd.core.methods.context import Context, Disambiguator

LEMMAS, CONCEPTS, SENSES, SURFACE_FORMS, RELATED_TERMS = LATENT_MODELS


def terms_of(model: str, text: str, analysis: Analysis, related_terms: Disambiguator) -> list[str]:
    """Returns the text's words without stop words, and the concepts that the model adds to them.

    All models see the same words and mentions, so that two of them differ in one step alone.
    `related_terms` is the disambiguator of the paper's section 4.
    """
    words = analysis.norms
    if model == SURFACE_FORMS:
        words = [form.lower() for form in tokenize(text, analysis.lang, analysis.norms).forms]
    terms = [words[at] for at in content_positions(analysis)]
    if model in (LEMMAS, SURFACE_FORMS):
        return terms
    chosen = _chosen_senses(model, text, analysis, related_terms)
    for mention, sense in zip(analysis.mentions, chosen, strict=True):
        terms += [f"#{concept}" for concept in ((sense,) if sense else mention.candidates)]
    return terms


def _chosen_senses(
    model: str, text: str, analysis: Analysis, related_terms: Disambiguator
) -> Iterator[str | None]:
    """The model's sense for each mention; None where all candidates stand."""
    if model != RELATED_TERMS:
        yield from (m.concept if model == SENSES else None for m in analysis.mentions)
        return
    context = Context(tokenize(text, analysis.lang, analysis.norms), analysis.mentions)
    for mention in analysis.mentions:
        decision = related_terms.choose(context, mention) if mention.candidates[1:] else None
        yield decision.concept if decision else None
