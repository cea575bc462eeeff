"""Choosing the candidates that become proposals."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jobs.core.errors import UserError
from linguistics.messages import message
from linguistics.tokens import tokenize
from mining.core.candidates.phrase_table import PhraseTable
from mining.core.proposals import german_forms
from mining.core.proposals.builder import ProposalBuilder
from mining.core.proposals.proposed_terms import ProposedTerm
from mining.core.scoring.doubts import Confirms, Doubts
from mining.core.scoring.features import extract_features, well_formed
from mining.core.scoring.filters import (
    TrainingSet,
    calibrated_scores,
    likely_synonyms,
    threshold_for,
)
from mining.core.scoring.known_terms import KnownTerms
from terminology.core.gazetteer import Gazetteer
from terminology.core.records import ConceptTerm
from terminology.core.thesaurus import Thesaurus

DEFAULT_PRECISION = 0.85
# Below the threshold but above this, a term is shown to curators.
_LOWEST_SCORE_QUEUED = 0.15


class TooLittleText(UserError):
    """The parallel text shows too few known terms to train a filter on."""

    def __init__(self, pairs: int, lang: str) -> None:
        super().__init__(
            message(
                "There is too little parallel text to mine: {pairs:,} sentence pairs in en and "
                "{lang} show too few known terms to learn from. Import more translated texts.",
                pairs=pairs,
                lang=lang,
            )
        )


def select(
    table: PhraseTable,
    thesaurus: Thesaurus,
    gazetteer: Gazetteer,
    terms: Sequence[ConceptTerm],
    verdicts: Sequence[tuple[ConceptTerm, bool]],
    precision: float,
    confirms: Confirms,
) -> tuple[list[ProposedTerm], float]:
    """Trains our filter on the known terms and people's verdicts, and proposes the new terms.

    Returns them best first, with the threshold at which they are expected to reach `precision`.
    A German term passes only if there is no doubt about it, for which `confirms` is asked.
    """
    candidates, mentions, lang = table.candidates, table.mentions, table.bitext.foreign.lang
    known, accepted, rejected = (
        KnownTerms.of(each, mentions, lang, gazetteer)
        for each in (terms, *([t for t, v in verdicts if v == wanted] for wanted in (True, False)))
    )
    listed, refused = known.matches(candidates), rejected.matches(candidates)
    approved = accepted.matches(candidates)
    traceable = known.traceable(mentions, table.extractor.foreign.factors).per_concept(mentions) > 0
    scored = well_formed(table)
    features = extract_features(table, thesaurus)
    certain = traceable[candidates.concepts] & ~likely_synonyms(candidates, features, listed)
    training = TrainingSet(
        (certain | approved | refused) & scored, listed | approved, candidates.concepts
    )
    if not training.is_sufficient:
        raise TooLittleText(len(table.bitext.pairs), lang)
    scores = calibrated_scores(features, training, scored)
    new = scored & ~training.right & ~refused
    threshold = threshold_for(precision, scores[new])
    wanted = np.flatnonzero(new & (scores >= min(threshold, _LOWEST_SCORE_QUEUED)))
    builder = ProposalBuilder(table)
    doubts = Doubts(features.behaviour, thesaurus, gazetteer, confirms)
    proposals = []
    taken: set[int] = set()
    # A phrase that would pass for several concepts goes to the one that it translates most often.
    order = np.lexsort((-scores[wanted], -candidates.counts[wanted], scores[wanted] < threshold))
    for n in wanted[order].tolist():
        proposal = builder.build(n, float(scores[n]))
        senses = _senses(proposal.term, lang, gazetteer)
        if proposal.concept in senses:
            continue
        # Only a person may make a term ambiguous.
        free = not senses and candidates.phrases[n] not in taken
        is_noun = lang != "de" or german_forms.can_be_term(proposal.term)
        is_good = bool(free and is_noun and scores[n] >= threshold)
        doubt = doubts.about(proposal, n) if is_good and lang == "de" else None
        proposals.append(replace(proposal, passes=is_good and not doubt, doubt=doubt))
        taken.add(candidates.phrases[n])
    return sorted(proposals, key=lambda proposal: -proposal.score), threshold


def _senses(term: str, lang: str, gazetteer: Gazetteer) -> set[str]:
    phrase = gazetteer.phrases[lang][" ".join(tokenize(term, lang).norms)]
    return {sense.concept for sense in phrase.senses} if phrase else set()
